package player

import (
	"cmp"
	"slices"
	"sync"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/exact"
	"github.com/rl2048/rl2048/agent/heuristic"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/models"
)

// Speaker is one leg of an agent, as it plays under given rules and options.
type Speaker struct {
	Player
	// Model is nil for a baseline.
	Model *models.Model

	unit      Unit
	solved    *exact.Policy[grid.Grid] // nil unless it plays from a solution
	downgrade int                      // the tile from which it is shown boards with their large tiles halved, or 0
	gap       int                      // the smallest missing tile that this closes
	ends      [2]int                   // the tiles whose making ends its game, so that it need not read them
	idle      sync.Pool                // of *rater, since a search keeps tables that are slow to make
}

// newSpeaker is the one place that chooses between the two kinds of board.
func newSpeaker(leg Leg, rules board.Rules, options search.Options, skill int) (*Speaker, error) {
	options = leg.search(rules, options)
	s := &Speaker{Player: Player{Name: leg.Name, Rules: rules, Depth: search.DepthName(options.Depth)}, Model: leg.Model, unit: leg.unit()}
	wide, err := leg.wide(rules, options)
	if s.NewWidePolicy = withSkill(wide, rules, skill); err == nil && !rules.Wide() {
		s.NewPolicy, err = leg.narrow(rules, options)
		s.NewPolicy = withSkill(s.NewPolicy, rules, skill)
	}
	if o, isOptimal := leg.source.(optimalSource); isOptimal && err == nil {
		s.solved = new(exact.Policy[grid.Grid])
		*s.solved, err = optimalPolicy[grid.Grid](o, rules, options)
	}
	if m := leg.Model; m != nil {
		spec := m.Objective().Spec()
		s.LargestTile, s.downgrade, s.gap, s.ends[0] = m.LargestTile(), options.Downgrade, spec.DowngradeGap, spec.Goal
		if spec.Kind == reward.KindRisk {
			s.ends[1] = rules.Goal
		}
		// Under risk, auto makes most of its moves without search.
		if options.Depth == 1 || options.Depth == search.Auto && spec.Kind == reward.KindRisk {
			s.Batch = m.Interleave()
		}
	}
	return s, err
}

func withSkill[B board.Either[B]](newPolicy func() agent.PolicyOf[B], rules board.Rules, skill int) func() agent.PolicyOf[B] {
	if skill == 0 {
		return newPolicy
	}
	return func() agent.PolicyOf[B] {
		policy, _ := agent.WithSkill(newPolicy(), rules, skill) // Open has checked it
		return policy
	}
}

func (l Leg) playsForScore() bool {
	return l.Model != nil && l.Model.Objective().Spec().Kind == reward.KindScore
}

// speakers returns one for each leg, and the tiles from which they play.
func (a *Agent) speakers(rules board.Rules, options search.Options) (speakers []*Speaker, phases board.Phases, err error) {
	legs := a.Legs()
	phases.By = board.ByTile
	for i, leg := range legs {
		own := a.over(options)
		if !leg.playsForScore() && slices.ContainsFunc(legs, Leg.playsForScore) {
			own.Downgrade = 0 // it is meant for those
		}
		if len(legs) == 1 {
			leg.Name = a.Name
		} else if i > 0 {
			phases.From = append(phases.From, cmp.Or(leg.From, rules.Goal))
		}
		speaker, err := newSpeaker(leg, rules, own, a.skill)
		if err != nil {
			return nil, phases, err
		}
		speakers = append(speakers, speaker)
	}
	if err := phases.Validate(); err != nil {
		return nil, phases, fault.Asf(heuristic.ErrSetting, "%s: %w (a model without @TILE takes over at the goal)", a.Name, err)
	}
	return speakers, phases, nil
}

// reads reports whether the speaker tells apart all the tiles of a position, and those that its moves make.
func (s *Speaker) reads(engine *grid.Engine, p *grid.Position) bool {
	if s.solved != nil {
		return s.solved.Solution.Covers(p.Board)
	}
	if s.LargestTile == 0 || p.Board.Largest() < s.LargestTile {
		return true
	}
	if s.downgrade != 0 {
		shown := board.Downgrade(p.Board, s.Rules, s.downgrade, s.gap)
		p = new(grid.Position)
		engine.Look(shown, p)
	}
	made := max(p.After[board.Up].Largest(), p.After[board.Left].Largest())
	return p.Board.Largest() <= s.LargestTile && (made <= s.LargestTile || slices.Contains(s.ends[:], made))
}

// rater is a policy for one goroutine, with its buffers.
type rater struct {
	policy    agent.PolicyOf[grid.Grid]
	positions [1]grid.Position
	seeds     [1]uint64
	worths    [1]agent.Worths
}

func (s *Speaker) rate(p *grid.Position, seed uint64) (rating Rating, err error) {
	if s.solved != nil && !s.solved.Solution.Covers(p.Board) {
		return rating, fault.Inputf("%s has no values for a board with tiles that no game by these rules can make", s.Name)
	}
	r, found := s.idle.Get().(*rater)
	if !found {
		r = new(rater)
		if r.policy, err = s.GridPolicy(); err != nil {
			return rating, err
		}
	}
	defer s.idle.Put(r)
	r.positions[0], r.seeds[0] = *p, seed
	r.policy.Rate(r.positions[:], r.seeds[:], r.worths[:])
	rating = Rating{Worths: r.worths[0], Unit: s.unit, By: s}
	if s.solved != nil && s.solved.ForScore(p.Board) {
		rating.Unit = UnitPoints
	}
	for m, worth := range rating.Worths {
		switch {
		case !p.Legal.Has(board.Move(m)):
		case worth-worth != 0:
			return rating, fault.Inputf("%s gives a value that is not a finite number: its weights are too large", s.Name)
		case s.unit == UnitPoints && (worth < 0 || s.downgrade != 0 && p.Board.Reached(s.downgrade)):
			rating.Unit = UnitValue // an estimate that has failed, or the points of a game with halved tiles
		}
	}
	return rating, nil
}
