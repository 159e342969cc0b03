package js_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/record"
	"github.com/rl2048/rl2048/internal/testkit/testenv"
	"github.com/rl2048/rl2048/ntuple"
)

func TestParityOfGradesAndSkill(t *testing.T) {
	const seed uint64 = 1<<63 + 12345
	shape, shaped := ntuple.Shape{Tuples: [][]int{{0, 1, 4, 5}}, Symmetric: true, Radix: 12}, reward.Risk()
	shaped.Terms[0].Potential.Empty = 0.01
	score := randomModel(t, board.Standard(), reward.Score(), 100, shape)
	for _, c := range []struct {
		name, model   string
		rows, columns int
	}{
		{"risk", filepath.Join(testenv.Root(), "models", "default.safetensors"), 4, 4},
		{"points", save(t, score, model.F32), 4, 4},
		{"shaped", save(t, randomModel(t, board.Standard(), shaped, 1, shape), model.F32), 4, 4},
		{"small", "", 2, 4},
		{"large", "", 3, 6},
		{"wide", "", 2, 5},
	} {
		t.Run(c.name, func(t *testing.T) {
			name, rules := cmp.Or(c.model, "expectimax"), board.Rules{Rows: c.rows, Columns: c.columns, Goal: 2048, FourChance: 0.1}
			replay, positions := randomGame(rules)
			replay.Inferred = true
			judge := must(eval.Open(name))
			defer judge.Close()
			want := must(eval.NewCoach(judge, eval.DefaultSearch(t.Context())).Analyse(t.Context(), replay))

			boards, played := [][]int{}, []string{}
			for i, p := range positions {
				boards, played = append(boards, p.Board.Tiles(rules)), append(played, replay.Turns[i].Move.String())
			}
			boards = append(boards, must(replay.Boards())[len(positions)].Tiles(rules))
			command := exec.Command(testenv.Program(t, "node"), filepath.Join("test", "coach.js"))
			command.Stdin, command.Stderr = bytes.NewReader(must(json.Marshal(map[string]any{
				"model": c.model, "size": map[string]int{"rows": c.rows, "columns": c.columns},
				"boards": boards, "played": played, "over": want.Over, "seed": fmt.Sprint(seed),
			}))), t.Output()
			var got struct {
				eval.Analysis
				Skills [agent.MaxSkill][]string
			}
			if output, err := command.Output(); err != nil || json.Unmarshal(output, &got) != nil {
				t.Fatalf("node failed: %v", err)
			}

			for i, move := range want.Moves {
				if got.Moves[i] != move {
					t.Fatalf("move %d\nJavaScript: %+v\nGo:         %+v", i+1, got.Moves[i], move)
				}
			}
			review := func(a *eval.Analysis) []any { return []any{a.Accuracy, a.Counts, a.TurningPoints, a.Cause} }
			if want.Cause == nil || !reflect.DeepEqual(review(&got.Analysis), review(want)) {
				t.Errorf("JavaScript: %s\nGo:         %s", must(json.Marshal(review(&got.Analysis))), must(json.Marshal(review(want))))
			}
			for i, moves := range got.Skills {
				if !slices.Equal(moves, choices(fmt.Sprint(name, ":skill=", i+1), rules, positions, seed)) {
					t.Errorf("skill %d chooses otherwise", i+1)
				}
			}
			if slices.Equal(got.Skills[0], got.Skills[agent.MaxSkill-1]) {
				t.Error("a beginner plays as full strength does")
			}
		})
	}
}

// randomGame has moves of every grade. It returns the position before each.
func randomGame(rules board.Rules) (replay *eval.Replay, positions []grid.Position) {
	game, player := must(env.NewOf[grid.Grid](rules)), must(must(eval.Open("random")).Player(rules, search.Options{}))
	policy, worths := must(player.GridPolicy()), make([]agent.Worths, 1)
	step := game.Reset(3)
	for replay = (&eval.Replay{Rules: rules, Start: step.Board}); !step.Done(); {
		positions = append(positions, game.Position())
		policy.Rate(positions[len(positions)-1:], []uint64{1}, worths)
		move := agent.Best(&worths[0])
		step = game.Step(move)
		replay.Turns = append(replay.Turns, record.TurnOf(move, step.Afterstate, step.Board))
	}
	return replay, positions
}

func choices(name string, rules board.Rules, positions []grid.Position, seed uint64) (moves []string) {
	opened := must(eval.Open(name))
	defer opened.Close()
	player, worths := must(opened.Player(rules, search.Options{Depth: 1})), make([]agent.Worths, len(positions))
	must(player.GridPolicy()).Rate(positions, slices.Repeat([]uint64{seed}, len(positions)), worths)
	for i := range worths {
		moves = append(moves, agent.Best(&worths[i]).String())
	}
	return moves
}
