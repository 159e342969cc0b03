package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/models/convert"
)

func init() { commands = append(commands, newImportCommand) }

func newImportCommand() *cobra.Command {
	var out string
	var options convert.ImportOptions
	cmd := &cobra.Command{
		Use:   "import FILE --out FILE",
		Short: "Convert another program's weights to a model",
		Long: `Convert to a model file the weights of TDL2048+ or TDL2048-Demo, which may be
compressed or in an archive, or a model that Python's safetensors has saved again.`,
		Example: `  rl2048 import 4x6patt.w.xz --out 4x6.safetensors
  rl2048 import 4x6patt@2.w --stages 0,16384 --out staged.safetensors
  rl2048 import edited.safetensors --out agent.safetensors`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			network, note, err := convert.Import(args[0], out, options)
			if err != nil {
				return err
			}
			printNotes(cmd, note)
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s: %s.\n", out, network)
			return err
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "the `file` to write")
	cmd.Flags().StringVar(&options.Tables, "tables", "", "`how` the board's eight images use the tables: shared or unshared (default: auto, by trial games)")
	cmd.Flags().IntSliceVar(&options.Stages, "stages", nil, "the `thresholds` of a multi-stage network, as TDL2048+ got them after -@")
	return cmd
}
