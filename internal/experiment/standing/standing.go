// Package standing tells how good a newly trained model is beside the baselines, in a small share of the time that it took.
package standing

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/stats"
)

const (
	// An agent plays mostGames if its time allows. With fewer than fewestGames, its result is left out.
	fewestGames, mostGames = 20, 1000
	// searching is the best baseline. It takes a thousand times as long over a move as the others.
	searching = "expectimax"
)

// plain lists baselines without search, from the best down. On large boards there is time only for the first.
var plain = []string{"winfirst", "snake", "corner", "smoothness", "greedy", "random"}

// Options say how to measure a model.
type Options struct {
	// ByWins ranks by wins, and not by the mean score.
	ByWins bool
	// Trained is how long the model was trained.
	Trained time.Duration
	Workers int
}

// Standing holds the results of a model and of baselines, each on as many of the test games as it had time for.
type Standing struct {
	rules    board.Rules
	untilWin bool
	// results has the model, then the baselines from the best down. It is empty if the model finished too few games.
	results []eval.Summary
	// unfinished tells that the searching baseline finished too few.
	unfinished bool
}

// Measure plays the games. If ctx ends, it returns the cause.
func Measure(ctx context.Context, model *eval.Agent, options Options) (*Standing, error) {
	s, names := &Standing{rules: model.Rules(), untilWin: options.ByWins}, plain
	if s.rules.Large() { // a good player's games hardly end there, unless the goal ends them
		s.untilWin, names = true, plain[:1]
	}
	baselines, err := eval.OpenAll(append([]string{searching}, names...)...)
	if err != nil {
		return nil, err
	}
	tenth := min(options.Trained/10, 30*time.Second)
	quick := max(tenth/2, 3*time.Second)
	if err := s.play(ctx, quick, options.Workers, model); err != nil || len(s.results) == 0 {
		return s, err
	}
	if err := s.play(ctx, max(tenth, time.Second), options.Workers, baselines[0]); err != nil {
		return nil, err
	}
	s.unfinished = len(s.results) == 1
	err = s.play(ctx, quick, options.Workers, baselines[1:]...)
	slices.SortStableFunc(s.results[1:], func(a, b eval.Summary) int { return cmp.Compare(s.lead(&b, &a), 0) })
	return s, err
}

// play adds the results of some agents, unless they finish too few games in time.
func (s *Standing) play(ctx context.Context, limit time.Duration, workers int, agents ...*eval.Agent) error {
	brief, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	players, err := eval.Agents(agents).Players(s.rules, eval.DefaultSearch(brief))
	if err != nil {
		return err
	}
	options := eval.Options{Seed: eval.DefaultSeed, Games: mostGames, Workers: workers, UntilWin: s.untilWin}
	if began := time.Now(); len(s.results) > 0 {
		// Give up early where the time would not do for a quarter of the moves that the model needs.
		needed := float64(s.results[0].Moves) / float64(s.results[0].Games) * fewestGames / 4
		options.Progress = func(_, moves int64) {
			if spent := float64(time.Since(began)) / float64(limit); spent > 0.1 && float64(moves) < spent*needed {
				cancel()
			}
		}
	}
	result, err := eval.Compare(brief, players, options)
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil && brief.Err() == nil:
		return err
	case result.Games() >= fewestGames:
		s.results = append(s.results, result.Report().Agents...)
	}
	return nil
}

func (s *Standing) lead(a, b *eval.Summary) float64 {
	if s.untilWin {
		return a.WinRate - b.WinRate
	}
	return a.MeanScore - b.MeanScore
}

// differ reports whether two results differ significantly.
func (s *Standing) differ(a, b *eval.Summary) bool {
	if s.untilWin {
		return stats.Exceeds(math.Abs(s.lead(a, b)), stats.PooledDeviation(a.WinRate, a.Games, b.WinRate, b.Games), a.Games, b.Games)
	}
	mean := func(r *eval.Summary) stats.Mean {
		return stats.Mean{Value: r.MeanScore, StandardError: stats.StandardError(r.MeanScoreCI95[1] - r.MeanScore), Samples: r.Games}
	}
	return stats.WelchP(mean(a), mean(b)) < stats.Alpha
}
