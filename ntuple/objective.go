package ntuple

import "github.com/rl2048/rl2048/env/reward"

// Objective returns what the network was last trained for, or nil if that is not known.
func (n *Network) Objective() *reward.Objective { return n.objective.Load() }

// SetObjective records what the network's values mean. A worker of package td does that by itself.
func (n *Network) SetObjective(objective *reward.Objective) { n.objective.Store(objective) }

// SetObjective is [Network.SetObjective] for the learner's network.
func (l *LearnerOf[B]) SetObjective(objective *reward.Objective) {
	l.network.SetObjective(objective)
}
