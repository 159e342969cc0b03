package sweep

import (
	"cmp"
	"path/filepath"

	"github.com/rl2048/rl2048/internal/config"
)

// The files of a sweep's folder.
const (
	manifestFile = "sweep.json"
	rankingFile  = "results.json"
	bestFile     = "best.yaml"
)

// manifest lists a sweep's runs, so that they can be ranked without the sweep
// file. Its keys are those of [Ranking], which stands in for it in older folders.
type manifest struct {
	criteria
	Settings []listedSetting `json:"settings"`
}

type listedSetting struct {
	Variant string            `json:"variant"`
	Values  map[string]string `json:"values"`
	Config  string            `json:"config"`
	Stated  []string          `json:"stated"`
	Runs    []RunResult       `json:"runs"`
}

func (s *Sweep) writeManifest() error {
	m := manifest{criteria: s.criteria}
	for _, one := range s.settings {
		text, err := one.recipe.YAML()
		if err != nil {
			return err
		}
		listed := listedSetting{Variant: one.variant, Values: one.values, Config: text, Stated: one.stated}
		for _, r := range one.runs {
			listed.Runs = append(listed.Runs, RunResult{Dir: r.Dir, Seed: r.Seed})
		}
		m.Settings = append(m.Settings, listed)
	}
	return writeJSON(filepath.Join(s.Dir, manifestFile), m)
}

// Open returns the sweep that was last started in a folder, for [Sweep.Ranking], or nil if the folder holds none.
func Open(dir string) *Sweep {
	m, err := readJSON[manifest](filepath.Join(dir, manifestFile))
	if err != nil {
		if m, err = readJSON[manifest](filepath.Join(dir, rankingFile)); err != nil {
			return nil
		}
	}
	s := &Sweep{criteria: m.criteria, Dir: dir}
	for _, listed := range m.Settings {
		if len(listed.Runs) == 0 {
			continue
		}
		// The listed paths are from wherever the sweep was started, and its folder may have moved.
		folder := filepath.Base(filepath.Dir(listed.Runs[0].Dir))
		first := Run{Dir: filepath.Join(dir, folder, filepath.Base(listed.Runs[0].Dir))}
		recipe, err := config.Parse(dir, cmp.Or(listed.Config, first.lastJob().Config))
		if err != nil || recipe.Name == "" { // the setting's folder was removed
			continue
		}
		var seeds []int64
		for _, r := range listed.Runs {
			seeds = append(seeds, r.Seed)
		}
		s.add(&setting{variant: listed.Variant, values: listed.Values, recipe: recipe, stated: listed.Stated}, folder, seeds)
	}
	if len(s.settings) == 0 {
		return nil
	}
	return s
}
