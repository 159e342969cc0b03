package main

import (
	"fmt"
	"log"
	"slices"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/eval"
)

// costTable measures what moves of each grade really cost. From each game it takes one move of a
// grade, the first, and has default play on both after it and after the best move.
func costTable() {
	const games, playouts, nearTie = 300, 8, eval.Grade("good, though it costs over 0.5%")
	kinds := []eval.Grade{eval.GradeGood, nearTie, eval.GradeInaccuracy, eval.GradeMistake, eval.GradeBlunder}
	shown, measured := map[eval.Grade]sample{}, map[eval.Grade]sample{}
	coach, finisher := eval.NewCoach(nil, eval.DefaultSearch(ctx)), newFinisher()
	eachGame(playerOf("default:skill=2", board.Standard()), games, func(positions []board.Position, replay *eval.Replay) {
		moves := must(coach.Analyse(ctx, replay)).Moves
		for _, kind := range kinds {
			at := slices.IndexFunc(moves, func(m eval.GradedMove) bool {
				// A good move of the opening would cost nothing whatever the limits are.
				return m.Grade == kind && m.Cost > 0.001 || kind == nearTie && m.Grade == eval.GradeGood && m.Cost > 0.005
			})
			if at < 0 {
				continue
			}
			best := board.Up
			for best.String() != moves[at].Best {
				best++
			}
			var extra float64
			for range playouts {
				if finisher.loses(positions[at].After[replay.Turns[at].Move]) {
					extra++
				}
				if finisher.loses(positions[at].After[best]) {
					extra--
				}
			}
			shown[kind], measured[kind] = append(shown[kind], moves[at].Cost), append(measured[kind], extra/playouts)
		}
	})
	heading(1, "Grade", "Moves", "Shown cost", "More games lost")
	for _, kind := range kinds {
		cost, _ := shown[kind].mean()
		extra, interval := measured[kind].mean()
		row("%s | %d | %.1f%% | %.1f%% (%.1f to %.1f)", kind, len(shown[kind]), 100*cost, 100*extra, 100*interval[0], 100*interval[1])
	}
}

// gradeTable grades players from strong to weak. The first of each judge searches deeper
// than the judge does, so its poor grades are mostly false alarms.
func gradeTable() {
	type player struct {
		name  string
		games int64
	}
	small := board.Rules{Rows: 3, Columns: 3, Goal: 1024, FourChance: 0.1}
	heading(2, "Judge", "Player", "Games", "Moves", "Cost of 1 in 1,000", "Inaccuracies", "Mistakes", "Blunders", "Accuracy")
	for _, trial := range []struct {
		judge   string
		rules   board.Rules
		players []player
	}{
		{"default", board.Standard(), []player{{"default:depth=3", 4}, {"default", 30}, {"default:skill=7", 30}, {"default:skill=1", 30}, {"greedy", 50}, {"random", 50}}},
		{*scoreModel, board.Standard(), []player{{*scoreModel + ":depth=3", 4}, {*scoreModel, 15}, {"random", 50}}},
		{"expectimax", small, []player{{"expectimax:depth=5", 8}, {"random", 30}}},
	} {
		judge, err := eval.Open(trial.judge)
		if err != nil {
			log.Print("left out: ", err)
			continue
		}
		coach := eval.NewCoach(judge, eval.DefaultSearch(ctx))
		for _, p := range trial.players {
			var shares, accuracies sample
			counts := map[eval.Grade]int{}
			eachGame(playerOf(p.name, trial.rules), p.games, func(_ []board.Position, replay *eval.Replay) {
				game := must(coach.Analyse(ctx, replay))
				accuracies = append(accuracies, 100*game.Accuracy)
				for _, move := range game.Moves {
					shares = append(shares, move.Cost/move.Scale)
					counts[move.Grade]++
				}
			})
			slices.Sort(shares)
			accuracy, interval := accuracies.mean()
			row("`%s`, %s | `%s` | %d | %d | %.2f%% | %d | %d | %d | %.1f%% ± %.1f",
				trial.judge, fmt.Sprintf("%dx%d", trial.rules.Rows, trial.rules.Columns), p.name, p.games, len(shares), 100*shares[len(shares)*999/1000],
				counts[eval.GradeInaccuracy], counts[eval.GradeMistake], counts[eval.GradeBlunder], accuracy, interval[1]-accuracy)
		}
	}
}
