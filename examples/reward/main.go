// Reward trains with a reward of its own, which teaches the agent to keep its largest tile at the bottom right.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/models"
	"github.com/rl2048/rl2048/ntuple"
)

// bottomRight adds to the points of each move that leaves the largest tile in that corner.
func bottomRight(step *env.Step) {
	if 1<<step.Afterstate.Exponent(15) == step.Afterstate.Largest() {
		step.Reward += 20
	}
}

func main() {
	rules := board.Standard()
	score, err := reward.New(reward.Score(), rules)
	check(err)
	// A symmetric network could not tell one corner from another, so each row and column has a table.
	var lines [][]int
	for i := range 4 {
		lines = append(lines, []int{4 * i, 4*i + 1, 4*i + 2, 4*i + 3}, []int{i, i + 4, i + 8, i + 12})
	}
	network, err := ntuple.New(ntuple.Shape{Tuples: lines, Radix: 12}, rules)
	check(err)
	_, err = td.Train(context.Background(), network.Learner(score.Output()), td.Settings{Rules: rules, Objective: score}, 5000, 0.1, bottomRight)
	check(err)

	// The reward is now part of the weights, so the file plays for it anywhere.
	model, err := models.FromNTuple(network, rules, reward.Score())
	check(err)
	defer model.Close()
	check(model.Save("corner.safetensors", models.I8))
	fmt.Println("Try: rl2048 play corner.safetensors")
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
