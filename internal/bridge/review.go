package bridge

import (
	"bytes"
	"context"
	"errors"
	"iter"
	"os"
	"strings"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/review"
	"github.com/rl2048/rl2048/internal/review/digest"
)

// gamesFile is a file of games, with the rules that go before its own.
type gamesFile struct {
	Path string
	review.Reader
}

func (f *gamesFile) each(each func(*review.Replay) error) error {
	file, err := os.Open(f.Path)
	if err != nil {
		return fault.Input(err)
	}
	defer file.Close()
	return f.Each(f.Path, file, each)
}

// analyze replies with what `rl2048 analyze` prints, and with what it prints under --json as the data.
func (s *server) analyze(ctx context.Context, request message) (message, error) {
	var asked struct {
		gamesFile
		Judge      *int
		Depth, Out string
		Game       *int64
	}
	if err := decode(request, &asked); err != nil {
		return message{}, err
	}
	options, err := searchTo(ctx, asked.Depth)
	if err == nil && asked.Out != "" {
		err = digest.CheckPagePath(asked.Out)
	}
	if err != nil {
		return message{}, err
	}
	var replays []*review.Replay
	if err := asked.each(func(replay *review.Replay) error { replays = append(replays, replay); return ctx.Err() }); err != nil {
		return message{}, err
	}
	var named *eval.Agent
	if asked.Judge != nil {
		named = s.agents[*asked.Judge].Agent
	}
	coach := review.NewCoach(named, options)
	defer coach.Close()
	var document bytes.Buffer
	result, err := digest.Of(ctx, coach, asked.Path, replays, digest.Options{Only: asked.Game, JSON: &document})
	if err == nil && asked.Out != "" {
		err = result.WritePage(asked.Out, asked.Path)
	}
	if err != nil {
		return message{}, err
	}
	var text strings.Builder
	if err := result.WriteText(&text); err != nil {
		return message{}, err
	}
	reply, err := withJSON(done, text.String())
	reply.data = document.Bytes()
	return reply, err
}

// openGames has the games of a file read one at a time. The file stays open until the process ends, as one serves each.
func (s *server) openGames(request message) error {
	var file gamesFile
	if err := decode(request, &file); err != nil {
		return err
	}
	s.nextReplay, _ = iter.Pull2(func(yield func(*review.Replay, error) bool) {
		yield(nil, file.each(func(replay *review.Replay) error { yield(replay, nil); return nil }))
	})
	return nil
}

// nextGame gives the mask, the move and the cells of each turn. After the last game, the reply is empty.
func (s *server) nextGame() (message, error) {
	if s.nextReplay == nil {
		return message{}, errors.New("a data set cannot be read on in another process")
	}
	replay, err, _ := s.nextReplay()
	if replay == nil {
		return message{}, err
	}
	boards, boardsErr := replay.Boards()
	engine, err := grid.NewEngine(replay.Rules)
	if err := errors.Join(boardsErr, err); err != nil {
		return message{}, err
	}
	reply, err := withJSON(done, struct {
		Player string      `json:"player"`
		Game   int64       `json:"game"`
		Rules  board.Rules `json:"rules"`
	}{replay.Player, replay.Number, replay.Rules})
	var p grid.Position
	for i, turn := range replay.Turns {
		engine.Look(boards[i], &p)
		reply.data = append(wire.AppendUint32(reply.data, maskOf(p.Legal)), byte(turn.Move))
		reply.data = append(reply.data, p.Board[:replay.Rules.Cells()]...)
	}
	return reply, err
}
