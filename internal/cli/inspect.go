package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/format/human"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/sys/bigmem"
	"github.com/rl2048/rl2048/models"
)

type inspection struct {
	FormatVersion int         `json:"format_version"`
	Kind          string      `json:"kind"`
	DType         model.DType `json:"dtype"`
	Bytes         int64       `json:"bytes"`
	Weights       int         `json:"weights"`
	KeptWeights   int         `json:"kept_weights"`
	WeightsSHA256 string      `json:"weights_sha256"`
	Resumable     bool        `json:"resumable"`
	model.Training
	Rules     board.Rules     `json:"rules"`
	Objective reward.Spec     `json:"objective"`
	Network   json.RawMessage `json:"network"`
	Config    string          `json:"config"`
}

func init() { commands = append(commands, newInspectCommand) }

func newInspectCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "inspect MODEL",
		Short: "Show what a model file holds and how it was trained",
		Example: `  rl2048 inspect default
  rl2048 inspect runs/quick/latest.safetensors --json`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			file, err := model.Find(args[0], models.FS())
			if err != nil {
				return err
			}
			defer file.Close()
			m, err := file.LoadToPlay()
			if err != nil {
				return err
			}
			defer m.Close()
			facts := inspection{
				FormatVersion: file.Version, Kind: file.Kind(), DType: m.DType, Bytes: file.Size, Weights: m.Weights(), KeptWeights: file.Kept(),
				WeightsSHA256: m.WeightsSHA256(), Resumable: file.Resumable(), Training: m.Training,
				Rules: m.Rules, Objective: m.Objective.Spec(), Network: file.Description(), Config: m.Config,
			}
			if asJSON {
				return printJSON(cmd, facts)
			}
			_, err = io.WriteString(cmd.OutOrStdout(), facts.describe(file.Name, m.Network.Summary()))
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func (i *inspection) describe(name, network string) string {
	var text strings.Builder
	line := func(label, value string) { fmt.Fprintf(&text, "%-11s %s\n", label, value) }
	purpose := "for playing"
	if i.Resumable {
		purpose = "a checkpoint that can be resumed"
	}
	line("file", fmt.Sprintf("%s (%s, format %d, %s)", name, bigmem.Size(i.Bytes), i.FormatVersion, purpose))
	line("network", i.Kind+": "+network)
	if i.KeptWeights < i.Weights {
		line("weights", human.Printer.Sprintf("%d, pruned to %d, stored as %s", i.Weights, i.KeptWeights, i.DType))
	} else {
		line("weights", human.Printer.Sprintf("%d, stored as %s", i.Weights, i.DType))
	}
	line("sha256", i.WeightsSHA256)
	line("rules", fmt.Sprintf("%dx%d, goal %d, %s", i.Rules.Rows, i.Rules.Columns, i.Rules.Goal, human.NewTiles(i.Rules)))
	objective := i.Objective.Kind
	if i.Objective.Goal != 0 {
		objective += fmt.Sprintf(", with the goal %d", i.Objective.Goal)
	}
	if i.Objective.Downgrade != 0 {
		objective += fmt.Sprintf(", with large tiles halved from %d", i.Objective.Downgrade)
	}
	if i.Objective.DowngradeGap != 0 {
		objective += fmt.Sprintf(" while a tile from %d up is missing", i.Objective.DowngradeGap)
	}
	line("objective", objective)
	if i.Config == "" {
		line("training", "not known: it was imported, averaged, or saved by another program")
		return text.String()
	}
	line("training", human.Printer.Sprintf("%s, %d moves, %.0f s", human.Counted(i.Episodes, "game", "games"), i.Moves, i.Seconds))
	if v := i.Validation; v != nil {
		line("validation", human.Printer.Sprintf("%.2f%% wins and a mean score of %.0f in %s", 100*v.WinRate, v.MeanScore, human.Counted(v.Games, "game", "games")))
	}
	return text.String() + "\n" + i.Config
}
