package td

import (
	"math"

	"github.com/rl2048/rl2048/internal/rng"
)

const (
	// smallError, times the square root of a board's risk, is the TD error below which updates are sampled.
	// Chance alone gives errors in proportion to that root.
	smallError = 1.0 / 32
	// longestSampled bounds an episode whose updates are sampled, so that the values of its play stay fresh.
	longestSampled = 1 << 12
)

// update is an afterstate of a trajectory that is to be fitted.
type update struct {
	at    int
	extra float32 // added to its target, to make up for the updates that were left out
}

// planUpdates lists the afterstates before the last of an episode, from its end to its start.
//
// With [Settings.Sample], one whose error is a tenth of a small one is listed one time in ten, with
// ten times its error. On average that teaches the same. The errors are estimated from the values
// of play, so an afterstate that is left out costs no look-up.
func (w *Worker[B]) planUpdates(e *episode[B]) []update {
	planned, span := w.planned[:0], w.output.High-w.output.Low
	stream := rng.Stream(rng.Seed(w.settings.Seed, rng.Updates, e.Number))
	for at := len(e.trajectory) - 2; at >= 0; at-- {
		if !w.settings.Sample {
			planned = append(planned, update{at: at})
			continue
		}
		t, target := &e.trajectory[at], w.returnAfter(e.trajectory, at)
		t.value = w.blend(target, t.played)
		tdError, risk := target-t.played, (w.output.High-t.played)/span
		small := float32(smallError*span) * float32(math.Sqrt(float64(risk+smallError*smallError)))
		if chance := float32(math.Abs(float64(tdError))) / small; !(chance < 1) {
			planned = append(planned, update{at: at})
		} else if float32(stream.Float()) < chance {
			planned = append(planned, update{at, tdError/chance - tdError})
		}
	}
	w.planned = planned
	return planned
}
