package eval

import (
	"math/big"

	"github.com/rl2048/rl2048/env/board"
)

// Result is all that is kept of a comparison. Apart from times it holds whole
// numbers only, so the results of parts add up to exactly that of the whole.
type Result struct {
	Rules    board.Rules `json:"rules"`
	Seed     uint64      `json:"seed"`
	UntilWin bool        `json:"until_win"`
	// MoveLimit is 0 for the default.
	MoveLimit int64   `json:"move_limit,omitempty"`
	Entries   []Entry `json:"entries"`
	// Pairs has one item for every two entries: 1 and 0, then 2 and 0, 2 and 1, 3 and 0, and so on.
	Pairs []Pair `json:"pairs"`
	// Stopped is why fewer games were played than were asked for, or nil.
	Stopped error `json:"-"`
}

// Entry is one player's part of a result.
type Entry struct {
	Name  string `json:"name"`
	Depth string `json:"depth"`
	Tally *Tally `json:"tally"`
}

// Pair holds what two tallies cannot tell: how the players differed game by game.
type Pair struct {
	// Split counts the games that one of them won and the other did not.
	Split int64 `json:"split"`
	// Squares sums the squares of the differences between their scores. It outgrows 64 bits.
	Squares *big.Int `json:"squares"`
}

func pairIndex(a, b int) int { return max(a, b)*(max(a, b)-1)/2 + min(a, b) }

func pairCount(entries int) int { return entries * (entries - 1) / 2 }

func newResult(players []Player, options Options) *Result {
	r := &Result{Rules: players[0].Rules, Seed: options.Seed, UntilWin: options.UntilWin, Pairs: make([]Pair, pairCount(len(players)))}
	if options.MoveLimit != DefaultMoveLimit(r.Rules) {
		r.MoveLimit = options.MoveLimit
	}
	for _, player := range players {
		r.Entries = append(r.Entries, Entry{player.Name, player.Depth, NewTally(player.Rules.Goal)})
	}
	for i := range r.Pairs {
		r.Pairs[i].Squares = new(big.Int)
	}
	return r
}

// Games returns the number of games that each player played.
func (r *Result) Games() int64 { return r.Entries[0].Tally.Games }

func (r *Result) add(games round) {
	for a := range games {
		r.Entries[a].Tally.Add(&games[a])
		for b := range a {
			pair := &r.Pairs[pairIndex(a, b)]
			pair.addSquare(games[a].Score - games[b].Score)
			if games[a].Won != games[b].Won {
				pair.Split++
			}
		}
	}
}

func (p *Pair) addSquare(gap int64) {
	if gap == int64(int32(gap)) { // the usual case, which allocates nothing
		p.Squares.Add(p.Squares, big.NewInt(gap*gap))
	} else {
		p.Squares.Add(p.Squares, new(big.Int).Mul(big.NewInt(gap), big.NewInt(gap)))
	}
}

// Join adds the result of other games, which must be of the same players in the same order.
func (r *Result) Join(other *Result) {
	for i, entry := range other.Entries {
		r.Entries[i].Tally.join(entry.Tally)
	}
	for i, pair := range other.Pairs {
		r.Pairs[i].Split += pair.Split
		r.Pairs[i].Squares.Add(r.Pairs[i].Squares, pair.Squares)
	}
}
