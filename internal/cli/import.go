package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/internal/export"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/tdl2048"
)

func init() { commands = append(commands, newImportCommand) }

func newImportCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:     "import FILE --out FILE",
		Short:   "Convert a TDL2048+ weight file",
		Long:    "Convert a .w file of TDL2048+, plain or compressed with gzip or xz, to a model file.",
		Example: `  rl2048 import 4x6patt.w.xz --out 4x6.safetensors`,
		Args:    cobra.ExactArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return importWeights(cmd, args[0], out) },
	}
	cmd.Flags().StringVar(&out, "out", "", "the `file` to write")
	return cmd
}

func importWeights(cmd *cobra.Command, path, out string) error {
	if !strings.EqualFold(filepath.Ext(out), ".safetensors") {
		return fault.Inputf("--out must name a file that ends in .safetensors")
	}
	if err := export.CheckTarget(path, out); err != nil {
		return err
	}
	m, err := tdl2048.Load(path)
	if err != nil {
		return err
	}
	defer m.Close()
	if err := m.Save(out, model.F32); err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s: %s.\n", out, m.Network.Summary())
	return err
}
