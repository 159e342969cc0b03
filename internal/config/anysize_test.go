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
