package player

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/internal/fault"
)

// Adviser has each board rated by an agent wherever that can read it, and elsewhere by the best
// one at hand: the exact solution if that is quick to have, a shipped model that can, or else the baseline. It is safe for concurrent use.
type Adviser struct {
	agent   *Agent
	options search.Options
	judging bool
	engine  *grid.Engine

	own      []*Speaker // the agent's, by phase
	phases   board.Phases
	standIns []standIn
}

// standIn is a speaker that is made when it is first needed.
type standIn struct {
	until   int // the tile from which it leaves a board to the next, or 0
	speaker func() (*Speaker, error)
}

// NewAdviser returns the adviser of an agent, which may be nil. The agent's depth and skill hold for whoever stands in.
func NewAdviser(a *Agent, rules board.Rules, options search.Options) (*Adviser, error) {
	return newAdviser(a, rules, options, false)
}

// NewJudge is [NewAdviser] at full strength, and at the depth that grading needs unless one is given.
func NewJudge(a *Agent, rules board.Rules, options search.Options) (*Adviser, error) {
	if a != nil {
		full := *a
		full.skill, a = 0, &full
	}
	return newAdviser(a, rules, options, true)
}

func newAdviser(named *Agent, rules board.Rules, options search.Options, judging bool) (_ *Adviser, err error) {
	a := &Adviser{agent: named, options: options, judging: judging}
	if a.engine, err = grid.NewEngine(rules); err != nil {
		return nil, fault.Input(err)
	}
	if named != nil {
		if a.own, a.phases, err = named.speakers(rules, a.searchBy(named.Legs()[0])); err != nil {
			return nil, err
		}
	}
	if quickToSolve(rules) {
		a.addStandIn(func() (Leg, error) { return Leg{Name: Optimal, source: optimalSource{solver: &standInSolver}}, nil })
	}
	for _, s := range Shipped() {
		if s.fits(rules) {
			a.addStandIn(s.leg)
			if s.UntilWin {
				a.standIns[len(a.standIns)-1].until = s.Rules.Goal
			}
		}
	}
	a.addStandIn(func() (Leg, error) { return Leg{Name: lastResort, source: builtIn(lastResort)}, nil })
	return a, nil
}

func (a *Adviser) addStandIn(open func() (Leg, error)) {
	a.standIns = append(a.standIns, standIn{speaker: sync.OnceValues(func() (*Speaker, error) {
		leg, err := open()
		if err != nil {
			return nil, err
		}
		named := cmp.Or(a.agent, &Agent{})
		options := named.over(a.searchBy(leg))
		if !leg.playsForScore() {
			options.Downgrade = 0
		}
		return newSpeaker(leg, a.engine.Rules(), options, named.skill)
	})})
}

// searchBy returns the options for a leg. A judge looks further than a player does unasked.
func (a *Adviser) searchBy(leg Leg) search.Options {
	options, rules := a.options, a.engine.Rules()
	switch cells := rules.Rows * rules.Columns; {
	case !a.judging || options.Depth != 0 || leg.Model == nil && leg.Name != lastResort:
	case leg.Model != nil || cells > 16:
		options.Depth = 2
	case cells > 9:
		options.Depth = 3
	default:
		options.Depth = 4
	}
	return options
}

// Alone returns the adviser that measures the agent, which must not be nil: nobody stands in for it.
func (a *Adviser) Alone() *Adviser {
	alone := *a
	alone.standIns = nil
	return &alone
}

// First returns who answers at the start of a game if no agent is named. It must not be closed.
func (a *Adviser) First() (*Agent, error) {
	s, err := a.standIns[0].speaker()
	if err != nil {
		return nil, err
	} else if s.Model == nil {
		return Open(s.Name)
	}
	return &Agent{Name: s.Name, Model: s.Model}, nil
}

// AtDepth returns the adviser at another depth, whatever the agent's name says.
func (a *Adviser) AtDepth(depth int) (*Adviser, error) {
	named, options := a.agent, a.options
	if options.Depth = depth; named != nil {
		named = new(*named)
		named.options.Depth = depth
	}
	return newAdviser(named, a.engine.Rules(), options, a.judging)
}

// Rating is what one speaker makes of a position's moves.
type Rating struct {
	Worths agent.Worths
	Unit   Unit
	By     *Speaker
	// InPlaceOf is the speaker whose turn it was, if that cannot read the board.
	InPlaceOf *Speaker
}

// Rate rates the moves of a position. The seed matters only to agents that choose at random.
func (a *Adviser) Rate(p *grid.Position, seed uint64) (Rating, error) {
	var due *Speaker
	own := a.own
	if own != nil {
		own = own[board.PhaseOf(&a.phases, p.Board):]
		due = own[0]
	}
	speaker, err := a.firstToRead(p, own)
	if err != nil {
		return Rating{}, err
	}
	rating, err := speaker.rate(p, seed)
	if speaker != due {
		rating.InPlaceOf = due
	}
	if a.options.Stop != nil && a.options.Stop() {
		return rating, fmt.Errorf("the search was stopped: %w", context.Canceled)
	}
	return rating, err
}

func (a *Adviser) firstToRead(p *grid.Position, own []*Speaker) (s *Speaker, err error) {
	for _, s = range own {
		if a.standIns == nil || s.reads(a.engine, p) {
			return s, nil
		}
	}
	for _, next := range a.standIns { // the last reads all
		if next.until == 0 || !p.Board.Reached(next.until) {
			if s, err = next.speaker(); err != nil || s.reads(a.engine, p) {
				break
			}
		}
	}
	return s, err
}

// RateAll is [Adviser.Rate] for each board, on all cores.
func (a *Adviser) RateAll(ctx context.Context, boards []grid.Grid, seed uint64) ([]Rating, error) {
	ratings := make([]Rating, len(boards))
	return ratings, a.Each(ctx, boards, func(i int, p *grid.Position) (err error) {
		ratings[i], err = a.Rate(p, seed)
		return err
	})
}

// Each calls visit with the position of each board, on all cores.
func (a *Adviser) Each(ctx context.Context, boards []grid.Grid, visit func(i int, p *grid.Position) error) error {
	var taken atomic.Int64
	var group errgroup.Group
	for range min(len(boards), runtime.GOMAXPROCS(0)) {
		group.Go(func() (err error) {
			var p grid.Position
			for i := int(taken.Add(1)) - 1; err == nil && i < len(boards) && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
				a.engine.Look(boards[i], &p)
				err = visit(i, &p)
			}
			return err
		})
	}
	err := group.Wait()
	return cmp.Or(context.Cause(ctx), err)
}
