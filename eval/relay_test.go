package eval_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/eval"
)

func worthsBy(name string, boards ...board.Board) ([]agent.Worths, error) {
	a, err := eval.Open(name)
	if err != nil {
		return nil, err
	}
	defer a.Close()
	player, err := a.Player(a.Rules(), search.Options{})
	if err != nil {
		return nil, err
	}
	engine, err := board.NewEngine(a.Rules())
	positions, worths := make([]board.Position, len(boards)), make([]agent.Worths, len(boards))
	for i, b := range boards {
		engine.Look(b, &positions[i])
	}
	player.NewPolicy().Rate(positions, nil, worths)
	return worths, err
}

func TestEachModelOfARelayRatesItsOwnPhase(t *testing.T) {
	boards := []board.Board{0x1230_0100_b000, 0x1230_0100_8000, 0x1230_0100_9000, 0x1230_0100_5000} // 2048, 256, 512, 32
	for name, raters := range map[string][]string{
		"tiny+default":                  {"default", "tiny", "tiny", "tiny"},
		"tiny+default@256+tiny:depth=2": {"tiny:depth=2", "default:depth=2", "default:depth=2", "tiny:depth=2"},
	} {
		got, err := worthsBy(name, boards...)
		if err != nil {
			t.Fatal(err)
		}
		for i, rater := range raters {
			if want, _ := worthsBy(rater, boards[i]); !slices.Equal(got[i:i+1], want) {
				t.Errorf("%s rates board %d as %v, and %s as %v", name, i, got[i], rater, want)
			}
		}
	}
}

func TestARelayThatMakesNoSenseIsRefused(t *testing.T) {
	for name, want := range map[string]error{
		"tiny+": eval.ErrSetting, "tiny+greedy": eval.ErrSetting, "tiny@64+default": eval.ErrSetting, "tiny+default@100": eval.ErrSetting,
		"tiny+default@4096+tiny": eval.ErrSetting, "tiny+nobody": eval.ErrNotFound,
	} {
		if _, err := worthsBy(name); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
}

func TestRelaysHaveFingerprintsOfTheirOwn(t *testing.T) {
	agents, err := eval.OpenAll("tiny", "tiny+tiny", "tiny+tiny@512")
	if err != nil {
		t.Fatal(err)
	}
	defer agents.Close()
	seen := map[string]bool{}
	for _, a := range agents {
		if fingerprint, err := a.Fingerprint(search.Options{}); err != nil || seen[fingerprint] {
			t.Errorf("%s: %q again, %v", a.Name, fingerprint, err)
		} else {
			seen[fingerprint] = true
		}
	}
}
