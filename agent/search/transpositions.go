package search

import "github.com/rl2048/rl2048/env/board"

const transpositionBits = 13

// transpositions remembers the afterstates that one move's search has valued.
// Forgetting them between moves makes a choice depend on its board alone.
type transpositions[B board.Either[B]] struct {
	entries [1 << transpositionBits]transposition[B]
	era     uint32 // rises in steps that leave the low byte for the depth
}

type transposition[B board.Either[B]] struct {
	after B
	tag   uint32
	value float32
}

func (t *transpositions[B]) forget() {
	if t.era += 1 << 8; t.era == 0 {
		clear(t.entries[:])
	}
}

func (t *transpositions[B]) slot(after B) *transposition[B] {
	return &t.entries[scatter(after.Key(), transpositionBits)]
}

func (t *transpositions[B]) find(after B, depth int) (value float32, found bool) {
	if entry := t.slot(after); entry.after == after && entry.tag == t.era+uint32(depth) {
		return entry.value, true
	}
	return 0, false
}

func (t *transpositions[B]) store(after B, depth int, value float32) {
	*t.slot(after) = transposition[B]{after, t.era + uint32(depth), value}
}
