package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/fault"
)

type analyzeFlags struct {
	agent, out string
	game       int64
	json       bool
	search     searchFlags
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
or the play page, or a 2048verse replay. A dash reads standard input.`,
		Example: `  rl2048 analyze game.jsonl
  rl2048 analyze replay.vrs --out review.html
  rl2048 analyze games.jsonl --game 7 --agent runs/quick --json`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return analyze(cmd, args[0], flags) },
	}
	cmd.Flags().StringVar(&flags.agent, "agent", "", "the `agent` that judges (default: a shipped model that fits the board and the tiles)")
	cmd.Flags().StringVar(&flags.out, "out", "", "also write a self-contained page to this `file`")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print JSON, with every move")
	addCount(cmd, &flags.game, "game", 0, math.MaxInt64, "only the game with this number")
	flags.search.add(cmd)
	cmd.Flags().Lookup("depth").Usage = "plies to search: 1 is no search, auto deepens where it is risky (default: 2 for models)"
	_ = cmd.RegisterFlagCompletionFunc("agent", completeFrom(eval.Names(), cobra.ShellCompDirectiveDefault)) // the flag exists
	return cmd
}

func analyze(cmd *cobra.Command, path string, flags *analyzeFlags) error {
	options, err := flags.search.options(cmd)
	if err != nil {
		return err
	}
	if cmd.Flags().Changed("out") {
		if err := checkReviewPath(flags.out); err != nil {
			return err
		}
	}
	replays, err := readReplays(cmd, path)
	if err != nil {
		return err
	}
	if cmd.Flags().Changed("game") {
		first, last := replays[0].Number, replays[len(replays)-1].Number
		if replays = slices.DeleteFunc(replays, func(r *eval.Replay) bool { return r.Number != flags.game }); len(replays) == 0 {
			return fault.Inputf("%s has no game %d: its first is game %d, and its last is game %d", path, flags.game, first, last)
		}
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

	// The moves of many games would not fit in memory, so JSON is written game by game.
	out := bufio.NewWriter(cmd.OutOrStdout())
	review, opening := &review{}, `{"games":[`
	err = analyseEach(cmd, coach, replays, func(replay *eval.Replay, game *eval.Analysis) error {
		review.add(replay, game)
		if !flags.json {
			return nil
		}
		err := writeJSONPart(out, opening, game, "")
		opening = ","
		return err
	})
	if err != nil {
		return err
	}
	if flags.json {
		err = writeJSONPart(out, `],"players":`, review.Players, "}\n")
	} else {
		err = review.writeText(out)
	}
	if err == nil {
		err = out.Flush()
	}
	if err != nil || flags.out == "" {
		return err
	}
	return writeReviewPage(cmd, flags.out, path, review)
}

func readReplays(cmd *cobra.Command, path string) ([]*eval.Replay, error) {
	if path == "-" {
		return eval.ReadReplays("standard input", cmd.InOrStdin())
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fault.Input(err)
	}
	defer file.Close()
	return eval.ReadReplays(path, file)
}

func analyseEach(cmd *cobra.Command, coach *eval.Coach, replays []*eval.Replay, each func(*eval.Replay, *eval.Analysis) error) error {
	progress := newMeter()
	defer progress.close()
	for i, replay := range replays {
		game, err := coach.Analyse(cmd.Context(), replay)
		if err != nil {
			return fmt.Errorf("game %d: %w", replay.Number, err)
		}
		if err := each(replay, game); err != nil {
			return err
		}
		if i+1 < len(replays) {
			progress.show(float64(i+1)/float64(len(replays)), fmt.Sprintf("%d of %d games", i+1, len(replays)))
		}
	}
	return nil
}

func writeJSONPart[T any](w io.Writer, before string, part T, after string) error {
	text, err := json.Marshal(part)
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s%s", before, text, after)
	}
	return err
}
