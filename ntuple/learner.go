package ntuple

import (
	"math"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
)

// Outputs past these are taken as proof that learning has diverged.
const (
	saneValue = 1e12
	saneLogit = 1000
)

// largestBoosted bounds a boosted change of a logit. A surprise loss on a board
// that looked safe would otherwise throw its weights far off.
const largestBoosted = 12

// fitAhead is how many afterstates ahead of its use Fit requests a board's weights.
const fitAhead = 4

// Learner changes a network for one goroutine.
type Learner = LearnerOf[board.Board]

// LearnerOf is a [Learner] for either kind of board.
type LearnerOf[B board.Either[B]] struct {
	agent.ValueFunctionOf[B]
	network *Network
	parts   []*evaluator[B]
	// In a network of two parts, the prepared afterstates are sorted by part, and places tells where each went.
	sorted [2][]B
	places []place
	// frozen is the part that does not learn, or nil.
	frozen *evaluator[B]
	output reward.Output
	scale  float32 // turns an error in value into a change of output
	limit  float32
	// floor is the risk below which a boosted step stops growing; 0 is no boost.
	floor float32
}

type place struct{ part, at int }

// Learner returns a new learner of values that pass through the given output function.
// The network's board must be at most 4x4.
func (n *Network) Learner(output reward.Output) *Learner { return NewLearner[board.Board](n, output) }

// NewLearner is [Network.Learner] for either kind of board: see [NewEvaluator].
func NewLearner[B board.Either[B]](n *Network, output reward.Output) *LearnerOf[B] {
	n.learners.Add(1)
	parts := newEvaluators[B](n)
	l := &LearnerOf[B]{ValueFunctionOf: joinParts[B](n.shape.AfterGoal, parts), network: n, parts: parts, output: output, scale: 1, limit: saneValue}
	if output.Logistic {
		l.scale, l.limit = 1/(output.High-output.Low), saneLogit
	}
	return l
}

// SetBoost makes the step grow on safe boards, as one over the square root of
// their risk, up to a factor. Their errors are tiny, and at a plain step they
// would hardly learn. It applies to a logistic output only.
func (l *LearnerOf[B]) SetBoost(factor float32) {
	l.floor = 0
	if l.output.Logistic && factor > 1 {
		l.floor = 1 / float32(factor*factor)
	}
}

// OnlyAfterGoal makes the learner change only the tuples of the network's [AfterGoal].
func (l *LearnerOf[B]) OnlyAfterGoal() { l.frozen = l.parts[0] }

// Prepare announces the afterstates that Fit will be called for, best in
// order. They are forgotten at the next call of Prepare or Values.
func (l *LearnerOf[B]) Prepare(afterstates []B) {
	if len(l.parts) == 1 {
		l.parts[0].prepare(afterstates)
		return
	}
	l.places, l.sorted[0], l.sorted[1] = l.places[:0], l.sorted[0][:0], l.sorted[1][:0]
	for _, b := range afterstates {
		part := partOf(l.network.shape.AfterGoal, b)
		l.places, l.sorted[part] = append(l.places, place{part, len(l.sorted[part])}), append(l.sorted[part], b)
	}
	for part, e := range l.parts {
		e.prepare(l.sorted[part])
	}
}

func (e *evaluator[B]) prepare(afterstates []B) {
	e.locate(afterstates)
	n, plan := e.network, e.plan
	if n.promotes {
		n.promote(e.indices)
	}
	if len(afterstates) <= fitAhead && n.learners.Load() == 1 {
		return // so few were played a moment ago, and no other core has taken their weights
	}
	for i := range min(len(afterstates), fitAhead) {
		plan.Claim(n.weights.Floats, n.coherenceSums(), e.indices[i*plan.Stride():])
	}
}

// Fit moves the value of prepared afterstate i toward a target: its output
// changes by rate times the error, divided among its weights. Fit returns the
// error, which is NaN if the network has diverged, and the new output.
func (l *LearnerOf[B]) Fit(i int, target, rate float32) (miss, output float32) {
	e := l.parts[0]
	if len(l.parts) > 1 {
		e, i = l.parts[l.places[i].part], l.places[i].at
	}
	n, plan := l.network, e.plan
	stride := plan.Stride()
	weights, sums, indices := n.weights.Floats, n.coherenceSums(), e.indices[i*stride:]
	if len(indices) > fitAhead*stride {
		plan.Claim(weights, sums, indices[fitAhead*stride:][:stride])
	}
	var sum [1]float32
	plan.Sum(weights, indices, sum[:])
	output = sum[0]
	if !(output < l.limit && output > -l.limit) {
		return float32(math.NaN()), output
	}
	value := l.output.Value(output)
	if miss = target - value; e == l.frozen {
		return miss, output
	}
	change := float32(float32(rate*l.scale) * miss)
	if l.floor > 0 {
		risk := float32((l.output.High - value) * l.scale)
		change /= float32(math.Sqrt(float64(risk + l.floor)))
		if change > largestBoosted { // min and max are slower
			change = largestBoosted
		} else if change < -largestBoosted {
			change = -largestBoosted
		}
	}
	delta := change / float32(e.part.active)
	if sums != nil {
		return miss, plan.AddCoherent(weights, sums, indices, delta)
	}
	plan.Add(weights, indices, delta)
	return miss, output + change
}
