package config

import (
	"reflect"
	"testing"

	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env/board"
)

func loadQuick(t *testing.T, sets ...string) *Recipe {
	t.Helper()
	overlays, err := Assignments(sets)
	if err != nil {
		t.Fatal(err)
	}
	recipe, err := Load("quick", overlays...)
	if err != nil {
		t.Fatal(err)
	}
	return recipe
}

func TestPhasesOfPracticeInheritAndTheGoalEndsDrills(t *testing.T) {
	recipe := loadQuick(t, "train.phases=[{from: 512, drills: 0.5}, {from: 1024, crowding: 0.25, spawns: {2: 0.5, 8: 0.5}}]")
	usual, harder := board.Spawns{0.75, 0.25}, board.Spawns{0.5, 0, 0.5}
	want := td.Practice{
		Phases: board.Phases{By: board.ByTile, From: []int{512, 1024, 2048}}, Share: recipe.Train.SpawnsShare,
		Spawns: []board.Spawns{usual, usual, harder, harder}, Crowding: []float32{0, 0, 0.25, 0.25}, DrillWeights: []float32{1, 0.5, 1, 0},
		StretchWeights: []float32{1, 1, 1, 1},
	}
	if got := recipe.Train.Learning(2048); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestQuickYieldsToOtherRulesObjectivesAndBudgets(t *testing.T) {
	if loadQuick(t, "rules.four_chance=0.1").Train.Spawns.IsZero() || loadQuick(t, "rules.four_chance=0.5", "train.spawns={4: 1}").Train.Spawns.IsZero() {
		t.Error("harder spawns were dropped for no reason")
	}
	if spawns := loadQuick(t, "rules.four_chance=0.5").Train.Spawns; !spawns.IsZero() {
		t.Errorf("a game with half 4s is trained with %v", spawns)
	}
	if schedule := loadQuick(t, "train.time=0").Train.Schedule; schedule.Kind != "constant" {
		t.Errorf("a run without an end has the schedule %+v", schedule)
	}
	if loadQuick(t, "objective.kind=score").CanDrill() {
		t.Error("a score model would be drilled")
	}
}
