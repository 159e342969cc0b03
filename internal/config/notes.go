package config

import (
	"maps"
	"slices"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/format/human"
)

// Notes returns remarks on a recipe that is valid but may not do what was meant: a goal that
// is out of reach, and each setting that is not at its default but has no effect in any step.
func (r *Recipe) Notes() (notes []string, err error) {
	notes = slices.Clone(r.remarks)
	rules, defaults := r.Rules.Board(), Default()
	if why := human.OutOfReach(rules, rules.Goal); why != "" {
		notes = append(notes, "No game can be won, because of rules.goal: "+why+".")
	} else if why := human.OutOfReach(rules, r.Objective.Goal); why != "" {
		notes = append(notes, "objective.goal has no effect: "+why+".")
	}
	if _, limit := r.Validation.MoveLimits(rules); r.Validation.Games > 0 && limit > 0 && limit < board.MaxTile && rules.SumAfter(int(limit)) < rules.Goal {
		notes = append(notes, human.Printer.Sprintf("Validation games are cut short at %d moves, before they can be won: raise validation.moves.", limit))
	}
	// Steps inherit settings, so one counts as idle only if no step that has it makes use of it.
	changes, reasons := make([][]Change, len(r.Plan)), make([]map[string]string, len(r.Plan))
	idle := map[string]string{} // in some step
	for i := range r.Plan {
		if changes[i], err = defaults.Changes(&r.Plan[i].Config); err != nil {
			return nil, err
		}
		reasons[i] = r.Plan[i].idle()
		maps.Copy(idle, reasons[i])
	}
	for _, key := range slices.Sorted(maps.Keys(idle)) {
		var why []string // of each step that sets the key
		for i := range r.Plan {
			if slices.ContainsFunc(changes[i], func(c Change) bool { return c.Under(key) }) {
				why = append(why, reasons[i][key])
			}
		}
		if len(why) > 0 && !slices.Contains(why, "") {
			notes = append(notes, key+" has no effect: "+why[0]+".")
		}
	}
	return notes, nil
}
