// Package bridge is the child process of the Python package: it answers requests on a pair of pipes.
// The two ship in one wheel, so their messages may change from one release to the next.
package bridge

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/rl2048/rl2048/internal/review"
)

type server struct {
	connection
	games  []*game
	agents []*openedAgent
	// nextReplay reads on in a file of games.
	nextReplay func() (*review.Replay, error, bool)
}

// Serve answers requests until the input or ctx ends. Training that is under way then saves its checkpoint first.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	ctx, hangUp := context.WithCancelCause(ctx)
	s := &server{connection: connection{in: bufio.NewReader(in), out: out, hangUp: hangUp}}
	var busy sync.Mutex
	go func() {
		for ctx.Err() == nil {
			request, err := s.receive()
			if err != nil {
				hangUp(err)
				return
			}
			busy.Lock()
			reply, err := s.answer(ctx, request)
			if err != nil {
				reply = failure(err)
			}
			s.send(reply)
			busy.Unlock()
		}
	}()
	<-ctx.Done()
	busy.Lock()
	defer busy.Unlock()
	if err := context.Cause(ctx); !errors.Is(err, errHungUp) {
		return err
	}
	return nil
}

func (s *server) answer(ctx context.Context, request message) (message, error) {
	switch handle := int(request.handle); {
	case request.kind == readRecipe:
		return describeRecipe(request)
	case request.kind == openGame:
		return s.openGame(request)
	case request.kind == openAgent:
		return s.openAgent(request)
	case request.kind == evaluate:
		return s.evaluate(ctx, request)
	case request.kind == analyze:
		s.watch()
		return s.analyze(ctx, request)
	case request.kind == openGames:
		return message{}, s.openGames(request)
	case request.kind == nextGame:
		return s.nextGame()
	case request.kind == runTraining:
		return s.train(ctx, request)
	case request.kind == stepGames && handle < len(s.games):
		return message{data: request.data}, s.games[handle].step(request.data)
	case request.kind == readBoards:
		return parseBoards(request)
	case request.kind == copyModel && handle < len(s.agents):
		return message{}, s.agents[handle].copyModel(request)
	case request.kind == rateBoards && handle < len(s.agents):
		s.watch()
		return s.agents[handle].rate(ctx, request)
	case request.kind == listTables && handle < len(s.agents):
		return s.agents[handle].listTables()
	case request.kind == getTable && handle < len(s.agents):
		return s.agents[handle].getTable(request)
	case request.kind == setTable && handle < len(s.agents):
		return message{}, s.agents[handle].setTable(request)
	case request.kind == saveModel && handle < len(s.agents):
		return message{}, s.agents[handle].save(request)
	}
	return message{}, fmt.Errorf("there is no request %d for handle %d", request.kind, request.handle)
}

// folder is where Python was when it was given a path. It may have moved on since this process began.
type folder string

func (f folder) enter() {
	_ = os.Chdir(string(f)) // a name or an absolute path still works if the folder has gone
}
