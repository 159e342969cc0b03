package config

import (
	"fmt"
	"maps"
	"slices"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/format/human"
)

// idle lists, for one step, the keys that have no effect and why.
func (c *Config) idle(steps int) (reasons map[string]string) {
	reasons = map[string]string{}
	when := func(holds bool, reason string, keys ...string) {
		for _, key := range keys {
			if holds && reasons[key] == "" {
				reasons[key] = reason
			}
		}
	}
	t, spec := &c.Train, c.Objective.Spec(c.Rules.Board())
	when(c.IsNeural(), "it is for n-tuple networks",
		"network.tuples", "network.stages", "train.alpha", "train.boost", "train.coherence", "train.reset_coherence", "train.merge_every")
	when(spec.Kind != reward.KindRisk, "it is for objective.kind risk", "train.boost")
	when(c.Network.From != "", "the weights come from network.from", "network.initial")
	when(spec.Phases.Len() == 1, "the objective has one phase", "network.by_phase")
	when(len(c.Objective.Phases) > 0 && spec.Phases.Len() > 1 && !c.Network.ByPhase && sameInEveryPhase(spec.Terms),
		"the phases have the same terms, and network.by_phase is false", "objective.phases")
	when(!t.Coherence, "train.coherence is false", "train.reset_coherence")
	when(steps == 1, "the recipe has one step", "train.reset_coherence")
	when(t.Schedule.Kind == "constant", "train.schedule.kind is constant", "train.schedule.final", "train.schedule.moves")
	when(t.Schedule.Final == 1, "train.schedule.final is 1", "train.schedule.kind", "train.schedule.moves")
	when(t.Starts.Share == 0, "train.starts.share is 0", "train.starts.back", "train.starts.restart", "train.starts.tile", "train.starts.cycle")
	when(t.Starts.Cycle != 0, "games begin by train.starts.cycle", "train.starts.back", "train.starts.restart", "train.starts.tile")
	when(t.Starts.Tile != 0, "games begin at train.starts.tile", "train.starts.back", "train.starts.restart")
	when(t.Starts.Restart != 0, "games begin at train.starts.restart", "train.starts.back")
	when(t.Starts.File == "" && spec.Goal != 0 && t.Starts.Tile > spec.Goal, "games end before that tile, at objective.goal", "train.starts.tile")
	when(t.Neural.Teacher == "", "there is no train.neural.teacher",
		"train.neural.teacher_share", "train.neural.ranking", "train.neural.temperature")
	when(t.Neural.Teacher != "", "a net that has a teacher does not learn by TD", "train.lambda", "train.n_step", "train.neural.target_every")
	when(t.Neural.Ranking == 0, "train.neural.ranking is 0", "train.neural.temperature")
	when(c.Validation.Games == 0, "validation.games is 0", "validation.every", "validation.every_moves", "validation.moves")
	when(!c.CanDrill(), "drills are for objective.kind risk or objective.downgrade_gap, without a teacher", "train.drills")
	when(c.Objective.DowngradeGap != 0, "drills begin where downgrading ends", "train.drills.back", "train.drills.focus")
	when(t.Drills.Share == 0, "train.drills.share is 0", "train.drills.moves", "train.drills.back", "train.drills.pool", "train.drills.focus")
	when(t.Learning(c.Rules.Goal).Spawns == nil, "neither train.spawns nor a phase has a table of new tiles", "train.spawns_share")
	when(t.SpawnsShare == 0 && t.Drills.Share == 0, "train.spawns_share and train.drills.share are 0", "train.spawns")
	for i := range t.Phases {
		phase := fmt.Sprint("train.phases.", i)
		when(t.Drills.Share == 0, "train.drills.share is 0", phase+".drills")
		when(c.Objective.DowngradeGap != 0, "drills begin where downgrading ends", phase+".drills")
		when(t.SpawnsShare == 0 && t.Drills.Share == 0, "train.spawns_share and train.drills.share are 0", phase+".spawns")
	}
	for i, phase := range c.Objective.Phases {
		when(c.Objective.PhaseBy == board.ByTile && spec.Goal != 0 && phase.From > spec.Goal,
			"games end before that phase, at objective.goal", fmt.Sprint("objective.phases.", i))
	}
	return reasons
}

func sameInEveryPhase(terms []reward.Terms) bool { return len(slices.Compact(terms)) == 1 }

// Notes returns remarks on a recipe that is valid but may not do what was meant: a goal that
// is out of reach, and each setting that is not at its default but has no effect in any step.
func (r *Recipe) Notes() (notes []string, err error) {
	rules, defaults := r.Rules.Board(), Default()
	if r.misfit != nil {
		notes = append(notes, fmt.Sprintf("The recipe is used as it was first released, because the settings do not fit its revision (%v).", r.misfit))
	}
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
		reasons[i] = r.Plan[i].idle(len(r.Plan))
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
