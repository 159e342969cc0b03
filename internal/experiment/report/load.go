// Package report draws the learning curves of runs, as one HTML page or one image.
package report

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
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
	empty  []string // folders of runs that have logged nothing
}

// group is the runs whose configs differ only in their seed, and that read the same files.
type group struct {
	name     string
	config   *config.Config
	settings map[string]string
	runs     []*run
}

type run struct {
	dir                  rundir.Dir
	seed                 int64
	training, validation curve
	// These are the latest points: of either source, of training and of validation.
	last, trained, validated *metrics.Point
	// tested is a sweep's evaluation of the run, or nil.
	tested  *eval.Summary
	listing *listing
}

// Load reads run folders, and the run folders within other folders, such as a sweep's.
func Load(paths []string) (*Report, error) {
	r := &Report{paths: paths, sweeps: sweeps{looked: map[string]bool{}, listed: map[string]*listing{}}}
	dirs, err := findRuns(paths)
	if err != nil {
		return nil, err
	}
	groups := map[string]*group{}
	for _, dir := range dirs {
		if err := r.add(dir, groups); err != nil {
			return nil, err
		}
	}
	if len(r.groups) == 0 {
		return nil, fault.Inputf("the run in %s has logged no games yet", r.empty[0])
	}
	r.tellNamesApart()
	r.sort()
	return r, nil
}

// sort puts the groups of sweeps in the order of their rankings. The others, which are few, go
// before them so that they get a colour: for each set of rules in turn, by their training wins.
func (r *Report) sort() {
	merits := map[*group][]float64{}
	for _, g := range r.groups {
		slices.SortStableFunc(g.runs, func(a, b *run) int { return cmp.Compare(a.seed, b.seed) })
		if i := slices.IndexFunc(g.runs, func(one *run) bool { return one.listing != nil }); i >= 0 {
			merits[g] = []float64{-float64(g.runs[i].listing.order)}
		} else {
			end, rules := g.end(), slices.IndexFunc(r.groups, g.sameRules)
			merits[g] = []float64{0, -float64(rules), end.values[winRate], end.values[meanScore]}
		}
	}
	slices.SortStableFunc(r.groups, func(a, b *group) int { return slices.Compare(merits[b], merits[a]) })
}

func (g *group) sameRules(other *group) bool {
	return g.config.Rules.Board() == other.config.Rules.Board()
}

func findRuns(paths []string) ([]rundir.Dir, error) {
	var dirs []rundir.Dir
	seen := map[string]bool{}
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil {
			return nil, fault.Input(err)
		} else if !info.IsDir() {
			return nil, fault.Inputf("%s is a file: give a run folder, or a folder of runs", path)
		}
		found := false
		// The separator makes the walk follow a path that is itself a link.
		err := filepath.WalkDir(path+string(filepath.Separator), func(inner string, entry fs.DirEntry, err error) error {
			if err != nil || entry.Type().IsRegular() {
				return err
			}
			dir := rundir.Dir(filepath.Clean(inner))
			if _, err := os.Stat(dir.Metrics()); err != nil {
				return nil //nolint:nilerr // not a run, but it may hold some
			}
			found = true
			if id := identity(inner); !seen[id] {
				dirs, seen[id] = append(dirs, dir), true
			}
			if len(dirs) > sweep.MaxRuns {
				return fmt.Errorf("%s: there are more runs than the limit of %d", path, sweep.MaxRuns)
			}
			return nil
		})
		if err != nil {
			return nil, fault.Input(err)
		} else if !found {
			return nil, fault.Inputf("%s holds no run: there is no metrics.jsonl in or below it", path)
		}
	}
	return dirs, nil
}

// identity is the same for every way to name a folder.
func identity(path string) string {
	absolute, _ := filepath.Abs(path)
	resolved, _ := filepath.EvalSymlinks(absolute)
	return cmp.Or(resolved, path)
}

func (r *Report) add(dir rundir.Dir, groups map[string]*group) error {
	recipe, err := config.Load(string(dir))
	if err != nil {
		return err
	}
	one := &run{dir: dir, seed: recipe.Seed, training: curve{limit: trainingSamples}, validation: curve{limit: validationSamples}}
	if err := metrics.Read(dir, one.add); err != nil {
		return err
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
		groups[key] = &group{name: cmp.Or(recipe.Name, string(dir)), config: &recipe.Config, settings: settings}
		r.groups = append(r.groups, groups[key])
	}
	groups[key].runs = append(groups[key].runs, one)
	return nil
}

func (r *run) add(p *metrics.Point) {
	if r.last = p; p.Source == metrics.Train {
		r.training.add(midway(r.trained, p))
		r.trained = p
	} else {
		r.validated = p
		r.validation.add(sampleOf(p))
	}
}

// tellNamesApart names groups of the same name by their first folder.
func (r *Report) tellNamesApart() {
	count := map[string]int{}
	for _, g := range r.groups {
		count[g.name]++
	}
	for _, g := range r.groups {
		if count[g.name] > 1 {
			g.name = string(g.runs[0].dir)
		}
	}
}

// Rules returns the rules of the runs, if all have the same.
func (r *Report) Rules() (rules board.Rules, shared bool) {
	first := r.groups[0]
	return first.config.Rules.Board(), !slices.ContainsFunc(r.groups, func(g *group) bool { return !g.sameRules(first) })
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

// differingKeys lists the settings that are not the same in all groups.
func (r *Report) differingKeys() []string {
	differs := map[string]bool{}
	first := r.groups[0].settings
	for _, g := range r.groups[1:] {
		for _, settings := range []map[string]string{first, g.settings} {
			for key := range settings {
				if first[key] != g.settings[key] {
					differs[key] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(differs))
}
