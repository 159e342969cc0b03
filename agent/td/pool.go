package td

import (
	"slices"

	"github.com/rl2048/rl2048/internal/rng"
)

// pool holds the latest afterstates of one kind, from which episodes begin.
// Drills have one, recorded starts have one, and so has each stage of the game: see [stages].
type pool[B comparable] struct {
	boards []B
	oldest int // the place that the next board takes, once the pool is full
}

// add keeps an afterstate, in place of the oldest if there are already most.
func (p *pool[B]) add(afterstate B, most int) {
	if len(p.boards) < most {
		p.boards = append(p.boards, afterstate)
		return
	}
	p.boards[p.oldest] = afterstate
	p.oldest = (p.oldest + 1) % len(p.boards)
}

// at returns an afterstate by its place from the oldest on.
func (p *pool[B]) at(place int) B { return p.boards[(p.oldest+place)%len(p.boards)] }

func (p *pool[B]) latest() B { return p.at(len(p.boards) - 1) }

func (p *pool[B]) pick(stream *rng.Stream) B { return p.at(stream.Below(len(p.boards))) }

// inOrder returns the afterstates from the oldest on.
func (p *pool[B]) inOrder() []B { return slices.Concat(p.boards[p.oldest:], p.boards[:p.oldest]) }
