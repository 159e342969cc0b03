package cli

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/eval"
	"github.com/rl2048/rl2048/internal/config/yamlfile"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/player"
)

// countFlag takes a whole number in any spelling that a config does.
type countFlag struct {
	target    *int64
	low, high int64
}

func addCount(cmd *cobra.Command, target *int64, name string, low, high int64, usage string) {
	cmd.Flags().Var(countFlag{target, low, high}, name, usage)
}

func (f countFlag) Type() string   { return "N" }
func (f countFlag) String() string { return strconv.FormatInt(*f.target, 10) }

func (f countFlag) Set(text string) (err error) {
	if *f.target, err = yamlfile.ParseCount(text); err == nil && (*f.target < f.low || *f.target > f.high) {
		return fmt.Errorf("it must be from %d to %d", f.low, f.high)
	}
	return err
}

// searchFlags are the flags that say how an agent searches.
type searchFlags struct {
	depth     string
	cutoff    float32
	downgrade int
}

func (f *searchFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.depth, "depth", "", "plies to search: 1 is no search, auto deepens where it is risky (default: the agent's own, 1 for models)")
	flags.Float32Var(&f.cutoff, "cutoff", search.DefaultCutoff, "do not search on along lines less likely than this")
	flags.IntVar(&f.downgrade, "downgrade", 0, "for score models: halve the large tiles before searching once the board has this `tile`")
}

func (f *searchFlags) options(cmd *cobra.Command) (options search.Options, err error) {
	options = eval.DefaultSearch(cmd.Context())
	options.Cutoff, options.Downgrade = f.cutoff, f.downgrade
	if !(f.cutoff >= 0 && f.cutoff <= 1) {
		return options, fault.Inputf("--cutoff is %v: it must be from 0 to 1", f.cutoff)
	}
	if f.downgrade != 0 && !board.IsTile(f.downgrade) {
		return options, fault.Inputf("--downgrade is %d, which is not a tile", f.downgrade)
	}
	if cmd.Flags().Changed("depth") {
		options.Depth, err = search.ParseDepth(f.depth)
	}
	return options, fault.Input(err)
}

// ruleFlags are the flags that change the rules from an agent's own.
type ruleFlags struct {
	board.Rules
	spawns string
}

func (f *ruleFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.IntVar(&f.Rows, "rows", 0, "rows of the board (default: the model's, or 4)")
	flags.IntVar(&f.Columns, "columns", 0, "columns of the board (default: the model's, or 4)")
	flags.IntVar(&f.Goal, "goal", 0, "the `tile` that wins (default: the model's, or 2048 if the board can hold it)")
	flags.Float64Var(&f.FourChance, "four-chance", 0, "the chance that a new tile is a 4 (default: the model's, or 0.1)")
	flags.StringVar(&f.spawns, "spawns", "", "the new tiles and their `chances`, as in 2=0.85,4=0.1,8=0.05, in place of --four-chance")
}

func (f *ruleFlags) changes(cmd *cobra.Command) (c player.RuleChanges, err error) {
	c = player.RuleChanges{
		Rows: given(cmd, "rows", &f.Rows), Columns: given(cmd, "columns", &f.Columns), Goal: given(cmd, "goal", &f.Goal),
		FourChance: given(cmd, "four-chance", &f.FourChance), Spawns: given(cmd, "spawns", &f.Spawns),
	}
	if c.Spawns != nil {
		if f.Spawns, err = board.ParseSpawns(f.spawns); err != nil {
			return c, fault.Inputf("--spawns: %w", err)
		}
	}
	return c, nil
}

func (f *ruleFlags) over(cmd *cobra.Command, rules board.Rules) (board.Rules, error) {
	changes, err := f.changes(cmd)
	if err != nil {
		return rules, err
	}
	return changes.Over(rules)
}

// given returns a flag's value, or nil if it is not on the command line.
func given[T any](cmd *cobra.Command, name string, value *T) *T {
	if cmd.Flags().Changed(name) {
		return value
	}
	return nil
}

// formatFlags are the flags that say how an evaluation is printed.
type formatFlags struct{ json, csv bool }

func (f *formatFlags) add(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.json, "json", false, "print JSON")
	cmd.Flags().BoolVar(&f.csv, "csv", false, "print CSV, a row for each agent")
	cmd.MarkFlagsMutuallyExclusive("json", "csv")
}

func (f *formatFlags) print(cmd *cobra.Command, report *eval.Report) error {
	switch {
	case f.json:
		return printJSON(cmd, report)
	case f.csv:
		return report.WriteCSV(cmd.OutOrStdout())
	}
	return report.WriteTable(cmd.OutOrStdout())
}
