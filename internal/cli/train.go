package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/configs"
	"github.com/rl2048/rl2048/internal/format/human"
	"github.com/rl2048/rl2048/internal/sys/shell"
	"github.com/rl2048/rl2048/train"
)

type trainFlags struct {
	out          string
	sets         []string
	resume, json bool
}

func init() { commands = append(commands, newTrainCommand) }

func newTrainCommand() *cobra.Command {
	var flags trainFlags
	cmd := &cobra.Command{
		Use:   "train CONFIG",
		Short: "Train an agent from a YAML config",
		Long: "Train an agent. CONFIG is a YAML file, a run folder, or a built-in recipe:\n" + strings.Join(configs.Names(), ", ") +
			".\n\nCtrl-C saves a checkpoint, and --resume goes on from it.",
		Example: `  rl2048 train quick
  rl2048 train my.yaml --out runs/mine --set train.time=10m --set seed=2
  rl2048 train runs/mine --resume --set train.time=20m`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return runTraining(cmd, args[0], flags) },
	}
	cmd.Flags().StringVar(&flags.out, "out", "", "the run `folder` (default: a new one under runs/)")
	cmd.Flags().StringArrayVar(&flags.sets, "set", nil, "change a setting, as `KEY=VALUE`; may be repeated")
	cmd.Flags().BoolVar(&flags.resume, "resume", false, "continue the run in the folder")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print the totals as JSON, in place of the closing evaluation")
	_ = cmd.RegisterFlagCompletionFunc("set", completeSetting()) // it fails only for a flag that does not exist
	return cmd
}

func runTraining(cmd *cobra.Command, source string, flags trainFlags) error {
	options := train.Options{Dir: flags.out, Resume: flags.resume}
	recipe, err := options.LoadRecipe(source, flags.sets...)
	if err != nil {
		return err
	}
	result, err := trainInView(cmd, recipe, options)
	stopped := interrupted(cmd.Context(), err)
	if err != nil && !stopped {
		return err
	}
	if flags.json {
		err = cmp.Or(err, printJSON(cmd, result.Totals))
	}
	switch {
	case result.Dir == "":
		cmd.PrintErrln("The run's folder was moved during the run, and the run is saved in its new place.")
	case stopped:
		return fmt.Errorf("%w after saving; go on with: rl2048 train %s --resume", err, shell.Word(result.Dir))
	case !flags.json:
		return closeTraining(cmd, recipe, result)
	}
	return err
}

// trainInView trains while showing its progress.
func trainInView(cmd *cobra.Command, recipe *train.Recipe, options train.Options) (train.Result, error) {
	defer outliveReaders()()
	meter, announced := newMeter(), false
	defer meter.close()
	options.Note = func(text string) {
		meter.clear()
		cmd.PrintErrln(text)
	}
	options.Progress = func(p train.Progress) {
		if !announced {
			announced = true
			cmd.PrintErrf("Training in %s %s.\n", p.Dir, p.Budget)
		}
		meter.show(p.Spent, p.String())
	}
	return train.Run(cmd.Context(), recipe, options)
}

func rate(perSecond float64) string {
	if perSecond >= 1e6 {
		return fmt.Sprintf("%.1fM", perSecond/1e6)
	}
	return human.Whole(perSecond)
}
