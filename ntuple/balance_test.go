package ntuple_test

import (
	"slices"
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/rng"
	"github.com/rl2048/rl2048/ntuple"
)

func TestLaterTablesMakeUpForAnEarlierOneOnOtherBoardsToo(t *testing.T) {
	network, err := ntuple.New(ntuple.Shape{Tuples: [][]int{{0, 1}, {0, 1, 2}, {5}}, Symmetric: true, Radix: 4}, board.Standard())
	if err != nil {
		t.Fatal(err)
	}
	defer network.Close()
	stream, first := rng.Stream(1), network.Table(0, 0)
	for i := range first {
		first[i] = float32(stream.Float())
	}
	kept, pairs := slices.Clone(first), make([][2]board.Board, 5000)
	for i := range pairs {
		const smallTiles = 0x3333333333333333
		pairs[i] = [2]board.Board{board.Board(stream.Next() & smallTiles), board.Board(stream.Next() & smallTiles)}
	}
	squares := func() (sum float32) {
		for _, pair := range pairs[:500] {
			var outputs [2]float32
			network.Evaluator().Values(pair[:], outputs[:])
			sum += (outputs[0] - outputs[1]) * (outputs[0] - outputs[1])
		}
		return sum
	}
	before := squares()
	ntuple.Balance(network, 1, pairs[500:])
	if after := squares(); after > before/100 || !slices.Equal(first, kept) {
		t.Errorf("the squared differences went from %v to %v, and the first table from %v to %v", before, after, kept, first)
	}
}
