package config

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/config/yamlfile"
)

// Practice is what makes training harder than play. None of it goes into the model.
type Practice struct {
	Drills      Drills          `yaml:"drills"`
	Stretches   Stretches       `yaml:"stretches"`
	Spawns      Spawns          `yaml:"spawns,omitempty"`
	SpawnsShare float64         `yaml:"spawns_share" min:"0" max:"0.99"`
	Crowding    float64         `yaml:"crowding" min:"0" max:"0.5"`
	Phases      []PracticePhase `yaml:"phases,omitempty"`
}

// Drills are short episodes from risky boards: see td.Drills.
type Drills struct {
	Share float64 `yaml:"share" min:"0" max:"0.9999"`
	Moves int     `yaml:"moves" min:"2" max:"10000"`
	Back  int     `yaml:"back" min:"0" max:"10000"`
	Pool  int     `yaml:"pool" min:"1" max:"1000000"`
	Focus float32 `yaml:"focus" min:"0" max:"1"`

	Surprise bool `yaml:"surprise"`
}

// Stretches are episodes that each play one part of a long game: see td.Stretches.
type Stretches struct {
	Share float64 `yaml:"share" min:"0" max:"1"`
	Size  int     `yaml:"size" min:"64"`
	Snake float64 `yaml:"snake" min:"0" max:"0.9"`
}

// PracticePhase is the practice from a largest tile on. What it does not set, it takes from train.
type PracticePhase struct {
	From      int      `yaml:"from" min:"0"`
	Drills    *float64 `yaml:"drills,omitempty" min:"0" max:"1"`
	Stretches *float64 `yaml:"stretches,omitempty" min:"0" max:"1000"`
	Spawns    Spawns   `yaml:"spawns,omitempty"`
	Crowding  *float64 `yaml:"crowding,omitempty" min:"0" max:"0.5"`
}

func defaultPractice() Practice {
	return Practice{Drills: Drills{Moves: 25, Back: 3, Pool: 20_000, Focus: 0.8}, Stretches: Stretches{Size: 1024}, SpawnsShare: 0.9}
}

// Learning returns the practice as the learner takes it. The goal always begins
// a phase, because boards after the win are drilled only under stretches, or if a phase says so.
func (p *Practice) Learning(goal int) td.Practice {
	phases := slices.Clone(p.Phases)
	if len(phases) == 0 || phases[0].From != 0 {
		phases = slices.Insert(phases, 0, PracticePhase{})
	}
	if at, listed := slices.BinarySearchFunc(phases, goal, func(p PracticePhase, tile int) int { return cmp.Compare(p.From, tile) }); !listed {
		won := phases[at-1]
		won.From, won.Drills = goal, nil
		phases = slices.Insert(phases, at, won)
	}
	practice := td.Practice{Phases: board.Phases{By: board.ByTile}, Share: p.SpawnsShare}
	for _, phase := range phases {
		if phase.From != 0 {
			practice.Phases.From = append(practice.Phases.From, phase.From)
		}
		drills, stretches := 1.0, 1.0
		if phase.From >= goal && p.Stretches.Share == 0 {
			drills = 0
		}
		practice.DrillWeights = append(practice.DrillWeights, float32(*cmp.Or(phase.Drills, &drills)))
		practice.StretchWeights = append(practice.StretchWeights, float32(*cmp.Or(phase.Stretches, &stretches)))
		practice.Crowding = append(practice.Crowding, float32(*cmp.Or(phase.Crowding, &p.Crowding)))
		practice.Spawns = append(practice.Spawns, board.Spawns(cmp.Or(phase.Spawns, p.Spawns)))
	}
	if slices.Max(practice.Crowding) == 0 {
		practice.Crowding = nil
	}
	if cmp.Or(practice.Spawns...) == (board.Spawns{}) {
		practice.Spawns = nil
	}
	return practice
}

func (c *Config) validatePractice(d *yamlfile.Decoder) error {
	p, rules, previous := &c.Train.Practice, c.Rules.Board(), -1
	if err := p.Spawns.over(rules).Validate(); err != nil {
		return d.Errorf("train.spawns", "%w", err)
	}
	if !board.IsTile(p.Stretches.Size) {
		return d.Errorf("train.stretches.size", "%d is not a power of two", p.Stretches.Size)
	}
	if p.Stretches.Share > 0 && c.Train.Starts.Cycle != 0 {
		return d.Errorf("train.starts.cycle", "train.stretches already divides the game: set only one of the two")
	}
	for i, phase := range p.Phases {
		key := fmt.Sprintf("train.phases.%d.", i)
		if phase.From <= previous || phase.From != 0 && !board.IsTile(phase.From) {
			return d.Errorf(key+"from", "%d is not a tile above that of the phase before", phase.From)
		}
		if err := phase.Spawns.over(rules).Validate(); err != nil {
			return d.Errorf(key+"spawns", "%w", err)
		}
		previous = phase.From
	}
	practice := p.Learning(rules.Goal)
	if err := practice.Phases.Validate(); err != nil {
		return d.Errorf("train.phases", "%w", err)
	}
	return nil
}

// Samples reports whether train.sample is set, and applies.
func (c *Config) Samples() bool { return c.Train.Sample && c.idle()["train.sample"] == "" }

// CanDrill reports whether the learner has a risk of its own by which to pick boards, or an endgame.
func (c *Config) CanDrill() bool {
	return (c.Objective.Kind == reward.KindRisk || c.Objective.DowngradeGap != 0) && c.Train.Neural.Teacher == ""
}
