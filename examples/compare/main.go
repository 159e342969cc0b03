// Compare ranks a policy of our own among a model and two baselines, on the games of `rl2048 eval`.
package main

import (
	"context"
	"log"
	"math"
	"os"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/eval"
)

// habit plays the first legal move of left, up, right and down.
type habit struct{}

func (habit) Rate(positions []board.Position, _ []uint64, worths []agent.Worths) {
	for i, position := range positions {
		for rank, move := range []board.Move{board.Left, board.Up, board.Right, board.Down} {
			worths[i][move] = float32(math.Inf(-1))
			if position.Legal.Has(move) {
				worths[i][move] = float32(-rank)
			}
		}
	}
}

func main() {
	ctx, rules := context.Background(), board.Standard()
	agents, err := eval.OpenAll("tiny", "snake:depth=2", "random")
	if err != nil {
		log.Fatal(err)
	}
	defer agents.Close()
	players, err := agents.Players(rules, eval.DefaultSearch(ctx))
	if err != nil {
		log.Fatal(err)
	}
	players = append(players, eval.Player{Name: "habit", Rules: rules, NewPolicy: func() agent.Policy { return habit{} }})

	result, err := eval.Compare(ctx, players, eval.Options{Seed: eval.DefaultSeed, Games: 200})
	if err != nil {
		log.Fatal(err)
	}
	if err := result.Report().WriteTable(os.Stdout); err != nil {
		log.Fatal(err)
	}
}
