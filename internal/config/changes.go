package config

import (
	"cmp"
	"maps"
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
	all := maps.Clone(before)
	maps.Copy(all, after)
	var changes []Change
	for _, key := range slices.Sorted(maps.Keys(all)) {
		if before[key] != after[key] {
			changes = append(changes, Change{key, cmp.Or(before[key], "unset"), cmp.Or(after[key], "unset")})
		}
	}
	return changes, nil
}
