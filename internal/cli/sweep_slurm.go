package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/internal/experiment/slurm"
	"github.com/rl2048/rl2048/internal/experiment/sweep"
)

func printSlurmScripts(cmd *cobra.Command, plan *sweep.Sweep, program string, runs []*sweep.Run) error {
	batch, err := plan.Batch([]string{program, sweepJobCommand, "--"}, runs)
	if err != nil {
		return err
	}
	scripts, err := batch.Scripts()
	if err != nil {
		return err
	}
	_, err = fmt.Fprint(cmd.OutOrStdout(), strings.Join(scripts, "\n"))
	return err
}

// sweepOnSlurm submits the runs unless the sweep has jobs in the queue already. It reports whether none is left there.
func sweepOnSlurm(cmd *cobra.Command, plan *sweep.Sweep, program string, runs []*sweep.Run, wait bool) (over bool, err error) {
	ctx := cmd.Context()
	batch, err := plan.Batch([]string{program, sweepJobCommand, "--"}, runs)
	if err != nil {
		return false, err
	}
	queue, err := batch.Queued(ctx)
	if err != nil {
		return false, err
	}
	if queue.Jobs() > 0 {
		cmd.PrintErrf("Submitting nothing, because this sweep has %d jobs in the queue\n", queue.Jobs())
	} else if ids, err := plan.Submit(ctx, batch, runs); err != nil && len(ids) > 0 {
		return false, fmt.Errorf("%w\nThe jobs of %d earlier arrays go on: %s", err, len(ids), slurmAdvice(batch))
	} else if err != nil {
		return false, err
	} else {
		cmd.PrintErrf("Submitted as job array %s\n", strings.Join(ids, ", "))
	}
	if !wait {
		if queue, err := batch.Queued(ctx); err == nil && queue.Jobs() > 0 { // the jobs are queued, even if squeue fails now
			cmd.PrintErrln(queue)
		}
		cmd.PrintErrf("The jobs go on: %s\n", slurmAdvice(batch))
		return false, nil
	}
	if err := batch.Wait(ctx, func(queue slurm.Queue) { cmd.PrintErrln(queue) }); err != nil {
		return false, fmt.Errorf("%w; the jobs go on: %s", err, slurmAdvice(batch))
	}
	return true, nil
}

func slurmAdvice(batch slurm.Batch) string {
	return "run the same command for the results, or stop them with: " + strings.Join(batch.CancelCommand(), " ")
}
