package exact

import (
	"errors"
	"math"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/sys/bigmem"
)

// ErrTooLarge is the cause of an error about rules whose solution would not fit in memory.
var ErrTooLarge = errors.New("too large to solve")

// EstimatePositions returns about how many positions valid rules have, up to
// symmetry, at once. With the usual new tiles it is within a factor of three from 2x2 to 3x3.
func EstimatePositions(rules board.Rules) float64 {
	// A tile is built in the cells that larger ones leave free, so the nth largest
	// is at most the largest possible, halved n-1 times. That makes a board a
	// parking function, and their number has a closed form.
	tiles, _ := newTilesOf(rules)
	cells, kinds := float64(rules.Rows*rules.Columns), float64(1+tiles[len(tiles)-1].symbol)
	const reached = 0.3 // of those boards, on 3x3
	return reached * kinds * math.Pow(kinds+cells, cells-1) / float64(len(rules.Images()))
}

// Check refuses, at once, rules that are invalid or too large to solve on this machine.
func Check(rules board.Rules) error {
	if err := rules.Validate(); err != nil {
		return fault.Input(err)
	}
	const bytesPerPosition = 13
	positions := EstimatePositions(rules)
	_, offset := newTilesOf(rules)
	if rules.Rows*rules.Columns > maxCells || rules.LargestPossible()>>offset >= 1<<symbols {
		return fault.Asf(ErrTooLarge, "a %dx%d board with these new tiles is too large to solve: it has about 10^%.0f positions, and 3x3 has 49 million",
			rules.Rows, rules.Columns, math.Log10(positions))
	}
	return checkMemory(rules, int64(positions*bytesPerPosition), bigmem.Limit())
}

func checkMemory(rules board.Rules, need, limit int64) error {
	if need <= limit/4*3 {
		return nil
	}
	return fault.Asf(ErrTooLarge, "a %dx%d board with these new tiles is too large to solve here: it needs about %s of memory, "+
		"and may take three quarters of the %s that this machine or container allows", rules.Rows, rules.Columns, bigmem.Size(need), bigmem.Size(limit))
}
