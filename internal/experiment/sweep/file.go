// Package sweep turns one file into many runs, carries them out and ranks them.
// docs/experiments.md describes the file.
package sweep

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/config/yamlfile"
	"github.com/rl2048/rl2048/internal/experiment/slurm"
)

// What a sweep can be ranked by.
const (
	byWins  = "wins"
	byScore = "score"
	byMoves = "moves" // to the target win rate
)

// file is a sweep file as it is written.
type file struct {
	Name     string         `yaml:"name"`
	Base     string         `yaml:"base"`
	Set      yaml.Node      `yaml:"set"`
	Variants yaml.Node      `yaml:"variants"`
	Grid     yaml.Node      `yaml:"grid"`
	Random   random         `yaml:"random"`
	Seeds    seeds          `yaml:"seeds"`
	Eval     Evaluation     `yaml:"eval"`
	RankBy   string         `yaml:"rank_by" oneof:"wins score moves"`
	Target   winRate        `yaml:"target_win_rate"`
	Slurm    slurm.Settings `yaml:"slurm"`
}

// Evaluation says how each finished run is tested.
type Evaluation struct {
	Games    int64  `yaml:"games" json:"games" min:"1" max:"1e12"`
	Seed     int64  `yaml:"seed" json:"seed" min:"0"`
	Depth    string `yaml:"depth" json:"depth"`
	UntilWin bool   `yaml:"until_win" json:"until_win"`
	Model    string `yaml:"model" json:"model" oneof:"best latest"`
}

// source is a sweep file that has been read.
type source struct {
	file
	path    string
	decoder yamlfile.Decoder
	// overlays are the values of --set that are meant for the runs' configs.
	overlays []config.Overlay
	stored   storedSettings
	teachers teacherSizes
}

func read(path string, sets []string) (*source, error) {
	node, err := yamlfile.Read(path)
	if err != nil {
		return nil, err
	}
	s := &source{path: path, teachers: teacherSizes{}, file: file{
		Random: random{Seed: 1},
		Eval:   Evaluation{Games: 10_000, Seed: 1, Depth: "1", Model: "best"},
		RankBy: byWins,
		Slurm:  slurm.Default(),
	}}
	if err := yamlfile.Decode(&s.decoder, path, node, &s.file); err != nil {
		return nil, err
	}
	overlays, err := config.Assignments(sets)
	if err != nil {
		return nil, err
	}
	for _, overlay := range overlays {
		if !isOwnKey(overlay.Node.Content[0].Value) {
			s.overlays = append(s.overlays, overlay)
		} else if err := yamlfile.Decode(&s.decoder, overlay.Source, overlay.Node, &s.file); err != nil {
			return nil, err
		}
	}
	s.Name = cmp.Or(s.Name, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	return s, s.validate()
}

// isOwnKey tells the keys of a sweep file from those of a config.
func isOwnKey(key string) bool {
	section, _, _ := strings.Cut(key, ".")
	return slices.ContainsFunc(yamlfile.Keys[file](), func(own string) bool { return own == section || strings.HasPrefix(own, section+".") })
}

func (s *source) validate() error {
	if _, err := search.ParseDepth(s.Eval.Depth); err != nil {
		return s.decoder.Errorf("eval.depth", "%w", err)
	}
	if s.Eval.UntilWin && s.RankBy == byScore {
		return s.decoder.Errorf("rank_by", "eval.until_win ends each game at the goal, so the scores cannot rank")
	}
	if s.RankBy == byMoves && s.Target == 0 {
		return s.decoder.Errorf("rank_by", "moves are counted up to a win rate: give one, as in target_win_rate: 0.9")
	}
	if err := s.Slurm.CheckGrace(); err != nil {
		return s.decoder.Errorf("slurm.grace", "%w", err)
	}
	for i, node := range []*yaml.Node{&s.Set, &s.Variants, &s.Grid, &s.Random.Keys} {
		if !node.IsZero() && node.Kind != yaml.MappingNode {
			return s.decoder.Errorf([]string{"set", "variants", "grid", "random.keys"}[i], "expected keys with values")
		}
	}
	if (s.Random.Trials == 0) != (len(s.Random.Keys.Content) == 0) {
		return s.decoder.Errorf("random", "a random search needs both trials and keys")
	}
	return nil
}

// seeds is written as a list, or as a number N that stands for 1 to N.
type seeds []int64

// FromNode reads either form.
func (s *seeds) FromNode(node *yaml.Node) error {
	*s = nil
	if node.Kind == yaml.ScalarNode {
		count, err := yamlfile.ParseCount(node.Value)
		if err != nil {
			return err
		}
		if count < 1 || count > MaxRuns {
			return fmt.Errorf("%d is out of range: the number of seeds must be from 1 to the limit of %d", count, MaxRuns)
		}
		for seed := range count {
			*s = append(*s, seed+1)
		}
		return nil
	}
	if node.Kind != yaml.SequenceNode || len(node.Content) == 0 {
		return errors.New("expected a number of seeds, or a list such as [1, 2, 3]")
	}
	seen := map[int64]bool{}
	for _, item := range node.Content {
		seed, err := yamlfile.ParseCount(item.Value)
		switch {
		case err != nil:
			return err
		case seed < 0:
			return fmt.Errorf("seed %d is negative", seed)
		case seen[seed]:
			return fmt.Errorf("seed %d is listed twice", seed)
		}
		*s, seen[seed] = append(*s, seed), true
	}
	return nil
}
