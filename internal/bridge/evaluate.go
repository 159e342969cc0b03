package bridge

import (
	"context"
	"errors"
	"strings"
	"sync"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/external"
	"github.com/rl2048/rl2048/internal/player"
	"github.com/rl2048/rl2048/internal/recorder"
)

type evaluation struct {
	// Players has a name for each. One without an agent's handle is a Python function.
	Players []struct {
		Name  string
		Agent *int
	}
	Rules          player.RuleChanges
	Depth          string
	Seed           uint64
	Games          int64
	Batch, Workers int
	Validation     bool
	// Forfeits lets a function's illegal answer end only its game.
	Forfeits bool
	Record   string
	OnlyLost bool  `json:"only_lost"`
	UntilWin bool  `json:"until_win"`
	MaxMoves int64 `json:"max_moves"`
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
	result, err := s.play(ctx, &asked, players)
	if err != nil && (result == nil || result.Stopped != nil) {
		return message{}, err
	} else if err != nil { // only the recording failed
		s.note(err.Error())
	}
	for i, entry := range result.Entries {
		if text := players[i].TileNote(entry.Tally.Largest); text != "" {
			s.note(text)
		}
	}
	var table, csv strings.Builder
	report := result.Report()
	if err := errors.Join(report.WriteTable(&table), report.WriteCSV(&csv)); err != nil {
		return message{}, err
	}
	return withJSON(done, struct {
		Report *eval.Report `json:"report"`
		Table  string       `json:"table"`
		CSV    string       `json:"csv"`
	}{report, table.String(), csv.String()})
}

// play plays the games, and records them if asked to. An exception in Python keeps those that were finished.
func (s *server) play(ctx context.Context, asked *evaluation, players []eval.Player) (*eval.Result, error) {
	compare := func(players []eval.Player, options eval.Options) (*eval.Result, error) {
		result, err := eval.Compare(ctx, players, options)
		if err != nil && !errors.Is(err, errHungUp) {
			return nil, err
		}
		return result, err
	}
	options := eval.Options{
		Seed: asked.Seed, Games: asked.Games, Validation: asked.Validation, Workers: asked.Workers, UntilWin: asked.UntilWin, MoveLimit: asked.MaxMoves,
	}
	// A failure is told afterwards: only one goroutine at a time may send.
	keep := recorder.Recorder{Path: asked.Record, OnlyLost: asked.OnlyLost, Note: func(string) {}, Done: func(int) {}}
	return keep.Play(compare, players, options)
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
	rules, rulesErr := asked.Rules.Over(rules)
	searching, err := searchTo(ctx, asked.Depth)
	if err := errors.Join(rulesErr, err); err != nil {
		return nil, err
	}
	var turn sync.Mutex
	players := make([]eval.Player, len(asked.Players))
	for i, entry := range asked.Players {
		if entry.Agent == nil {
			choose := s.chooser(uint32(i), rules, &turn)
			players[i] = external.Player(entry.Name, rules, asked.Forfeits, func() external.Chooser { return choose }, fail)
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
			asking.data = append(wire.AppendUint32(asking.data, maskOf(p.Legal)), p.Board[:rules.Cells()]...)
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
