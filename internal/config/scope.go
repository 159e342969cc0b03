package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/config/yamlfile"
)

// exclusion says that some keys do not apply to a kind of run. Setting them there is noted, or refused.
type exclusion struct {
	keys    string // separated by spaces
	holds   bool
	reason  string
	refused bool
}

// exclusions is the table of which settings apply to which kind of run. A key's first row that holds gives the reason.
func (c *Config) exclusions() []exclusion {
	const noted, refused = false, true
	t, spec := &c.Train, c.Objective.Spec(c.Rules.Board())
	eachPhase := func(key string) (keys string) {
		for i := range t.Phases {
			keys += fmt.Sprintf(" train.phases.%d.%s", i, key)
		}
		return keys
	}
	rows := []exclusion{
		{"network.inputs network.hidden train.neural", !c.IsNeural(), "it is for neural nets: set network.kind to neural", refused},
		{"network.by_phase", c.IsNeural(), "only n-tuple networks have tables by phase: one neural net serves all phases", refused},
		{"train.neural.won_only", t.Neural.Teacher == "", "TD needs lost games too: set train.neural.teacher, or set this to false", refused},
		{"network.tuples network.stages network.after_goal train.after_goal train.alpha train.boost train.sample train.coherence train.reset_coherence train.merge_every", c.IsNeural(), "it is for n-tuple networks", noted},
		{"network.views", !c.Network.namesViews(), "network.tuples names no view", noted},
		{"network.radix", !c.IsNeural() && !c.Network.readsRadix(), "each tuple has a view", noted},
		{"train.boost train.sample", spec.Kind != reward.KindRisk, "it is for objective.kind risk", noted},
		{"train.sample", t.Lambda == 0 && t.NStep == 0, "train.lambda and train.n_step are 0", noted},
		{"network.after_goal train.after_goal", spec.Goal == 0, "there is no objective.goal", noted},
		{"train.after_goal", !c.hasTuplesAfterGoal(), "network.after_goal lists no tuples", noted},
		{"network.after_goal", !t.AfterGoal, "those tuples learn only under train.after_goal", noted},
		{"network.initial", c.Network.From != "", "the weights come from network.from", noted},
		{"network.by_phase", spec.Phases.Len() == 1, "the objective has one phase", noted},
		{"objective.phases", len(c.Objective.Phases) > 0 && spec.Phases.Len() > 1 && !c.Network.ByPhase && len(slices.Compact(spec.Terms)) == 1,
			"the phases have the same terms, and network.by_phase is false", noted},

		{"train.reset_coherence", !t.Coherence, "train.coherence is false", noted},
		{"train.reset_coherence", len(c.Steps) < 2 && c.Network.From == "", "the recipe has one step", noted},
		{"train.schedule.final train.schedule.moves", t.Schedule.Kind == "constant", "train.schedule.kind is constant", noted},
		{"train.schedule.kind train.schedule.moves", t.Schedule.Final == 1, "train.schedule.final is 1", noted},

		{"train.starts.back train.starts.restart train.starts.tile train.starts.cycle", t.Starts.Share == 0, "train.starts.share is 0", noted},
		{"train.starts.back train.starts.restart train.starts.tile", t.Starts.Cycle != 0, "games begin by train.starts.cycle", noted},
		{"train.starts.back train.starts.restart", t.Starts.Tile != 0, "games begin at train.starts.tile", noted},
		{"train.starts.back", t.Starts.Restart != 0, "games begin at train.starts.restart", noted},
		{"train.starts.tile", t.Starts.File == "" && spec.Goal != 0 && t.Starts.Tile > spec.Goal, "games end before that tile, at objective.goal", noted},

		{"train.neural.teacher_share train.neural.ranking train.neural.temperature", t.Neural.Teacher == "", "there is no train.neural.teacher", noted},
		{"train.lambda train.n_step train.neural.target_every", t.Neural.Teacher != "", "a net that has a teacher does not learn by TD", noted},
		{"train.neural.temperature", t.Neural.Ranking == 0, "train.neural.ranking is 0", noted},

		{"train.drills", !c.CanDrill(), "drills are for objective.kind risk or objective.downgrade_gap, without a teacher", noted},
		{"train.drills.back train.drills.focus train.drills.surprise", c.Objective.DowngradeGap != 0, "drills begin where downgrading ends", noted},
		{"train.drills.moves train.drills.back train.drills.pool train.drills.focus train.drills.surprise" + eachPhase("drills"), t.Drills.Share == 0, "train.drills.share is 0", noted},
		{eachPhase("drills"), c.Objective.DowngradeGap != 0, "drills begin where downgrading ends", noted},
		{"train.stretches.size train.stretches.snake" + eachPhase("stretches"), t.Stretches.Share == 0, "train.stretches.share is 0", noted},
		{"train.spawns_share", t.Learning(c.Rules.Goal).Spawns == nil, "neither train.spawns nor a phase has a table of new tiles", noted},
		{"train.spawns" + eachPhase("spawns"), t.SpawnsShare == 0 && t.Drills.Share == 0, "train.spawns_share and train.drills.share are 0", noted},

		{"validation.every validation.every_moves validation.moves", c.Validation.Games == 0, "validation.games is 0", noted},
	}
	for i, phase := range c.Objective.Phases {
		unreached := c.Objective.PhaseBy == board.ByTile && spec.Goal != 0 && phase.From > spec.Goal
		rows = append(rows, exclusion{fmt.Sprint("objective.phases.", i), unreached, "games end before that phase, at objective.goal", noted})
	}
	return slices.DeleteFunc(rows, func(row exclusion) bool { return !row.holds })
}

// refuseExcluded catches the settings that a run must not silently ignore.
func (c *Config) refuseExcluded(d *yamlfile.Decoder) error {
	defaults := Default()
	changes, err := defaults.Changes(c)
	for _, row := range c.exclusions() {
		for _, change := range changes {
			if row.refused && change.Under(strings.Fields(row.keys)...) {
				return d.Errorf(change.Key, "%s", row.reason)
			}
		}
	}
	return err
}

// idle returns why each key that does not apply has no effect.
func (c *Config) idle() map[string]string {
	reasons := map[string]string{}
	for _, row := range slices.Backward(c.exclusions()) {
		for key := range strings.FieldsSeq(row.keys) {
			reasons[key] = row.reason
		}
	}
	return reasons
}
