package heuristic

import (
	"math"
	"math/bits"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/rng"
)

// mcts is a policy that grows a tree by UCT. Decision nodes alternate
// with chance nodes, whose children are drawn as the game draws its tiles.
// A move is worth the mean of the points that its simulations made.
type mcts[B board.Either[B]] struct {
	engine board.EngineOf[B]
	// simulations is the budget for one position. It is at least board.Moves, so that each move is tried.
	simulations int
	// horizon is the number of random moves after which a simulation ends.
	horizon int
	// exploration weighs UCB1's bonus, in units of a node's mean return.
	exploration float64
	// stop is search.Options.Stop.
	stop func() bool

	stream  rng.Stream
	tree    []decision[B]
	path    []edge
	scratch board.PositionOf[B] // of a playout
}

// decision is a position in the tree. The root is at index 0, so as a link 0 means none.
type decision[B board.Either[B]] struct {
	board.PositionOf[B]
	chances [board.Moves]chance
	sibling int32 // the next child of the same chance node
}

// chance is an afterstate in the tree.
type chance struct {
	total  float64
	visits int32
	child  int32
}

type edge struct {
	from int32
	move board.Move
}

// Rate implements agent.Policy. Each position gets a new tree, so that a choice depends on its board and seed alone.
func (t *mcts[B]) Rate(positions []board.PositionOf[B], seeds []uint64, worths []agent.Worths) {
	const stopEvery = 1024
	for i := range positions {
		p := &positions[i]
		t.stream = rng.Stream(rng.Seed(seeds[i], rng.Choices, p.Board.Key()))
		t.tree = append(t.tree[:0], decision[B]{PositionOf: *p})
		for done := 1; done <= t.simulations && p.Legal != 0; done++ {
			t.simulate()
			if done%stopEvery == 0 && t.stop != nil && t.stop() {
				break
			}
		}
		for m, c := range t.tree[0].chances {
			worths[i][m] = float32(math.Inf(-1))
			if c.visits > 0 {
				worths[i][m] = float32(c.total / float64(c.visits))
			}
		}
	}
}

// simulate walks down to a position that is new to the tree, plays on at random, and credits the moves on the way.
func (t *mcts[B]) simulate() {
	t.path = t.path[:0]
	at, isNew := int32(0), false
	for !isNew && t.tree[at].Legal != 0 {
		step := edge{at, t.choose(&t.tree[at])}
		t.path = append(t.path, step)
		at, isNew = t.follow(step)
	}
	t.scratch = t.tree[at].PositionOf
	points := t.rollOut(&t.scratch)
	for i := len(t.path) - 1; i >= 0; i-- {
		node, move := &t.tree[t.path[i].from], t.path[i].move
		points += float64(node.Points[move])
		node.chances[move].total += points
		node.chances[move].visits++
	}
}

// choose returns a legal move that is untried, or else the one with the highest upper bound.
func (t *mcts[B]) choose(node *decision[B]) board.Move {
	var total, visits float64
	for m, c := range node.chances {
		if c.visits == 0 && node.Legal.Has(board.Move(m)) {
			return board.Move(m)
		}
		total, visits = total+c.total, visits+float64(c.visits)
	}
	// Rounding hides the last bits of Log, in which CPUs differ.
	logVisits := float64(float32(math.Log(visits)))
	unit := t.exploration * max(1, total/visits)
	best, highest := 0, math.Inf(-1)
	for m, c := range node.chances {
		if tries := float64(c.visits); tries > 0 {
			if bound := c.total/tries + float64(unit*math.Sqrt(logVisits/tries)); bound > highest {
				best, highest = m, bound
			}
		}
	}
	return board.Move(best)
}

// follow draws the new tile after a move, and returns the decision node that it leads to.
func (t *mcts[B]) follow(step edge) (at int32, isNew bool) {
	from := &t.tree[step.from]
	b, c := t.engine.Spawn(from.After[step.move], t.stream.Next()), &from.chances[step.move]
	for at = c.child; at != 0; at = t.tree[at].sibling {
		if t.tree[at].Board == b {
			return at, false
		}
	}
	at = int32(len(t.tree))
	sibling := c.child
	c.child = at // before the tree grows, which may move it
	t.tree = append(t.tree, decision[B]{sibling: sibling})
	t.engine.Look(b, &t.tree[at].PositionOf)
	return at, true
}

// rollOut returns the points that random moves make, up to the horizon.
func (t *mcts[B]) rollOut(p *board.PositionOf[B]) float64 {
	var points uint64
	for moves := 0; moves < t.horizon && p.Legal != 0; moves++ {
		move := legalMoves[p.Legal%16][t.stream.Below(len(legalMoves[0]))] % board.Moves
		points += uint64(p.Points[move])
		t.engine.Look(t.engine.Spawn(p.After[move], t.stream.Next()), p)
	}
	return float64(points)
}

// legalMoves repeats the moves of each set. Twelve places divide evenly among one to four moves.
var legalMoves = func() (table [1 << board.Moves][12]board.Move) {
	for set := 1; set < len(table); set++ {
		left := uint(0)
		for i := range table[set] {
			if left == 0 {
				left = uint(set)
			}
			table[set][i] = board.Move(bits.TrailingZeros(left))
			left &= left - 1
		}
	}
	return table
}()
