package cli

import (
	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/internal/bridge"
)

func init() { commands = append(commands, newBridgeCommand) }

func newBridgeCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "bridge",
		Short:  "Serve the Python package on standard input and output",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			defer outliveReaders()() // to save a checkpoint after the parent has gone
			return bridge.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
}
