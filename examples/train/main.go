// Train runs a built-in recipe for three seconds, and exports the model for the clients.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/rl2048/rl2048/models"
	"github.com/rl2048/rl2048/train"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt) // Ctrl-C saves a checkpoint
	defer stop()

	recipe, err := train.LoadRecipe("quick", "name=example", "train.time=3s", "validation.games=200")
	if err != nil {
		log.Fatal(err)
	}
	result, err := train.Run(ctx, recipe, train.Options{
		Progress: func(p train.Progress) { fmt.Fprintf(os.Stderr, "\r%3.0f%%, %d moves", 100*p.Spent, p.Moves) },
	})
	fmt.Fprintln(os.Stderr)
	if err != nil {
		log.Fatal(err)
	}

	model, err := models.Load(result.Dir)
	if err != nil {
		log.Fatal(err)
	}
	defer model.Close()
	path := filepath.Join(result.Dir, "agent.safetensors")
	if err := model.Save(path, models.I8); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Trained on %d moves. Try: rl2048 eval %s greedy\n", result.Moves, path)
}
