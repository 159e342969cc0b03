package tdl2048

import (
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
)

// trained returns patterns that have learned by TD(0), each read as its letter in how says: u for unshared, s for shared.
func trained(names, how string, games int) (patterns []pattern, alone []bool) {
	for i, name := range strings.Fields(names) {
		patterns = append(patterns, pattern{cellsOf(name), make([]float32, 1<<(4*len(name)))})
		alone = append(alone, how[i] == 'u')
	}
	r, game := newReading(patterns, alone), must(env.New(board.Standard()))
	// add changes each weight of a board, and returns the board's value.
	add := func(b board.Board, change float32) (value float32) {
		for _, p := range r.placements {
			p.weights[p.index(b)] += change / float32(len(r.placements))
			value += p.weights[p.index(b)]
		}
		return value
	}
	for seed := range games {
		for step := game.Reset(uint64(seed)); !step.Done(); {
			if step = game.Step(r.bestMove(game.Position())); step.Moves > 1 {
				add(step.Previous, 0.1*(step.Reward+add(step.Afterstate, 0)-add(step.Previous, 0)))
			}
			if step.Done() {
				add(step.Afterstate, -0.1*add(step.Afterstate, 0))
			}
		}
	}
	return patterns, alone
}

func TestPlayingFindsHowTheTablesWereTrained(t *testing.T) {
	for names, how := range map[string]string{
		"012 456": "ss", "012 048": "uu", "012 014": "uu", "012 cde": "ss",
	} {
		patterns, want := trained(names, how, 300)
		if got := Auto.unshared(patterns, board.Phases{}); !slices.Equal(got, want) {
			t.Errorf("%s were trained as %s, and are unshared: %v", names, how, got)
		}
	}
}

func TestTablesThatPlayAlikeAreSharedUnlessTheirImagesAreThere(t *testing.T) {
	patterns, want := trained("01 456 cd", "usu", 0)
	if got := Auto.unshared(patterns, board.Phases{}); !slices.Equal(got, want) {
		t.Errorf("unshared: %v", got)
	}
}
