package heuristic_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/heuristic"
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
)

// Play a baseline with one of its settings changed.
func Example() {
	snake, err := heuristic.Find("snake")
	if err != nil {
		log.Fatal(err)
	}
	if snake, err = snake.With("empty", 8); err != nil {
		log.Fatal(err)
	}
	policy, err := snake.Policy(board.Standard())
	if err != nil {
		log.Fatal(err)
	}
	game, err := env.New(board.Standard())
	if err != nil {
		log.Fatal(err)
	}
	step, worths := game.Reset(1), make([]agent.Worths, 1)
	for !step.Done() {
		policy.Rate([]board.Position{game.Position()}, []uint64{1}, worths)
		step = game.Step(agent.Best(&worths[0]))
	}
	fmt.Println("the largest tile is", step.Board.Largest())

	_, err = snake.With("ratio", 2)
	fmt.Println(errors.Is(err, heuristic.ErrSetting), err)
	// Output:
	// the largest tile is 1024
	// true ratio is 2: it must be from 0 to 1
}
