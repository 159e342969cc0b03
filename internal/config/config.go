// Package config holds the settings of a training run. docs/config.md explains each.
package config

import (
	"time"

	"gopkg.in/yaml.v3"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
)

// Config is a whole recipe.
type Config struct {
	Name       string     `yaml:"name"`
	Seed       int64      `yaml:"seed" min:"0"`
	Workers    int        `yaml:"workers" min:"0" max:"1024"`
	Rules      Rules      `yaml:"rules"`
	Objective  Objective  `yaml:"objective"`
	Network    Network    `yaml:"network"`
	Train      Train      `yaml:"train"`
	Steps      []Step     `yaml:"steps"`
	Validation Validation `yaml:"validation"`
	Checkpoint Periodic   `yaml:"checkpoint"`
	Metrics    Metrics    `yaml:"metrics"`
}

// Rules are the rules of the game.
type Rules struct {
	Rows       int     `yaml:"rows"`
	Columns    int     `yaml:"columns"`
	Goal       int     `yaml:"goal"`
	FourChance float64 `yaml:"four_chance" min:"0" max:"1"`
	Spawns     Spawns  `yaml:"spawns,omitempty"`
}

// Board returns the rules as the engine takes them.
func (r Rules) Board() board.Rules {
	return r.Spawns.over(board.Rules{Rows: r.Rows, Columns: r.Columns, Goal: r.Goal, FourChance: r.FourChance})
}

// Network describes the value function.
type Network struct {
	Kind      string  `yaml:"kind" oneof:"ntuple neural"`
	Tuples    Tuples  `yaml:"tuples"`
	AfterGoal Tuples  `yaml:"after_goal,omitempty"`
	Views     Views   `yaml:"views,omitempty"`
	Inputs    Inputs  `yaml:"inputs,omitempty"`
	Hidden    []int   `yaml:"hidden,omitempty,flow"`
	Symmetric bool    `yaml:"symmetric"`
	Radix     int     `yaml:"radix" min:"2" max:"31"`
	ByPhase   bool    `yaml:"by_phase"`
	Stages    []int   `yaml:"stages,omitempty,flow"`
	Initial   float64 `yaml:"initial" min:"-1e9" max:"1e9"`
	From      string  `yaml:"from"`
}

// Train says how, and for how long, to learn.
type Train struct {
	Alpha          float64  `yaml:"alpha" min:"0"`
	Boost          float64  `yaml:"boost" min:"1" max:"1000"`
	Lambda         float64  `yaml:"lambda" min:"0" max:"1"`
	NStep          int      `yaml:"n_step" min:"0" max:"100"`
	Sample         bool     `yaml:"sample"`
	Coherence      bool     `yaml:"coherence"`
	ResetCoherence bool     `yaml:"reset_coherence"`
	AfterGoal      bool     `yaml:"after_goal"`
	Schedule       Schedule `yaml:"schedule"`
	Budget         `yaml:",inline"`
	Interleave     int    `yaml:"interleave" min:"1" max:"256"`
	MergeEvery     int64  `yaml:"merge_every" min:"0"`
	StepLimit      int    `yaml:"step_limit" min:"0"`
	Starts         Starts `yaml:"starts"`
	Practice       `yaml:",inline"`
	Neural         Neural `yaml:"neural,omitempty"`
}

// MostReplicas is the most workers that get tables of their own under Train.MergeEvery.
const MostReplicas = 32

// Budget ends the whole run at the first limit that it reaches. 0 is no limit.
type Budget struct {
	Episodes int64         `yaml:"episodes" min:"0"`
	Moves    int64         `yaml:"moves" min:"0"`
	Time     time.Duration `yaml:"time"`
}

// Starts lets some games begin late in an earlier one.
type Starts struct {
	Share   float64 `yaml:"share" min:"0" max:"1"`
	Back    int     `yaml:"back" min:"1"`
	Restart float64 `yaml:"restart" min:"0" max:"0.99"`
	Tile    int     `yaml:"tile" min:"0"`
	Cycle   int     `yaml:"cycle" min:"0"`
	File    string  `yaml:"file"`
}

// Step is one part of a recipe: a share of the budget, trained with some settings changed.
type Step struct {
	Share float64   `yaml:"share" min:"0"`
	Set   yaml.Node `yaml:"set,omitempty"`
}

// Default returns the settings that a file need not mention.
func Default() Config {
	standard := board.Standard()
	return Config{
		Seed:  1,
		Rules: Rules{Rows: standard.Rows, Columns: standard.Columns, Goal: standard.Goal, FourChance: standard.FourChance},
		Objective: Objective{
			Kind:    reward.KindScore,
			PhaseBy: board.ByTile,
		},
		Network: Network{
			Kind: kindNTuple, Tuples: Tuples{Preset: "4x6"}, Inputs: Inputs{Preset: "pairs"}, Hidden: []int{128, 32},
			Symmetric: true, Radix: 16,
		},
		Train: Train{
			Alpha:      0.1,
			Boost:      1,
			Schedule:   Schedule{Kind: "constant", Final: 0.1},
			Interleave: 4,
			Starts:     Starts{Back: 100},
			Practice:   defaultPractice(),
			Neural:     defaultNeural(),
		},
		Validation: Validation{Games: 1000, Interval: Interval{Periodic: Periodic{Every: time.Minute}}},
		Checkpoint: Periodic{Every: time.Minute},
		Metrics:    Metrics{Interval{Periodic: Periodic{Every: 2 * time.Second}}},
	}
}
