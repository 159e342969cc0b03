package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/shard"
)

func init() { commands = append(commands, newMergeCommand) }

func newMergeCommand() *cobra.Command {
	var format formatFlags
	cmd := &cobra.Command{
		Use:   "merge FILE...",
		Short: "Join the shards of an evaluation",
		Long: `Join what 'eval --shard I/N' printed into the result of the unsplit evaluation.
Every shard must be there, once, and be of the same evaluation.`,
		Example: `  rl2048 eval default --games 10k --shard 1/2 > shard-1.json
  rl2048 eval default --games 10k --shard 2/2 > shard-2.json
  rl2048 merge shard-1.json shard-2.json`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			var merger shard.Merger
			for _, path := range paths {
				if err := readShards(&merger, path); err != nil {
					return fault.Input(err)
				}
			}
			result, err := merger.Result()
			if err != nil {
				return fault.Input(err)
			}
			return format.print(cmd, result.Report())
		},
	}
	format.add(cmd)
	return cmd
}

func readShards(merger *shard.Merger, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return merger.Read(path, file)
}
