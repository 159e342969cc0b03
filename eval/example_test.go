package eval_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/eval"
)

// Merger is a policy of our own: it takes the largest merge.
type Merger struct{}

func (Merger) Rate(positions []board.Position, _ []uint64, worths []agent.Worths) {
	for i, position := range positions {
		for move := range board.Move(board.Moves) {
			worths[i][move] = float32(math.Inf(-1))
			if position.Legal.Has(move) {
				worths[i][move] = float32(position.Points[move])
			}
		}
	}
}

// Compare a policy of your own with a model and a baseline.
func Example() {
	ctx, rules := context.Background(), board.Standard()
	agents, err := eval.OpenAll("tiny", "random")
	if err != nil {
		log.Fatal(err)
	}
	defer agents.Close()
	players, err := agents.Players(rules, eval.DefaultSearch(ctx))
	if err != nil {
		log.Fatal(err)
	}
	players = append(players, eval.Player{Name: "merger", Rules: rules, NewPolicy: func() agent.Policy { return Merger{} }})

	result, err := eval.Compare(ctx, players, eval.Options{Seed: eval.DefaultSeed, Games: 100})
	if err != nil {
		log.Fatal(err)
	}
	for _, pair := range result.Report().Comparisons {
		fmt.Printf("%s scores more than %s, significantly: %t\n", pair.First, pair.Second, pair.Score.Significant)
	}
	// Output:
	// tiny scores more than merger, significantly: true
	// tiny scores more than random, significantly: true
	// merger scores more than random, significantly: true
}

// These are the games and the figures of: rl2048 eval winfirst --games 200
func ExamplePlay() {
	ctx := context.Background()
	winfirst, err := eval.Open("winfirst")
	if err != nil {
		log.Fatal(err)
	}
	defer winfirst.Close()
	player, err := winfirst.Player(board.Standard(), eval.DefaultSearch(ctx))
	if err != nil {
		log.Fatal(err)
	}
	tally, err := eval.Play(ctx, player, eval.Options{Seed: eval.DefaultSeed, Games: 200})
	if err != nil {
		log.Fatal(err)
	}
	summary := eval.Summarise(player.Name, tally)
	fmt.Printf("wins %.3f, 95%% interval %.3f, mean score %.0f\n", summary.WinRate, summary.WinRateCI95, summary.MeanScore)
	// Output: wins 0.420, 95% interval [0.354 0.489], mean score 20029
}

// Ask the best agent at hand for a move.
func ExampleNewAdviser() {
	rules := board.Standard()
	adviser, err := eval.NewAdviser(nil, rules, search.Options{Depth: 2})
	if err != nil {
		log.Fatal(err)
	}
	tiles, err := rules.Parse("16 32 64 128 / 128 64 32 16 / 16 32 128 8 / 128 256 4 4")
	if err != nil {
		log.Fatal(err)
	}
	advice, err := adviser.Advise(grid.From(tiles), eval.DefaultSeed)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(*advice.Move, "by", advice.By)
	// Output: right by default
}
