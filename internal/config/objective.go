package config

import (
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
)

const byMove = "move"

// Objective says what the agent plays for. Its terms hold in every phase that does not set its own.
type Objective struct {
	Kind         string `yaml:"kind" oneof:"score risk"`
	Goal         int    `yaml:"goal" min:"0"`
	Downgrade    int    `yaml:"downgrade" min:"0"`
	DowngradeGap int    `yaml:"downgrade_gap" min:"0"`
	Terms        `yaml:",inline"`
	PhaseBy      string  `yaml:"phase_by" oneof:"tile sum move"`
	Phases       []Phase `yaml:"phases"`
}

// Phase is a part of the game with terms of its own.
type Phase struct {
	From      int     `yaml:"from" min:"0" max:"1073741824"`
	Milestone float64 `yaml:"milestone" min:"0" max:"1e9"`
	Terms     `yaml:",inline"`
}

// Terms are rewards. One that is nil is inherited.
type Terms struct {
	Score       *float64  `yaml:"score,omitempty" min:"0" max:"1e9"`
	Survival    *float64  `yaml:"survival,omitempty" min:"0" max:"1e9"`
	LossPenalty *float64  `yaml:"loss_penalty,omitempty" min:"0" max:"1e9"`
	Discount    *float64  `yaml:"discount,omitempty" min:"0" max:"1"`
	Potential   Potential `yaml:"potential,omitempty"`
}

// Potential weighs the baselines' features, for potential-based shaping.
type Potential struct {
	Smoothness   *float64 `yaml:"smoothness,omitempty" min:"0" max:"1e9"`
	Monotonicity *float64 `yaml:"monotonicity,omitempty" min:"0" max:"1e9"`
	Empty        *float64 `yaml:"empty,omitempty" min:"0" max:"1e9"`
	Corner       *float64 `yaml:"corner,omitempty" min:"0" max:"1e9"`
}

// Spec returns the objective as the environment takes it.
func (o *Objective) Spec(rules board.Rules) reward.Spec {
	spec := reward.Score()
	if o.Kind == reward.KindRisk {
		spec = reward.Risk()
	}
	base := o.over(spec.Terms[0])
	spec.Goal, spec.Downgrade, spec.DowngradeGap, spec.Terms[0] = o.Goal, o.Downgrade, o.DowngradeGap, base
	spec.Phases.By = o.PhaseBy
	if o.PhaseBy == byMove {
		spec.Phases.By = board.BySum
	}
	for i, phase := range o.phases(rules) {
		terms := phase.over(base)
		if i == 0 && phase.From == 0 {
			spec.Terms[0] = terms
			continue
		}
		terms.Milestone = float32(phase.Milestone)
		if o.PhaseBy == byMove {
			phase.From = rules.SumAfter(phase.From)
		}
		spec.Phases.From = append(spec.Phases.From, phase.From)
		spec.Terms = append(spec.Terms, terms)
	}
	return spec
}

// phases returns the phases given, or the default: for a goal of 2048, below
// 512, 512, 1024, and after the win.
func (o *Objective) phases(rules board.Rules) []Phase {
	if len(o.Phases) > 0 || o.PhaseBy != board.ByTile {
		return o.Phases
	}
	return []Phase{{}, {From: rules.Goal / 4}, {From: rules.Goal / 2}, {From: rules.Goal}}
}

func (t *Terms) over(base reward.Terms) reward.Terms {
	for target, value := range map[*float32]*float64{
		&base.Score: t.Score, &base.Survival: t.Survival, &base.LossPenalty: t.LossPenalty, &base.Discount: t.Discount,
		&base.Potential.Smoothness: t.Potential.Smoothness, &base.Potential.Monotonicity: t.Potential.Monotonicity,
		&base.Potential.Empty: t.Potential.Empty, &base.Potential.Corner: t.Potential.Corner,
	} {
		if value != nil {
			*target = float32(*value)
		}
	}
	return base
}
