// Risk trains a network to win, without a recipe: it learns the risk of losing, mostly in drills.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/models"
	"github.com/rl2048/rl2048/ntuple"
)

func main() {
	rules, spec := board.Standard(), reward.Risk()
	spec.Goal = rules.Goal // training games end at the win
	risk, err := reward.New(spec, rules)
	check(err)
	tuples := [][]int{{0, 1, 2, 3, 4}, {4, 5, 6, 7, 8}, {0, 1, 2, 4, 5}, {4, 5, 6, 8, 9}}
	network, err := ntuple.New(ntuple.Shape{Tuples: tuples, Symmetric: true, Radix: 12}, rules)
	check(err)
	check(network.SetCoherence(true)) // each weight finds its own rate
	learner := network.Learner(risk.Output())
	learner.SetBoost(20) // safe boards have tiny errors, and need larger steps

	settings := td.Settings{Rules: rules, Objective: risk, Lambda: 0.5, Interleave: 4}
	// Nine in ten episodes are 40 moves from just before a board that looked risky.
	settings.Drills = td.Drills{Share: 0.9, Moves: 40, Back: 10, Pool: 20_000, Focus: 0.8}
	for _, rate := range []float32{8, 1} { // a low rate at the end averages out the noise
		settings.Seed++
		_, err = td.Train(context.Background(), learner, settings, 30_000, rate)
		check(err)
	}

	model, err := models.FromNTuple(network, rules, spec)
	check(err)
	defer model.Close()
	check(model.Save("risk.safetensors", models.I8))
	fmt.Println("Try: rl2048 eval risk.safetensors winfirst --until-win")
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
