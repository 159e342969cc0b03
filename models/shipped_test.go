package models

import (
	"cmp"
	"testing"

	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/format/model"
)

func TestEachShippedModelCameFromItsWholeRecipeAndReadsItsGame(t *testing.T) {
	for _, name := range Names() {
		m, err := Load(name)
		check(t, err)
		defer m.Close()
		trained, err := config.Parse(name, m.contents.Config)
		check(t, err)
		recipe, err := config.Load(cmp.Or(map[string]string{"neural": "neural-distill"}[name], name))
		check(t, err)
		changes, err := trained.Changes(&recipe.Config)
		if check(t, err); len(changes) > 0 {
			t.Errorf("%s: its recipe has changed since: %+v", name, changes)
		}
		if moves := m.contents.Training.Moves; moves < recipe.Train.Moves {
			t.Errorf("%s has trained for %d moves of %d", name, moves, recipe.Train.Moves)
		}
		if tile := m.LargestTile(); tile < max(32768, m.Rules().Goal) {
			t.Errorf("%s tells tiles apart only up to %d", name, tile)
		}
	}
}

func TestMostMovesThatWeighDefaultComeBeforeTheGoal(t *testing.T) {
	m, err := Load("default")
	check(t, err)
	defer m.Close()
	games, err := play(t.Context(), m, 4000*interleavedGames, 0)
	check(t, err)
	defer games.Reads.Close()
	readsOf := func(table model.Tensor) (sum float32) {
		for _, reads := range table.Values {
			sum += reads
		}
		return sum
	}
	tables := games.Reads.Tensors()
	if before, after := readsOf(tables[0]), readsOf(tables[len(tables)-1]); before < 2*after || after == 0 {
		t.Errorf("a table before the goal was read %v times, and one after it %v", before, after)
	}
}
