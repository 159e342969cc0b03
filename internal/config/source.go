package config

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/rl2048/rl2048/configs"
	"github.com/rl2048/rl2048/internal/config/yamlfile"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/rundir"
)

// usualBase is the base of a config that says nothing of how to learn.
const usualBase = "quick"

var budgetKeys = []string{"train.episodes", "train.moves", "train.time"}

// document is the YAML of one recipe or file.
type document struct {
	Overlay
	path string // "" unless it is a file
	// builtIn also holds for a file with the very text of a built-in recipe.
	builtIn bool
}

// header holds the keys that say how to read a document, and are no settings of a run.
type header struct {
	Base     string `yaml:"base"`
	TunedFor Rules  `yaml:"tuned_for"`
}

var headerKeys = []string{"base", "tuned_for"}

func (o Overlay) header() (h header, d *yamlfile.Decoder, err error) {
	h.TunedFor, d = Default().Rules, new(yamlfile.Decoder)
	node := filtered(o.Node, "", func(key string) bool { return Change{Key: key}.Under(headerKeys...) })
	if err = yamlfile.Decode(d, o.Source, node, &h); err == nil {
		if err = h.TunedFor.Board().Validate(); err != nil {
			err = d.Errorf(keyOf("tuned_for", err), "%w", err)
		}
	}
	return h, d, err
}

// NameOf returns the name of a config that gives none.
func NameOf(source string) string {
	return strings.TrimSuffix(filepath.Base(source), filepath.Ext(source))
}

// Locate returns the source that a file means by a base: one beside it, or else one in the current folder or a built-in recipe.
func Locate(base, file string) string {
	beside := filepath.Join(filepath.Dir(file), base)
	if _, err := os.Stat(beside); err == nil && !filepath.IsAbs(base) && beside != filepath.Clean(file) {
		return beside
	}
	return base
}

// read finds the YAML of a file, a run folder or a built-in recipe.
func read(source string) (document, error) {
	if path := filepath.Join(source, rundir.ConfigName); isFile(path) {
		source = path
	}
	if isFile(source) {
		node, err := yamlfile.Read(source)
		text, _ := os.ReadFile(source) // if it cannot be read, err says so
		recipe, found := configs.Recipe(NameOf(source))
		return document{Overlay{source, node}, source, found && bytes.Equal(text, recipe)}, err
	}
	if _, found := configs.Recipe(source); found {
		return readBuiltIn(source)
	}
	if _, err := os.Stat(source); err == nil {
		return document{}, fault.Inputf("%s is a folder without a %s", source, rundir.ConfigName)
	}
	return document{}, fault.Inputf("%s is neither a file nor a built-in recipe (%s)", source, strings.Join(configs.Names(), ", "))
}

func readBuiltIn(name string) (document, error) {
	recipe, _ := configs.Recipe(name)
	node, err := yamlfile.Parse(name, bytes.NewReader(recipe))
	return document{Overlay: Overlay{name, node}, builtIn: true}, err
}

// withBases returns a document after its base, the base of that, and so on: the first to be laid down comes first.
func (d document) withBases() ([]document, error) {
	chain := []document{d}
	for {
		h, decoder, err := chain[0].header()
		if err != nil || h.Base == "" {
			return chain, err
		}
		base, err := read(Locate(h.Base, chain[0].path))
		if err != nil {
			return nil, decoder.Errorf("base", "%w", err)
		}
		if slices.ContainsFunc(chain, base.sameFile) {
			return nil, decoder.Errorf("base", "%s is its own base, or that of its base", base.Source)
		}
		base.Overlay = base.without("name")
		chain = slices.Insert(chain, 0, base)
	}
}

func (d document) sameFile(other document) bool {
	a, _ := os.Stat(d.path) // SameFile is false for what is no file
	b, _ := os.Stat(other.path)
	return os.SameFile(a, b)
}

// stored reports whether the document is a config as runs and sweeps keep them, with even the rarest keys spelled out.
func (d document) stored() bool {
	return mentions("train.interleave", d.Overlay) && mentions("train.step_limit", d.Overlay) && mentions("network.from", d.Overlay)
}

// onUsualBase puts the usual base under documents that say nothing of the network, the objective or how to learn.
// Their budget, if they have one, takes the place of its own.
func onUsualBase(chain []document, overlays []Overlay) ([]document, error) {
	keys := Keys(overlaysOf(chain))
	isBudget := func(key string) bool { return slices.Contains(budgetKeys, key) }
	if slices.ContainsFunc(keys, func(key string) bool {
		return Change{Key: key}.Under("network", "objective", "train", "steps") && !isBudget(key)
	}) {
		return chain, nil
	}
	base, err := readBuiltIn(usualBase)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(keys, isBudget) {
		base.Overlay = base.without(budgetKeys...)
	}
	// Its rates would ruin another kind of run. If the overlays are wrong, resolve says so.
	usual, _, _ := decode(Default(), []Overlay{base.without(headerKeys...)})
	if asked, _, err := decode(usual, overlays); err == nil && (asked.Objective.Kind != usual.Objective.Kind || asked.IsNeural()) {
		return chain, nil
	}
	return slices.Insert(chain, 0, base), nil
}

func overlaysOf(chain []document) (layers []Overlay) {
	for _, d := range chain {
		layers = append(layers, d.Overlay)
	}
	return layers
}

// Stated returns the settings that a source and its bases state in the user's own words. A built-in
// recipe states none: like the defaults, it may say something else in the next release.
func Stated(source string) ([]Overlay, error) {
	top, err := read(source)
	if err != nil {
		return nil, err
	}
	return top.stated()
}

// StatedIn is [Stated] for a config in memory.
func StatedIn(name string, node *yaml.Node) ([]Overlay, error) {
	return document{Overlay: Overlay{name, node}}.stated()
}

func (d document) stated() ([]Overlay, error) {
	chain, err := d.withBases()
	return overlaysOf(slices.DeleteFunc(chain, func(d document) bool { return d.builtIn })), err
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
