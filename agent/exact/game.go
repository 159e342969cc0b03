package exact

import (
	"math/bits"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
)

// key is a board with a symbol for each cell, row by row from the lowest bits:
// 0 for an empty cell, 1 for the smallest new tile, 2 for twice that, and so on.
// Unlike a board.Board it holds 2x5, and spends no bits on cells off the board.
type key uint64

const (
	symbolBits = 4
	symbols    = 1 << symbolBits
	maxCells   = 10
	keyBits    = maxCells * symbolBits
	keyBytes   = keyBits / 8
)

func (k key) symbol(cell int) int { return int(k >> (symbolBits * cell) % symbols) }

// units returns a tile as a multiple of the smallest new tile.
func units(symbol int) int { return 1 << symbol >> 1 }

func sumOf(k key) (sum int) {
	for ; k != 0; k >>= symbolBits {
		sum += units(k.symbol(0))
	}
	return sum
}

func largestOf(k key) (symbol int) {
	for ; k != 0; k >>= symbolBits {
		symbol = max(symbol, k.symbol(0))
	}
	return symbol
}

// rank puts a board's largest tile before its key, to sort by.
func rank(k key) key { return key(largestOf(k))<<keyBits | k }

type newTile struct {
	symbol int
	chance float64
}

// newTilesOf lists the tiles that do appear, rising, and what to add to a symbol for its exponent.
func newTilesOf(rules board.Rules) (tiles []newTile, offset int) {
	rest := 1.0
	for _, tile := range rules.NewTiles() {
		switch {
		case tile.Chance == 0:
			continue
		case tiles == nil:
			offset = tile.Exponent - 1
		default:
			rest -= tile.Chance
		}
		tiles = append(tiles, newTile{tile.Exponent - offset, tile.Chance})
	}
	// As in the engines, the smallest tile takes up what the chances lack of 1.
	tiles[0].chance = max(0, rest)
	return tiles, offset
}

// game applies one set of rules to keys.
type game struct {
	rules  board.Rules
	cells  int
	tiles  []newTile
	offset int
	// largestNew and top are the symbols of the largest new tile and of the largest possible one.
	largestNew, top int
	across, along   *axis
}

func newGame(rules board.Rules) *game {
	g := &game{rules: rules, cells: rules.Rows * rules.Columns}
	g.tiles, g.offset = newTilesOf(rules)
	g.largestNew = g.tiles[len(g.tiles)-1].symbol
	g.top = g.symbolOf(rules.LargestPossible())
	g.across = g.newAxis(rules.Columns, func(row, column int) (int, int) { return row, column })
	g.along = g.newAxis(rules.Rows, func(column, row int) (int, int) { return row, column })
	return g
}

func (g *game) symbolOf(tile int) int { return bits.TrailingZeros(uint(tile)) - g.offset }

// layerCount is more than any game's sum, since twice the largest possible tile is.
func (g *game) layerCount() int { return 2 * units(g.top) }

// width returns how much of an outlook can be other than 0, by the board's largest tile.
func (g *game) width(largest int) int { return 1 + g.top - max(largest, g.largestNew) }

func (g *game) risk(o *outlook, tile int) float64 {
	if symbol := g.symbolOf(tile); symbol <= g.top {
		return min(1, o[1+g.top-symbol])
	}
	return 1
}

func (g *game) pack(from *grid.Grid) (k key, ok bool) {
	for cell := range g.cells {
		if exponent := int(from[cell/g.rules.Columns*g.rules.Stride()+cell%g.rules.Columns]); exponent != 0 {
			if exponent <= g.offset || exponent-g.offset > g.top {
				return 0, false
			}
			k |= key(exponent-g.offset) << (symbolBits * cell)
		}
	}
	return k, sumOf(k) < g.layerCount()
}

// empty has the lowest bit of each empty cell.
func (g *game) empty(k key) key {
	const lowest = 0x1111111111
	k |= k >> 2
	return ^(k | k>>1) & lowest & (1<<(symbolBits*g.cells) - 1)
}

// step is a legal move: its afterstate, in canonical form, and its points.
type step struct {
	after  key
	points float64
}

// steps fills room with the legal moves of a position.
func (g *game) steps(position key, room *[board.Moves]step) []step {
	return g.along.appendSteps(g.across.appendSteps(room[:0], position), position)
}

// axis slides the rows, or the columns. It works on keys that are arranged so that each of its lines lies together.
type axis struct {
	lineBits uint
	slides   []slide // by line
	// Both tables give, for each byte of a key, its part of the result.
	arranged [keyBytes][256]key
	images   [keyBytes][256][8]key // of an arranged key, under each symmetry
}

type slide struct{ toStart, toEnd, points uint32 }

// newAxis takes the length of a line, and where on the board each cell of each line is.
func (g *game) newAxis(length int, place func(line, i int) (row, column int)) *axis {
	a := &axis{lineBits: uint(symbolBits * length), slides: g.slidesOf(length)}
	stride, columns, images := g.rules.Stride(), g.rules.Columns, g.rules.Images()
	for arranged := range g.cells {
		row, column := place(arranged/length, arranged%length)
		cell := row*columns + column
		for b := range key(256) {
			a.arranged[cell/2][b] |= key(b.symbol(cell%2)) << (symbolBits * arranged)
			for s := range a.images[0][0] {
				to := images[s%len(images)][row*stride+column]
				a.images[arranged/2][b][s] |= key(b.symbol(arranged%2)) << (symbolBits * (to/stride*columns + to%stride))
			}
		}
	}
	return a
}

// slidesOf asks the engine what becomes of every line of a length.
func (g *game) slidesOf(length int) []slide {
	engine, _ := grid.NewEngine(board.Rules{Rows: 2, Columns: length, Goal: board.MaxTile}) // these rules are valid
	lineOf := func(after *grid.Grid) (line uint32) {
		for i := range length {
			line |= uint32(max(0, int(after[i])-g.offset)%symbols) << (symbolBits * i)
		}
		return line
	}
	slides := make([]slide, 1<<(symbolBits*length))
	var p grid.Position
	for line := range slides {
		var tiles grid.Grid
		for i := range length {
			if symbol := key(line).symbol(i); symbol != 0 {
				tiles[i] = uint8(symbol + g.offset)
			}
		}
		engine.Look(tiles, &p)
		slides[line] = slide{lineOf(&p.After[board.Left]), lineOf(&p.After[board.Right]), p.Points[board.Left]}
	}
	return slides
}

func (a *axis) appendSteps(steps []step, position key) []step {
	t := &a.arranged
	arranged := t[0][uint8(position)] | t[1][uint8(position>>8)] | t[2][uint8(position>>16)] | t[3][uint8(position>>24)] | t[4][uint8(position>>32)]
	var toStart, toEnd key
	var points uint32
	for shift := uint(0); arranged>>shift != 0; shift += a.lineBits {
		line := &a.slides[arranged>>shift&key(len(a.slides)-1)]
		toStart |= key(line.toStart) << shift
		toEnd |= key(line.toEnd) << shift
		points += line.points
	}
	if toStart != arranged {
		steps = append(steps, step{a.canonical(toStart), float64(points)})
	}
	if toEnd != arranged {
		steps = append(steps, step{a.canonical(toEnd), float64(points)})
	}
	return steps
}

// canonical returns the least key among the rotations and reflections of an arranged one.
func (a *axis) canonical(k key) key {
	t := &a.images
	b0, b1, b2, b3, b4 := &t[0][uint8(k)], &t[1][uint8(k>>8)], &t[2][uint8(k>>16)], &t[3][uint8(k>>24)], &t[4][uint8(k>>32)]
	image := func(s int) key { return b0[s] | b1[s] | b2[s] | b3[s] | b4[s] }
	return min(image(0), image(1), image(2), image(3), image(4), image(5), image(6), image(7))
}
