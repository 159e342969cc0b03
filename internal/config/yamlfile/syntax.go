package yamlfile

import (
	"fmt"
	"regexp"
	"sort"
	"strings"

	"github.com/rl2048/rl2048/internal/fault"
)

var (
	parserPrefix = regexp.MustCompile(`^yaml: (line \d+: )?`)
	// slips are the usual causes of a syntax error, which the parser does not name.
	slips = []struct {
		pattern *regexp.Regexp
		cause   string
	}{
		{regexp.MustCompile(`^ *\t`), "this line is indented with a tab, and YAML allows only spaces"},
		{regexp.MustCompile("^```"), "this line is a Markdown fence, which is no part of the YAML"},
		{regexp.MustCompile(`^[^#]*\x{fffd}`), "this line has a byte that is not UTF-8: save the file as UTF-8"},
	}
)

// syntaxError explains why a text does not parse. The parser names the line where
// the enclosing mapping or list begins, so the line at fault is found as the first
// up to which the text already fails in the same way.
func syntaxError(name, text string) error {
	lines := strings.SplitAfter(text, "\n")
	failure := func(count int) string {
		// Without the blank line, the parser would name another line for what begins on the first.
		_, err := parseDocuments("\n" + strings.Join(lines[:count], ""))
		return fmt.Sprint(err)
	}
	whole := failure(len(lines))
	at := sort.Search(len(lines)-1, func(i int) bool { return failure(i+1) == whole })
	for _, slip := range slips {
		if slip.pattern.MatchString(lines[at]) {
			return fault.Inputf("%s: %s", place(name, at+1), slip.cause)
		}
	}
	return fault.Inputf("%s: this is not valid YAML: %s; check the indents, colons, quotes and brackets of this line and the one above",
		place(name, at+1), parserPrefix.ReplaceAllString(whole, ""))
}
