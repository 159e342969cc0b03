package search

import (
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/rng"
	"github.com/rl2048/rl2048/internal/testkit/oracle"
)

func TestDowngradeHalvesTheTilesAboveTheLargestGap(t *testing.T) {
	g := newGame(t, oracle.Small(2, 4, 2048), reward.Score())
	for before, after := range map[string]string{
		"32768 16384 4096 2048 / 2 4 0 0": "16384 8192 4096 2048 / 2 4 0 0",
		"1024 1024 256 64 / 0 0 0 2":      "512 512 256 64 / 0 0 0 2",
		"16 0 0 0 / 0 0 0 0":              "8 0 0 0 / 0 0 0 0",
		"64 32 16 8 / 4 2 0 0":            "64 32 16 8 / 4 2 0 0",
		"64 32 16 8 / 0 2 0 0":            "64 32 16 8 / 0 2 0 0", // a new 4 would merge with a halved 8
	} {
		b := g.position(t, before).Board
		if got := board.Downgrade(b, board.Standard(), b.Largest(), 0); got != g.position(t, after).Board {
			t.Errorf("%s becomes\n%s\nwant %s", before, got, after)
		}
	}
}

func TestDowngradeGoesOnUntilTheTileIsGone(t *testing.T) {
	g := newGame(t, oracle.Small(2, 4, 2048), reward.Score())
	for before, after := range map[string]string{
		"32768 2048 64 0 / 2 4 0 0":       "512 256 64 0 / 2 4 0 0",
		"4096 2048 256 0 / 2 4 0 0":       "512 256 128 0 / 2 4 0 0",
		"512 64 0 0 / 2 4 0 0":            "512 64 0 0 / 2 4 0 0",
		"2048 1024 512 256 / 128 64 32 8": "1024 512 256 128 / 64 32 16 8", // no gap is left
	} {
		if got := board.Downgrade(g.position(t, before).Board, board.Standard(), 1024, 0); got != g.position(t, after).Board {
			t.Errorf("%s becomes\n%s\nwant %s", before, got, after)
		}
	}
}

func TestDowngradeLeavesASmallGapOpen(t *testing.T) {
	g := newGame(t, board.Standard(), reward.Score())
	lacking128 := g.position(t, "16384 8192 4096 2048 / 0 256 512 1024 / 64 4 0 0 / 0 0 0 0").Board
	lacking64 := g.position(t, "16384 8192 4096 2048 / 128 256 512 1024 / 32 4 0 0 / 0 0 0 0").Board
	for _, c := range []struct {
		b            board.Board
		gap, largest int
	}{{lacking128, 0, 8192}, {lacking64, 0, 16384}, {lacking64, 64, 8192}, {lacking128, 256, 16384}} {
		if got := board.Downgrade(c.b, board.Standard(), 16384, c.gap); got.Largest() != c.largest {
			t.Errorf("with a gap of %d,\n%s\nbecomes\n%s", c.gap, c.b, got)
		}
	}
}

func TestDowngradeKeepsTheLegalMoves(t *testing.T) {
	g, stream, changed := newGame(t, board.Standard(), reward.Score()), rng.Stream(1), 0
	for range 5000 {
		var before, after board.Position
		g.Engine.Look(board.Board(stream.Next()), &before)
		g.Engine.Look(board.Downgrade(before.Board, board.Standard(), 4096, 0), &after)
		if before.Legal != after.Legal || g.Engine.Empty(before.Board) != g.Engine.Empty(after.Board) {
			t.Fatalf("\n%s\nplays otherwise than\n%s", before.Board, after.Board)
		}
		if before.Board != after.Board {
			changed++
		}
	}
	if changed < 2500 {
		t.Errorf("only %d boards were downgraded", changed)
	}
}

func TestSearchDowngradesFromItsTileOn(t *testing.T) {
	g := newGame(t, board.Standard(), reward.Score())
	large := g.position(t, "4096 2048 512 64 / 2 4 8 8 / 0 0 2 0 / 0 0 0 0")
	halved := g.position(t, "2048 1024 512 64 / 2 4 8 8 / 0 0 2 0 / 0 0 0 0")
	for depth := 1; depth <= 2; depth++ {
		want := rateAll(g.search(valueOf(noise), Options{Depth: depth}), halved)[0]
		positions := []board.Position{large, halved}
		got := rateAll(g.search(valueOf(noise), Options{Depth: depth, Downgrade: 4096}), positions...)
		if got[0] != want || got[1] != want {
			t.Errorf("depth %d: the worths are %v, want %v for both boards", depth, got, want)
		}
		if positions[0] != large {
			t.Error("the search changed the caller's position")
		}
	}
}
