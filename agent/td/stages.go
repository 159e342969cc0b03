package td

import (
	"cmp"
	"slices"

	"github.com/rl2048/rl2048/env/board"
)

// stages keeps, for each stage of the game, a pool of the afterstates that entered it.
// [Starts.Cycle] picks among them in turn, and [Stretches] by how hard they are.
type stages[B board.Either[B]] struct {
	// all is in the order of the game.
	all []stage[B]
	// next is the place in all of the next start of a cycle. Past the last one comes a new game.
	next int
}

type stage[B board.Either[B]] struct {
	number  int
	entries pool[B]
	record
}

// record counts the recent episodes of a stretch, the older ones for less.
type record struct {
	Episodes float32 `json:"episodes,omitzero"`
	Losses   float32 `json:"losses,omitzero"`
}

func (r *record) add(lost bool) {
	const memory = 0.998 // about 500 episodes
	r.Episodes, r.Losses = float32(r.Episodes*memory)+1, float32(r.Losses*memory)
	if lost {
		r.Losses++
	}
}

// numbered returns a stage, which it adds if it is new.
func (s *stages[B]) numbered(number int) *stage[B] {
	at, found := slices.BinarySearchFunc(s.all, number, func(s stage[B], number int) int { return cmp.Compare(s.number, number) })
	if !found {
		s.all = slices.Insert(s.all, at, stage[B]{number: number})
	}
	return &s.all[at]
}

// noteCycle keeps the afterstates with which an episode entered a stage: a set of the tiles from the given one up.
func (s *stages[B]) noteCycle(e *episode[B], tile int) {
	highest := e.Start.DistinctSum() / tile
	for _, t := range e.trajectory {
		if number := t.afterstate.DistinctSum() / tile; number > highest {
			highest = number
			s.numbered(number).entries.add(t.afterstate, 1)
		}
	}
}

// turn returns the next stage's afterstate, or false if it is the turn of a new game.
func (s *stages[B]) turn() (afterstate B, late bool) {
	if s.next < 0 || s.next >= len(s.all) || len(s.all[s.next].entries.boards) == 0 {
		s.next = 0
		return afterstate, false
	}
	s.next++
	return s.all[s.next-1].entries.latest(), true
}
