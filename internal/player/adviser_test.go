package player

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/models"
	"github.com/rl2048/rl2048/ntuple"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// flat returns an agent that reads tiles up to 256, and gives every board the same output.
func flat(t *testing.T, rules board.Rules, spec reward.Spec, output float32) *Agent {
	network := must(ntuple.New(ntuple.Shape{Tuples: [][]int{{0, 1}}, Radix: 9}, rules))
	network.Fill(output)
	a := &Agent{Name: "mine", Model: must(models.FromNTuple(network, rules, spec))}
	t.Cleanup(a.Close)
	return a
}

func sized(rows, columns int) board.Rules {
	return must(RuleChanges{Rows: &rows, Columns: &columns}.ForAdvice(nil))
}

// topRow returns the board that is empty but for its first tiles.
func topRow(tiles ...int) (b grid.Grid) {
	for cell, tile := range tiles {
		for ; tile > 1; tile /= 2 {
			b[cell]++
		}
	}
	return b
}

func TestWhoSpeaks(t *testing.T) {
	standard, small, to512 := board.Standard(), sized(3, 3), board.Standard()
	to512.Goal = 512
	halving := reward.Score()
	halving.Downgrade = 512
	mine, relay := flat(t, standard, reward.Score(), 10), must(Open("tiny+default@512"))
	defer relay.Close()
	for _, c := range []struct {
		agent *Agent
		rules board.Rules
		board grid.Grid
		want  string
	}{
		{nil, standard, topRow(1024, 2), "default"},
		{nil, standard, topRow(2048, 2), "marathon"},
		{nil, sized(5, 5), topRow(2048, 2), "5x5"},
		{nil, small, topRow(64, 2), "expectimax"},
		{mine, standard, topRow(256, 2, 256), "mine"},
		{mine, standard, topRow(256, 256), "default"}, // a move makes a tile that it cannot read
		{mine, standard, topRow(512, 2), "default"},
		{mine, standard, topRow(4096, 2), "marathon"},
		{flat(t, small, reward.Score(), 10), small, topRow(512, 2), "expectimax"},
		{flat(t, to512, reward.Risk(), 1), to512, topRow(256, 256), "mine"}, // the win needs no reading
		{flat(t, standard, halving, 10), standard, topRow(512, 2), "mine"},
		{flat(t, standard, halving, 10), standard, topRow(512, 256, 128, 64, 32, 16, 8), "default"}, // no gap can be closed
		{relay, standard, topRow(256, 2), "tiny"},
		{relay, standard, topRow(512, 2), "default"},
		{must(Open("greedy:empty=1")), standard, topRow(1<<20, 2), "greedy:empty=1"},
	} {
		advice := must(must(NewAdviser(c.agent, c.rules, search.Options{})).Advise(c.board, 1))
		handedOver := c.agent != nil && !strings.Contains(c.agent.Name, c.want)
		if advice.By != c.want || strings.Contains(advice.Note, "mine cannot tell tiles above 256 apart, so "+c.want) != handedOver {
			t.Errorf("%v is rated by %s with the note %q, want %s", c.board[:8], advice.By, advice.Note, c.want)
		}
	}
}

func TestAStandInAnswersAsItDoesByItsOwnName(t *testing.T) {
	path, rules := filepath.Join(t.TempDir(), "mine.safetensors"), board.Standard()
	if err := flat(t, rules, reward.Score(), 10).Model.Save(path, models.F32); err != nil {
		t.Fatal(err)
	}
	boards := []grid.Grid{topRow(512, 2, 2, 8, 4, 4), topRow(512, 8, 8, 2, 0, 4), topRow(2, 512, 4, 4, 2, 16)}
	ratings := func(name string) []Rating {
		a := must(OpenFrom(name, Copies{"gone": path}))
		defer a.Close()
		return must(must(NewAdviser(a, rules, search.Options{})).RateAll(t.Context(), boards, 7))
	}
	got, want := ratings("gone:depth=2,skill=1,downgrade=4096"), ratings("default:depth=2,skill=1")
	if !slices.EqualFunc(got, want, func(a, b Rating) bool { return a.Worths == b.Worths && a.Unit == b.Unit }) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnAgentAloneIsNeverReplaced(t *testing.T) {
	adviser := must(NewAdviser(flat(t, board.Standard(), reward.Score(), 10), board.Standard(), search.Options{}))
	if advice := must(adviser.Alone().Advise(topRow(4096, 2, 2), 1)); advice.By != "mine" || advice.Moves.Left.Value != 14 {
		t.Errorf("got %+v", advice)
	}
}

func TestAUnitMeansWhatItSays(t *testing.T) {
	changed := func(spec reward.Spec, change func(*reward.Spec)) reward.Spec { change(&spec); return spec }
	for name, c := range map[string]struct {
		spec      reward.Spec
		output    float32
		downgrade int
		want      Unit
	}{
		"risk":             {reward.Risk(), -3, 0, UnitRisk},
		"shaped risk":      {changed(reward.Risk(), func(s *reward.Spec) { s.Terms[0].Potential.Empty = 0.01 }), 1, 0, UnitValue},
		"score":            {reward.Score(), 10, 0, UnitPoints},
		"negative":         {reward.Score(), -10, 0, UnitValue},
		"discounted":       {changed(reward.Score(), func(s *reward.Spec) { s.Terms[0].Discount = 0.9 }), 10, 0, UnitValue},
		"to a goal":        {changed(reward.Score(), func(s *reward.Spec) { s.Goal = 256 }), 10, 0, UnitValue},
		"trained to halve": {changed(reward.Score(), func(s *reward.Spec) { s.Downgrade = 256 }), 10, 0, UnitValue},
		"halved":           {reward.Score(), 10, 128, UnitValue},
		"not yet halved":   {reward.Score(), 10, 256, UnitPoints},
	} {
		adviser := must(NewAdviser(flat(t, board.Standard(), c.spec, c.output), board.Standard(), search.Options{Downgrade: c.downgrade}))
		if got := must(adviser.Advise(topRow(128, 2), 1)).Unit; got != c.want {
			t.Errorf("%s: the unit is %s, want %s", name, got, c.want)
		}
	}
}

func TestAJudgePlaysAtFullStrengthAndLooksAhead(t *testing.T) {
	weak, boards := must(Open("tiny:skill=1")), []grid.Grid{topRow(2, 2, 8, 4), topRow(4, 8, 8, 2, 4), topRow(2, 16, 4, 4, 2, 16)}
	defer weak.Close()
	got := must(must(NewJudge(weak, board.Standard(), search.Options{})).RateAll(t.Context(), boards, 1))
	full := &Agent{Name: "full", Model: weak.Model}
	want := must(must(NewAdviser(full, board.Standard(), search.Options{Depth: 2})).RateAll(t.Context(), boards, 1))
	if !slices.EqualFunc(got, want, func(a, b Rating) bool { return a.Worths == b.Worths }) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAStoppedSearchGivesNoAdvice(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := must(NewAdviser(nil, sized(3, 3), search.Options{})).Ask(ctx, topRow(2, 2), 4); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestADepthCanOverrideThatOfTheName(t *testing.T) {
	deep := must(NewJudge(must(Open("snake:depth=3")), board.Standard(), search.Options{Depth: 2}))
	for want, adviser := range map[string]*Adviser{"3": deep, "1": must(deep.AtDepth(1))} {
		if got := must(adviser.RateAll(t.Context(), []grid.Grid{topRow(2, 2)}, 1))[0].By.Depth; got != want {
			t.Errorf("the depth is %s, want %s", got, want)
		}
	}
}

func TestARequestWithoutAnAgentGoesToTheBestOne(t *testing.T) {
	for first, rules := range map[string]board.Rules{"default": sized(4, 4), "5x5": sized(5, 5), "expectimax": sized(3, 3)} {
		adviser := must(NewAdviser(nil, rules, search.Options{}))
		if name, by := must(adviser.First()).Name, must(adviser.Ask(t.Context(), topRow(2, 2), 2)).By; name != first || by != first {
			t.Errorf("%s is first and %s answers, want %s", name, by, first)
		}
	}
}
