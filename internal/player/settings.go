package player

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rl2048/rl2048/agent/heuristic"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/config/yamlfile"
)

// The settings that override a field of search.Options for one agent.
const (
	depthKey     = "depth"
	cutoffKey    = "cutoff"
	downgradeKey = "downgrade"
)

// lossKey is the baselines' charge for a lost game, which only a search can find.
const lossKey = "loss"

// searchSettings holds those that an agent's name gives.
type searchSettings map[string]float64

// over returns search options with the agent's own settings in place.
func (s searchSettings) over(options search.Options) search.Options {
	if depth, given := s[depthKey]; given {
		options.Depth = int(depth)
	}
	if cutoff, given := s[cutoffKey]; given {
		options.Cutoff = float32(cutoff)
	}
	if tile, given := s[downgradeKey]; given {
		options.Downgrade = int(tile)
	}
	return options
}

// keys lists the settings that the agent has.
func (a *Agent) keys() (keys []string) {
	if a.baseline.Name == "" {
		return []string{depthKey, cutoffKey, downgradeKey, skillKey}
	}
	for _, s := range a.baseline.Settings {
		keys = append(keys, s.Name)
	}
	if a.baseline.Depth != 0 {
		keys = append(keys, depthKey, cutoffKey, skillKey)
	}
	return keys
}

// set applies "key=value,key=value".
func (a *Agent) set(text string) error {
	a.search = searchSettings{}
	for assignment := range strings.SplitSeq(text, ",") {
		if strings.TrimSpace(assignment) == "" {
			continue
		}
		key, word, found := strings.Cut(assignment, "=")
		switch key = strings.TrimSpace(key); {
		case !found:
			return fmt.Errorf("%.40q is not KEY=VALUE (commas part the settings, and a decimal takes a dot)", assignment)
		case len(a.keys()) == 0:
			return fmt.Errorf("there is no setting %.40q: this agent has none", key)
		case !slices.Contains(a.keys(), key):
			return fmt.Errorf("there is no setting %.40q: this agent has %s", key, strings.Join(a.keys(), ", "))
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

func (a *Agent) setOne(key, word string) error {
	if key == depthKey {
		depth, err := search.ParseDepth(word)
		a.search[key] = float64(depth)
		return err
	}
	number, err := parseNumber(word)
	if err != nil {
		return fmt.Errorf("%s is %.40q, which is not a number", key, word)
	}
	switch key {
	case skillKey:
		err = a.setSkill(number)
	case cutoffKey:
		a.search[key], err = number, heuristic.Setting{Name: key, Max: 1}.Check(number)
	case downgradeKey:
		if a.search[key] = number; number != 0 && (float64(int(number)) != number || !board.IsTile(int(number))) {
			err = fmt.Errorf("%s is %.40s, which is not a tile", key, word)
		}
	default:
		a.baseline, err = a.baseline.With(key, number)
	}
	return err
}

// parseNumber reads a decimal number, or a count such as 10k.
func parseNumber(word string) (float64, error) {
	if number, err := strconv.ParseFloat(word, 64); err == nil {
		return number, nil
	}
	count, err := yamlfile.ParseCount(word)
	return float64(count), err
}
