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
	advice := "run the same command for the results, or stop them with: scancel --name=" + batch.Name
	if queue != (slurm.Queue{}) {
		cmd.PrintErrf("Submitting nothing, because this sweep has %d jobs in the queue\n", queue.Running+queue.Waiting)
	} else if ids, err := plan.Submit(ctx, batch, runs); err != nil && len(ids) > 0 {
		return false, fmt.Errorf("%w\nThe jobs of %d earlier arrays go on: %s", err, len(ids), advice)
	} else if err != nil {
		return false, err
	} else {
		cmd.PrintErrf("Submitted as job array %s\n", strings.Join(ids, ", "))
	}
	if !wait {
		cmd.PrintErrf("The jobs go on: %s\n", advice)
		return false, nil
	}
	if err := batch.Wait(ctx, func(q slurm.Queue) { cmd.PrintErrf("%d running, %d waiting\n", q.Running, q.Waiting) }); err != nil {
		return false, fmt.Errorf("%w; the jobs go on: %s", err, advice)
	}
	return true, nil
}
