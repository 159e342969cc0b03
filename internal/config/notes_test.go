package config_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/configs"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/config"
)

func TestSettingsWithoutEffectAreNoted(t *testing.T) {
	const (
		neural = "network: {kind: neural}\n"
		small  = "network: {tuples: [[0, 1]]}\n"
		steps  = "train: {episodes: 9, starts: {back: 5}}\nsteps: [{share: 1}, {share: 1, set: {train.starts.share: "
	)
	for text, want := range map[string]string{
		"train: {boost: 20}":                                             "train.boost has no effect: it is for objective.kind risk",
		"train: {boost: 20}\nobjective: {kind: risk}":                    "",
		neural + "train: {alpha: 3}":                                     "train.alpha has no effect: it is for n-tuple networks",
		"objective: {kind: risk}\ntrain: {sample: true}":                 "train.sample has",
		neural + "train: {merge_every: 1k}":                              "train.merge_every has",
		neural + "train: {coherence: true}":                              "train.coherence has",
		"network: {kind: neural, tuples: 4x5}":                           "network.tuples has",
		neural + "train: {neural: {ranking: 2}}":                         "train.neural.ranking has",
		neural + "train: {lambda: 0.5, neural: {teacher: default}}":      "train.lambda has",
		"network: {from: default, initial: 5}":                           "network.initial has",
		"network: {by_phase: true}\nobjective: {phases: [{from: 0}]}":    "network.by_phase has",
		"objective: {phases: [{from: 64}]}":                              "objective.phases has",
		"objective: {phases: [{from: 64, milestone: 1}]}":                "",
		"objective: {goal: 2048, phases: [{from: 4096, survival: 1}]}":   "objective.phases.0 has",
		"train: {coherence: true, reset_coherence: true}":                "train.reset_coherence has",
		"train: {schedule: {final: 0.5}}":                                "train.schedule.final has",
		"train: {starts: {tile: 512}}":                                   "train.starts.tile has",
		"train: {starts: {share: 0.5, tile: 512, back: 5}}":              "train.starts.back has",
		"{objective.kind: risk, train.drills.moves: 5}":                  "train.drills.moves has",
		"train.drills.share: 0.5":                                        "train.drills has",
		"train: {phases: [{from: 512, drills: 0.5}]}":                    "train.phases.0.drills has",
		"{network.after_goal: 5x4, objective.goal: 2048}":                "network.after_goal has",
		"network.after_goal: 5x4":                                        "network.after_goal has no effect: there is no objective.goal",
		"{train.after_goal: true, objective.goal: 2048}":                 "train.after_goal has",
		"train: {spawns_share: 0.5}":                                     "train.spawns_share has",
		"validation: {games: 0, every: 5s}":                              "validation.every has",
		steps + "0}}]":                                                   "train.starts.back has",
		steps + "0.5}}]":                                                 "",
		small + "rules: {rows: 2, columns: 2, goal: 32}":                 "",
		small + "rules: {rows: 2, columns: 2, goal: 32, four_chance: 0}": "32 cannot be reached on a 2x2 board, whose largest tile is 16",
		small + "rules: {rows: 3, columns: 3}":                           "2048 cannot be reached on a 3x3 board, whose largest tile is 1024",
	} {
		notes, err := mustLoad(t, text).Notes()
		if got := strings.Join(notes, "\n"); err != nil || len(notes) != min(1, len(want)) || !strings.Contains(got, want) {
			t.Errorf("%s\nhas the notes %q (%v), want %q", text, notes, err, want)
		}
	}
}

func TestBuiltInRecipesNeedNoNotes(t *testing.T) {
	for _, name := range configs.Names() {
		recipe, err := config.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		if notes, err := recipe.Notes(); err != nil || len(notes) > 0 {
			t.Errorf("%s: %q, %v", name, notes, err)
		}
	}
}

func TestErrorsCarryTheirKey(t *testing.T) {
	for text, want := range map[string]string{
		"rules: {columns: 9}":        "rules.columns",
		"rules: {goal: 1000}":        "rules.goal",
		"objective: {discount: 0}":   "objective.discount",
		"train: {lambda: 2}":         "train.lambda",
		"train: {alpa: 2}":           "train.alpa",
		"train: {starts: {tile: 3}}": "train.starts.tile",
	} {
		_, err := config.Parse("a.yaml", text)
		if setting, ok := errors.AsType[*board.SettingError](err); !ok || setting.Key != want {
			t.Errorf("%s gives %#v, want the key %s", text, setting, want)
		}
	}
}
