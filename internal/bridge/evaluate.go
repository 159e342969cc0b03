package bridge

import (
	"context"
	"errors"
	"sync"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/external"
)

type evaluation struct {
	// Players has a name for each. One without an agent's handle is a Python function.
	Players []struct {
		Name  string
		Agent *int
	}
	Rules          ruleChanges
	Depth          string
	Seed           uint64
	Games          int64
	Batch, Workers int
	Validation     bool
	UntilWin       bool  `json:"until_win"`
	MaxMoves       int64 `json:"max_moves"`
}

func (s *server) evaluate(ctx context.Context, request message) (message, error) {
	var asked evaluation
	if err := decode(request, &asked); err != nil {
		return message{}, err
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	players, err := s.players(ctx, &asked, fail)
	if err != nil {
		return message{}, err
	}
	s.watch()
	result, err := eval.Compare(ctx, players, eval.Options{
		Seed: asked.Seed, Games: asked.Games, Validation: asked.Validation, Workers: asked.Workers, UntilWin: asked.UntilWin, MoveLimit: asked.MaxMoves,
	})
	if err != nil {
		return message{}, err
	}
	return withJSON(done, result.Report())
}

// players play under the rules of the first agent that is a model or was loaded for other rules than the standard ones.
func (s *server) players(ctx context.Context, asked *evaluation, fail context.CancelCauseFunc) ([]eval.Player, error) {
	rules, settled := board.Standard(), false
	var agents eval.Agents
	for _, a := range s.agents {
		if agents = append(agents, a.Agent); !settled && (a.Trained() || a.rules != rules) {
			rules, settled = a.rules, true
		}
	}
	rules, rulesErr := asked.Rules.over(rules)
	searching, err := searchTo(ctx, asked.Depth)
	if err := errors.Join(rulesErr, err); err != nil {
		return nil, err
	}
	var turn sync.Mutex
	players := make([]eval.Player, len(asked.Players))
	for i, entry := range asked.Players {
		if entry.Agent == nil {
			choose := s.chooser(uint32(i), rules, &turn)
			players[i] = external.Player(entry.Name, rules, false, func() external.Chooser { return choose }, fail)
			players[i].Batch = asked.Batch
		} else if players[i], err = s.agents[*entry.Agent].Player(rules, searching); err != nil {
			return nil, err
		}
		players[i].Name = entry.Name
	}
	for _, text := range agents.Notes(rules, searching) {
		s.note(text)
	}
	return players, nil
}

// chooser asks a Python function. A question has the rules, and for each game its mask and its cells.
func (s *server) chooser(function uint32, rules board.Rules, turn *sync.Mutex) external.Chooser {
	asking, _ := withJSON(question, rules) // valid rules hold only finite numbers
	asking.handle = function
	return func(positions []*grid.Position, moves []board.Move) error {
		turn.Lock()
		defer turn.Unlock()
		asking.data = asking.data[:0]
		for _, p := range positions {
			asking.data = append(wire.AppendUint32(asking.data, maskOf(p.Legal)), p.Board[:grid.Cells(rules)]...)
		}
		s.send(asking)
		reply, err := s.receive()
		if err != nil {
			s.hangUp(err)
			return err
		}
		s.watch()
		if reply.kind != answer || len(reply.data) != len(moves) {
			return errors.New("did not answer with a move for each board")
		}
		for i, move := range reply.data {
			moves[i] = board.Move(move)
		}
		return nil
	}
}
