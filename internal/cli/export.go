package cli

import (
	"fmt"
	"io"
	"maps"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/internal/export"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/human"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/onnx"
	"github.com/rl2048/rl2048/internal/format/tdl2048"
	"github.com/rl2048/rl2048/internal/sys/bigmem"
	"github.com/rl2048/rl2048/models"
)

// exportFormats holds the format of each extension, in lower case.
var exportFormats = map[string]export.Format{
	".safetensors": export.Safetensors,
	".w": {
		Name: "a TDL2048+ weight file", Recognise: tdl2048.IsWeights,
		DTypes: []model.DType{model.F32},
		Write:  func(m *model.Model, path string, _ model.DType) error { return tdl2048.Save(m, path) },
		Load: func(path string) (*model.Model, error) {
			return tdl2048.Load(path, tdl2048.Options{Sharing: tdl2048.Shared})
		},
	},
	".onnx": export.ONNX(onnx.Every),
}

type exportFlags struct {
	out, dtype, maxSize, vectors, input string
	json                                bool
}

func init() { commands = append(commands, newExportCommand) }

func newExportCommand() *cobra.Command {
	var flags exportFlags
	cmd := &cobra.Command{
		Use:   "export MODEL --out FILE",
		Short: "Write a model for play clients",
		Long: "Write what playing needs of a model, and report how often the export's move\ndiffers from its source's. The extension picks the format: " +
			exportExtensions() + ".",
		Example: `  rl2048 export runs/quick --out agent.safetensors --dtype i8
  rl2048 export default --out agent.onnx
  rl2048 export runs/score --out small.safetensors --max-size 16MB
  rl2048 export default --out agent.safetensors --dtype i16 --vectors vectors.jsonl`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return exportModel(cmd, args[0], flags) },
	}
	cmd.Flags().StringVar(&flags.out, "out", "", "the `file` to write")
	cmd.Flags().StringVar(&flags.dtype, "dtype", "", "how to store the weights: f32 (the default), i16 or i8; for .onnx the default is the model's own, and i8 for float tables")
	cmd.Flags().StringVar(&flags.input, "onnx-input", "", "give a neural net only the input of this `name`, board or tiles, as Unity, Java and the web need")
	cmd.Flags().StringVar(&flags.maxSize, "max-size", "", "keep only the weights that matter most, within a `size` such as 16MB; the dtype is then "+string(export.PrunedDType)+" by default")
	cmd.Flags().StringVar(&flags.vectors, "vectors", "", "also write test vectors for a client to this `file`, as JSON lines")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print JSON")
	_ = cmd.MarkFlagRequired("out") // it fails only for a flag that does not exist
	return cmd
}

func exportExtensions() string { return strings.Join(slices.Sorted(maps.Keys(exportFormats)), ", ") }

// parseSize reads bytes, as in 16MB or 500 KiB.
func parseSize(text string) (int64, error) {
	if decimalComma.MatchString(text) { // the library would read 1,5MB as 15MB
		return 0, fmt.Errorf("%.40q has a decimal comma: write a dot", text)
	}
	size, err := humanize.ParseBytes(strings.TrimSpace(text))
	if err != nil || size == 0 || size > math.MaxInt64 {
		return 0, fmt.Errorf("%.40q is not a size, such as 16MB or 500KB", text)
	}
	return int64(size), nil
}

var decimalComma = regexp.MustCompile(`,(\d{0,2}(\D|$)|\d{4})`)

func exportModel(cmd *cobra.Command, name string, flags exportFlags) (err error) {
	format, known := exportFormats[strings.ToLower(filepath.Ext(flags.out))]
	if !known {
		return fault.Inputf("--out is %q, and its extension picks the format: it must be one of %s", flags.out, exportExtensions())
	}
	isONNX := strings.EqualFold(filepath.Ext(flags.out), ".onnx")
	if cmd.Flags().Changed("onnx-input") {
		if input := onnx.Input(flags.input); !isONNX || input != onnx.Board && input != onnx.Tiles {
			return fault.Inputf("--onnx-input must be %s or %s, and is only for an .onnx file", onnx.Board, onnx.Tiles)
		}
		format = export.ONNX(onnx.Input(flags.input))
	}
	options := export.Options{Path: flags.out, Format: format, Vectors: flags.vectors}
	if cmd.Flags().Changed("dtype") {
		if options.DType, err = model.ParseDType(flags.dtype); err != nil {
			return fault.Input(err)
		}
	}
	if cmd.Flags().Changed("max-size") {
		if options.MaxSize, err = parseSize(flags.maxSize); err != nil {
			return fault.Inputf("--max-size: %w", err)
		}
	}
	source, err := model.Find(name, models.FS())
	if err != nil {
		return err
	}
	defer source.Close()
	report, err := export.Run(cmd.Context(), source, options)
	if err != nil {
		return err
	}
	if flags.json {
		return printJSON(cmd, report)
	}
	text := human.Printer.Sprintf("Wrote %s: %s, %s.\n", report.Path, bigmem.Size(report.Bytes), report.DType)
	if report.Weights != 0 {
		text += human.Printer.Sprintf("It keeps %d of the %d weights.\n", report.Kept, report.Weights)
	}
	if c := report.Comparison; c != nil {
		text += human.Printer.Sprintf("Its move differs from the source's in %d of %d positions (%.2f%%).\n", c.Different, c.Positions, 100*c.Rate)
	}
	if isONNX && flags.input == "" && source.Kind() == model.KindNeural {
		text += "It has two inputs, board and tiles. For Unity, Java or the web, pick one with --onnx-input.\n"
	}
	if flags.vectors != "" {
		text += "Wrote test vectors to " + flags.vectors + ".\n"
	}
	_, err = io.WriteString(cmd.OutOrStdout(), text)
	return err
}
