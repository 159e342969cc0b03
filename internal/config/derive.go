package config

import (
	"math/bits"
	"slices"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
)

// needs says which settings were set aside, and so must follow from the rules.
type needs struct {
	goal, learning, network, radix bool
	// ownWeights is the size of the network that was set aside.
	ownWeights int
}

// derive changes the defaults to what suits the rules. Whatever a document or an overlay gives still lies over them.
func (f *following) derive() error {
	layers, needs := slices.Concat(f.documents, f.overlays), f.needs
	given, _, err := decode(f.defaults, layers)
	rules := given.Rules.Board()
	if err != nil || rules.Validate() != nil {
		return err
	}
	if needs.goal && !mentions("objective.goal", layers...) {
		f.defaults.Objective.Goal, given.Objective.Goal = rules.Goal, rules.Goal
	}
	if needs.learning {
		f.defaults.learnToWin(rules)
	}
	if given.IsNeural() && given.Objective.Kind == reward.KindRisk && given.Network.From == "" {
		f.defaults.Network.Initial = 4 // near the usual logit; a long climb from 0 leaves many rectifiers dead
	}
	switch network := &f.defaults.Network; {
	case needs.network && !mentions("network.tuples", layers...):
		if mentions("network.radix", layers...) {
			needed, _ := tuplesFor(rules, given.Network.Symmetric)
			network.Tuples = Tuples{Lists: needed}
		} else {
			network.fit(rules, given.largestTileInTraining(), given.Network.Symmetric, weightLimit(needs.ownWeights))
		}
	case !given.IsNeural() && !given.Network.readsRadix():
	case needs.radix || needs.network && given.Objective.Goal != 0:
		network.Radix = given.leastRadix()
	default:
		network.Radix = max(network.Radix, given.leastRadix())
	}
	return nil
}

// learnToWin sets how an n-tuple network learns the risk of a board that no recipe was tuned for.
func (c *Config) learnToWin(rules board.Rules) {
	t, cells := &c.Train, rules.Rows*rules.Columns
	smallestNew, _ := rules.NewTileRange()
	// Under 16 cells the agent soon settles into habits. Hopeful first values make
	// it try other moves, and so does a rate that coherence does not damp.
	switch {
	case cells <= 6: // one table holds the whole board, so nothing is known of a board until it is tried
		c.Objective.Discount, c.Network.Initial, t.Alpha, t.Boost = new(1.0), 5, 0.7, 2
		t.Starts.Share, t.Starts.Back = 0.6, max(1, rules.Goal/smallestNew/4)
	case cells <= 10 && rules.Goal >= rules.SuitableGoal(): // even the best play often loses, which is signal enough
		c.Objective.Discount, c.Network.Initial, t.Alpha, t.Boost = new(1.0), 2, 2, 2
		t.Starts.Share, t.Starts.Back = 0.6, max(1, rules.Goal/smallestNew/4)
	case cells < 16:
		c.Objective.Discount, c.Network.Initial, t.Alpha, t.Boost = new(0.995), 2, 2, 4
		t.Drills.Share, t.Drills.Moves, t.Drills.Back = 0.8, 50, 10
	case cells < 24: // losses are rare, so nearly all moves go to the few boards that are risky
		t.Alpha, t.Boost, t.Coherence = 10, 40, true
		t.Drills.Share, t.Drills.Moves, t.Drills.Back = 0.99, 60, 20
		if slices.Equal(rules.NewTiles(), board.Standard().NewTiles()) {
			t.Spawns = Spawns{0.75, 0.25}
		}
	default: // and games are long, so they also go to the parts in which games are lost
		c.Objective.Discount, t.Alpha, t.Boost, t.Coherence = new(0.998), 6, 10, true
		t.Stretches.Share, t.Stretches.Size = 1, max(512*smallestNew, rules.Goal/32)
		t.Drills.Share, t.Drills.Moves, t.Drills.Back, t.Drills.Focus, t.Drills.Surprise = 0.85, 50, 5, 1, true
	}
}

// largestTileInTraining returns the largest tile that a network must tell from others.
func (c *Config) largestTileInTraining() int {
	rules := c.Rules.Board()
	if c.Objective.Goal != 0 {
		return min(rules.LargestPossible(), max(rules.Goal, c.Objective.Goal)/2) // the move that makes the goal needs no network
	}
	const pastTheGoal = 16
	return min(rules.LargestPossible(), max(rules.Goal, pastTheGoal*rules.SuitableGoal()))
}

// leastRadix returns the radix that tells apart the tiles which matter in the game, for tuples that the user chose.
func (c *Config) leastRadix() int {
	const forLongGames = 18 // up to 131072
	least := bits.Len(uint(c.Rules.Goal))
	if c.Objective.Goal == 0 && c.Rules.Rows*c.Rules.Columns > board.Cells && c.Network.Tuples.Preset != "" {
		return max(least, forLongGames)
	}
	return least
}
