package train

import (
	"math"
	"testing"

	"github.com/rl2048/rl2048/agent/td"
)

func TestEpisodesThatWorkersReportTogetherGiveTheirTrueSpeed(t *testing.T) {
	r := newSupervisor(tinyRecipe(t, "metrics.every_moves=1000"))
	r.openWindow()
	for range 3 {
		r.Seconds++
		r.takePoints(0.5) // a glance in the middle of the round
		r.Seconds++
		part := &workerRound{moves: 5000}
		for range 10 {
			part.results = append(part.results, td.Result{Moves: 500, Ordinary: true})
		}
		r.endRound([]*workerRound{part, part})
		if len(r.unlogged) != 10 {
			t.Fatalf("the round gave %d points", len(r.unlogged))
		}
		for _, point := range r.unlogged {
			if math.Abs(point.MovesPerSecond-5000) > 1e-6 || math.Abs(float64(point.Moves)/point.Seconds-5000) > 1e-6 {
				t.Errorf("10,000 moves in two seconds gave %+v", point)
			}
		}
	}
}
