package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rl2048/rl2048/internal/config/yamlfile"
)

// Change is a key whose value differs between two configs.
type Change struct{ Key, Old, New string }

// Under reports whether the key is one of the given keys, or within one of them.
func (c Change) Under(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return c.Key == key || strings.HasPrefix(c.Key, key+".") })
}

// Changes lists, by key, how another config differs from this one.
func (c *Config) Changes(other *Config) ([]Change, error) {
	before, beforeErr := yamlfile.Flatten(c)
	after, afterErr := yamlfile.Flatten(other)
	if err := cmp.Or(beforeErr, afterErr); err != nil {
		return nil, err
	}
	var changes []Change
	for _, key := range yamlfile.Differing(before, after) {
		changes = append(changes, Change{key, cmp.Or(before[key], "unset"), cmp.Or(after[key], "unset")})
	}
	return changes, nil
}

// List names the keys of the first few changes, for a sentence.
func List(changes []Change) string {
	const most = 4
	var keys []string
	for _, change := range changes[:min(len(changes), most)] {
		keys = append(keys, change.Key)
	}
	if len(changes) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(keys, ", "), len(changes)-most)
	}
	return strings.Join(keys, ", ")
}
