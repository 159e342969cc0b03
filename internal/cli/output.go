package cli

import (
	"encoding/json"
	"strings"

	"github.com/spf13/cobra"
)

// printJSON writes a result to standard output on one line.
func printJSON[T any](cmd *cobra.Command, result T) error {
	return json.NewEncoder(cmd.OutOrStdout()).Encode(result)
}

// shellWord quotes a path, if it needs that, in a command that users are to copy.
func shellWord(text string) string {
	if !strings.ContainsAny(text, " \t\n'\"$`&|;<>()*?[]{}#~!") {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
