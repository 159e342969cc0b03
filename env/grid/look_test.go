package grid

import (
	"math/rand/v2"
	"testing"

	"github.com/rl2048/rl2048/env/board"
)

func TestLookGivesWhatPlainGoGives(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for size := range 49 {
		rules := board.Rules{Rows: 2 + size/7, Columns: 2 + size%7, Goal: 8}
		engine, err := NewEngine(rules)
		if err != nil {
			t.Fatal(err)
		}
		for range 500 {
			var g Grid
			lowest, kinds, filled := 1+random.IntN(28), 1+random.IntN(3), 1.2*random.Float64()
			for cell := range g {
				if rules.Contains(cell) && random.Float64() < filled {
					g[cell] = uint8(lowest + random.IntN(kinds))
				}
			}
			var got, want Position
			engine.Look(g, &got)
			if engine.lookByLines(&g, &want); got != want {
				t.Fatalf("%dx%d: got %v, want %v", rules.Rows, rules.Columns, got, want)
			}
		}
	}
}
