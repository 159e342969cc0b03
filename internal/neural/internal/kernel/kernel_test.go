package kernel

import (
	"math"
	"slices"
	"testing"

	"github.com/rl2048/rl2048/internal/rng"
)

func TestAssemblyGivesTheBitsOfGo(t *testing.T) {
	if !vector {
		t.Skip("this build or CPU has no assembly")
	}
	defer func() { vector = true }()
	for _, width := range []int{16, 48, 64, 144} {
		vector = true
		got := runAll(width)
		vector = false
		for name, want := range runAll(width) {
			if !slices.EqualFunc(got[name], want, func(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) }) {
				t.Errorf("%s differs at a width of %d", name, width)
			}
		}
	}
}

func runAll(width int) map[string][]float32 {
	const rows, terms = 12, 2*termsAtOnce + 3
	stream := rng.Stream(1)
	random := func(count int) []float32 {
		numbers := make([]float32, count)
		for i := range numbers {
			numbers[i] = float32(stream.Below(9)) * float32(stream.Float()-0.5) // some are 0 or -0
		}
		return numbers
	}
	// Each result has a spare row, which must stay as it is.
	results := map[string][]float32{}
	result := func(name string) []float32 {
		results[name] = random((rows + 1) * width)
		return results[name][:rows*width]
	}
	starts := []int32{int32(3 * width), 0, int32(11 * width), int32(3 * width)}
	Multiply(result("Multiply"), Dense(random(rows*terms), rows, terms), random(terms*width), width)
	Multiply(result("Multiply transposed"), Dense(random(rows*terms), terms, rows).Transposed(), random(terms*width), width)
	Gather(result("Gather")[:width], random(rows*width), starts)
	Scatter(random(width), result("Scatter"), starts)
	Rectify(result("Rectify"), random(rows*width), random(width))
	Mask(result("Mask"), random(rows*width), random(rows*width))
	weights, means, squares := result("Adam's weights"), result("Adam's means"), result("Adam's squares")
	clear(squares)
	for range 3 {
		(&AdamStep{Rate: 0.01, MeanRate: 0.1, SquareRate: 0.001, Epsilon: 1e-8, Floor: 1e-15}).Apply(weights, means, squares, random(rows*width))
	}
	return results
}
