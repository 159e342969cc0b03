package main

import (
	"slices"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/eval"
)

// riskTable compares the risk that default shows with how often it then loses. A game gives
// only its first board of each band, so that the outcomes of a row are independent.
func riskTable() {
	bands := []float32{0.001, 0.01, 0.1}
	names := []string{"0.1% to 1%", "1% to 10%", "over 10%"}
	finisher, searcher := newFinisher(), playerOf("default:depth=2", board.Standard()).NewPolicy()
	heading(2, "Boards of", "Band", "Boards", "Shown at depth 1", "At depth 2", "Then lost")
	for _, source := range []struct {
		name  string
		games int64
	}{{"default", 3000}, {"default:skill=3", 2000}, {"corner", 2000}, {"random", 2000}} {
		rows := make([]struct {
			boards, lost  int64
			shallow, deep float64
		}, len(bands))
		eachGame(playerOf(source.name, board.Standard()), source.games, func(positions []board.Position, _ *eval.Replay) {
			worths, deep, seen := make([]agent.Worths, len(positions)), make([]agent.Worths, 1), make([]bool, len(bands))
			finisher.policy.Rate(positions, nil, worths)
			for i := range positions {
				best := agent.Best(&worths[i])
				above, _ := slices.BinarySearch(bands, -worths[i][best])
				if above == 0 || seen[above-1] {
					continue
				}
				seen[above-1] = true
				searcher.Rate(positions[i:i+1], nil, deep)
				r := &rows[above-1]
				r.boards, r.shallow, r.deep = r.boards+1, r.shallow-float64(worths[i][best]), r.deep-float64(deep[0][best])
				if finisher.loses(positions[i].After[best]) {
					r.lost++
				}
			}
		})
		for band, r := range rows {
			if n := float64(r.boards); n > 0 {
				row("`%s` | %s | %d | %.2f%% | %.2f%% | %s", source.name, names[band], r.boards, 100*r.shallow/n, 100*r.deep/n, rate(r.lost, r.boards, 2))
			}
		}
	}
}
