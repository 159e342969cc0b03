package td_test

import (
	"math"
	"testing"

	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/env/reward"
)

// errorTally learns nothing, and adds up the TD errors that it is taught, by their sign.
// A fuller board is a little riskier to it.
type errorTally[B board.Either[B]] struct {
	output   reward.Output
	cells    int
	prepared []B
	up, down float64
	fits     int
}

func (e *errorTally[B]) logit(b B) float32 {
	logit := float32(7)
	for cell := range e.cells {
		if b.Exponent(cell) != 0 {
			logit -= 0.1
		}
	}
	return logit
}

func (e *errorTally[B]) Values(afterstates []B, out []float32) {
	for i, b := range afterstates {
		out[i] = e.logit(b)
	}
}

func (e *errorTally[B]) Prepare(afterstates []B) { e.prepared = afterstates }

func (e *errorTally[B]) Fit(i int, target, _ float32) (tdError, output float32) {
	output = e.logit(e.prepared[i])
	tdError = target - e.output.Value(output)
	if e.fits++; math.Abs(float64(tdError)) < 0.005 { // a loss would drown the small errors
		e.up, e.down = e.up+float64(max(tdError, 0)), e.down+float64(min(tdError, 0))
	}
	return tdError, output
}

func tallyErrors[B board.Either[B]](t *testing.T, settings td.Settings, episodes int) (*errorTally[B], []td.Result) {
	t.Helper()
	tally := &errorTally[B]{output: settings.Objective.Output(), cells: settings.Rules.Rows * settings.Rules.Stride()}
	worker, err := td.NewWorker[B](tally, settings)
	if err != nil {
		t.Fatal(err)
	}
	return tally, collect(t, worker, episodes)
}

func TestASampleOfTheSmallErrorsTeachesAsMuchAsAll(t *testing.T) {
	lambda, nStep := riskSettings(t, board.Standard()), riskSettings(t, board.Standard())
	lambda.Lambda, nStep.NStep = 0.5, 3
	for _, settings := range []td.Settings{lambda, nStep} {
		all, _ := tallyErrors[board.Board](t, settings, 500)
		settings.Sample = true
		sample, _ := tallyErrors[board.Board](t, settings, 500)
		if sample.fits > all.fits/3 || math.Abs(sample.up/all.up-1) > 0.05 || math.Abs(sample.down/all.down-1) > 0.05 {
			t.Errorf("%d updates taught %.3f and %.3f, and a sample of %d taught %.3f and %.3f", all.fits, all.up, all.down, sample.fits, sample.up, sample.down)
		}
	}
}

func TestALongGameWithSampledUpdatesIsLearnedInParts(t *testing.T) {
	settings := riskSettings(t, board.Rules{Rows: 8, Columns: 8, Goal: 2048, FourChance: 0.1})
	settings.Lambda, settings.Sample, settings.MoveLimit = 0.5, true, 10_000
	_, parts := tallyErrors[grid.Grid](t, settings, 3)
	for i, want := range []int64{4096, 8192, 10_000} {
		if parts[i].GameMoves != want || parts[i].Continues != (i < 2) {
			t.Errorf("part %d ended as %+v, want after %d moves", i+1, parts[i], want)
		}
	}
}

func TestSamplingIsRefusedWhereItCannotWork(t *testing.T) {
	for _, settings := range []td.Settings{riskSettings(t, board.Standard()), scoreSettings(t, board.Standard(), 0.5, 1)} {
		settings.Sample = true
		if _, err := td.NewWorker[board.Board](fixed{}, settings); err == nil {
			t.Errorf("a lambda of %v under %s was accepted", settings.Lambda, settings.Objective.Spec().Kind)
		}
	}
}
