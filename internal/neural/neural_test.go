package neural_test

import (
	"math"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/neural"
	"github.com/rl2048/rl2048/internal/neural/neuraltest"
)

func values(n *neural.Network, boards []board.Board) []float32 {
	out := make([]float32, len(boards))
	n.Evaluator().Values(boards, out)
	return out
}

func turned(b board.Board, image []int) (turned board.Board) {
	for cell, to := range image {
		turned = turned.With(to, b.Exponent(cell))
	}
	return turned
}

// documented is the forward pass as docs/model-files.md words it.
func documented(n *neural.Network, b board.Board) float64 {
	shape := n.Shape()
	if shape.Symmetric {
		original, best := b, -1
		for _, image := range n.Rules().Images() {
			candidate, key := turned(original, image), 0
			for cell, tile := range candidate.Tiles() {
				key += tile * (2*(cell/4) + cell%4)
			}
			if key > best || key == best && candidate > b {
				b, best = candidate, key
			}
		}
	}
	var x []float64
	for _, cells := range shape.Inputs {
		index, size := 0, 1
		for _, cell := range cells {
			index += size * min(b.Exponent(cell), shape.Radix-1)
			size *= shape.Radix
		}
		oneHot := make([]float64, size)
		oneHot[index] = 1
		x = append(x, oneHot...)
	}
	for _, layer := range n.Layers {
		y := make([]float64, len(layer.Bias))
		for j := range y {
			y[j] = float64(layer.Bias[j])
		}
		for i, input := range x {
			for j := 0; j < len(y) && input > 0; j++ {
				y[j] += input * float64(layer.Weights[i*len(y)+j])
			}
		}
		x = y
	}
	return x[0] * float64(shape.Scale)
}

func TestValuesAreAsDocumented(t *testing.T) {
	for name, n := range neuraltest.Nets(t) {
		boards := neuraltest.Boards(n.Rules(), 2000)
		for i, got := range values(n, boards) {
			if want := documented(n, boards[i]); math.Abs(float64(got)-want) > 1e-4 {
				t.Fatalf("%s: %v gives %v, want %v", name, boards[i].Tiles(), got, want)
			}
		}
	}
}

func TestTurnedBoardsHaveTheSameValueInAnyBatch(t *testing.T) {
	for name, n := range neuraltest.Nets(t) {
		boards, evaluator := neuraltest.Boards(n.Rules(), 501), n.Evaluator()
		symmetries := n.Rules().Images()
		if !n.Shape().Symmetric {
			symmetries = symmetries[:1]
		}
		for i, want := range values(n, boards) {
			for s, image := range symmetries {
				var got [1]float32
				if evaluator.Values([]board.Board{turned(boards[i], image)}, got[:]); got[0] != want {
					t.Fatalf("%s: image %d of %v gives %v, want %v", name, s, boards[i].Tiles(), got[0], want)
				}
			}
		}
	}
}

func TestValuesDoNotAllocate(t *testing.T) {
	n := neuraltest.Nets(t)["pairs"]
	evaluator, boards, out := n.Evaluator(), neuraltest.Boards(n.Rules(), 99), make([]float32, 99)
	if allocations := testing.AllocsPerRun(5, func() { evaluator.Values(boards, out) }); allocations != 0 {
		t.Errorf("%v allocations a call", allocations)
	}
}

func TestANewNetGivesItsInitialOutput(t *testing.T) {
	n := neuraltest.Nets(t)["tuples"]
	n.Randomise(1, 500)
	for _, got := range values(n, neuraltest.Boards(n.Rules(), 50)) {
		if got < 495 || got > 505 {
			t.Fatalf("an output is %v, want about 500", got)
		}
	}
}

func TestShapesAreChecked(t *testing.T) {
	rules := board.Standard()
	for want, change := range map[string]func(*neural.Shape){
		"0 hidden layers":      func(s *neural.Shape) { s.Hidden = nil },
		"layer 2 is 20 wide":   func(s *neural.Shape) { s.Hidden = []int{16, 20} },
		"layer 1 is -16 wide":  func(s *neural.Shape) { s.Hidden = []int{-16} },
		"the limit is 1000000": func(s *neural.Shape) { s.Hidden = []int{256} },
		"cell 16 is not on":    func(s *neural.Shape) { s.Inputs = [][]int{{16}} },
		"there are 0 tuples":   func(s *neural.Shape) { s.Inputs = nil },
		"radix is 17":          func(s *neural.Shape) { s.Radix = 17 },
		"the scale is 0":       func(s *neural.Shape) { s.Scale = 0 },
	} {
		shape := neural.Shape{Inputs: neural.Pairs(rules), Radix: 16, Hidden: []int{16}, Scale: 1}
		change(&shape)
		if _, err := neural.New(shape, rules); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestScaleFollowsTheRewards(t *testing.T) {
	discounted := reward.Score()
	discounted.Terms[0].Discount = 0.75
	for want, spec := range map[float32]reward.Spec{1: reward.Risk(), 8192: reward.Score(), 64: discounted} {
		if got := neural.ScaleFor(spec, board.Standard()); got != want {
			t.Errorf("%v has a scale of %v, want %v", spec, got, want)
		}
	}
}

func BenchmarkValues(b *testing.B) {
	rules := board.Standard()
	n := neuraltest.Net(b, neural.Shape{Inputs: neural.Pairs(rules), Symmetric: true, Radix: 13, Hidden: []int{128, 32}, Scale: 1}, rules)
	evaluator, boards, out := n.Evaluator(), neuraltest.Boards(rules, 1000), make([]float32, 1000)
	for b.Loop() {
		evaluator.Values(boards, out)
	}
	b.ReportMetric(float64(b.N*len(boards))/b.Elapsed().Seconds(), "boards/s")
}
