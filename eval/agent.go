package eval

import (
	"context"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/player"
)

// Agent is a model, a relay of models, or a baseline. [Open] finds one by its name, and
// &Agent{Name: "mine", Model: m} is one for a model that you hold. Its methods:
//
//	Rules() board.Rules                                 // a model's own, or the standard ones
//	Player(board.Rules, search.Options) (Player, error) // the agent as it plays so
//	Close()                                             // frees a model's weights
type Agent = player.Agent

// Agents are agents that are to play the same games. They have Rules, Players and Close, as an [Agent] has.
type Agents = player.Agents

// Player is a policy under a name, as [Compare] needs it. Set Name, Rules, and one of
//
//	NewPolicy     func() agent.Policy              // for the 64-bit board
//	NewWidePolicy func() agent.PolicyOf[grid.Grid] // for any rules, and for a game that outgrows that board
//
// Each is called once for each worker. Batch is how many games are best played at once.
type Player = player.Player

// Open finds an agent as the program does: a baseline, what [models.Load] loads, or a relay such as "default+marathon".
// Settings may follow the name, as in "smoothness:empty=0.3,depth=2". Close it to free a model's weights.
func Open(name string) (*Agent, error) { return player.Open(name) }

// OpenAll is [Open] for each name.
func OpenAll(names ...string) (Agents, error) { return player.OpenAll(names...) }

// DefaultSearch returns the options with which the program searches when it is
// given no flags. A search gives up as soon as ctx ends.
func DefaultSearch(ctx context.Context) search.Options { return player.DefaultSearch(ctx) }

// Adviser answers as `rl2048 move` does, and is safe for concurrent use. Its method
//
//	Advise(b grid.Grid, seed uint64) (Advice, error)
//
// gives what that command's JSON holds: Move, Moves, By and Unit.
type Adviser = player.Adviser

// NewAdviser returns the adviser of an agent or, for nil, of the best one for each board.
func NewAdviser(a *Agent, rules board.Rules, options search.Options) (*Adviser, error) {
	return player.NewAdviser(a, rules, options)
}
