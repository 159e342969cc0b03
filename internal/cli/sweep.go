package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/rl2048/rl2048/internal/experiment/sweep"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/rundir"
	"github.com/rl2048/rl2048/internal/sys/shell"
)

const sweepJobCommand = "sweep-job"

type sweepFlags struct {
	out, on              string
	sets                 []string
	cores                int64
	dryRun, noWait, json bool
}

func init() { commands = append(commands, newSweepCommand, newSweepJobCommand) }

func newSweepCommand() *cobra.Command {
	var flags sweepFlags
	cmd := &cobra.Command{
		Use:   "sweep FILE",
		Short: "Train many configs over several seeds, and rank them",
		Long: "Train the variants, grid and random trials of a sweep file once for each seed, evaluate\n" +
			"every run, and rank the settings. Started again, it skips finished runs and resumes the others;\n" +
			"with a larger budget, it trains them all on.",
		Example: `  rl2048 sweep configs/sweeps/alpha.yaml
  rl2048 sweep my-sweep.yaml --set seeds=5 --set eval.depth=2 --json
  rl2048 sweep my-sweep.yaml --set rank_by=moves --set target_win_rate=90%
  rl2048 sweep my-sweep.yaml --on slurm --set slurm.partition=short --dry-run`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return runSweep(cmd, args[0], flags) },
	}
	cmd.Flags().StringVar(&flags.out, "out", "", "the sweep's `folder` (default: runs/NAME)")
	cmd.Flags().StringVar(&flags.on, "on", "local", "`where` to run: local or slurm")
	cmd.Flags().StringArrayVar(&flags.sets, "set", nil, "change a key of the sweep file or of every run, as `KEY=VALUE`; may be repeated")
	addCount(cmd, &flags.cores, "cores", 0, 4096, "cores that local runs may use together; 0 is all")
	cmd.Flags().BoolVar(&flags.dryRun, "dry-run", false, "print the runs that are left to do, or the Slurm script, and start nothing")
	cmd.Flags().BoolVar(&flags.noWait, "no-wait", false, "return once the Slurm jobs are submitted")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print the ranking as JSON")
	return cmd
}

func runSweep(cmd *cobra.Command, path string, flags sweepFlags) error {
	onSlurm := flags.on == "slurm"
	switch {
	case !onSlurm && flags.on != "local":
		return fault.Inputf("--on is %.20q: it must be local or slurm", flags.on)
	case !onSlurm && flags.noWait:
		return fault.Inputf("--no-wait is for --on slurm")
	case onSlurm && flags.cores != 0:
		return fault.Inputf("--cores is for local runs: slurm.parallel limits the jobs on a cluster")
	}
	plan, err := sweep.Load(path, flags.out, flags.sets)
	if err != nil {
		return err
	}
	pending, err := plan.Pending()
	if err != nil {
		return err
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	for _, note := range plan.Notes {
		cmd.PrintErrln(note)
	}
	cmd.PrintErrf("%d of %d runs to do in %s\n", len(pending), len(plan.Runs()), plan.Dir)
	if flags.dryRun && onSlurm {
		return printSlurmScripts(cmd, plan, program, pending)
	} else if flags.dryRun {
		for _, run := range pending {
			fmt.Fprintln(cmd.OutOrStdout(), run.Dir)
		}
		return nil
	}
	locked, err := rundir.Dir(plan.Dir).Lock()
	if err != nil {
		return err
	}
	defer locked.Close()
	over := true
	if err := plan.Begin(); err != nil {
		return err
	}
	if onSlurm && len(pending) > 0 {
		over, err = sweepOnSlurm(cmd, plan, program, pending, !flags.noWait)
	} else {
		err = sweepLocally(cmd, program, pending, flags.cores)
	}
	if err != nil || !over {
		return err
	}
	return printRanking(cmd, plan, flags.json)
}

func sweepLocally(cmd *cobra.Command, program string, runs []*sweep.Run, cores int64) error {
	ended := 0
	err := sweep.Local{Command: []string{program, sweepJobCommand, "--attached", "--"}, Cores: cores, Ended: func(run sweep.RunResult) {
		ended++
		news := run.Outcome()
		if run.Eval == nil {
			news = "failed: " + news
		}
		cmd.PrintErrf("[%d/%d] %s: %s\n", ended, len(runs), run.Dir, news)
	}}.Run(cmd.Context(), runs)
	if err != nil && errors.Is(err, context.Cause(cmd.Context())) {
		return fmt.Errorf("%w after saving; the same command goes on from here", err)
	}
	return err
}

func printRanking(cmd *cobra.Command, plan *sweep.Sweep, asJSON bool) error {
	ranking, err := plan.Rank()
	if err != nil {
		return err
	}
	columns, _, _ := term.GetSize(int(os.Stdout.Fd())) // a file or a pipe has no width
	if asJSON {
		err = printJSON(cmd, ranking)
	} else if err = ranking.WriteTable(cmd.OutOrStdout(), max(0, columns)); err == nil {
		_, err = fmt.Fprint(cmd.OutOrStdout(), nextSteps(plan, ranking))
	}
	if err == nil && ranking.Unfinished > 0 {
		return fmt.Errorf("%d of %d runs did not finish; the same command tries them again", ranking.Unfinished, len(plan.Runs()))
	}
	return err
}

func nextSteps(plan *sweep.Sweep, ranking *sweep.Ranking) string {
	if ranking.Unfinished == len(plan.Runs()) {
		return ""
	}
	steps := "\nNext:\n"
	if ranking.BestConfig != "" {
		steps += "  rl2048 train " + shell.Word(ranking.BestConfig) + "    # the best config\n"
	}
	return steps + "  rl2048 report " + shell.Word(plan.Dir) + " --out report.html\n"
}

// newSweepJobCommand is what a sweep starts for each run, here or on a cluster.
func newSweepJobCommand() *cobra.Command {
	var attached bool
	cmd := &cobra.Command{
		Use:     sweepJobCommand + " FOLDER",
		Short:   "Carry out one run of a sweep (for rl2048's own use)",
		Example: "  rl2048 sweep-job runs/alpha/train.alpha=8/seed-1",
		Hidden:  true,
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, cancel := context.WithCancelCause(cmd.Context())
			defer cancel(nil)
			if attached {
				go func() {
					_, _ = io.Copy(io.Discard, cmd.InOrStdin()) // an error is an end too
					cancel(errors.New("stopped with the sweep"))
				}()
			}
			return sweep.Work(ctx, args[0])
		},
	}
	cmd.Flags().BoolVar(&attached, "attached", false, "save and stop when standard input closes")
	return cmd
}
