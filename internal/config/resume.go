package config

import (
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/rl2048/rl2048/internal/config/yamlfile"
)

// Stated returns the settings that a source states in the user's own words. A built-in
// recipe states none: like the defaults, it may say something else in the next release.
func Stated(source string) ([]Overlay, error) {
	recipe, builtIn, err := read(source)
	if err != nil || builtIn {
		return nil, err
	}
	return []Overlay{recipe}, nil
}

// Resume returns the config with which a run goes on: the text that it stored, changed only by what is stated and by the overlays.
func Resume(source, stored string, stated []Overlay, overlays ...Overlay) (*Recipe, error) {
	node, err := yamlfile.Parse(source, strings.NewReader(stored))
	if err != nil {
		return nil, err
	}
	return resolve("", append([]Overlay{{source, node}}, stated...), overlays)
}

// Keys lists the dotted keys to which the overlays give a value. A list is one value.
func Keys(overlays []Overlay) (keys []string) {
	var add func(section string, mapping *yaml.Node)
	add = func(section string, mapping *yaml.Node) {
		for key, value := range yamlfile.Pairs(mapping) {
			if value.Kind == yaml.MappingNode {
				add(section+key.Value+".", value)
			} else {
				keys = append(keys, section+key.Value)
			}
		}
	}
	for _, overlay := range overlays {
		add("", overlay.Node)
	}
	return keys
}
