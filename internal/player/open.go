package player

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/rl2048/rl2048/agent/heuristic"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/models"
)

// Open finds an agent as the program does: a baseline, what [models.Load] loads, or a relay (see [Leg]).
// Settings may follow the name, as in "smoothness:empty=0.3,depth=2". Close it to free a model's weights.
func Open(name string) (*Agent, error) { return OpenFrom(name, nil) }

// Copies holds, by the name of a model, the path of a file to read in its place.
type Copies map[string]string

// OpenFrom is [Open] for models whose files may have changed or gone since they were copied.
func OpenFrom(name string, copies Copies) (*Agent, error) {
	base, text := copies.splitSettings(name)
	legs, err := copies.parseLegs(base)
	if err != nil {
		return nil, err
	}
	a := &Agent{Name: name, legs: legs}
	if err := a.set(text); err != nil {
		return nil, fault.Asf(heuristic.ErrSetting, "%s: %w", base, err)
	}
	for i, leg := range legs {
		if leg.source != (modelSource{}) {
			continue
		}
		if legs[i].Model, err = models.Load(cmp.Or(copies[leg.Name], leg.Name)); err != nil {
			a.Close()
			return nil, err
		}
		legs[i].source = modelSource{legs[i].Model}
	}
	if len(legs) == 1 {
		a.Model = legs[0].Model
	}
	return a, nil
}

// parseLegs leaves the models unloaded, so that a wrong name or setting is told at once.
func (c Copies) parseLegs(name string) (legs []Leg, err error) {
	switch source := builtIn(name); {
	case source != nil:
		return []Leg{{Name: name, source: source}}, nil
	case c.isModelName(name):
		return []Leg{modelLeg(name, nil)}, nil
	case !strings.Contains(name, "+"):
		return nil, unknownAgent(name)
	}
	for i, part := range strings.Split(name, "+") {
		leg := modelLeg(part, nil)
		if at := strings.LastIndexByte(part, '@'); at >= 0 && !c.isModelName(part) {
			leg.Name = part[:at]
			if leg.From, _ = strconv.Atoi(part[at+1:]); i == 0 || !board.IsTile(leg.From) {
				return nil, fault.Asf(heuristic.ErrSetting, "%.200s: in a relay, @ follows a model after the first, and gives the tile from which it plays", part)
			}
		}
		if builtIn(leg.Name) != nil || leg.Name == "" {
			return nil, fault.Asf(heuristic.ErrSetting, "%.200s: a relay joins models with +, and %q is not a model", name, leg.Name)
		} else if !c.isModelName(leg.Name) {
			return nil, unknownAgent(leg.Name)
		}
		legs = append(legs, leg)
	}
	return legs, nil
}

// builtIn returns the agent of a name if it needs no model, and otherwise nil.
func builtIn(name string) source {
	if name == Optimal {
		return optimalSource{solver: new(solver)}
	}
	if baseline, err := heuristic.Find(name); err == nil {
		return baselineSource{baseline}
	}
	return nil
}

// isModelName reports whether a name is that of a file, a folder or a shipped model.
func (c Copies) isModelName(name string) bool {
	_, err := os.Stat(name)
	return c[name] != "" || !errors.Is(err, os.ErrNotExist) || slices.Contains(models.Names(), name)
}

// splitSettings parts a name at its last colon, unless that belongs to a path.
func (c Copies) splitSettings(name string) (base, settings string) {
	at := strings.LastIndexByte(name, ':')
	if _, err := os.Stat(name); at <= 0 || err == nil || c[name] != "" || strings.ContainsAny(name[at:], `/\`) {
		return name, ""
	}
	return name[:at], name[at+1:]
}

// Names lists the shipped models, the baselines and [Optimal].
func Names() []string { return slices.Concat(models.Names(), heuristic.Names(), []string{Optimal}) }

func unknownAgent(name string) error {
	hint := ""
	for _, known := range Names() {
		if len(name) < 2*len(known) && levenshtein.ComputeDistance(strings.ToLower(name), known) <= len(known)/3 {
			hint = "; did you mean " + known + "?"
		}
	}
	return fault.Asf(models.ErrNotFound, "%.200s is not a model file, a run folder, a shipped model (%s) or a baseline (%s)%s",
		name, strings.Join(models.Names(), ", "), strings.Join(heuristic.Names(), ", "), hint)
}
