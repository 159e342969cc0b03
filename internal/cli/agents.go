package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/agent/heuristic"
	"github.com/rl2048/rl2048/models"
)

func init() { commands = append(commands, newAgentsCommand) }

func newAgentsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "agents",
		Short:   "List the shipped models, and the baselines with their settings",
		Example: "  rl2048 agents",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if asJSON {
				return printJSON(cmd, struct {
					Models    []string             `json:"models"`
					Baselines []heuristic.Baseline `json:"baselines"`
				}{models.Names(), heuristic.Baselines()})
			}
			_, err := io.WriteString(cmd.OutOrStdout(), describeAgents())
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func describeAgents() string {
	const indent, width = 14, 96
	var text strings.Builder
	fmt.Fprintf(&text, "Shipped models ('rl2048 inspect NAME' describes one):\n  %s\nModels joined by + are a relay: default+marathon changes over at the win.\n\nBaselines:\n", strings.Join(models.Names(), ", "))
	for _, baseline := range heuristic.Baselines() {
		fmt.Fprintf(&text, "  %-*s%s", indent-2, baseline.Name, baseline.About)
		var words []string
		if baseline.Depth != 0 {
			words = append(words, fmt.Sprint("depth=", baseline.Depth))
		}
		for _, setting := range baseline.Settings {
			words = append(words, setting.String())
		}
		column := width
		for _, word := range words {
			if column += 1 + len(word); column > width {
				fmt.Fprintf(&text, "\n%*s", indent+1, "")
				column = indent + 2 + len(word)
			}
			text.WriteString(" " + word)
		}
		text.WriteString("\n")
	}
	text.WriteString("\nOn boards up to 3x3, optimal plays perfectly for the goal, and optimal:play=score for the score.\n")
	text.WriteString("\nSettings follow a name:\n  rl2048 eval smoothness:empty=0.3,corner=0 default:depth=2\n")
	return text.String()
}
