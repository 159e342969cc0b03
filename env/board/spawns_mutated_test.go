package board_test

import (
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/testkit/mutate"
)

func TestMutatedSpawnsAreRefusedOrReadBackAlike(t *testing.T) {
	for _, text := range mutate.Texts([]string{"2=90%,4=10%", "2=0.85, 4=0.1, 8=0.05", "2=1"}, 3000) {
		if spawns, err := board.ParseSpawns(text); err == nil {
			if again, err := board.ParseSpawns(spawns.String()); err != nil || again != spawns {
				t.Errorf("%q gave %v, which reads back as %v (%v)", text, spawns, again, err)
			}
		}
	}
}
