package external

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/format/textfile"
)

// farewell is how long a program may take to end by itself once its input has ended.
const farewell = 2 * time.Second

// Programs runs agents that read a board a line and answer with a move. Close it to end them,
// and every other child that this process has got since the first call of Player.
type Programs struct {
	// Timeout is the longest wait for one answer.
	Timeout time.Duration
	// Forfeits makes an answer that is no legal move end its game, and not the evaluation.
	Forfeits bool
	// Fail ends the evaluation's context.
	Fail context.CancelCauseFunc

	mutex       sync.Mutex
	started     []*process
	killOrphans func()
}

// Player returns a player that runs a shell command, once for each worker. When ctx ends, the command is killed.
func (p *Programs) Player(ctx context.Context, command string, rules board.Rules) eval.Player {
	if p.killOrphans == nil {
		p.killOrphans = claimOrphans()
	}
	return Player(command, rules, p.Forfeits, func() Chooser {
		running, err := p.start(ctx, command, rules)
		return func(positions []*grid.Position, moves []board.Move) error {
			if err != nil {
				return fmt.Errorf("could not be started: %w", err)
			}
			for i, position := range positions {
				move, err := running.ask(line(rules, position.Board, " "), p.Timeout)
				if p.Forfeits && errors.Is(err, errNoMove) {
					move = NoMove
				} else if err != nil {
					return onBoard(err, rules, position.Board)
				}
				moves[i] = move
			}
			return nil
		}
	}, p.Fail)
}

// Close ends the programs, and all that they have started.
func (p *Programs) Close() {
	var group sync.WaitGroup
	for _, running := range p.started {
		group.Go(func() { running.end() })
	}
	group.Wait()
	if p.killOrphans != nil {
		p.killOrphans()
	}
}

type process struct {
	cmd     *exec.Cmd
	input   io.WriteCloser
	answers *bufio.Scanner
	kill    func()
	// end reports whether the program ended by itself.
	end func() bool
}

func (p *Programs) start(ctx context.Context, command string, rules board.Rules) (*process, error) {
	cmd := shellCommand(command)
	cmd.Env = append(os.Environ(), fmt.Sprint("RL2048_ROWS=", rules.Rows), fmt.Sprint("RL2048_COLUMNS=", rules.Columns))
	cmd.Stderr = os.Stderr
	input, inputErr := cmd.StdinPipe()
	output, outputErr := cmd.StdoutPipe()
	if err := errors.Join(inputErr, outputErr); err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	running := &process{cmd: cmd, input: input, answers: bufio.NewScanner(output)}
	// Closing the pipes ends a wait even if some descendant has got away with their other ends.
	running.kill = sync.OnceFunc(func() {
		killTree(cmd.Process)
		_, _ = input.Close(), output.Close()
	})
	context.AfterFunc(ctx, running.kill)
	running.end = sync.OnceValue(func() bool {
		defer running.kill()
		_ = input.Close()
		patience := time.AfterFunc(farewell, running.kill)
		_ = cmd.Wait() // ProcessState has the status
		return patience.Stop()
	})
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.started = append(p.started, running)
	return running, nil
}

func (p *process) ask(question string, timeout time.Duration) (board.Move, error) {
	patience := time.AfterFunc(timeout, p.kill)
	_, _ = io.WriteString(p.input, question+"\n") // if the program has gone, its last words and its status say more
	answered := p.answers.Scan()
	switch {
	case !patience.Stop():
		return 0, fmt.Errorf("gave no answer within %v: it must end each answer with a newline and flush its output, or it needs a longer --exec-timeout", timeout)
	case answered:
		return parseAnswer(textfile.String(p.answers.Bytes()))
	case errors.Is(p.answers.Err(), bufio.ErrTooLong):
		return 0, fmt.Errorf("answered with a line of over %d bytes, not with up, right, down or left", bufio.MaxScanTokenSize)
	case p.end():
		return 0, fmt.Errorf("ended without an answer (%v)", p.cmd.ProcessState)
	}
	return 0, errors.New("closed its output without an answer")
}

var errNoMove = errors.New("not up, right, down or left")

// parseAnswer reads a move. A remark in brackets may follow it, as `rl2048 move` writes one.
func parseAnswer(answer string) (board.Move, error) {
	word, _, _ := strings.Cut(answer, " (")
	for move := range board.Move(board.Moves) {
		if strings.EqualFold(strings.TrimSpace(word), move.String()) {
			return move, nil
		}
	}
	return 0, fmt.Errorf("answered %.80q, %w; all other output belongs on standard error", answer, errNoMove)
}
