// Package report draws the learning curves of runs, as one HTML page or one image.
package report

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"slices"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/config/yamlfile"
	"github.com/rl2048/rl2048/internal/experiment/sweep"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/metrics"
	"github.com/rl2048/rl2048/internal/format/rundir"
)

// The samples that are kept of a run's curves. A chart cannot show more.
const (
	trainingSamples   = 200
	validationSamples = 24
)

// Report is what is known of some runs.
type Report struct {
	// Baselines are drawn beside the runs. They must have played by [Report.Rules].
	Baselines []eval.Summary

	paths  []string
	groups []*group // the best first
	sweeps sweeps
	empty  []string // runs that have logged nothing
	chosen []chart
}

// group is the runs whose configs differ only in their seed, and that read the same files, or the curves in another program's file.
type group struct {
	name  string
	rules board.Rules
	runs  []*run
	// Another program's curves have no config and no settings, and may have only their reward for a score.
	config        *config.Config
	settings      map[string]string
	rewardAsScore bool
}

type run struct {
	path, seed           string
	training, validation curve
	// These are the latest points: of either source, of training and of validation.
	last               sample
	trained, validated *metrics.Point
	finished           bool
	// stretches are those of the latest estimate. estimated tells that one stands in for the games of some point.
	stretches []metrics.Stretch
	estimated bool
	// tested is a sweep's evaluation of the run, or nil.
	tested  *eval.Summary
	listing *listing
}

// Load reads run folders, other programs' curves, and the runs within folders, such as a sweep's.
func Load(paths []string) (*Report, error) {
	r := &Report{paths: paths, sweeps: sweeps{looked: map[string]bool{}, listed: map[string]*listing{}}}
	sources, err := find(paths)
	if err != nil {
		return nil, err
	}
	groups := map[string]*group{}
	for _, from := range sources {
		if from.ours {
			err = r.add(rundir.Dir(from.path), groups)
		} else {
			err = r.addOutside(from)
		}
		if err != nil {
			return nil, err
		}
	}
	if len(r.groups) == 0 {
		return nil, fault.Inputf("the run in %s has logged no games yet", r.empty[0])
	}
	r.settleRules()
	r.tellNamesApart()
	r.sort()
	return r, nil
}

// sort puts the groups of sweeps in the order of their rankings. The others, which are few, go
// before them so that they get a colour: for each set of rules in turn, by their training wins.
func (r *Report) sort() {
	merits := map[*group][]float64{}
	for _, g := range r.groups {
		slices.SortStableFunc(g.runs, func(a, b *run) int { return cmp.Or(len(a.seed)-len(b.seed), cmp.Compare(a.seed, b.seed)) })
		if i := slices.IndexFunc(g.runs, func(one *run) bool { return one.listing != nil }); i >= 0 {
			merits[g] = []float64{-float64(g.runs[i].listing.order)}
		} else {
			end, rules := g.end(), slices.IndexFunc(r.groups, g.sameRules)
			merits[g] = []float64{0, -float64(rules), end.values[winRate], end.values[meanScore]}
			if math.IsNaN(end.values[winRate]) {
				merits[g][2] = 0
			}
		}
	}
	slices.SortStableFunc(r.groups, func(a, b *group) int { return slices.Compare(merits[b], merits[a]) })
}

func (g *group) sameRules(other *group) bool { return g.rules == other.rules }

func (r *Report) add(dir rundir.Dir, groups map[string]*group) error {
	text, err := os.ReadFile(dir.Config())
	if err != nil {
		return fault.Input(err)
	}
	recipe, err := config.Parse(dir.Config(), string(text))
	if err != nil {
		return err
	}
	one := &run{path: string(dir), seed: fmt.Sprint(recipe.Seed), training: curve{limit: trainingSamples}, validation: curve{limit: validationSamples}}
	err = metrics.Read(dir, func(p *metrics.Point) {
		one.add(p, recipe.Rules.Board().Goal)
		one.finished = recipe.Train.Spent(p.Episodes, p.Moves, p.Seconds) >= 1
	})
	if err != nil {
		return err
	}
	if one.trained == nil { // a very short run ends before its first point of training games
		one.training = one.validation
	}
	if len(one.training.samples) == 0 {
		r.empty = append(r.empty, string(dir))
		return nil
	}
	one.tested = sweep.Tested(string(dir))
	if one.listing = r.sweeps.find(dir); one.listing != nil {
		recipe = one.listing.Recipe() // its seeds may differ in what a sweep lets change
	}
	settings, err := yamlfile.Flatten(&recipe.Config)
	if err != nil {
		return err
	}
	delete(settings, "seed")
	key := fmt.Sprintf("%q %s", settings, sweep.Inputs(string(dir)))
	if groups[key] == nil {
		delete(settings, "name")
		groups[key] = &group{name: cmp.Or(recipe.Name, string(dir)), rules: recipe.Rules.Board(), config: &recipe.Config, settings: settings}
		r.groups = append(r.groups, groups[key])
	}
	groups[key].runs = append(groups[key].runs, one)
	return nil
}

func (r *run) add(p *metrics.Point, goal int) {
	if r.last = sampleOf(p); p.Source == metrics.Train {
		s := midway(r.trained, p)
		if p.Games == 0 {
			s.estimate(p.Estimate, goal)
			r.estimated = true
		}
		if r.training.add(s); p.Estimate != nil {
			r.stretches = p.Estimate.Stretches
		}
		r.trained = p
	} else {
		r.validated = p
		r.validation.add(r.last)
	}
}

// tellNamesApart names groups of the same name by their first path.
func (r *Report) tellNamesApart() {
	count := map[string]int{}
	for _, g := range r.groups {
		count[g.name]++
	}
	for _, g := range r.groups {
		if count[g.name] > 1 {
			g.name = g.runs[0].path
		}
	}
}

// Rules returns the rules of the runs, if all have the same.
func (r *Report) Rules() (rules board.Rules, shared bool) {
	first := r.groups[0]
	return first.rules, !slices.ContainsFunc(r.groups, func(g *group) bool { return !g.sameRules(first) })
}

// end returns the mean over the group's runs of their last training games.
func (g *group) end() sample {
	var ends []sample
	for _, r := range g.runs {
		end := lastTenth(r.training.samples)
		end.games = 1 // each run counts the same
		ends = append(ends, end)
	}
	return pool(ends...)
}
