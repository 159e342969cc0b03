package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/experiment/standing"
	"github.com/rl2048/rl2048/internal/format/human"
	"github.com/rl2048/rl2048/internal/format/rundir"
	"github.com/rl2048/rl2048/internal/sys/shell"
	"github.com/rl2048/rl2048/models"
	"github.com/rl2048/rl2048/train"
)

// closeTraining says how good the new model is, and how to ship it.
func closeTraining(cmd *cobra.Command, recipe *train.Recipe, result train.Result) error {
	out := cmd.OutOrStdout()
	human.Printer.Fprintf(out, "Trained on %s (%d moves) in %.1f s, at %s moves/s.\n\n",
		human.Counted(result.Episodes, "game", "games"), result.Moves, result.Seconds, rate(result.MovesPerSecond))
	// By its path, since a run folder may have a baseline's name.
	path, err := rundir.Dir(result.Dir).Model()
	if err != nil {
		return err
	}
	trained, err := models.Load(path)
	if err != nil {
		return err
	}
	defer trained.Close()
	measured, err := standing.Measure(cmd.Context(), &eval.Agent{Name: result.Dir, Model: trained}, standing.Options{
		ByWins: result.ByWins, Trained: time.Duration(result.Seconds * float64(time.Second)), Workers: recipe.Workers(),
	})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, `%s
To watch it, measure it further, or see its curves:
  rl2048 play %[2]s
  rl2048 eval %[2]s %[3]s
  rl2048 report %[2]s --out report.html

To ship it:
  rl2048 export %[2]s --out agent.safetensors --dtype i8
`, measured, shell.Word(result.Dir), measured.Flags())
	return err
}
