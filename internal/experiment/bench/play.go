package bench

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/models"
)

// Play holds the speed of a network's games, on one thread and without search.
type Play struct {
	Playing float64 `json:"eval_moves_per_second"`
	// PlayingLimit is what Playing would be if a move cost nothing but finding and adding up its weights.
	PlayingLimit float64 `json:"eval_limit_moves_per_second"`
	// WeightReads is what Playing amounts to.
	WeightReads float64 `json:"weight_reads_per_second"`
}

// ShippedPlay is the [Play] of a shipped model, as it is stored.
type ShippedPlay struct {
	Model string `json:"model"`
	Play
}

type timedModel struct {
	name  string
	games int64
}

// shippedGames gives the shipped tables for 4x4 a few million moves each.
var shippedGames = []timedModel{{"default", 512}, {"tiny", 1024}, {"marathon", 256}}

func timeShipped(ctx context.Context, timed []timedModel) (plays []ShippedPlay, err error) {
	for _, t := range timed {
		data, _ := models.File(t.name)
		file, err := model.OpenBytes(t.name, data)
		if err != nil {
			return nil, err
		}
		m, err := file.LoadToPlay()
		if file.Close(); err != nil {
			return nil, err
		}
		play, err := timePlay(ctx, m, t.games)
		if m.Close(); err != nil {
			return nil, err
		}
		plays = append(plays, ShippedPlay{t.name, play})
	}
	return plays, nil
}

// timePlay plays some games of an n-tuple model, and half as many for their limit.
func timePlay(ctx context.Context, m *model.Contents, games int64) (Play, error) {
	log := &afterstateLog{function: m.Network.ValueFunction()}
	logged, logErr := playGreedily(ctx, m, func() agent.ValueFunction { return log }, games/2, 1)
	played, err := playGreedily(ctx, m, m.Network.ValueFunction, games, 1)
	if err := cmp.Or(logErr, err); err != nil {
		return Play{}, err
	}
	speed, tuples := float64(played.Moves)/played.Seconds, m.Network.(model.NTupleNetwork).Shape().Tuples
	return Play{
		Playing: speed, PlayingLimit: float64(logged.Moves) / log.replay().Seconds(),
		WeightReads: speed * float64(len(log.afterstates)*len(tuples)*len(m.Rules.Images())) / float64(logged.Moves),
	}, nil
}

// playGreedily plays so many games on each worker.
func playGreedily(ctx context.Context, m *model.Contents, newFunction func() agent.ValueFunction, games int64, workers int) (*eval.Tally, error) {
	return eval.Play(ctx, eval.Player{
		Rules: m.Rules, Batch: models.FromContents("", m).Interleave(), NewPolicy: func() agent.Policy { return agent.NewGreedy(newFunction(), m.Objective) },
	}, eval.Options{Seed: 1, Games: games * int64(workers), Workers: workers})
}

// afterstateLog is a value function that keeps all that it is asked.
type afterstateLog struct {
	function    agent.ValueFunction
	afterstates []board.Board
}

func (l *afterstateLog) Values(afterstates []board.Board, out []float32) {
	l.afterstates = append(l.afterstates, afterstates...)
	l.function.Values(afterstates, out)
}

// replay times the same questions with no games to play.
func (l *afterstateLog) replay() time.Duration {
	out := make([]float32, 1024)
	began := time.Now()
	for afterstates := range slices.Chunk(l.afterstates, len(out)) {
		l.function.Values(afterstates, out)
	}
	return time.Since(began)
}
