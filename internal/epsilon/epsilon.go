// Package epsilon makes a policy err as people do: it is epsilon-greedy, with a tempting move in place of a random one.
// clients/js/src/skill.js makes the same choices.
//
// Only the order of the policy's worths matters to it, so it suits any agent on any scale.
package epsilon

import (
	"slices"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/feature"
	"github.com/rl2048/rl2048/internal/rng"
)

type worths = [board.Moves]float32

// Policy chooses a share Epsilon of its moves at a glance, and leaves the others to an inner policy.
type Policy[B board.Either[B]] struct {
	Inner interface {
		Rate([]board.PositionOf[B], []uint64, []worths)
	}
	Rules   board.Rules
	Epsilon float64
}

// Rate implements agent.Policy. Without seeds, each is 0.
func (e *Policy[B]) Rate(positions []board.PositionOf[B], seeds []uint64, all []worths) {
	e.Inner.Rate(positions, seeds, all)
	for i := range positions {
		var seed uint64
		if seeds != nil {
			seed = seeds[i]
		}
		if p, w := &positions[i], &all[i]; p.Legal.Len() > 1 && e.draw(seed, p) < e.Epsilon {
			best, tempting := slices.Index(w[:], slices.Max(w[:])), e.tempting(p)
			if best >= 0 { // it is not if a worth is NaN
				w[best], w[tempting] = w[tempting], w[best]
			}
		}
	}
}

// draw returns a number from 0 up to 1 that depends only on the seed and the position.
// It hashes the first legal move's afterstate, which a client has from advice alone.
func (e *Policy[B]) draw(seed uint64, p *board.PositionOf[B]) float64 {
	first := board.Up
	for !p.Legal.Has(first) {
		first++
	}
	var key uint32
	for cell := range e.Rules.Cells() {
		key = 31*key + uint32(p.After[first].Exponent(cell))
	}
	return float64(rng.Seed(seed, rng.Choices, uint64(key))>>11) / (1 << 53)
}

// habit is the order in which moves of equal appeal are preferred.
var habit = [...]board.Move{board.Left, board.Up, board.Right, board.Down}

// tempting returns the move of the most appeal.
func (e *Policy[B]) tempting(p *board.PositionOf[B]) (tempting board.Move) {
	most := int64(-1)
	for _, m := range habit {
		if !p.Legal.Has(m) {
			continue
		}
		// At half its value, the cornered tile outweighs every merge but that which makes its like.
		exponent, _ := feature.Cornered(&e.Rules, p.After[m]) // 0 if the largest tile is in no corner
		appeal := int64(p.Points[m]) + 1<<exponent/2
		if appeal > most {
			most, tempting = appeal, m
		}
	}
	return tempting
}
