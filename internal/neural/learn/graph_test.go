package learn

import (
	"math"
	"slices"
	"testing"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/rl2048/rl2048/internal/neural"
	"github.com/rl2048/rl2048/internal/neural/neuraltest"
	"github.com/rl2048/rl2048/internal/rng"
)

const testBatch = 16

// ranGraph returns a graph that has run twice, the last time on a batch with random targets and some padding.
func ranGraph(t *testing.T, n *neural.Network, chances bool) *graph {
	t.Helper()
	b, stream := newBatch(testBatch), rng.Stream(3)
	for i := range testBatch - 2 {
		b.targets, b.worths[i] = append(b.targets, float32(stream.Float())), float32(stream.Float())
	}
	if b.chances = chances; !chances {
		b.targets[0], b.targets[1] = 9, -9 // past Huber's bend
		b.groups, b.ranking, b.temperature = []group{{2, 6}, {6, 7}, {7, 10}, {12, 14}}, 3, 0.5
	}
	g, err := newGraph(n, b)
	if err != nil {
		t.Fatal(err)
	}
	for boards := range slices.Chunk(neuraltest.Boards(n.Rules(), 2*testBatch), testBatch) {
		copy(b.boards, boards)
		if err := g.run(); err != nil {
			t.Fatal(err)
		}
	}
	return g
}

func TestForwardPassGivesTheBitsOfTheGraph(t *testing.T) {
	for name, n := range neuraltest.Nets(t) {
		g, got := ranGraph(t, n, false), make([]float32, testBatch)
		n.Evaluator().Values(g.batch.boards, got)
		for i, output := range floats(g.outputs.Value()) {
			if want := output * n.Shape().Scale; got[i] != want {
				t.Errorf("%s: board %d gives %v, and %v in the graph", name, i, got[i], want)
			}
		}
	}
}

// stockNet is a net in float64 and of gorgonia's own operations alone.
type stockNet struct {
	weights []float64
	machine gorgonia.VM
	outputs *gorgonia.Node
}

func newStockNet(t *testing.T, g *graph) *stockNet {
	s, expressions, shape := &stockNet{}, gorgonia.NewGraph(), g.network.Shape()
	for _, weight := range g.network.Weights() {
		s.weights = append(s.weights, float64(weight))
	}
	name := ""
	matrix := func(values []float64, rows, columns int) *gorgonia.Node {
		name += "'"
		value := tensor.New(tensor.WithShape(rows, columns), tensor.WithBacking(values[:rows*columns]))
		return gorgonia.NewMatrix(expressions, tensor.Float64, gorgonia.WithName(name), gorgonia.WithShape(rows, columns), gorgonia.WithValue(value))
	}
	oneHot := make([]float64, testBatch*shape.Rows(0))
	for i, starts := range g.starts {
		for _, start := range starts {
			oneHot[i*shape.Rows(0)+int(start)/shape.Width(0)] = 1
		}
	}
	x, ones := matrix(oneHot, testBatch, shape.Rows(0)), matrix(slices.Repeat([]float64{1}, testBatch), testBatch, 1)
	rest := s.weights
	for layer := range g.network.Layers {
		if layer > 0 {
			x = gorgonia.Must(gorgonia.Rectify(x))
		}
		rows, width := shape.Rows(layer), shape.Width(layer)
		sums, biases := gorgonia.Must(gorgonia.Mul(x, matrix(rest, rows, width))), gorgonia.Must(gorgonia.Mul(ones, matrix(rest[rows*width:], 1, width)))
		x, rest = gorgonia.Must(gorgonia.Add(sums, biases)), rest[(rows+1)*width:]
	}
	s.outputs, s.machine = x, gorgonia.NewTapeMachine(expressions)
	t.Cleanup(func() { s.machine.Close() })
	return s
}

func (s *stockNet) run(t *testing.T) []float64 {
	s.machine.Reset()
	if err := s.machine.RunAll(); err != nil {
		t.Fatal(err)
	}
	return s.outputs.Value().Data().([]float64)
}

func TestForwardPassEqualsStockGorgonia(t *testing.T) {
	for name, n := range neuraltest.Nets(t) {
		g, got := ranGraph(t, n, false), make([]float32, testBatch)
		n.Evaluator().Values(g.batch.boards, got)
		for i, want := range newStockNet(t, g).run(t) {
			if math.Abs(float64(got[i]/n.Shape().Scale)-want) > 1e-5 {
				t.Errorf("%s: board %d gives %v, want %v before the scale", name, i, got[i], want)
			}
		}
	}
}

// loss is the function whose derivative batch.slopes gives.
func loss(b *batch, outputs []float64) (sum float64) {
	for i, t := range b.targets {
		target := float64(t)
		switch errorSum := math.Abs(outputs[i] - target); {
		case b.chances:
			chance := 1 / (1 + math.Exp(outputs[i]))
			sum -= target*math.Log(chance) + (1-target)*math.Log(1-chance)
		case errorSum < 1:
			sum += errorSum * errorSum / 2
		default:
			sum += errorSum - 0.5
		}
	}
	for _, g := range b.groups {
		var teacher, student []float64
		var teacherTotal, studentTotal float64
		for i := g.from; i < g.to; i++ {
			teacher = append(teacher, math.Exp(float64(b.worths[i]/b.temperature)))
			student = append(student, math.Exp((float64(b.worths[i]-b.targets[i])+outputs[i])/float64(b.temperature)))
			teacherTotal, studentTotal = teacherTotal+teacher[i-g.from], studentTotal+student[i-g.from]
		}
		for i := range teacher {
			sum -= float64(b.ranking*b.temperature) * teacher[i] / teacherTotal * math.Log(student[i]/studentTotal)
		}
	}
	return sum / float64(len(outputs))
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	const nudge, checksPerTensor = 1e-6, 12
	for name, n := range neuraltest.Nets(t) {
		for _, chances := range []bool{false, true} {
			g, stream := ranGraph(t, n, chances), rng.Stream(4)
			stock := newStockNet(t, g)
			weights := stock.weights
			for tensor, node := range g.gradients {
				gradient, largest := floats(node.Value()), 0.0
				for check := range checksPerTensor {
					at := stream.Below(len(gradient))
					if tensor == 0 && check%2 == 0 { // most of the embedding is not in use
						at = int(g.starts[check][check%len(g.starts[0])]) + check
					}
					weight := weights[at]
					weights[at] = weight + nudge
					above := loss(g.batch, stock.run(t))
					weights[at] = weight - nudge
					want := (above - loss(g.batch, stock.run(t))) / (2 * nudge)
					weights[at], largest = weight, max(largest, math.Abs(want))
					if math.Abs(float64(gradient[at])-want) > 2e-6+1e-4*math.Abs(want) {
						t.Errorf("%s, chances %v: weight %d of tensor %d has a gradient of %v, want %v", name, chances, at, tensor, gradient[at], want)
					}
				}
				if largest < 1e-4 {
					t.Errorf("%s: the checks of tensor %d met no gradient", name, tensor)
				}
				weights = weights[len(gradient):]
			}
		}
	}
}

func TestDescentIsAdam(t *testing.T) {
	const rate = 0.001
	rates := []float64{rate, rate, rate * innerRate, rate, rate, rate}
	n := neuraltest.Nets(t)["3x3"]
	g := ranGraph(t, n, false)
	trainer, err := NewTrainer(n, Settings{})
	if err != nil {
		t.Fatal(err)
	}
	defer trainer.Close()
	want := newStockNet(t, g).weights
	means, squares := make([]float64, len(want)), make([]float64, len(want))
	for step := 1.0; step <= 5; step++ {
		if err := g.run(); err != nil {
			t.Fatal(err)
		}
		i := 0
		for tensor, node := range g.gradients {
			for _, gradient := range floats(node.Value()) {
				means[i] = beta1*means[i] + (1-beta1)*float64(gradient)
				squares[i] = beta2*squares[i] + (1-beta2)*float64(gradient*gradient)
				want[i] -= rates[tensor] * math.Sqrt(1-math.Pow(beta2, step)) / (1 - math.Pow(beta1, step)) * means[i] / (math.Sqrt(squares[i]) + epsilon)
				i++
			}
		}
		trainer.descend(g, uint64(step), rate)
	}
	for i, got := range n.Weights() {
		if math.Abs(float64(got)-want[i]) > 1e-6 {
			t.Fatalf("weight %d is %v, want %v", i, got, want[i])
		}
	}
}
