package digest

import (
	"slices"
	"testing"

	"github.com/rl2048/rl2048/internal/player"
	"github.com/rl2048/rl2048/internal/review"
)

func TestEachUnitOfAGraphHasItsOwnAxis(t *testing.T) {
	moves := []review.GradedMove{{Unit: player.UnitRisk}, {Unit: player.UnitRisk}, {Unit: player.UnitPoints}}
	d := drawnGame{reviewedGame: reviewedGame{Analysis: &review.Analysis{Moves: moves}}}
	heights := d.setAxes([]float64{-1, 0, 5000, 100})
	if !slices.Equal(heights, []float64{0, 100, 0, 100}) || !d.Mixed || d.Ticks[0].Text != "100%" {
		t.Errorf("got %v, with the ticks %v", heights, d.Ticks)
	}
}
