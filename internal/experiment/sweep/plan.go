package sweep

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/config/yamlfile"
	"github.com/rl2048/rl2048/internal/experiment/slurm"
	"github.com/rl2048/rl2048/internal/fault"
)

// MaxRuns is the limit on a sweep's settings times its seeds.
const MaxRuns = 10_000

// Sweep is a checked sweep file, with every run that it asks for.
type Sweep struct {
	criteria
	// Dir holds a folder for each setting, and the results.
	Dir string
	// Notes are remarks for the user on the configs, and on what was found in the folder.
	Notes []string

	slurm    slurm.Settings
	settings []*setting
	digests  digests
}

// setting is one config, which is run once for each seed.
type setting struct {
	variant string
	values  map[string]string // of the keys that the grid and the random search set
	recipe  *config.Recipe
	// stated lists the base and the keys that the user gave. Folders of earlier releases do not have it.
	stated []string
	// revised says how today's recipes and defaults differ from those of recipe, if that is a stored one.
	revised string
	bytes   int64
	runs    []*Run
}

// Load reads a sweep file and checks the config of every run. sets are the
// values of --set. An empty dir stands for runs/NAME.
func Load(path, dir string, sets []string) (*Sweep, error) {
	s, err := read(path, sets)
	if err != nil {
		return nil, err
	}
	dir = cmp.Or(dir, filepath.Join("runs", folderName(s.Name)))
	s.stored = storedIn(dir)
	return s.plan(dir)
}

func (s *source) plan(dir string) (*Sweep, error) {
	variants, err := s.variants()
	if err != nil {
		return nil, err
	}
	axes, err := s.axes()
	if err != nil {
		return nil, err
	}
	count := float64(len(variants) * max(1, len(s.Seeds)))
	for _, choices := range axes {
		count *= float64(len(choices))
	}
	if count > MaxRuns {
		return nil, fault.Inputf("%s: its variants, grid, random trials and seeds multiply to %.6g runs: the limit is %d", s.path, count, MaxRuns)
	}

	sweep := &Sweep{criteria: criteria{s.Name, s.RankBy, s.Target, s.Eval}, Dir: dir, slurm: s.Slurm, digests: digests{}}
	names := map[string]string{} // by folder, as a file system that ignores case sees it
	for _, v := range variants {
		for _, assignments := range product(axes) {
			one, err := s.resolve(v, assignments)
			if err != nil {
				return nil, err
			}
			name := one.recipe.Name
			folder := folderName(name)
			other, taken := names[strings.ToLower(folder)]
			if taken && other == name && s.Random.Trials > 0 {
				continue // two trials drew the same values
			} else if taken {
				return nil, fault.Inputf("%s: the settings %.80q and %.80q would share a folder: give them different names or values", s.path, other, name)
			}
			names[strings.ToLower(folder)] = name
			sweep.add(one, folder, s.Seeds)
		}
	}
	return sweep, cmp.Or(sweep.checkRevisions(s.stored), sweep.noteRecipes())
}

// noteRecipes passes on each remark about the configs once, such as that a swept key has no effect.
func (s *Sweep) noteRecipes() error {
	said := map[string]bool{}
	for _, one := range s.settings {
		notes, err := one.recipe.Notes()
		if err != nil {
			return err
		}
		for _, note := range notes {
			if !said[note] {
				said[note] = true
				s.note(fmt.Sprintf("In %.80q: %s", one.recipe.Name, note))
			}
		}
	}
	return nil
}

func (s *Sweep) add(one *setting, folder string, seeds []int64) {
	if seeds == nil {
		seeds = []int64{one.recipe.Seed}
	}
	for _, seed := range seeds {
		dir := filepath.Join(s.Dir, folder, fmt.Sprint("seed-", seed))
		one.runs = append(one.runs, &Run{Dir: dir, Seed: seed, setting: one, sweep: s})
	}
	s.settings = append(s.settings, one)
}

// Runs lists the runs with the first seed of every setting first, so that a sweep cut short still compares them all.
func (s *Sweep) Runs() []*Run {
	var runs []*Run
	for i := range s.settings[0].runs {
		for _, one := range s.settings {
			runs = append(runs, one.runs[i])
		}
	}
	return runs
}

// resolve makes the config of one variant with one choice from each axis.
func (s *source) resolve(v variant, assignments []assignment) (*setting, error) {
	chosen := &yaml.Node{Kind: yaml.MappingNode}
	for _, a := range assignments {
		chosen.Content = append(chosen.Content, a.key, a.value)
	}
	var overlays []config.Overlay
	for _, node := range []*yaml.Node{&s.Set, v.set, chosen} {
		if len(node.Content) > 0 {
			overlays = append(overlays, config.Overlay{Source: s.path, Node: node})
		}
	}
	asked := request{variant: v.name, assignments: assignments, overlays: append(overlays, s.overlays...)}
	one, err := s.stored.resume(asked, v.base, config.Locate(v.base, s.path))
	if err != nil && v.name != "" {
		return nil, fmt.Errorf("%w (in the variant %.60q)", err, v.name)
	} else if err != nil {
		return nil, err
	}
	one.bytes = s.teachers.memory(one.recipe)
	if one.recipe.Train.Budget == (config.Budget{}) {
		return nil, fault.Inputf("%s: %.80q would never end: set train.moves, train.episodes or train.time", s.path, one.recipe.Name)
	}
	return one, nil
}

// request is what a sweep file lays over a base to make one setting.
type request struct {
	variant     string
	assignments []assignment
	overlays    []config.Overlay
}

// setting names the config that the request has led to.
func (r request) setting(recipe *config.Recipe, err error) (*setting, error) {
	if err != nil {
		return nil, err
	}
	resolved, err := yamlfile.Flatten(&recipe.Config)
	if err != nil {
		return nil, err
	}
	one := &setting{variant: r.variant, values: map[string]string{}, recipe: recipe}
	words := []string{r.variant}
	for _, a := range r.assignments {
		// The resolved value gives one name to 1M and 1e6.
		one.values[a.key.Value] = cmp.Or(resolved[a.key.Value], flow(a.value))
		words = append(words, a.key.Value+"="+one.values[a.key.Value])
	}
	recipe.Name = cmp.Or(strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), ", "), recipe.Name)
	// Runs side by side use the cores better than threads do, and one worker trains reproducibly.
	recipe.Workers = max(1, recipe.Workers)
	return one, nil
}

var (
	unsafeInFolder = regexp.MustCompile(`[^\pL\pN_=,.+-]+`)
	// The sweep's own files, and the names that Windows keeps for devices.
	reservedFolder = regexp.MustCompile(`(?i)^(results\.json|sweep\.json|best\.yaml|config\.yaml|metrics\.jsonl|slurm|(con|prn|aux|nul|com\d|lpt\d)(\..*)?)$`)
)

// folderName keeps a name if every file system can hold it, and otherwise makes one that is like it and unique.
func folderName(name string) string {
	const maxBytes = 100
	name = strings.ReplaceAll(name, ", ", ",")
	safe := unsafeInFolder.ReplaceAllString(name, "_")
	safe = strings.Trim(strings.ToValidUTF8(safe[:min(len(safe), maxBytes)], ""), ".-")
	if safe == name && !reservedFolder.MatchString(safe) {
		return name
	}
	return fmt.Sprintf("%s_%.4x", strings.Replace(safe, ".", "_", 1), sha256.Sum256([]byte(name)))
}
