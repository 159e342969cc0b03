// Package configs embeds the built-in recipes.
package configs

import (
	"embed"
	"io/fs"
	"strings"
)

// FirstRelease goes before the name of a revised recipe to give it as it was first released.
const FirstRelease = "v1/"

//go:embed *.yaml v1/*.yaml
var files embed.FS

// Recipe returns the YAML of a built-in recipe.
func Recipe(name string) (yaml []byte, found bool) {
	data, err := files.ReadFile(name + ".yaml")
	return data, err == nil
}

// Names lists the built-in recipes.
func Names() []string {
	names, _ := fs.Glob(files, "*.yaml") // it fails only for a malformed pattern
	for i := range names {
		names[i] = strings.TrimSuffix(names[i], ".yaml")
	}
	return names
}
