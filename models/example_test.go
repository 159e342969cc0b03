package models_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/models"
	"github.com/rl2048/rl2048/ntuple"
)

// Load a model, and ask it for a move with a search of three plies.
func Example() {
	model, err := models.Load("default")
	if err != nil {
		log.Fatal(err)
	}
	defer model.Close()
	policy, err := model.Policy(3)
	if err != nil {
		log.Fatal(err)
	}
	engine, err := board.NewEngine(model.Rules())
	if err != nil {
		log.Fatal(err)
	}
	tiles, err := model.Rules().Parse("16 32 64 128 / 128 64 32 16 / 16 32 128 8 / 128 256 4 4")
	if err != nil {
		log.Fatal(err)
	}

	positions, worths := make([]board.Position, 1), make([]agent.Worths, 1)
	engine.Look(tiles, &positions[0])
	policy.Rate(positions, []uint64{0}, worths)
	fmt.Println(agent.Best(&worths[0])) // left would end the game
	// Output: right
}

// A program can carry its model within itself, with go:embed.
func ExampleFromBytes() {
	data, _ := models.File("tiny")
	model, err := models.FromBytes("tiny", data)
	if err != nil {
		log.Fatal(err)
	}
	defer model.Close()
	fmt.Println(model.Kind(), "for a goal of", model.Rules().Goal)

	_, err = models.FromBytes("half of it", data[:len(data)/2])
	fmt.Println(errors.Is(err, models.ErrInvalid))
	// Output:
	// ntuple for a goal of 2048
	// true
}

// Train a network of your own, and save it for rl2048 eval, rl2048 play and the clients.
func ExampleFromNTuple() {
	rules, spec := board.Standard(), reward.Score()
	objective, err := reward.New(spec, rules)
	if err != nil {
		log.Fatal(err)
	}
	network, err := ntuple.New(ntuple.Shape{Tuples: [][]int{{0, 1, 2, 3}, {0, 1, 4, 5}}, Symmetric: true, Radix: 12}, rules)
	if err != nil {
		log.Fatal(err)
	}
	defer network.Close()
	learner := network.Learner(objective.Output())
	if _, err := td.Train(context.Background(), learner, td.Settings{Rules: rules, Objective: objective}, 500, 0.1); err != nil {
		log.Fatal(err)
	}

	model, err := models.FromNTuple(network, rules, spec)
	if err != nil {
		log.Fatal(err)
	}
	folder, err := os.MkdirTemp("", "models")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	fmt.Println(model.Save(filepath.Join(folder, "mine.safetensors"), models.I16))
	// Output: <nil>
}
