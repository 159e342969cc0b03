package player

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/heuristic"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/config/yamlfile"
)

// The keys of [settings].
const (
	depthKey     = "depth"
	cutoffKey    = "cutoff"
	downgradeKey = "downgrade"
	skillKey     = "skill"
)

// settings are those in an agent's name that mean the same for every kind of agent.
type settings struct {
	given   []string // all the keys in the name
	options search.Options
	skill   int // 0 at full strength
}

// over returns search options with the settings in place.
func (s settings) over(options search.Options) search.Options {
	for _, key := range s.given {
		switch key {
		case depthKey:
			options.Depth = s.options.Depth
		case cutoffKey:
			options.Cutoff = s.options.Cutoff
		case downgradeKey:
			options.Downgrade = s.options.Downgrade
		}
	}
	return options
}

// set applies "key=value,key=value".
func (a *Agent) set(text string) error {
	keys := a.legs[0].keys()
	for assignment := range strings.SplitSeq(text, ",") {
		if strings.TrimSpace(assignment) == "" {
			continue
		}
		key, word, found := strings.Cut(assignment, "=")
		switch key = strings.TrimSpace(key); {
		case !found:
			return fmt.Errorf("%.40q is not KEY=VALUE (commas part the settings, and a decimal takes a dot)", assignment)
		case len(keys) == 0:
			return fmt.Errorf("there is no setting %.40q: this agent has none", key)
		case !slices.Contains(keys, key):
			return fmt.Errorf("there is no setting %.40q: this agent has %s", key, strings.Join(keys, ", "))
		case slices.Contains(a.given, key):
			return fmt.Errorf("%s is set twice", key)
		}
		a.given = append(a.given, key)
		if err := a.setOne(key, strings.TrimSpace(word)); err != nil {
			return err
		}
	}
	return nil
}

func (a *Agent) setOne(key, word string) (err error) {
	switch number, notNumber := parseNumber(key, word); {
	case key == depthKey:
		a.options.Depth, err = search.ParseDepth(word)
	case key != skillKey && key != cutoffKey && key != downgradeKey:
		a.legs[0].source, err = a.legs[0].with(key, word)
	case notNumber != nil:
		err = notNumber
	case key == skillKey:
		a.skill, err = int(number)%agent.MaxSkill, heuristic.Setting{Name: key, Min: 1, Max: agent.MaxSkill, Whole: true}.Check(number)
	case key == cutoffKey:
		a.options.Cutoff, err = float32(number), heuristic.Setting{Name: key, Max: 1}.Check(number)
	case number != 0 && (float64(int(number)) != number || !board.IsTile(int(number))):
		err = fmt.Errorf("%s is %.40s, which is not a tile", key, word)
	default:
		a.options.Downgrade = int(number)
	}
	return err
}

// parseNumber reads a setting's decimal number, or a count such as 10k.
func parseNumber(key, word string) (float64, error) {
	if number, err := strconv.ParseFloat(word, 64); err == nil {
		return number, nil
	}
	count, err := yamlfile.ParseCount(word)
	if err != nil {
		return 0, fmt.Errorf("%s is %.40q, which is not a number", key, word)
	}
	return float64(count), nil
}
