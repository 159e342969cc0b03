package cli

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/experiment/report"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/human"
	"github.com/rl2048/rl2048/internal/format/ownfile"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
)

type reportFlags struct {
	out, against       string
	baselines, metrics []string
	games              int64
}

func init() { commands = append(commands, newReportCommand) }

func newReportCommand() *cobra.Command {
	flags := reportFlags{games: 200}
	cmd := &cobra.Command{
		Use:   "report RUN...",
		Short: "Draw the learning curves of runs, as one HTML page or an image",
		Long: "Compare runs on one self-contained page. RUN is a run folder, or a folder of runs such as\n" +
			"a sweep's. Runs that differ only in their seed are drawn as one band.\n\n" +
			"RUN may also be your own curve: a CSV file with the columns moves and win_rate or mean_score,\n" +
			"or the monitor files of Stable-Baselines3, or their folder.",
		Example: `  rl2048 report runs/quick --out report.html
  rl2048 report runs/alpha runs/quick --out report.html --baseline default
  rl2048 report runs/quick --out curve.svg --against time
  rl2048 report runs/quick mine.csv --out curve.png --metric score`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return writeReport(cmd, args, flags) },
	}
	cmd.Flags().StringVar(&flags.out, "out", "report.html", "the `file` to write: .html for the page, .svg or .png for an image of the curves")
	cmd.Flags().StringVar(&flags.against, "against", "moves", "the `axis` of an image: moves or time")
	cmd.Flags().StringSliceVar(&flags.metrics, "metric", nil, "what to draw: a `list` of wins, losses, score, td_error, learning_rate, speed, or tiles such as 512")
	cmd.Flags().StringArrayVar(&flags.baselines, "baseline", []string{"random", "greedy", "expectimax:depth=2"}, "an `agent` to draw beside the runs; may be repeated")
	addCount(cmd, &flags.games, "games", 0, eval.MaxGames, "games for each baseline; 0 leaves them out")
	return cmd
}

func writeReport(cmd *cobra.Command, paths []string, flags reportFlags) error {
	write, err := reportWriter(flags)
	if err != nil {
		return err
	}
	if err := ownfile.Check(flags.out, ownfile.Report); err != nil {
		return err
	}
	r, err := report.Load(paths)
	if err != nil {
		return err
	}
	if err := r.Choose(flags.metrics); err != nil {
		return fmt.Errorf("--metric: %w", err)
	}
	if rules, shared := r.Rules(); shared && flags.games > 0 {
		for _, name := range flags.baselines {
			summary, err := playBaseline(cmd, name, rules, flags.games)
			if err != nil {
				return err
			}
			if summary.Games > 0 {
				r.Baselines = append(r.Baselines, summary)
			}
		}
	}
	var content bytes.Buffer
	if err := write(r, &content); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(flags.out), 0o777); err != nil {
		return err
	}
	if err := atomicfile.WriteBytes(flags.out, content.Bytes()); err != nil {
		return err
	}
	cmd.PrintErrln("Wrote", flags.out)
	return nil
}

func reportWriter(flags reportFlags) (func(*report.Report, io.Writer) error, error) {
	againstTime := flags.against == "time"
	if !againstTime && flags.against != "moves" {
		return nil, fault.Inputf("--against is %.20q: it must be moves or time", flags.against)
	}
	switch strings.ToLower(filepath.Ext(flags.out)) {
	case ".html", ".htm":
		return (*report.Report).WriteHTML, nil
	case ".svg":
		return func(r *report.Report, w io.Writer) error { return r.WriteSVG(w, againstTime) }, nil
	case ".png":
		return func(r *report.Report, w io.Writer) error { return r.WritePNG(w, againstTime) }, nil
	}
	return nil, fault.Inputf("--out is %q: it must end in .html, .svg or .png", flags.out)
}

func playBaseline(cmd *cobra.Command, name string, rules board.Rules, games int64) (eval.Summary, error) {
	agent, err := eval.Open(name)
	if err != nil {
		return eval.Summary{}, err
	}
	defer agent.Close()
	player, err := agent.Player(rules, eval.DefaultSearch(cmd.Context()))
	if err != nil {
		return eval.Summary{}, err
	}
	ctx, patience := cmd.Context(), 10*time.Second
	if rules.Large() && !cmd.Flags().Changed("games") { // one such game can take minutes
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, patience)
		defer cancel()
	}
	tally, err := eval.Play(ctx, player, eval.Options{Seed: eval.DefaultSeed, Games: games})
	if cmd.Context().Err() == nil && interrupted(ctx, err) {
		printNotes(cmd, fmt.Sprintf("%s finished %d of its games in %v. With --games it plays them all.", human.Printable(name), tally.Games, patience))
	} else if err != nil {
		return eval.Summary{}, err
	}
	return eval.Summarise(name, tally), nil
}
