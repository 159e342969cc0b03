// Command snake measures a model's chance of the next large tile from its own boards, and from the same
// tiles laid out as people do.
//
//	go run ./scripts/snake MODEL
package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"os"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/td"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/stats"
	"github.com/rl2048/rl2048/models"
)

const games = 400

type player struct {
	engine *board.Engine
	policy agent.Policy
	random *rand.Rand
}

// playUntil plays on from an afterstate without search, and returns the first one that is far enough.
func (p *player) playUntil(after board.Board, farEnough func(board.Board) bool) (_ board.Board, lost bool) {
	positions, worths := make([]board.Position, 1), make([]agent.Worths, 1)
	for !farEnough(after) {
		if p.engine.Look(p.engine.Spawn(after, p.random.Uint64()), &positions[0]); positions[0].Legal == 0 {
			return after, true
		}
		p.policy.Rate(positions, nil, worths)
		after = positions[0].After[agent.Best(&worths[0])]
	}
	return after, false
}

// tries counts the games that came halfway from a tile to the next, and those that then made it.
type tries struct{ all, own, snake int64 }

func (p *player) playGame(byTile map[int]*tries) {
	const pastTheMerges = 200
	after := p.engine.Spawn(0, p.random.Uint64())
	for tile := 2048; byTile[tile] != nil; tile *= 2 {
		halfway, lost := p.playUntil(after, func(b board.Board) bool { return b.Sum() >= tile+tile/2+pastTheMerges })
		if lost {
			return
		}
		next := func(b board.Board) bool { return b.Reached(2 * tile) }
		byTile[tile].all++
		if _, lost = p.playUntil(td.Snake(halfway, p.engine.Rules()), next); !lost {
			byTile[tile].snake++
		}
		if after, lost = p.playUntil(halfway, next); lost {
			return
		}
		byTile[tile].own++
	}
}

func share(made, all int64) string {
	interval := stats.Wilson(made, all)
	return fmt.Sprintf("%.0f%% (%.0f to %.0f)", 100*float64(made)/float64(all), 100*interval[0], 100*interval[1])
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: snake MODEL")
	}
	model, err := models.Load(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	p := player{random: rand.New(rand.NewPCG(1, 1))}
	if p.engine, err = board.NewEngine(model.Rules()); err != nil {
		log.Fatal(err)
	}
	if p.policy, err = model.Policy(1); err != nil {
		log.Fatal(err)
	}
	byTile := map[int]*tries{2048: {}, 4096: {}, 8192: {}, 16384: {}}
	for range games {
		p.playGame(byTile)
	}
	fmt.Println("| Halfway to | Games | From its own board | From a snake |\n|--:|--:|--:|--:|")
	for tile := 2048; byTile[tile] != nil; tile *= 2 {
		t := byTile[tile]
		fmt.Printf("| %d | %d | %s | %s |\n", 2*tile, t.all, share(t.own, t.all), share(t.snake, t.all))
	}
}
