package review_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/testkit/testenv"
)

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

func TestGradesGoByCostAndSpareNearTies(t *testing.T) {
	position := board.Position{Board: board.Board(0).With(0, 10), Legal: 1<<board.Up | 1<<board.Left}
	for _, c := range []struct {
		unit         eval.Unit
		best, played float32
		want         eval.Grade
	}{
		{eval.UnitRisk, -0.0001, -0.0001, eval.GradeBest},
		{eval.UnitRisk, -0.00001, -0.001, eval.GradeGood},
		{eval.UnitRisk, -0.5, -0.55, eval.GradeGood},
		{eval.UnitRisk, -0.001, -0.02, eval.GradeInaccuracy},
		{eval.UnitRisk, -0.001, -0.1, eval.GradeMistake},
		{eval.UnitRisk, -0.8, -1, eval.GradeBlunder},
		{eval.UnitPoints, 100_000, 99_500, eval.GradeGood},
		{eval.UnitPoints, 10, 0, eval.GradeGood},
		{eval.UnitPoints, 100_000, 50_000, eval.GradeBlunder},
		{eval.UnitValue, 3, -3, eval.GradeGood},
		{eval.UnitValue, -300, -9000, eval.GradeBlunder},
	} {
		// The worths of the illegal moves must not count.
		got, err := eval.GradeMove(&position, &agent.Worths{c.best, 1e9, -1e9, c.played}, board.Left, c.unit)
		if err != nil || got.Grade != c.want || got.Cost != float64(c.best)-float64(c.played) || got.Mattered != c.want.Poor() {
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
		{careless, eval.Turn{Move: board.Right, Cell: 12, Exponent: 1}, eval.ByMistake},
		{unlucky, eval.Turn{Move: board.Right, Cell: 12, Exponent: 2}, eval.ByLuck},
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
		p[0].Tile != 64 || p[0].Lost != (eval.Causes{Luck: 1}) || p[1].Lost != (eval.Causes{Mistake: 1}) || p[1].Counts.Blunder != 1 {
		t.Errorf("%+v", overview)
	}
}

func TestTheJudgeFitsTheBoardAndTheTiles(t *testing.T) {
	coach := eval.NewCoach(nil, eval.DefaultSearch(t.Context()))
	defer coach.Close()
	for _, c := range []struct {
		rows, columns, exponent int
		judge                   string // any but default, if empty
	}{{4, 4, 11, "default"}, {4, 4, 14, ""}, {4, 4, 20, "expectimax"}, {2, 4, 5, "expectimax"}, {8, 7, 5, "expectimax"}} {
		rules := board.Rules{Rows: c.rows, Columns: c.columns, Goal: 2048, FourChance: 0.1}
		_, judge, err := coach.Grade(rules, gridOf(rules, c.exponent, 1), board.Down)
		if err != nil || judge.Name != c.judge && (c.judge != "" || judge.Name == "default") {
			t.Errorf("%+v: %+v, %v", c, judge, err)
		}
		if strings.Contains(judge.Note, "No shipped model fits") != (judge.Name == "expectimax") {
			t.Errorf("%+v: the note is %q", c, judge.Note)
		}
	}
}

func TestAVerseReplayReadsAlikeInEveryEncoding(t *testing.T) {
	const path = "../internal/format/verse/testdata/replay-verse"
	read := func(text string) ([]*eval.Replay, error) { return eval.ReadReplays("game", strings.NewReader(text)) }
	file, _ := os.ReadFile(path + ".vrs")
	expected, _ := os.ReadFile(path + ".expected.jsonl")
	want, err := read(string(expected))
	if err != nil {
		t.Fatal(err)
	}
	// The first digit of an event is part of the time taken, so any digit will do.
	text := strings.Replace(string(file), "_Y", "_¾", 1)
	wrapped := "\ufeff" + text[:50] + "\r\n" + text[50:] + "\r\n"
	oneByte, _ := charmap.ISO8859_1.NewEncoder().String(text)
	twoBytes, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(wrapped)
	for _, form := range []string{string(file), text, wrapped, oneByte, twoBytes} {
		if got, err := read(form); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%.20q: %v", form, err)
		}
	}
	for bad, message := range map[string]string{
		"":                 "game holds no games",
		text[:len(text)-1]: "cut short",
		text + "?":         `character 127 after the header, "?"`,
		"4x4-1_000000":     "starting tile 2: row 1, column 1 is not an empty cell",
		"2x2-1_00000w":     "starting tile 2: row 1, column 3 is not an empty cell",
		"4x4-1_00000g010":  "move 1: up changes nothing",
		"4x4-1_00000g002":  "move 1: row 1, column 1 is not an empty cell",
		"4x4-1_00000g019":  "move 1: the new tile is neither",
		"9x9-1_00000g":     "9x9 board is not supported",

		"4x4-1_" + strings.Repeat("0", 9<<20): "limit of 8 MiB",
	} {
		if _, err := read(bad); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%.20q: %v, want %q", bad, err, message)
		}
	}
}

func TestTheSitesOwnReplaysEndWithTheirScores(t *testing.T) {
	coach := eval.NewCoach(nil, eval.DefaultSearch(t.Context()))
	defer coach.Close()
	for name, score := range map[string]int64{"verse-2x4.vrs": 5228, "verse-3x3.vrs": 11976} {
		data, err := os.ReadFile(testenv.Reference(t, name))
		if err != nil {
			t.Fatal(err)
		}
		replays, err := eval.ReadReplays(name, strings.NewReader(string(data)))
		if err != nil {
			t.Fatal(err)
		}
		if game, err := coach.Analyse(t.Context(), replays[0]); err != nil || game.Score != score || !game.Over || game.Won {
			t.Errorf("%s: %v, or not a loss with %d points", name, err, score)
		}
	}
}
