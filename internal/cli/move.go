package cli

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/boardtext"
	"github.com/rl2048/rl2048/internal/format/human"
	"github.com/rl2048/rl2048/internal/player"
)

type moveFlags struct {
	board     string
	seed      int64
	json      bool
	exponents bool
	search    searchFlags
	rules     ruleFlags
}

func init() { commands = append(commands, newMoveCommand) }

func newMoveCommand() *cobra.Command {
	flags := &moveFlags{seed: eval.DefaultSeed}
	cmd := &cobra.Command{
		Use:   "move [AGENT]",
		Short: "Advise on a board",
		Long: `Advise on a board, or on each board on standard input. A board is its tile
values, row by row, with 0 or a dot for an empty cell. You can also paste a
table, a spreadsheet's rows, a printed array, the original game's saved state
or a position code.

Without AGENT, the best agent at hand for each board answers. It also stands in
where the board has tiles that AGENT cannot tell apart.`,
		Example: `  rl2048 move --board "2 2 4 0 / 0 0 0 0 / 0 8 0 0 / 0 0 0 2"
  rl2048 move default --depth auto --json < boards.txt`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return move(cmd, args, flags) },
	}
	cmd.Flags().StringVar(&flags.board, "board", "", "the `tiles`, row by row")
	cmd.Flags().BoolVar(&flags.exponents, "exponents", false, "cells hold 1 for a 2, and 11 for a 2048")
	addCount(cmd, &flags.seed, "seed", 0, math.MaxInt64, "for agents that choose at random")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print JSON, one line for each board")
	flags.search.add(cmd)
	flags.rules.add(cmd)
	return cmd
}

func move(cmd *cobra.Command, names []string, flags *moveFlags) error {
	request, err := openAdvice(cmd, names, &flags.search, &flags.rules)
	if err != nil {
		return err
	}
	defer request.agents.Close()
	named, changes, rules, options := request.named, request.changes, request.rules, request.options

	var adviser *player.Adviser
	format := boardtext.Format{Exponents: flags.exponents}
	begin := func(rows, columns int) (err error) {
		format.Rows, format.Columns, changes.Rows, changes.Columns = rows, columns, &rows, &columns
		if rules, err = changes.ForAdvice(named); err != nil {
			return err
		}
		if adviser, err = player.NewAdviser(named, rules, options); err == nil && named != nil {
			printNotes(cmd, request.agents.Notes(rules, options)...)
		}
		return err
	}
	// Where neither the agent nor a flag fixes the size, the first board does.
	if named.Trained() || changes.Rows != nil || changes.Columns != nil {
		if err := begin(rules.Rows, rules.Columns); err != nil {
			return err
		}
	}

	noted, forPeople := map[string]bool{}, term.IsTerminal(int(os.Stdout.Fd()))
	answer := func(found boardtext.Format, cells []uint8) error {
		if adviser == nil {
			if err := begin(found.Rows, found.Columns); err != nil {
				return err
			}
		}
		var b grid.Grid
		copy(b[:], cells)
		advice, err := adviser.Advise(b, uint64(flags.seed))
		if err != nil {
			return cmp.Or(context.Cause(cmd.Context()), err)
		}
		if !noted[advice.Note] { // once, since a game's later boards have that tile too
			noted[advice.Note] = true
			printNotes(cmd, advice.Note)
		}
		if flags.json {
			return printJSON(cmd, advice)
		}
		if !forPeople {
			advice.Unit = player.UnitValue
		}
		text := describeAdvice(&advice)
		if advice.Move != nil && !slices.Contains(names, advice.By) {
			text += " by " + human.Printable(advice.By)
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), text)
		return err
	}
	if !cmd.Flags().Changed("board") {
		return eachBoard(cmd, format, term.IsTerminal(int(os.Stdin.Fd())), answer)
	}
	format = format.Sized(flags.board)
	cells, err := readBoard(format, flags.board)
	if err != nil {
		return fault.Inputf("--board: %w", err)
	}
	return answer(format, cells)
}

// describeAdvice gives the best move and each legal move's value.
func describeAdvice(a *player.Advice) string {
	if a.Move == nil {
		return "none (the game is over)"
	}
	var values []string
	for m, option := range a.Options() {
		if option != nil {
			values = append(values, fmt.Sprintf("%s %s", board.Move(m), a.Unit.Format(option.Value)))
		}
	}
	meaning := map[player.Unit]string{player.UnitRisk: "risk of losing: ", player.UnitPoints: "points to come: "}[a.Unit]
	return fmt.Sprintf("%s (%s%s)", *a.Move, meaning, strings.Join(values, ", "))
}
