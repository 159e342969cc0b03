// Package shell writes text into commands for bash.
package shell

import (
	"regexp"
	"strings"
)

var (
	plain   = regexp.MustCompile(`^[\pL\pN_./:,+@-]+$`)
	escapes = strings.NewReplacer("'", `'\''`, "\n", `'$'\n''`, "\r", `'$'\r''`)
)

// Word makes text one word on one line, with quotes if it needs them.
func Word(text string) string {
	if plain.MatchString(text) {
		return text
	}
	return "'" + escapes.Replace(text) + "'"
}
