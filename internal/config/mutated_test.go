package config_test

import (
	"testing"

	"github.com/rl2048/rl2048/internal/config"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/testkit/mutate"
)

func TestAMutatedConfigIsRefusedOrIsWrittenAgainAlike(t *testing.T) {
	for _, text := range mutate.Texts([]string{clean, stepped}, 300) {
		if recipe, err := config.Parse("mutated.yaml", text); err == nil {
			checkWrittenAgain(t, recipe)
		} else if !fault.IsInput(err) {
			t.Errorf("%q: %v is not marked as caused by input", text, err)
		}
	}
}

func TestAMutatedAssignmentIsRefusedOrIsWrittenAgainAlike(t *testing.T) {
	sets := []string{"train.time=1h 30m", "train.moves=1.5M", "name='a b'", "steps=[{share: 1, set: {train.alpha: 2}}]", `network.tuples=["01", "45"]`}
	for _, set := range mutate.Texts(sets, 200) {
		overlays, err := config.Assignments([]string{set})
		var recipe *config.Recipe
		if err == nil {
			recipe, err = config.Load("td0-4x6", overlays...)
		}
		if err == nil {
			checkWrittenAgain(t, recipe)
		} else if !fault.IsInput(err) {
			t.Errorf("%q: %v is not marked as caused by input", set, err)
		}
	}
}
