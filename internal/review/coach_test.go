package review_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/format/record"
	"github.com/rl2048/rl2048/internal/player"
	"github.com/rl2048/rl2048/internal/review"
	"github.com/rl2048/rl2048/models"
	"github.com/rl2048/rl2048/ntuple"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ExampleCoach() {
	ctx := context.Background()
	coach := eval.NewCoach(nil, eval.DefaultSearch(ctx))
	defer coach.Close()

	// Going right leaves no move, whichever tile appears.
	rules := board.Standard()
	b, _ := rules.Parse("256 128 64 32 / 8 16 32 16 / 16 8 64 8 / 32 16 4 0")
	move, judge, _ := coach.Grade(rules, grid.From(b), board.Right)
	fmt.Println(judge.Name, "calls it a", move.Grade, "and prefers", move.Best)

	replays, _ := eval.ReadReplays("a replay", strings.NewReader("4x4-1_Y20Y30Y3wY3j"))
	game, _ := coach.Analyse(ctx, replays[0])
	fmt.Println(len(game.Moves), "moves, score", game.Score)
	// Output:
	// default calls it a blunder and prefers down
	// 2 moves, score 4
}

func TestGradesGoByRegret(t *testing.T) {
	position := board.Position{Board: board.Board(0).With(0, 10), Legal: 1<<board.Up | 1<<board.Left}
	for _, c := range []struct {
		unit         eval.Unit
		best, played float32
		want         eval.Grade
	}{
		{eval.UnitRisk, -0.0001, -0.0001, eval.GradeBest},
		{eval.UnitRisk, -0.00001, -0.001, eval.GradeGood},
		{eval.UnitRisk, -0.5, -0.51, eval.GradeGood},
		{eval.UnitRisk, -0.5, -0.6, eval.GradeMistake},
		{eval.UnitRisk, -0.001, -0.02, eval.GradeInaccuracy},
		{eval.UnitRisk, -0.001, -0.1, eval.GradeMistake},
		{eval.UnitRisk, -0.8, -1, eval.GradeBlunder},
		{eval.UnitRisk, -0.98, -0.99, eval.GradeInaccuracy},
		{eval.UnitPoints, 100_000, 99_500, eval.GradeGood},
		{eval.UnitPoints, 10, 0, eval.GradeGood},
		{eval.UnitPoints, 100_000, 50_000, eval.GradeBlunder},
		{eval.UnitValue, 3, -3, eval.GradeGood},
		{eval.UnitValue, -300, -9000, eval.GradeBlunder},
	} {
		// The worths of the illegal moves must not count.
		got, err := eval.GradeMove(&position, &agent.Worths{c.best, 1e9, -1e9, c.played}, board.Left, c.unit)
		if err != nil || got.Grade != c.want || got.Cost != float64(c.best)-float64(c.played) || got.Mattered != c.want.Poor() || got.Regret < 0 || got.Regret > 1 {
			t.Errorf("%+v: %+v, %v", c, got, err)
		}
	}
	for _, move := range []board.Move{board.Down, 9} {
		if _, err := eval.GradeMove(&position, &agent.Worths{}, move, eval.UnitRisk); !errors.Is(err, eval.ErrIllegalMove) {
			t.Errorf("move %d: %v", uint8(move), err)
		}
	}
	if _, err := eval.GradeMove(&position, &agent.Worths{float32(math.NaN())}, board.Left, eval.UnitRisk); err == nil {
		t.Error("a worth that is not a number was accepted")
	}
}

func gridOf(rules board.Rules, exponents ...int) (g grid.Grid) {
	for i, exponent := range exponents {
		g = g.With(i/rules.Columns*rules.Stride()+i%rules.Columns, exponent)
	}
	return g
}

func TestALossIsPutDownToAMistakeOrToLuck(t *testing.T) {
	judge, _ := eval.Open("expectimax:depth=2")
	coach, rules := eval.NewCoach(judge, eval.DefaultSearch(t.Context())), board.Standard()
	// Right loses at once, and down does not.
	careless := gridOf(rules, 8, 7, 6, 5, 3, 4, 5, 4, 4, 3, 6, 3, 5, 4, 2, 0)
	// After either move a 2 can merge, and a 4 cannot.
	unlucky := gridOf(rules, 3, 4, 1, 5, 4, 6, 3, 4, 1, 3, 5, 3, 5, 4, 6, 0)
	var overview eval.Overview
	for _, c := range []struct {
		start grid.Grid
		turn  eval.Turn
		cause string
	}{
		{careless, eval.Turn{Move: board.Right, Cell: 12, Exponent: 1}, review.ByMistake},
		{unlucky, eval.Turn{Move: board.Right, Cell: 12, Exponent: 2}, review.ByLuck},
		{unlucky, eval.Turn{Move: board.Right, Cell: 12, Exponent: 1}, ""},
	} {
		game, err := coach.Analyse(t.Context(), &eval.Replay{Rules: rules, Start: c.start, Turns: []eval.Turn{c.turn}})
		if err != nil {
			t.Fatal(err)
		}
		if over := c.cause != ""; game.Over != over || (game.Cause != nil) != over || over && game.Cause.Kind != c.cause {
			t.Errorf("want the cause %q, got %+v in %+v", c.cause, game.Cause, game)
		}
		overview.Add(game)
	}
	if p := overview.Phases; overview.Lost != 2 || overview.Unfinished != 1 || len(p) != 2 ||
		p[0].Tile != 64 || p[0].Lost != (review.Causes{Luck: 1}) || p[1].Lost != (review.Causes{Mistake: 1}) || p[1].Counts.Blunder != 1 {
		t.Errorf("%+v", overview)
	}
}

func newCoach(t *testing.T, judge *eval.Agent) *eval.Coach {
	return eval.NewCoach(judge, eval.DefaultSearch(t.Context()))
}

// playFrom has an agent play some moves from a board.
func playFrom(name, text string, moves int, seed uint64) *eval.Replay {
	rules, named := board.Standard(), must(eval.Open(name))
	defer named.Close()
	adviser, engine := must(player.NewAdviser(named, rules, search.Options{Cutoff: search.DefaultCutoff})), must(grid.NewEngine(rules))
	replay := &eval.Replay{Rules: rules, Start: grid.From(must(rules.Parse(text)))}
	var p grid.Position
	for engine.Look(replay.Start, &p); p.Legal != 0 && len(replay.Turns) < moves; {
		rating := must(adviser.Rate(&p, seed))
		move := agent.Best(&rating.Worths)
		seed = seed*6364136223846793005 + 1442695040888963407
		next := engine.Spawn(p.After[move], seed^seed>>32)
		replay.Turns = append(replay.Turns, record.TurnOf(move, p.After[move], next))
		engine.Look(next, &p)
	}
	return replay
}

const (
	beforeTheWin = "512 256 128 32 / 4 8 16 8 / 2 0 0 2 / 0 0 0 0"
	atTheWin     = "1024 512 256 128 / 16 16 32 64 / 2 0 0 2 / 0 0 0 0"
	afterTheWin  = "4096 2048 256 64 / 4 8 16 2 / 0 2 0 0 / 0 0 0 0"
)

func TestAGradeDoesNotDependOnWhatCameLater(t *testing.T) {
	replay := playFrom("default", atTheWin, 60, 1)
	whole := must(newCoach(t, nil).Analyse(t.Context(), replay))
	win := slices.IndexFunc(whole.Moves, func(m eval.GradedMove) bool { return m.Judge != whole.Judge.Name }) - 1
	if win < 0 || len(whole.Judges) != 2 || whole.Moves[win].Reward < 2048 || whole.Moves[win].Luck != 0 {
		t.Fatalf("the judge must change at the win, which is no luck: move %d of %+v", win, whole.Judges)
	}
	for _, length := range []int{win + 2, win + 1, win} {
		replay.Turns = replay.Turns[:length]
		if part := must(newCoach(t, nil).Analyse(t.Context(), replay)); !slices.Equal(part.Moves, whole.Moves[:length]) {
			t.Errorf("the first %d moves are graded otherwise alone", length)
		}
	}
}

func TestStrongerPlayIsMoreAccurateBeforeAndAfterTheWin(t *testing.T) {
	coach := newCoach(t, nil)
	accuracy := func(name, start string) (mean float64) {
		for seed := range uint64(3) {
			mean += must(coach.Analyse(t.Context(), playFrom(name, start, 200, seed))).Accuracy / 3
		}
		return mean
	}
	random, strong := []float64{accuracy("random", beforeTheWin), accuracy("random", afterTheWin)}, []float64{accuracy("default", beforeTheWin), accuracy("marathon", afterTheWin)}
	if slices.Max(random) > 0.5 || slices.Min(strong) < 0.9 {
		t.Errorf("random has %.2f, and the models have %.2f", random, strong)
	}
}

func TestWhatAHintAdvisesIsNeverPoor(t *testing.T) {
	// The baseline grades at depth 4 here, and its hints mostly look two or three moves ahead.
	rules, baseline := board.Rules{Rows: 3, Columns: 3, Goal: 512, FourChance: 0.1}, must(eval.Open("expectimax"))
	options := eval.DefaultSearch(t.Context())
	options.Depth = search.Auto
	hints, engine := must(player.NewAdviser(baseline, rules, options)), must(grid.NewEngine(rules))
	options.Depth = 4
	coach, strict, spared := newCoach(t, baseline), eval.NewCoach(baseline, options), 0
	var p grid.Position
	for seed := uint64(0); seed < 3000 && spared < 3; seed++ {
		var exponents []int
		for digits := (seed + 1) * 0x9e3779b97f4a7c15 >> 20; len(exponents) < 9; digits /= 7 {
			exponents = append(exponents, int(digits%7))
		}
		if engine.Look(gridOf(rules, exponents...), &p); p.Legal == 0 {
			continue
		}
		hint := must(hints.Rate(&p, 1))
		if move, _, err := coach.Grade(rules, p.Board, agent.Best(&hint.Worths)); err != nil || move.Grade.Poor() {
			t.Fatalf("%v: %+v, %v", exponents, move, err)
		}
		if move, _, _ := strict.Grade(rules, p.Board, agent.Best(&hint.Worths)); move.Grade.Poor() {
			spared++
		}
	}
	if spared == 0 {
		t.Error("the two depths never disagreed")
	}
}

// flat returns a model that reads tiles up to 32768, and gives every board the same output.
func flat(t *testing.T, spec reward.Spec, output float32) *eval.Agent {
	network := must(ntuple.New(ntuple.Shape{Tuples: [][]int{{0, 1}}, Radix: 16}, board.Standard()))
	network.Fill(output)
	mine := &eval.Agent{Name: "mine", Model: must(models.FromNTuple(network, board.Standard(), spec))}
	t.Cleanup(mine.Close)
	return mine
}

func TestAnyModelGradesOnTheOneScale(t *testing.T) {
	changed := func(spec reward.Spec, change func(*reward.Spec)) reward.Spec { change(&spec); return spec }
	// Going right leaves no move, whichever tile appears.
	tiles := grid.From(must(board.Standard().Parse("256 128 64 32 / 8 16 32 16 / 16 8 64 8 / 32 16 4 0")))
	for name, judge := range map[string]*eval.Agent{
		"score":       flat(t, reward.Score(), 5000),
		"discounted":  flat(t, changed(reward.Score(), func(s *reward.Spec) { s.Terms[0].Discount = 0.9 }), 50),
		"halving":     flat(t, changed(reward.Score(), func(s *reward.Spec) { s.Downgrade = 16384 }), 5000),
		"shaped risk": flat(t, changed(reward.Risk(), func(s *reward.Spec) { s.Terms[0].Potential.Empty = 0.001 }), 5),
		"baseline":    must(eval.Open("expectimax:depth=2")),
	} {
		if move, _, err := newCoach(t, judge).Grade(board.Standard(), tiles, board.Right); err != nil || move.Regret < 0.9 || move.Judge != judge.Name {
			t.Errorf("%s: %+v, %v", name, move, err)
		}
	}
}

func TestAChangeOfScaleIsNoLuck(t *testing.T) {
	halving := reward.Score()
	halving.Downgrade = 16384
	for _, judge := range []*eval.Agent{nil, flat(t, halving, 60_000)} {
		text := must(os.ReadFile("testdata/coach-false-luck.jsonl"))
		game := must(newCoach(t, judge).Analyse(t.Context(), must(eval.ReadReplays("it", strings.NewReader(string(text))))[0]))
		if move := game.Moves[3]; math.Abs(move.Luck) > 0.1*move.Scale {
			t.Errorf("%s: %+v", game.Judge.Name, move)
		}
	}
}

func TestLuckAveragesToNothing(t *testing.T) {
	rules, coach := board.Standard(), newCoach(t, nil)
	start := grid.From(must(rules.Parse("0 2 8 4 / 0 16 64 8 / 4 8 32 128 / 2 512 256 4")))
	var mean, worst float64
	for _, cell := range []uint8{3, 7} {
		for _, tile := range rules.NewTiles() {
			turn := eval.Turn{Move: board.Left, Cell: cell, Exponent: uint8(tile.Exponent)}
			luck := must(coach.Analyse(t.Context(), &eval.Replay{Rules: rules, Start: start, Turns: []eval.Turn{turn}})).Moves[0].Luck
			mean, worst = mean+luck*tile.Chance/2, min(worst, luck)
		}
	}
	if worst == 0 || math.Abs(mean) > -worst/1000 {
		t.Errorf("the mean luck is %v, and the worst is %v", mean, worst)
	}
}

func TestOfTwoMovesThatFitTheBetterIsGraded(t *testing.T) {
	// Either move may have put the first 2 where it is, and the other 2 is the new tile.
	const log = "0 2 0 0 / 8 16 8 16 / 16 8 16 8 / 8 16 8 32\n2 0 0 2 / 8 16 8 16 / 16 8 16 8 / 8 16 8 32\n"
	replay, coach := must(eval.ReadReplays("log", strings.NewReader(log)))[0], newCoach(t, nil)
	move := must(coach.Analyse(t.Context(), replay)).Moves[0]
	other := board.Left + board.Right - replay.Turns[0].Move
	worse, _, _ := coach.Grade(replay.Rules, replay.Start, other)
	if move.AlsoFits != other.String() || move.Played != replay.Turns[0].Move.String() || worse.Regret <= move.Regret {
		t.Errorf("graded %+v, and not %+v", move, worse)
	}
}

func TestRegretsSpreadOnASafeBoard(t *testing.T) {
	var p grid.Position
	p.Legal = 1<<board.Up | 1<<board.Right | 1<<board.Down
	rating := &player.Rating{Worths: agent.Worths{-0.00001, -0.00008, -1, float32(math.Inf(-1))}, Unit: eval.UnitRisk, By: &player.Speaker{}}
	if got := review.Regrets(&p, rating); got[0] != 0 || math.Abs(got[1]-0.09) > 0.01 || got[2] != 1 || !math.IsNaN(got[3]) {
		t.Errorf("got %v", got)
	}
}

func TestTheBaselineSaysWhyItJudges(t *testing.T) {
	for _, size := range [][2]int{{4, 4}, {8, 7}} {
		rules := board.Rules{Rows: size[0], Columns: size[1], Goal: 2048, FourChance: 0.1}
		_, judge, err := newCoach(t, nil).Grade(rules, gridOf(rules, 5, 1), board.Down)
		if err != nil || (judge.Name == "expectimax") != (size[0] == 8) || strings.Contains(judge.Note, "No shipped model fits") != (size[0] == 8) {
			t.Errorf("%v: %+v, %v", size, judge, err)
		}
	}
}
