package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/internal/experiment/bench"
)

func init() { commands = append(commands, newBenchCommand) }

func newBenchCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Measure speed on this machine",
		Long: `Measure speed with the 4x6 network (268 MB), on one core and on all of them, and with the
shipped tables for 4x4. Also print the training signature, which is the same on every machine.`,
		Example: `  rl2048 bench
  rl2048 bench --json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			r, err := bench.Run(cmd.Context())
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(cmd, r)
			}
			var shipped string
			for _, s := range r.Shipped {
				shipped += fmt.Sprintf("%-12s %s moves/s; limit %s\n", s.Model, rate(s.Playing), rate(s.PlayingLimit))
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), `kernel       %s
signature    %s
environment  %s steps/s
training     %s moves/s; on all %d cores %s
evaluation   %s moves/s; on all %d cores %s
limit        %s moves/s, if a move only had to look up its weights
memory       evaluation reads %s weights/s, %.1f times this machine's %s uniformly random reads/s
%s`, r.Kernel, r.Signature, rate(r.EnvSteps), rate(r.Training), r.Cores, rate(r.TrainingAllCores), rate(r.Playing), r.Cores, rate(r.PlayingAllCores),
				rate(r.PlayingLimit), rate(r.WeightReads), r.WeightReads/r.RandomReads, rate(r.RandomReads), shipped)
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}
