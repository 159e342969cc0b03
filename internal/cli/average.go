package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/models"
)

func init() { commands = append(commands, newAverageCommand) }

func newAverageCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:     "average MODEL MODEL... --out FILE",
		Short:   "Average the weights of several models",
		Long:    "Write the model whose weights are the means of those of several n-tuple models.\nThey must have the same tables, rules and objective.",
		Example: `  rl2048 average runs/score runs/score-2 --out mean.safetensors`,
		Args:    cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, names []string) error {
			if err := model.CheckModelTarget(out, names...); err != nil {
				return err
			}
			mean, err := models.Average(names...)
			if err != nil {
				return fault.Input(err)
			}
			defer mean.Close()
			if err := mean.Save(out, models.F32); err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s: the mean of %d models.\n", out, len(names))
			return err
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "the `file` to write")
	return cmd
}
