// Package configs embeds the built-in recipes.
package configs

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed *.yaml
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
