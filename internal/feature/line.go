package feature

import (
	"math"

	"github.com/rl2048/rl2048/env/board"
)

// Scale gives the height at which the measures see each exponent's tile. An empty cell is at 0.
type Scale [board.MaxExponent + 1]float64

// TileValues is the scale of the numbers on the tiles.
func TileValues() *Scale {
	var s Scale
	for exponent := 1; exponent < len(s); exponent++ {
		s[exponent] = float64(int(1) << exponent)
	}
	return &s
}

// Exponents is the scale of the tiles' exponents, raised to a power above 0.
func Exponents(power float64) *Scale {
	var s Scale
	for exponent := range s {
		// Rounding hides the last bits of Pow, in which CPUs differ.
		s[exponent] = float64(float32(math.Pow(float64(exponent), power)))
	}
	return &s
}

// Line holds the heights of the cells of a row or a column.
type Line []float64

// Read fills a line from the first cells of a board.
func (l Line) Read(cells board.Board, scale *Scale) {
	for i := range l {
		l[i] = scale[cells.Exponent(i)]
	}
}

// ReadLine returns line i of a board, held in room: the rows come first, and then the columns.
func ReadLine[B board.Either[B]](room *[board.MaxSide]float64, rules *board.Rules, b B, i int, scale *Scale) Line {
	line, first, step := room[:rules.Columns], i*rules.Stride(), 1
	if i >= rules.Rows {
		line, first, step = room[:rules.Rows], i-rules.Rows, rules.Stride()
	}
	for at := range line {
		line[at] = scale[b.Exponent(first+at*step)]
	}
	return line
}

// Roughness sums the differences between occupied cells that are a distance apart.
func (l Line) Roughness(distance int) (sum float64) {
	for i := distance; i < len(l); i++ {
		if l[i] != 0 && l[i-distance] != 0 {
			sum += math.Abs(l[i] - l[i-distance])
		}
	}
	return sum
}

// Disorder returns the smaller of the line's total rise and its total fall.
func (l Line) Disorder() float64 {
	var rise, fall float64
	for i := 1; i < len(l); i++ {
		if step := l[i] - l[i-1]; step > 0 {
			rise += step
		} else {
			fall -= step
		}
	}
	return min(rise, fall)
}

// Empty counts the empty cells.
func (l Line) Empty() (count int) {
	for _, height := range l {
		if height == 0 {
			count++
		}
	}
	return count
}

// Pairs counts the tiles that equal the one before them, empty cells aside.
func (l Line) Pairs() (count int) {
	var before float64
	for _, height := range l {
		if height == 0 {
			continue
		}
		if height == before {
			count++
		}
		before = height
	}
	return count
}

// Sum adds up the heights.
func (l Line) Sum() (sum float64) {
	for _, height := range l {
		sum += height
	}
	return sum
}
