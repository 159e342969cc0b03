// Play has the shipped model play one game, looking two moves ahead.
package main

import (
	"fmt"
	"log"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/models"
)

func main() {
	model, err := models.Load("default") // or a model file, or a run folder
	if err != nil {
		log.Fatal(err)
	}
	defer model.Close()
	policy, err := model.Policy(2)
	if err != nil {
		log.Fatal(err)
	}
	game, err := env.New(model.Rules())
	if err != nil {
		log.Fatal(err)
	}

	const seed = 1
	step, worths := game.Reset(seed), make([]agent.Worths, 1)
	for !step.Done() {
		policy.Rate([]board.Position{game.Position()}, []uint64{seed}, worths)
		step = game.Step(agent.Best(&worths[0]))
	}
	fmt.Print(model.Rules().Render(step.Board))
	fmt.Printf("\n%d points in %d moves, and the largest tile is %d.\n", step.Score, step.Moves, step.Board.Largest())
}
