package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/textfile"
	"github.com/rl2048/rl2048/internal/serve/advice"
)

// maxBoardText is the most bytes that a board of several lines may have.
const maxBoardText = 4096

type moveFlags struct {
	board  string
	seed   int64
	json   bool
	search searchFlags
	rules  ruleFlags
}

func init() { commands = append(commands, newMoveCommand) }

func newMoveCommand() *cobra.Command {
	flags := &moveFlags{seed: defaultSeed}
	cmd := &cobra.Command{
		Use:   "move AGENT",
		Short: "Advise on a board",
		Long: `Advise on a board, or on one board a line from standard input. A board is its
tile values, row by row, with 0 or a dot for an empty cell.`,
		Example: `  rl2048 move default --board "2 2 4 0 / 0 0 0 0 / 0 8 0 0 / 0 0 0 2"
  rl2048 move default --depth auto --json < boards.txt`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return move(cmd, args[0], flags) },
	}
	cmd.Flags().StringVar(&flags.board, "board", "", "the `tiles`, row by row")
	addCount(cmd, &flags.seed, "seed", 0, math.MaxInt64, "for agents that choose at random")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print JSON, one line for each board")
	flags.search.add(cmd)
	flags.rules.add(cmd)
	return cmd
}

func move(cmd *cobra.Command, name string, flags *moveFlags) error {
	agent, player, _, err := openPlayer(cmd, name, &flags.search, &flags.rules)
	if err != nil {
		return err
	}
	defer agent.Close()
	rules := player.Rules
	adviser, err := advice.New(player, uint64(flags.seed))
	if err != nil {
		return err
	}
	answer := func(place, text string) error {
		b, err := rules.Parse(text)
		if err != nil {
			return fault.Inputf("%s: %w", place, err)
		}
		result, err := adviser.Advise(b)
		if err != nil || cmd.Context().Err() != nil {
			return errors.Join(err, context.Cause(cmd.Context()))
		}
		if flags.json {
			return printJSON(cmd, result)
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), describeAdvice(&result))
		return err
	}
	if cmd.Flags().Changed("board") {
		return answer("--board", flags.board)
	}
	return eachBoard(cmd, rules, answer)
}

// eachBoard calls answer for each board on standard input: a line, as many
// lines as the board has rows if each holds one row, or a JSON list over several lines.
func eachBoard(cmd *cobra.Command, rules board.Rules, answer func(place, text string) error) error {
	if term.IsTerminal(int(os.Stdin.Fd())) {
		cmd.PrintErrln("Type a board on each line, or give one with --board.")
	}
	lines, failure := readLines(cmd)
	var text, place string
	rows := 0
	for number := 1; ; number++ {
		var line string
		var open bool
		select {
		case <-cmd.Context().Done():
			return context.Cause(cmd.Context())
		case line, open = <-lines:
		}
		if !open {
			if err := failure(number); err != nil || text == "" {
				return err
			}
			return answer(place, text)
		}
		cells := board.CountCells(line)
		if text == "" {
			if cells == 0 && !strings.Contains(line, "[") {
				continue
			}
			place = fmt.Sprintf("standard input, line %d", number)
		}
		text += line + "\n"
		if cells > 0 {
			rows++
		}
		inList := strings.Count(text, "[") > strings.Count(text, "]") && board.CountCells(text) <= board.Cells
		inGrid := (cells == rules.Columns || cells == 0) && rows < rules.Rows && board.CountCells(text) == rows*rules.Columns
		if (inList || inGrid) && len(text) < maxBoardText {
			continue
		}
		if err := answer(place, text); err != nil {
			return err
		}
		text, rows = "", 0
	}
}

// readLines reads on a goroutine of its own, so that a signal can end the wait for a line.
func readLines(cmd *cobra.Command) (lines <-chan string, failure func(line int) error) {
	scanner := textfile.NewScanner(cmd.InOrStdin())
	out := make(chan string)
	go func() {
		defer close(out)
		for scanner.Scan() {
			select {
			case out <- scanner.Text():
			case <-cmd.Context().Done():
				return
			}
		}
	}()
	return out, func(line int) error {
		if errors.Is(scanner.Err(), bufio.ErrTooLong) {
			return fault.Inputf("standard input, line %d: it is longer than the limit of %d bytes", line, bufio.MaxScanTokenSize)
		}
		return errors.Join(scanner.Err(), context.Cause(cmd.Context()))
	}
}

func describeAdvice(a *advice.Advice) string {
	if a.Move == nil {
		return "none (the game is over)"
	}
	var values []string
	for m, option := range a.Options() {
		if option != nil {
			values = append(values, fmt.Sprintf("%s %.6g", board.Move(m), option.Value))
		}
	}
	return fmt.Sprintf("%s (%s)", *a.Move, strings.Join(values, ", "))
}
