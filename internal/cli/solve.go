package cli

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/agent/exact"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/format/human"
	"github.com/rl2048/rl2048/internal/player"
)

func init() { commands, player.Solve = append(commands, newSolveCommand), solveInView }

func newSolveCommand() *cobra.Command {
	var given ruleFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "solve --rows R --columns C",
		Short: "Compute the best possible play on a small board",
		Long: `Compute the best possible mean score, and the best possible chance of each tile, on a
board of up to 3x3. The solution is kept in your cache
folder, and the agent optimal plays from it.`,
		Example: `  rl2048 solve --rows 3 --columns 3
  rl2048 solve --rows 2 --columns 4 --four-chance 0.5 --json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			rules, err := given.over(cmd, board.Standard())
			if err != nil {
				return err
			}
			solution, err := solveInView(cmd.Context(), rules)
			if err != nil {
				return err
			}
			if why := human.OutOfReach(rules, rules.Goal); why != "" && cmd.Flags().Changed("goal") {
				printNotes(cmd, why+".")
			}
			if asJSON {
				return printJSON(cmd, solution.Summary)
			}
			return writeSolution(cmd.OutOrStdout(), rules, solution.Summary)
		},
	}
	given.add(cmd)
	for name, usage := range map[string]string{
		"rows":        "rows of the board",
		"columns":     "columns of the board",
		"goal":        "the `tile` that wins; the result covers every goal",
		"four-chance": "the chance that a new tile is a 4 (default 0.1)",
	} {
		cmd.Flags().Lookup(name).Usage = usage
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

// solveInView shows its progress, also where it is the agent optimal that needs the solution.
func solveInView(ctx context.Context, rules board.Rules) (*exact.Solution, error) {
	var bar *meter
	var notKept error
	solution, err := exact.Cache{
		Progress: func(share float64) {
			if bar == nil {
				bar = newMeter()
			}
			bar.show(share, fmt.Sprintf("solving %dx%d", rules.Rows, rules.Columns))
		},
		NotKept: func(why error) { notKept = why },
	}.Solve(ctx, rules)
	if bar != nil {
		bar.close()
	}
	if notKept != nil {
		fmt.Fprintln(os.Stderr, "Note: the solution could not be kept for next time:", notKept)
	}
	return solution, err
}

func writeSolution(out io.Writer, rules board.Rules, best exact.Summary) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%dx%d board, %s\n", rules.Rows, rules.Columns, human.NewTiles(rules))
	text.WriteString(human.Printer.Sprintf("positions        %d, up to symmetry\nbest mean score  %.2f\n\n", best.Positions, best.MeanScore))
	text.WriteString("  tile  best chance\n")
	for _, tile := range slices.Sorted(maps.Keys(best.Reach)) {
		fmt.Fprintf(&text, "%6d  %10.4f%%\n", tile, 100*best.Reach[tile])
	}
	_, err := io.WriteString(out, text.String())
	return err
}
