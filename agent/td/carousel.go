package td

import (
	"cmp"
	"slices"

	"github.com/rl2048/rl2048/env/board"
)

// carousel hands out starts at each stage of the game in turn.
type carousel[B board.Either[B]] struct {
	// Entries holds the latest afterstate with which a game entered each stage, in the order of the stages.
	Entries []entry[B] `json:"entries"`
	// Next is the place in Entries of the next start. Past the last one comes a new game.
	Next int `json:"next"`
}

type entry[B board.Either[B]] struct {
	Stage      int `json:"stage"`
	Afterstate B   `json:"afterstate"`
}

// note keeps the afterstates with which an episode entered a stage: a set of the tiles from the given one up.
func (c *carousel[B]) note(e *episode[B], tile int) {
	highest := e.Start.DistinctSum() / tile
	for _, t := range e.trajectory {
		if stage := t.afterstate.DistinctSum() / tile; stage > highest {
			highest = stage
			at, found := slices.BinarySearchFunc(c.Entries, stage, func(e entry[B], stage int) int { return cmp.Compare(e.Stage, stage) })
			if !found {
				c.Entries = slices.Insert(c.Entries, at, entry[B]{Stage: stage})
			}
			c.Entries[at].Afterstate = t.afterstate
		}
	}
}

// turn returns the next stage's afterstate, or false if it is the turn of a new game.
func (c *carousel[B]) turn() (afterstate B, late bool) {
	if c.Next < 0 || c.Next >= len(c.Entries) {
		c.Next = 0
		return afterstate, false
	}
	c.Next++
	return c.Entries[c.Next-1].Afterstate, true
}
