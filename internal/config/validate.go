package config

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/config/yamlfile"
)

const (
	maxSteps        = 100
	maxInitialLogit = 40
)

// validate checks what the fields' own tags cannot.
func (c *Config) validate(d *yamlfile.Decoder) error {
	rules := c.Rules.Board()
	if err := rules.Validate(); err != nil {
		return d.Errorf(keyOf("rules", err), "%w", err)
	}
	if _, err := reward.New(c.Objective.Spec(rules), rules); err != nil {
		return d.Errorf(keyOf("objective", err), "%w", err)
	}
	if c.Objective.Goal != 0 && c.Objective.Goal < rules.Goal {
		return d.Errorf("objective.goal", "training would end at %d, before the goal of the game (rules.goal is %d)", c.Objective.Goal, rules.Goal)
	}
	if c.Objective.Kind == reward.KindRisk && math.Abs(c.Network.Initial) > maxInitialLogit {
		return d.Errorf("network.initial", "%g is out of range: for risk it is a logit, from -%[2]d to %[2]d", c.Network.Initial, maxInitialLogit)
	}
	if len(c.Objective.Phases) == 0 && c.Objective.PhaseBy != board.ByTile {
		return d.Errorf("objective.phase_by", "phases by %s have no default: list them in objective.phases", c.Objective.PhaseBy)
	}
	if phases := c.Objective.Phases; len(phases) > 0 && phases[0].From == 0 && phases[0].Milestone != 0 {
		return d.Errorf("objective.phases.0.milestone", "no move enters the first phase, so it cannot pay a milestone")
	}
	if err := c.validateNetwork(d); err != nil {
		return err
	}
	if err := c.validatePractice(d); err != nil {
		return err
	}
	return c.Train.validate(d)
}

func (c *Config) validateNetwork(d *yamlfile.Decoder) error {
	if c.IsNeural() {
		return c.validateNeural(d)
	}
	if err := c.refuseExcluded(d); err != nil {
		return err
	}
	n := &c.Network
	if err := cmp.Or(n.validateViews(d, "network.tuples", n.Tuples), n.validateViews(d, "network.after_goal", n.AfterGoal)); err != nil {
		return err
	}
	shape := c.Shape()
	if len(c.Network.Stages) > 0 {
		if c.Network.ByPhase {
			return d.Errorf("network.stages", "the tables are already divided by network.by_phase: set only one of the two")
		}
		if err := shape.Stages.Validate(); err != nil {
			return d.Errorf("network.stages", "%w (the first stage is not listed)", err)
		}
	}
	if err := shape.Validate(c.Rules.Board()); err != nil {
		return d.Errorf("network.tuples", "%w", err)
	}
	return nil
}

func (t *Train) validate(d *yamlfile.Decoder) error {
	if t.Alpha == 0 {
		return d.Errorf("train.alpha", "0 is out of range: it must be above 0")
	}
	for _, setting := range []struct {
		key  string
		tile int
	}{{"train.starts.tile", t.Starts.Tile}, {"train.starts.cycle", t.Starts.Cycle}} {
		if setting.tile != 0 && !board.IsTile(setting.tile) {
			return d.Errorf(setting.key, "%d is not a tile", setting.tile)
		}
	}
	if t.NStep > 0 && t.Lambda > 0 {
		return d.Errorf("train.n_step", "a return is either of n steps or a λ-return: set train.lambda to 0")
	}
	if t.Starts.File != "" && t.Starts.Cycle != 0 {
		return d.Errorf("train.starts.cycle", "its starts come from the run's own games, and not from train.starts.file")
	}
	if t.Starts.File != "" && t.Starts.Share == 0 {
		return d.Errorf("train.starts.file", "no game would start from it: set train.starts.share above 0")
	}
	if t.Schedule.Kind == "exponential" && t.Schedule.Final == 0 {
		return d.Errorf("train.schedule.final", "an exponential schedule cannot end at 0")
	}
	if t.Schedule.Kind != "constant" && t.Schedule.Moves == 0 && t.Budget == (Budget{}) {
		return d.Errorf("train.schedule.kind", "a schedule needs an end: set train.schedule.moves or a budget")
	}
	return nil
}

// keyOf returns the key in a section that an error is about.
func keyOf(section string, err error) string {
	if setting, ok := errors.AsType[*board.SettingError](err); ok {
		return section + "." + setting.Key
	}
	return section
}

// plan works out each step's settings. A step keeps the changes of those before it.
func (r *Recipe) plan(d *yamlfile.Decoder) error {
	if len(r.Steps) == 0 {
		r.Plan = []PlannedStep{{Config: r.Config, Until: 1}}
		return nil
	}
	if len(r.Steps) > maxSteps {
		return d.Errorf("steps", "there are %d: the limit is %d", len(r.Steps), maxSteps)
	}
	if r.Train.Budget == (Budget{}) {
		return d.Errorf("steps", "steps share a budget: set train.episodes, train.moves or train.time")
	}
	var total, spent float64
	for _, step := range r.Steps {
		total += step.Share
	}
	current := r.Config
	for i, step := range r.Steps {
		key := "steps." + strconv.Itoa(i)
		if step.Share == 0 {
			return d.Errorf(key+".share", "each step needs a share of the budget above 0")
		}
		previous := current
		if !step.Set.IsZero() {
			if err := yamlfile.Decode(d, d.Source(key+".set"), &step.Set, &current); err != nil {
				return err
			}
		}
		if err := checkStep(d, &previous, &current); err != nil {
			return err
		}
		r.Plan = append(r.Plan, PlannedStep{Config: current, From: spent / total, Until: (spent + step.Share) / total})
		spent += step.Share
	}
	return nil
}

func checkStep(d *yamlfile.Decoder, previous, current *Config) error {
	changes, err := previous.Changes(current)
	if err != nil {
		return err
	}
	for _, change := range changes {
		if !change.Under("train", "objective", "network.by_phase", "network.tuples") ||
			change.Under("train.episodes", "train.moves", "train.time", "objective.kind") {
			return d.Errorf(change.Key, "it holds for the whole run, so a step cannot change it")
		}
	}
	if previous.Wide() != current.Wide() {
		return d.Errorf("objective.goal", "a step can take it past %d only if network.radix is above 16", board.LargestTile)
	}
	before, after := previous.Shape(), current.Shape()
	if before.AfterGoal != after.AfterGoal {
		return d.Errorf("network.after_goal", "with these tuples, a step can change neither objective.goal nor network.tuples")
	}
	if !after.Extends(&before) || !after.SameViews(&before) {
		return d.Errorf("network.tuples", "a step can only add tuples: its list must begin with those of the step before")
	}
	if err := CheckPromotion(before.Stages, after.Stages); err != nil {
		return d.Errorf("network.by_phase", "%w", err)
	}
	return current.validate(d)
}

// CheckPromotion reports whether tables in the old stages can be split into the new ones.
func CheckPromotion(old, stages board.Phases) error {
	sameMeasure := old.By == stages.By || (old.By == board.ByTile || old.By == board.ByLarge) && stages.By == board.ByDistinct
	for _, from := range old.From {
		if !sameMeasure || !slices.Contains(stages.From, from) {
			return fmt.Errorf("tables by phase can be split but not joined, and the stage from %s %d would be lost", old.By, from)
		}
	}
	return nil
}
