package cli

import (
	"encoding/json"

	"github.com/spf13/cobra"
)

// printJSON writes a result to standard output on one line.
func printJSON[T any](cmd *cobra.Command, result T) error {
	return json.NewEncoder(cmd.OutOrStdout()).Encode(result)
}
