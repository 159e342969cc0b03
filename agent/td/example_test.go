package td_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/ntuple"
)

func ExampleTrain() {
	rules := board.Standard()
	objective, err := reward.New(reward.Score(), rules)
	if err != nil {
		log.Fatal(err)
	}
	network, err := ntuple.New(ntuple.Shape{Tuples: [][]int{{0, 1, 2, 3}, {0, 1, 4, 5}}, Symmetric: true, Radix: 12}, rules)
	if err != nil {
		log.Fatal(err)
	}
	defer network.Close()

	// Games grow longer as the network learns. models.New would now make it a model to save.
	learner := network.Learner(objective.Output())
	for seed := range uint64(2) {
		moves, err := td.Train(context.Background(), learner, td.Settings{Seed: seed, Rules: rules, Objective: objective}, 200, 0.1)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(moves/200, "moves a game")
	}
	// Output:
	// 238 moves a game
	// 307 moves a game
}
