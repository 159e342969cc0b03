package board_test

import (
	"testing"

	"github.com/rl2048/rl2048/env/board"
)

func TestSpawnsMayBeInPercent(t *testing.T) {
	for text, want := range map[string]board.Spawns{"2=90%,4=10%": {0.9, 0.1}, "2 = 99.3 %, 8 = 0.7%": {0.993, 0, 0.007}, "2=0.5,4=50%": {0.5, 0.5}} {
		if got, err := board.ParseSpawns(text); err != nil || got != want {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"2=90,4=10", "2=90%,4=20%", "2=%", "2=100%%"} {
		if got, err := board.ParseSpawns(text); err == nil {
			t.Errorf("%s: got %v", text, got)
		}
	}
}
