package player

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/agent/exact"
	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
)

// Optimal names the agent that plays from the exact solution of a small board.
const Optimal = "optimal"

// Solve returns the solution for some rules. A program may put its own in place before it opens any agent, to show progress.
var Solve = exact.Cache{}.Solve

// quickToSolve holds up to 2x4, which takes seconds. It does not ask the cache, so that no result depends on what that holds.
func quickToSolve(rules board.Rules) bool {
	const mostPositions = 10e6
	return exact.EstimatePositions(rules) <= mostPositions && exact.Check(rules) == nil
}

type optimalSource struct {
	forScore bool
	*solver
}

// solver keeps the latest solution, since each request to a server makes its speakers anew.
type solver struct {
	sync.Mutex
	rules    board.Rules
	solution *exact.Solution
}

// standInSolver serves the advisers that turn to the agent unasked. Its solutions are small, so it keeps one for the life of the process.
var standInSolver solver

func (optimalSource) keys() []string                 { return []string{"play", skillKey} }
func (o optimalSource) fingerprint() (string, error) { return fmt.Sprint(Optimal, o.forScore), nil }

func (o optimalSource) with(key, word string) (source, error) {
	if o.forScore = word == "score"; !o.forScore && word != "goal" {
		return o, fmt.Errorf("%s is %.40q: it must be goal or score", key, word)
	}
	return o, nil
}

func (o optimalSource) unit() Unit {
	if o.forScore {
		return UnitPoints
	}
	return UnitRisk
}

func (optimalSource) search(_ board.Rules, options search.Options) search.Options {
	return search.Options{Stop: options.Stop}
}

func (o optimalSource) narrow(rules board.Rules, options search.Options) (func() agent.Policy, error) {
	policy, err := optimalPolicy[board.Board](o, rules, options)
	return func() agent.Policy { return policy }, err
}

func (o optimalSource) wide(rules board.Rules, options search.Options) (func() agent.PolicyOf[grid.Grid], error) {
	policy, err := optimalPolicy[grid.Grid](o, rules, options)
	return func() agent.PolicyOf[grid.Grid] { return policy }, err
}

func optimalPolicy[B board.Either[B]](o optimalSource, rules board.Rules, options search.Options) (policy exact.Policy[B], err error) {
	if !o.forScore {
		policy.Goal = rules.Goal
	}
	if policy.Solution, err = o.solve(rules, options.Stop); err != nil {
		err = fmt.Errorf("%s: %w", Optimal, err)
	}
	return policy, err
}

func (s *solver) solve(rules board.Rules, stop func() bool) (_ *exact.Solution, err error) {
	s.Lock()
	defer s.Unlock()
	if s.solution != nil && s.rules == rules {
		return s.solution, nil
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	if stop != nil && !quickToSolve(rules) { // a quick one is finished for the next request, if this one has run out of time
		go func() {
			for ctx.Err() == nil && !stop() {
				time.Sleep(50 * time.Millisecond)
			}
			cancel()
		}()
	}
	s.rules = rules
	s.solution, err = Solve(ctx, rules)
	return s.solution, err
}
