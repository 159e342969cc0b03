package train_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/models"
	"github.com/rl2048/rl2048/train"
)

// Train from a built-in recipe with some settings changed, and load the result.
func Example() {
	recipe, err := train.LoadRecipe("td0-4x6", "network.tuples=5x4", "train.episodes=200", "validation.games=20", "workers=1")
	if err != nil {
		log.Fatal(err)
	}
	folder, err := os.MkdirTemp("", "run")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)

	result, err := train.Run(context.Background(), recipe, train.Options{
		Dir:      folder,
		Progress: func(p train.Progress) { log.Printf("%.0f%% done", 100*p.Spent) },
	})
	if err != nil {
		log.Fatal(err)
	}
	model, err := models.Load(result.Dir)
	if err != nil {
		log.Fatal(err)
	}
	defer model.Close()
	fmt.Println("an", model.Kind(), "network, trained on", result.Episodes, "games")

	_, err = train.Run(context.Background(), recipe, train.Options{Dir: folder})
	fmt.Println("the folder is taken:", errors.Is(err, train.ErrRunExists))
	// Output:
	// an ntuple network, trained on 200 games
	// the folder is taken: true
}

// An error about a setting carries its key.
func ExampleParseRecipe() {
	_, err := train.ParseRecipe("mine.yaml", "train:\n  lambda: 2\n")
	if setting, ok := errors.AsType[*board.SettingError](err); ok {
		fmt.Println(errors.Is(err, train.ErrRecipe), setting.Key)
	}
	// Output: true train.lambda
}
