package roster

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/config/yamlfile"
)

// Setting is a number that users can change, as in smoothness:empty=0.3.
type Setting struct {
	Name    string  `json:"name"`
	Default float64 `json:"default"`
	Min     float64 `json:"min"`
	Max     float64 `json:"max"`
	Whole   bool    `json:"whole"`
}

// The settings that override a field of search.Options for one agent. Their defaults come from there.
const (
	depthKey     = "depth"
	cutoffKey    = "cutoff"
	downgradeKey = "downgrade"
)

var (
	searchSettings = []Setting{{Name: depthKey}, {Name: cutoffKey, Max: 1}}
	modelSettings  = append(slices.Clone(searchSettings), Setting{Name: downgradeKey, Max: board.LargestTile, Whole: true})
)

// values holds settings by name.
type values map[string]float64

// parseSettings reads "key=value,key=value".
func parseSettings(text string, known []Setting) (values, error) {
	given := values{}
	for assignment := range strings.SplitSeq(text, ",") {
		if strings.TrimSpace(assignment) == "" {
			continue
		}
		key, word, found := strings.Cut(assignment, "=")
		if !found {
			return nil, fmt.Errorf("%.40q is not KEY=VALUE (commas part the settings, and a decimal takes a dot)", assignment)
		}
		key = strings.TrimSpace(key)
		at := slices.IndexFunc(known, func(s Setting) bool { return s.Name == key })
		if at < 0 {
			return nil, unknownSetting(key, known)
		}
		if _, twice := given[key]; twice {
			return nil, fmt.Errorf("%s is set twice", key)
		}
		number, err := known[at].parse(strings.TrimSpace(word))
		if err != nil {
			return nil, err
		}
		given[key] = number
	}
	return given, nil
}

func unknownSetting(key string, known []Setting) error {
	if len(known) == 0 {
		return fmt.Errorf("there is no setting %.40q: this agent has none", key)
	}
	names := make([]string, len(known))
	for i, s := range known {
		names[i] = s.Name
	}
	return fmt.Errorf("there is no setting %.40q: this agent has %s", key, strings.Join(names, ", "))
}

func (s Setting) parse(word string) (float64, error) {
	if s.Name == depthKey {
		depth, err := search.ParseDepth(word)
		return float64(depth), err
	}
	number, err := strconv.ParseFloat(word, 64)
	if err != nil {
		count, err := yamlfile.ParseCount(word) // such as 10k
		if err != nil {
			return 0, fmt.Errorf("%s is %.40q, which is not a number", s.Name, word)
		}
		number = float64(count)
	}
	switch {
	case !(number >= s.Min && number <= s.Max):
		return 0, fmt.Errorf("%s is %.40s: it must be from %s to %s", s.Name, word, formatNumber(s.Min), formatNumber(s.Max))
	case s.Whole && number != math.Trunc(number):
		return 0, fmt.Errorf("%s is %.40s: it must be a whole number", s.Name, word)
	case s.Name == downgradeKey:
		if _, err := board.FromTiles([board.Cells]int{int(number)}); err != nil {
			return 0, fmt.Errorf("%s is %.40s, which is not a tile", s.Name, word)
		}
	}
	return number, nil
}

// String returns the setting as users would type it.
func (s Setting) String() string { return s.Name + "=" + formatNumber(s.Default) }

func formatNumber(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// withDefaults returns the values with a default for each setting that they lack.
func (v values) withDefaults(settings []Setting) values {
	all := values{}
	for _, s := range settings {
		all[s.Name] = s.Default
	}
	maps.Copy(all, v)
	return all
}

// over returns search options with the agent's own settings in place.
func (v values) over(options search.Options) search.Options {
	if depth, given := v[depthKey]; given {
		options.Depth = int(depth)
	}
	if cutoff, given := v[cutoffKey]; given {
		options.Cutoff = float32(cutoff)
	}
	if tile, given := v[downgradeKey]; given {
		options.Downgrade = int(tile)
	}
	return options
}
