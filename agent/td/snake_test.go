package td

import (
	"testing"

	"github.com/rl2048/rl2048/env/board"
)

func TestSnakeLaysLargeTilesAlongTheEdge(t *testing.T) {
	from := [board.Cells]int{1, 7, 0, 2, 11, 5, 9, 0, 6, 3, 10, 0, 0, 0, 0, 1}
	want := [board.Cells]int{11, 10, 9, 7, 0, 1, 5, 6, 2, 0, 3, 0, 0, 0, 0, 1}
	var b board.Board
	for cell, exponent := range from {
		b = b.With(cell, exponent)
	}
	snake := Snake(b, board.Standard())
	for cell, exponent := range want {
		if cell < 8 && snake.Exponent(cell) != exponent || snake.Sum() != b.Sum() {
			t.Fatalf("the snake is\n%s", snake)
		}
	}
}
