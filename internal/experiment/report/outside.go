package report

import (
	"cmp"
	"math"
	"path/filepath"
	"strings"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/experiment/sweep"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/curvefile"
)

// unknownGames is the weight of a point that does not say how many games it sums up: enough to be drawn by itself.
const unknownGames = 1000

// addOutside adds the curve of another program.
func (r *Report) addOutside(from *source) (err error) {
	var file *curvefile.Curve
	if from.monitors != nil {
		file, err = curvefile.ReadMonitors(from.monitors)
	} else {
		file, err = curvefile.Read(from.path)
	}
	switch {
	case err != nil:
		return err
	case len(file.Runs) == 0:
		r.empty = append(r.empty, from.path)
		return nil
	case len(file.Runs) > sweep.MaxRuns:
		return fault.Inputf("%s: there are more seeds than the limit of %d", from.path, sweep.MaxRuns)
	}
	g := &group{name: filepath.Base(identity(from.path)), rewardAsScore: file.RewardAsScore}
	g.name = strings.TrimSuffix(strings.TrimSuffix(g.name, ".csv"), ".monitor")
	if file.Rules != nil {
		g.rules = *file.Rules
	}
	for _, logged := range file.Runs {
		one := &run{path: from.path, seed: logged.Seed, training: curve{limit: trainingSamples}}
		for _, p := range logged.Points {
			one.last = outsideSample(p)
			one.training.add(one.last)
		}
		g.runs = append(g.runs, one)
	}
	r.groups = append(r.groups, g)
	return nil
}

// settleRules gives the curves that do not state their rules those of the first that does, or else the standard ones.
func (r *Report) settleRules() {
	var stated board.Rules
	for _, g := range r.groups {
		stated = cmp.Or(stated, g.rules)
	}
	for _, g := range r.groups {
		g.rules = cmp.Or(g.rules, stated, board.Standard())
	}
}

func outsideSample(p curvefile.Point) sample {
	unknown := math.NaN()
	s := sample{games: p.Games, values: [measures]float64{
		moves: p.Moves, seconds: p.Seconds, winRate: p.WinRate, meanScore: p.MeanScore, tdError: unknown, alpha: unknown, speed: unknown,
	}}
	if math.IsNaN(s.games) {
		s.games = unknownGames
	}
	copy(s.values[firstReach:], p.Reach)
	for m := firstReach; m < measures && p.Reach == nil; m++ {
		s.values[m] = unknown
	}
	return s
}
