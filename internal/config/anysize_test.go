package config_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/env/board"
)

func TestEveryPresetCoversEveryBoard(t *testing.T) {
	for _, network := range []string{"{tuples: 5x4}", "{tuples: 4x6}", "{tuples: 17x4, symmetric: false}"} {
		for size := range 7 * 7 {
			text := fmt.Sprintf("{network: %s, rules: {rows: %d, columns: %d}}", network, 2+size/7, 2+size%7)
			recipe := mustLoad(t, text)
			rules, shape := recipe.Rules.Board(), recipe.Shape()
			images, cells := rules.Images(), slices.Concat(shape.Tuples...)
			if !shape.Symmetric {
				images = images[:1]
			}
			for cell := range board.MaxCells {
				if rules.Contains(cell) && !slices.ContainsFunc(images, func(image []int) bool { return slices.Contains(cells, image[cell]) }) {
					t.Errorf("%s reads nothing of cell %d", text, cell)
				}
			}
		}
	}
}

// Saved runs name only the preset, so these must stay as they are.
func TestWhatAPresetStandsForIsFixed(t *testing.T) {
	for rules, want := range map[string][][]int{
		"{rows: 3, columns: 4}": {{0, 1, 2, 3, 4}, {4, 5, 6, 7, 8}, {0, 1, 2, 4, 5}, {4, 5, 6, 8, 9}},
		"{rows: 3, columns: 3}": {{0, 1, 2, 4, 5, 6}, {0, 1, 2}, {4, 5, 6}},
		"{rows: 2, columns: 5}": {{0, 1, 2, 5, 6, 7}, {1, 2, 3, 6, 7, 8}, {0, 1, 2, 3}},
		"{rows: 5, columns: 5}": {{0, 1, 5, 6}, {1, 2, 6, 7}, {6, 7, 11, 12}, {0, 1, 2, 3}, {5, 6, 7, 8}, {10, 11, 12, 13}},
	} {
		if got := mustLoad(t, "network: {tuples: 4x5}\nrules: "+rules).Shape().Tuples; !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %v", rules, got)
		}
	}
}

func TestARecipeFollowsALargerGame(t *testing.T) {
	const recipe = `network: {tuples: 4x5, radix: 12}
objective: {kind: risk, goal: 4096}
train: {moves: 1M, phases: [{from: 1024, crowding: 0.1}]}
steps: [{share: 1}, {share: 1, set: {objective.goal: 2048}}]`
	// The radix, the first goal, the phase and the last goal.
	for sets, want := range map[string][4]int{
		"rules.goal=1024": {12, 4096, 1024, 2048},
		"rules.rows=5":    {12, 4096, 1024, 2048},
		"rules.goal=8192": {14, 16384, 4096, 8192},
		"rules.rows=5 rules.columns=5 rules.goal=16384":         {15, 32768, 8192, 16384},
		"rules.rows=8 rules.goal=512":                           {12, 1024, 256, 512},
		"network.radix=9 objective.goal=65536 rules.goal=65536": {9, 65536, 32768, 65536},
	} {
		r := mustLoad(t, recipe, strings.Fields(sets)...)
		if got := [4]int{r.Network.Radix, r.Objective.Goal, r.Train.Phases[0].From, r.Plan[1].Objective.Goal}; got != want {
			t.Errorf("%s gives %v, want %v", sets, got, want)
		}
		checkWrittenAgain(t, r)
	}
	for text, want := range map[string]int{
		"rules: {rows: 5}": 18, "rules: {goal: 65536}": 17, "{rules: {rows: 5}, network: {radix: 8}}": 8, "rules: {rows: 2, columns: 8}": 16,
	} {
		if got := mustLoad(t, text).Network.Radix; got != want {
			t.Errorf("%s has radix %d, want %d", text, got, want)
		}
	}
}

func TestFourChanceAndSpawnsMustAgree(t *testing.T) {
	const table = "{2: 0.7, 4: 0.2, 8: 0.1}"
	for _, c := range []struct {
		text  string
		sets  []string
		agree bool
	}{
		{"rules: {spawns: " + table + "}", nil, true},
		{"rules: {four_chance: 0.2, spawns: " + table + "}", nil, true},
		{"rules: {four_chance: 0.1}", []string{"rules.spawns=" + table}, true},
		{"rules: {four_chance: 0.1, spawns: " + table + "}", nil, false},
		{"rules: {spawns: " + table + "}", []string{"rules.four_chance=0.1"}, false},
		{"{}", []string{"rules.four_chance=0.1", "rules.spawns=" + table}, false},
	} {
		r, err := load(t, c.text, c.sets...)
		if (err == nil) != c.agree || err != nil && !strings.Contains(err.Error(), "rules.spawns gives a 4 the chance 0.2") {
			t.Errorf("%s with %v gives %v", c.text, c.sets, err)
		} else if err == nil {
			checkWrittenAgain(t, r)
		}
	}
}
