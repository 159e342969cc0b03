package td

import (
	"math"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/rng"
)

// Drills are short episodes from boards that looked risky in the learner's own
// games. A good player meets few of those, and has little to learn from the rest.
//
// Under a score objective with a DowngradeGap, they begin where downgrading ends instead, and Back and Focus are unused.
type Drills struct {
	// Share is the chance that an episode is a drill; 0 is no drills.
	Share float64
	// Moves is the length of a drill, which begins Back moves before the risky board.
	Moves, Back int
	// Pool is how many of the latest boards are kept. One is kept with the chance risk^Focus.
	Pool  int
	Focus float32
	// Surprise takes, in place of the risk, how much it rose with the last new tile and move. In a long
	// game the risk is never small, and where it jumps is where there is something to learn.
	Surprise bool
}

// drillPool is a worker's boards for drills, as afterstates.
type drillPool[B board.Either[B]] struct {
	Drills
	seed    uint64
	output  reward.Output
	phases  board.Phases
	weights []float32
	endgame *endgame // nil under risk
	pool[B]
}

func newDrillPool[B board.Either[B]](s *Settings) *drillPool[B] {
	if s.Drills.Share == 0 {
		return nil
	}
	p := &drillPool[B]{
		Drills: s.Drills, seed: rng.Seed(s.Seed, rng.Drills, 0), output: s.Objective.Output(),
		phases: s.Practice.Phases, weights: s.Practice.DrillWeights,
	}
	if spec := s.Objective.Spec(); spec.DowngradeGap != 0 {
		p.endgame = &endgame{spec.Downgrade, spec.DowngradeGap, s.Rules.Rows * s.Rules.Stride()}
	}
	if len(p.weights) == 0 && s.Stretches.Share > 0 {
		p.phases, p.weights = board.Phases{}, []float32{1}
	} else if len(p.weights) == 0 {
		p.phases, p.weights = board.Phases{By: board.ByTile, From: []int{s.Rules.Goal}}, []float32{1, 0}
	}
	return p
}

// consider keeps, by chance, the way to the latest afterstate of an episode.
func (p *drillPool[B]) consider(e *episode[B], previousValue float32) {
	if p.endgame != nil {
		if b, found := entered(p.endgame, e.trajectory); found {
			p.add(b, p.Pool)
		}
		return
	}
	latest := len(e.trajectory) - 1
	if !p.Surprise {
		previousValue = p.output.High
	} else if latest == 0 {
		return
	}
	risk := (previousValue - e.lastValue) / (p.output.High - p.output.Low)
	stream := rng.Stream(p.seed + e.Number*longestEpisode + uint64(latest))
	// Most boards fail the first test, which saves finding their phase.
	draw, chance := float32(stream.Float()), roughPower(risk, p.Focus)
	if draw < chance && draw < chance*p.weights[board.PhaseOf(&p.phases, e.trajectory[latest].afterstate)] {
		p.add(e.trajectory[max(0, latest-p.Back)].afterstate, p.Pool)
	}
}

// due decides whether an episode is a drill. While the pool is small, few are.
func (p *drillPool[B]) due(stream *rng.Stream) bool {
	count := float64(len(p.boards))
	return stream.Float() < min(p.Share, count/(count+1))
}

// roughPower is x^exponent within a tenth, for x up to 1: a float's bits are
// nearly its logarithm. Unlike math.Pow, it is quick, and the same on every CPU.
func roughPower(x, exponent float32) float32 {
	const one = 0x3f800000
	if !(x > 0) {
		return 0
	}
	return math.Float32frombits(uint32(one + int32(exponent*float32(int32(math.Float32bits(x))-one))))
}
