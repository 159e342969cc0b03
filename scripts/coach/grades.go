package main

import (
	"slices"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/review"
)

// costTable measures what moves of each grade really cost. From each game it takes the first move of a grade
// before the win and the first after it, and has its judge play on both after that move and after the best one.
func costTable() {
	const games, moves, playouts = 150, 1800, 8
	// A good move of a safe board would cost nothing whatever the limits are.
	const leastRegret = 0.15
	type kind struct {
		grade eval.Grade
		won   bool
	}
	grades := []eval.Grade{eval.GradeGood, eval.GradeInaccuracy, eval.GradeMistake, eval.GradeBlunder}
	shown, measured, finishers := map[kind]sample{}, map[kind]sample{}, map[string]*finisher{}
	eachGame("default:skill=6", games, moves, func(replay *eval.Replay, game *eval.Analysis) {
		boards := must(replay.Boards())
		var seen []kind
		for i, move := range game.Moves {
			k := kind{move.Grade, boards[i].Reached(replay.Rules.Goal)}
			if move.Regret < leastRegret || slices.Contains(seen, k) {
				continue
			}
			if seen = append(seen, k); finishers[move.Judge] == nil {
				finishers[move.Judge] = newFinisher(move.Judge)
			}
			b, _ := boards[i].Narrow() // its tiles are small
			best := board.Up
			for best.String() != move.Best {
				best++
			}
			var extra float64
			for range playouts {
				if finishers[move.Judge].loses(b, replay.Turns[i].Move) {
					extra++
				}
				if finishers[move.Judge].loses(b, best) {
					extra--
				}
			}
			shown[k], measured[k] = append(shown[k], move.Cost/move.Scale), append(measured[k], extra/playouts)
		}
	})
	heading(1, "Grade", "Before 2048: shown cost", "more games lost", "After 2048: shown cost", "more games lost")
	for _, grade := range grades {
		before, after := kind{grade, false}, kind{grade, true}
		costBefore, _ := shown[before].mean()
		costAfter, _ := shown[after].mean()
		row("%s | %.1f%% | %s | %.1f%% | %s", grade, 100*costBefore, measured[before].percent(), 100*costAfter, measured[after].percent())
	}
}

// accuracyTable grades players from weak to strong, in whole games and in their parts.
func accuracyTable() {
	const moves = 8000
	heading(1, "Player", "Games", "Mean moves", "Accuracy", "Before 2048", "After 2048")
	for _, p := range []struct {
		name  string
		games int64
	}{{"random", 60}, {"default:skill=1", 40}, {"default:skill=5", 30}, {"default:skill=9", 15}, {"default", 6}, {"marathon", 5}} {
		var lengths, whole, before, after sample
		eachGame(p.name, p.games, moves, func(replay *eval.Replay, game *eval.Analysis) {
			lengths, whole = append(lengths, float64(len(game.Moves))), append(whole, game.Accuracy)
			boards, win := must(replay.Boards()), len(game.Moves)
			for win > 0 && boards[win-1].Reached(replay.Rules.Goal) {
				win--
			}
			if before = append(before, review.Accuracy(game.Moves[:win])); win < len(game.Moves) {
				after = append(after, review.Accuracy(game.Moves[win:]))
			}
		})
		length, _ := lengths.mean()
		row("`%s` | %d | %.0f | %s | %s | %s", p.name, p.games, length, whole.percent(), before.percent(), after.percent())
	}
}
