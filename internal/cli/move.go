package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/grid"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/boardtext"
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
	flags := &moveFlags{seed: defaultSeed}
	cmd := &cobra.Command{
		Use:   "move AGENT",
		Short: "Advise on a board",
		Long: `Advise on a board, or on each board on standard input. A board is its tile
values, row by row, with 0 or a dot for an empty cell. You can also paste a
table, a spreadsheet's rows, a printed array, the original game's saved state
or a position code.`,
		Example: `  rl2048 move default --board "2 2 4 0 / 0 0 0 0 / 0 8 0 0 / 0 0 0 2"
  rl2048 move default --depth auto --json < boards.txt`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return move(cmd, args[0], flags) },
	}
	cmd.Flags().StringVar(&flags.board, "board", "", "the `tiles`, row by row")
	cmd.Flags().BoolVar(&flags.exponents, "exponents", false, "cells hold 1 for a 2, and 11 for a 2048")
	addCount(cmd, &flags.seed, "seed", 0, math.MaxInt64, "for agents that choose at random")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print JSON, one line for each board")
	flags.search.add(cmd)
	flags.rules.add(cmd)
	return cmd
}

func move(cmd *cobra.Command, name string, flags *moveFlags) error {
	agent, playing, options, err := openPlayer(cmd, name, &flags.search, &flags.rules)
	if err != nil {
		return err
	}
	defer agent.Close()
	rules, noted := playing.Rules, false
	printNotes(cmd, eval.Agents{agent}.Notes(rules, options)...)
	adviser, err := player.NewAdviser(playing, uint64(flags.seed))
	if err != nil {
		return err
	}
	unit := player.UnitValue
	if agent.Model != nil && agent.Legs() == nil && term.IsTerminal(int(os.Stdout.Fd())) {
		unit = player.UnitOf(agent.Model.Objective())
	}
	answer := func(_ boardtext.Format, cells []uint8) error {
		var b grid.Grid
		copy(b[:], cells)
		result, err := adviser.Advise(b)
		if err != nil || cmd.Context().Err() != nil {
			return errors.Join(err, context.Cause(cmd.Context()))
		}
		if result.Note != "" && !noted { // once, since a game's later boards have that tile too
			noted = true
			printNotes(cmd, result.Note)
		}
		if flags.json {
			return printJSON(cmd, result)
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), describeAdvice(&result, unit))
		return err
	}
	format := boardtext.Format{Rows: rules.Rows, Columns: rules.Columns, Exponents: flags.exponents}
	if !cmd.Flags().Changed("board") {
		return eachBoard(cmd, format, term.IsTerminal(int(os.Stdin.Fd())), answer)
	}
	cells, err := readBoard(format, flags.board)
	if err != nil {
		return fault.Inputf("--board: %w", err)
	}
	return answer(format, cells)
}

// describeAdvice gives the best move and each legal move's value in a unit.
func describeAdvice(a *player.Advice, unit player.Unit) string {
	if a.Move == nil {
		return "none (the game is over)"
	}
	var values []string
	for m, option := range a.Options() {
		if option != nil {
			values = append(values, fmt.Sprintf("%s %s", board.Move(m), unit.Format(option.Value)))
		}
	}
	meaning := map[player.Unit]string{player.UnitRisk: "risk of losing: ", player.UnitPoints: "points to come: "}[unit]
	return fmt.Sprintf("%s (%s%s)", *a.Move, meaning, strings.Join(values, ", "))
}
