package cli

import (
	"fmt"
	"math"
	"os"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/player"
	"github.com/rl2048/rl2048/internal/review"
	"github.com/rl2048/rl2048/internal/review/digest"
)

type analyzeFlags struct {
	agent, out string
	game       int64
	json       bool
	search     searchFlags
	rules      ruleFlags
}

func init() { commands = append(commands, newAnalyzeCommand) }

func newAnalyzeCommand() *cobra.Command {
	flags := &analyzeFlags{}
	cmd := &cobra.Command{
		Use:     "analyze FILE",
		Aliases: []string{"analyse"},
		Short:   "Grade the moves of recorded games, and tell mistakes from bad luck",
		Long: `Grade each move of a game, and find its turning points. For many games, say why
they were lost and in which phase. FILE is a recording, from 'rl2048 eval --record'
or the play page, a 2048verse replay, or another program's log: one board after
another, or a table of transitions. A dash reads standard input.

It also checks the engine behind a log: every step, and whether the new tiles and
their places fit the rules.`,
		Example: `  rl2048 analyze game.jsonl
  rl2048 analyze replay.vrs --out review.html
  rl2048 analyze games.jsonl --game 7 --agent runs/quick --json`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return analyze(cmd, args[0], flags) },
	}
	cmd.Flags().StringVar(&flags.agent, "agent", "", "the `agent` that judges (default: the best one at hand for each board)")
	cmd.Flags().StringVar(&flags.out, "out", "", "also write a self-contained page to this `file`")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print JSON, with every move")
	addCount(cmd, &flags.game, "game", 0, math.MaxInt64, "only the game with this number")
	cmd.Flags().IntVar(&flags.rules.Goal, "goal", 0, "the `tile` that wins (default: the recording's, or one that suits the board)")
	cmd.Flags().Float64Var(&flags.rules.FourChance, "four-chance", 0, "the chance that a new tile is a 4 (default: the recording's, or 0.1)")
	cmd.Flags().StringVar(&flags.rules.spawns, "spawns", "", "the new tiles and their `chances`, as in 2=0.85,4=0.1,8=0.05, in place of --four-chance")
	flags.search.add(cmd)
	cmd.Flags().Lookup("depth").Usage = "plies to search: 1 is no search, auto deepens where it is risky (default: 2 for models)"
	_ = cmd.RegisterFlagCompletionFunc("agent", completeFrom(player.Names(), cobra.ShellCompDirectiveDefault)) // the flag exists
	return cmd
}

func analyze(cmd *cobra.Command, path string, flags *analyzeFlags) error {
	options, err := flags.search.options(cmd)
	if err != nil {
		return err
	}
	if cmd.Flags().Changed("out") {
		if err := digest.CheckPagePath(flags.out); err != nil {
			return err
		}
	}
	replays, err := readReplays(cmd, path, &flags.rules)
	if err != nil {
		return err
	}
	var judge *eval.Agent
	if cmd.Flags().Changed("agent") {
		if judge, err = eval.Open(flags.agent); err != nil {
			return err
		}
		defer judge.Close()
	}
	coach := eval.NewCoach(judge, options)
	defer coach.Close()

	progress := newMeter()
	asked := digest.Options{Progress: func(done, games int) {
		progress.show(float64(done)/float64(games), fmt.Sprintf("%d of %d games", done, games))
	}}
	if cmd.Flags().Changed("game") {
		asked.Only = &flags.game
	}
	if flags.json {
		asked.JSON = cmd.OutOrStdout()
	}
	result, err := digest.Of(cmd.Context(), coach, path, replays, asked)
	if progress.close(); err == nil && !flags.json {
		err = result.WriteText(cmd.OutOrStdout())
	}
	if err != nil || flags.out == "" {
		return err
	}
	if err = result.WritePage(flags.out, path); err == nil {
		cmd.PrintErrln("Wrote", flags.out)
	}
	return err
}

func readReplays(cmd *cobra.Command, path string, flags *ruleFlags) ([]*eval.Replay, error) {
	changes, err := flags.changes(cmd)
	if err != nil {
		return nil, err
	}
	reader := review.Reader{Rules: changes}
	if path == "-" {
		return reader.ReadAll("standard input", cmd.InOrStdin())
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fault.Input(err)
	}
	defer file.Close()
	return reader.ReadAll(path, file)
}
