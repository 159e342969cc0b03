package ntuple

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/ntuple/internal/kernel"
)

// View maps a tile to a symbol. It lists, in rising order, the tiles at which a new symbol begins:
// View{2, 32} reads an empty cell as 0, the tiles 2 to 16 as 1, and all larger ones as 2.
//
// Few symbols make small tables, and what is learned beside one large tile then serves beside every other.
type View []int

// Between returns the view in which each tile from first to last begins a symbol.
func Between(first, last int) (view View) {
	for exponent := bits.Len(uint(first)) - 1; exponent < bits.Len(uint(last)); exponent++ {
		view = append(view, 1<<exponent)
	}
	return view
}

// Symbols returns the number of symbols, which is the radix of a tuple's index.
func (v View) Symbols() int { return len(v) + 1 }

// Symbol returns the symbol of a tile, or of an empty cell for 0.
func (v View) Symbol(tile int) int {
	below, listed := slices.BinarySearch(v, tile)
	if listed {
		return below + 1
	}
	return below
}

// Validate reports what keeps a list from being a view.
func (v View) Validate() error {
	if len(v) == 0 {
		return errors.New("it lists no tiles")
	}
	for i, tile := range v {
		if !board.IsTile(tile) {
			return fmt.Errorf("%d is not a tile", tile)
		}
		if i > 0 && tile <= v[i-1] {
			return fmt.Errorf("its tiles must rise, and %d follows %d", tile, v[i-1])
		}
	}
	return nil
}

func (v View) symbols() (s kernel.Symbols) {
	for exponent := 1; exponent < len(s); exponent++ {
		s[exponent] = uint8(v.Symbol(1 << min(exponent, board.MaxExponent)))
	}
	return s
}
