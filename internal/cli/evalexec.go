package cli

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/external"
)

// execFlags name outside programs as agents. Nothing else may start one, so an agent's name never does.
type execFlags struct {
	commands []string
	illegal  string
	programs external.Programs
}

func (f *execFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.commands, "exec", nil, "also rank this shell `COMMAND`: it reads a board a line, and answers up, right, down or left; may be repeated")
	cmd.Flags().DurationVar(&f.programs.Timeout, "exec-timeout", 20*time.Second, "the longest `wait` for one answer of such a command")
	cmd.Flags().StringVar(&f.illegal, "exec-illegal", "stop", "the `outcome` of an answer that is no legal move: stop the evaluation, or lose the game")
}

// checkArgs counts the programs among the agents.
func (f *execFlags) checkArgs(cmd *cobra.Command, names []string) error {
	for _, command := range f.commands {
		if strings.TrimSpace(command) == "" {
			return fmt.Errorf("--exec is %q: it needs a command", command)
		}
	}
	if f.illegal != "stop" && f.illegal != "lose" {
		return fmt.Errorf("--exec-illegal is %.20q: it must be stop or lose", f.illegal)
	}
	if f.programs.Timeout <= 0 {
		return fmt.Errorf("--exec-timeout is %v: it must be above 0", f.programs.Timeout)
	}
	return cobra.RangeArgs(1, eval.MaxPlayers)(cmd, append(names[:len(names):len(names)], f.commands...))
}

// watch lets a program's failure end the command's context. Call end to end the programs.
func (f *execFlags) watch(cmd *cobra.Command) (end func()) {
	ctx, fail := context.WithCancelCause(cmd.Context())
	cmd.SetContext(ctx)
	f.programs.Fail, f.programs.Forfeits = fail, f.illegal == "lose"
	return f.programs.Close
}

func (f *execFlags) players(cmd *cobra.Command, rules board.Rules) (players []eval.Player) {
	for _, command := range f.commands {
		players = append(players, f.programs.Player(cmd.Context(), command, rules))
	}
	return players
}

// fingerprints stand for the programs in a shard. Only their commands are known.
func (f *execFlags) fingerprints() (fingerprints []string) {
	for _, command := range f.commands {
		if f.programs.Forfeits {
			command += "\x00lose"
		}
		fingerprints = append(fingerprints, fmt.Sprintf("%.16x", sha256.Sum256([]byte(command))))
	}
	return fingerprints
}
