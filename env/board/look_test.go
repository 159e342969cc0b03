package board

import (
	"math/rand/v2"
	"testing"
)

func TestLookGivesWhatTheRowTablesGive(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for size := range 9 {
		rules := Rules{Rows: 2 + size/3, Columns: 2 + size%3, Goal: 8}
		engine, err := NewEngine(rules)
		if err != nil {
			t.Fatal(err)
		}
		for row := range 1 << 16 { // every row, above rows that have some of its tiles
			b := (Board(row) | Board(row)*0x0001000100010000&Board(random.Uint64()&nibbleOnes*15)) & Board(engine.cells*15)
			var got, want Position
			engine.Look(b, &got)
			if engine.lookUp(b, &want); got != want {
				t.Fatalf("%dx%d: got %x, want %x", rules.Rows, rules.Columns, got, want)
			}
		}
	}
}
