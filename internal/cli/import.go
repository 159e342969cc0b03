package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/ownfile"
	"github.com/rl2048/rl2048/internal/format/safetensors"
	"github.com/rl2048/rl2048/internal/format/tdl2048"
)

type importFlags struct {
	out, tables string
	stages      []int
}

func init() { commands = append(commands, newImportCommand) }

func newImportCommand() *cobra.Command {
	var flags importFlags
	cmd := &cobra.Command{
		Use:   "import FILE --out FILE",
		Short: "Convert another program's weights to a model",
		Long: `Convert to a model file the weights of TDL2048+ or TDL2048-Demo, which may be
compressed or in an archive, or a model that Python's safetensors has saved again.`,
		Example: `  rl2048 import 4x6patt.w.xz --out 4x6.safetensors
  rl2048 import 4x6patt@2.w --stages 0,16384 --out staged.safetensors
  rl2048 import edited.safetensors --out agent.safetensors`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return importWeights(cmd, args[0], flags) },
	}
	cmd.Flags().StringVar(&flags.out, "out", "", "the `file` to write")
	cmd.Flags().StringVar(&flags.tables, "tables", string(tdl2048.Auto), "`how` the board's eight images use the tables: shared, unshared or auto")
	cmd.Flags().IntSliceVar(&flags.stages, "stages", nil, "the `thresholds` of a multi-stage network, as TDL2048+ got them after -@")
	return cmd
}

func importWeights(cmd *cobra.Command, path string, flags importFlags) error {
	if err := checkModelTarget(flags.out, path); err != nil {
		return err
	}
	load := loadPeerWeights
	if safetensors.IsFile(path) {
		load = loadEditedModel
	}
	m, note, err := load(cmd, path, flags)
	if err != nil {
		return err
	}
	defer m.Close()
	if err := m.Save(flags.out, model.F32); err != nil {
		return err
	}
	_, _ = io.WriteString(cmd.ErrOrStderr(), note)
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s: %s.\n", flags.out, m.Network.Summary())
	return err
}

// checkModelTarget checks the --out of a command that makes a model file from others.
func checkModelTarget(out string, sources ...string) error {
	if !strings.EqualFold(filepath.Ext(out), model.Extension) {
		return fault.Inputf("--out must name a file that ends in %s", model.Extension)
	}
	return model.CheckTarget(out, ownfile.Model, sources...)
}

func loadEditedModel(cmd *cobra.Command, path string, _ importFlags) (m *model.Contents, note string, err error) {
	if cmd.Flags().Changed("tables") || cmd.Flags().Changed("stages") {
		return nil, "", fault.Inputf("%s describes its own network, so it takes neither --tables nor --stages", path)
	}
	m, edited, err := model.LoadEdited(path)
	if edited {
		note = "Its checksum does not fit, so the weights are taken as edited: damage to them cannot be seen.\n"
	}
	return m, note, err
}

func loadPeerWeights(_ *cobra.Command, path string, flags importFlags) (m *model.Contents, note string, err error) {
	options := tdl2048.Options{Sharing: tdl2048.Sharing(flags.tables), Stages: flags.stages}
	if !slices.Contains([]tdl2048.Sharing{tdl2048.Auto, tdl2048.Shared, tdl2048.Unshared}, options.Sharing) {
		return nil, "", fault.Inputf("--tables is %.20q: it must be shared, unshared or auto", flags.tables)
	}
	if len(options.Stages) > 0 && options.Stages[0] == 0 {
		options.Stages = options.Stages[1:]
	}
	if m, err = tdl2048.Load(path, options); err != nil || options.Sharing != tdl2048.Auto {
		return m, "", err
	}
	note = "Trial games show that the board's images share the tables, so they are read as shared.\n"
	if network, _ := m.Network.(model.NTuple); !network.Shape().Symmetric {
		note = "Trial games show that some or all tables belong to their own cells alone, so those are read as unshared.\n"
	}
	return m, note, nil
}
