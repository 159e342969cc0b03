package review_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/format/gamelog"
	"github.com/rl2048/rl2048/internal/review"
	"github.com/rl2048/rl2048/internal/testkit/gamecases"
)

var files = flag.Int("files", 1000, "how many files of a right engine are checked")

// check gives the verdicts on the log of some games, whose moves are worked out from the boards.
func check(size, first, games, moves int, dealer gamecases.Dealer) []review.Spawns {
	var replays []*eval.Replay
	for seed := range games {
		game := gamecases.Play(size, size, uint64(first+seed), moves, dealer)
		replay, engine := &eval.Replay{Rules: game.Rules, Start: game.Boards[0], Inferred: true}, must(grid.NewEngine(game.Rules))
		var p grid.Position
		for i := range game.Moves {
			engine.Look(game.Boards[i], &p)
			replay.Turns = append(replay.Turns, gamelog.Fits(&p, game.Boards[i+1])[0])
		}
		replays = append(replays, replay)
	}
	return must(review.CheckSpawns(replays))
}

func accuses(verdicts []review.Spawns) bool {
	return slices.ContainsFunc(verdicts, func(s review.Spawns) bool { return !s.Plausible })
}

func TestARightEngineIsSeldomAccused(t *testing.T) {
	accused := 0
	for file := range *files {
		if accuses(check(2+file%3, 3*file, 1+file/3%3, 1000, gamecases.Fair)) {
			accused++
		}
	}
	if t.Logf("%d of %d files are accused", accused, *files); 1000*accused >= *files {
		t.Fail()
	}
	// On 2x2 two moves often fit, and taking the first of them would bias the places.
	if verdicts := check(2, 0, 3000, 1000, gamecases.Fair); accuses(verdicts) {
		t.Error(verdicts[0].Reason)
	}
}

func TestAWrongEngineIsCaught(t *testing.T) {
	withFours := func(chance float64) gamecases.Dealer {
		return func(random *rand.Rand, slid grid.Grid, cells []int) grid.Grid {
			if random.Float64() < chance {
				return slid.With(cells[random.IntN(len(cells))], 2)
			}
			return slid.With(cells[random.IntN(len(cells))], 1)
		}
	}
	among := func(pick func(random *rand.Rand, cells []int) []int) gamecases.Dealer {
		return func(random *rand.Rand, slid grid.Grid, cells []int) grid.Grid {
			return gamecases.Fair(random, slid, pick(random, cells))
		}
	}
	for _, c := range []struct {
		name   string
		games  int
		dealer gamecases.Dealer
		reason string
	}{
		{"half 4s", 1, withFours(0.5), "were 4s"},
		{"no 4s", 2, withFours(0), "0 of"},
		{"a fifth 4s", 5, withFours(0.2), "were 4s"},
		{"always the first cell", 1, among(func(_ *rand.Rand, cells []int) []int { return cells[:1] }), "first empty cell"},
		{"never the last cell", 2, among(func(_ *rand.Rand, cells []int) []int { return cells[:max(1, len(cells)-1)] }), "last empty cell"},
		{"the next empty cell from a random one", 5, among(func(random *rand.Rand, cells []int) []int {
			at, _ := slices.BinarySearch(cells, random.IntN(16))
			return cells[at%len(cells):][:1]
		}), "came in"},
		{"a random row, and then a cell of it", 20, among(func(random *rand.Rand, cells []int) (inRow []int) {
			for inRow == nil {
				row := random.IntN(4)
				if own := slices.DeleteFunc(slices.Clone(cells), func(cell int) bool { return cell/4 != row }); len(own) > 0 {
					inRow = own
				}
			}
			return inRow
		}), "fuller rows"},
	} {
		got := check(4, 1, c.games, 1000, c.dealer)
		if !slices.ContainsFunc(got, func(s review.Spawns) bool { return !s.Plausible && strings.Contains(s.Reason, c.reason) }) {
			t.Errorf("%s: %+v", c.name, got)
		}
	}
}
