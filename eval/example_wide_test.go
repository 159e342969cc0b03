package eval_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/eval"
)

// WideMerger takes the largest merge, on a board of any size.
type WideMerger struct{}

func (WideMerger) Rate(positions []grid.Position, _ []uint64, worths []agent.Worths) {
	for i, position := range positions {
		for move := range board.Move(board.Moves) {
			worths[i][move] = float32(math.Inf(-1))
			if position.Legal.Has(move) {
				worths[i][move] = float32(position.Points[move])
			}
		}
	}
}

// Evaluate a policy of your own on a 6x6 board where 8s appear too.
func ExamplePlayer() {
	rules := board.Rules{Rows: 6, Columns: 6, Goal: 1024}.WithSpawns(board.Spawns{0.85, 0.1, 0.05})
	player := eval.Player{Name: "merger", Rules: rules, NewWidePolicy: func() agent.PolicyOf[grid.Grid] { return WideMerger{} }}
	tally, err := eval.Play(context.Background(), player, eval.Options{Seed: eval.DefaultSeed, Games: 10, UntilWin: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tally.Wins, "wins in", tally.Games, "games")
	// Output: 10 wins in 10 games
}
