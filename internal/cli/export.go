package cli

import (
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/human"
	"github.com/rl2048/rl2048/internal/sys/bigmem"
	"github.com/rl2048/rl2048/models/convert"
)

type exportFlags struct {
	convert.ExportOptions
	out, maxSize string
	json         bool
}

func init() { commands = append(commands, newExportCommand) }

func newExportCommand() *cobra.Command {
	var flags exportFlags
	cmd := &cobra.Command{
		Use:   "export MODEL --out FILE",
		Short: "Write a model for play clients",
		Long:  "Write what playing needs of a model, and report how often the export's move\ndiffers from its source's. The extension picks the format: .onnx, .safetensors, .w.",
		Example: `  rl2048 export runs/quick --out agent.safetensors --dtype i8
  rl2048 export default --out agent.onnx
  rl2048 export runs/score --out small.safetensors --max-size 16MB
  rl2048 export default --out agent.safetensors --dtype i16 --vectors vectors.jsonl`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return exportModel(cmd, args[0], flags) },
	}
	cmd.Flags().StringVar(&flags.out, "out", "", "the `file` to write")
	cmd.Flags().StringVar((*string)(&flags.DType), "dtype", "", "how to store the weights: f32, i16 or i8 (default: the model's own; floats become i16 under --max-size, and float tables i8 in .onnx)")
	cmd.Flags().StringVar(&flags.ONNXInput, "onnx-input", "", "give a neural net only the input of this `name`, board or tiles, as Unity, Java and the web need")
	cmd.Flags().StringVar(&flags.maxSize, "max-size", "", "keep only the weights that matter most, within a `size` such as 16MB")
	cmd.Flags().StringVar(&flags.Vectors, "vectors", "", "also write test vectors for a client to this `file`, as JSON lines")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print JSON")
	_ = cmd.MarkFlagRequired("out") // it fails only for a flag that does not exist
	return cmd
}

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
	if cmd.Flags().Changed("max-size") {
		if flags.MaxSize, err = parseSize(flags.maxSize); err != nil {
			return fault.Inputf("--max-size: %w", err)
		}
	}
	report, err := convert.Export(cmd.Context(), name, flags.out, flags.ExportOptions)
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
	if report.TwoInputs {
		text += "It has two inputs, board and tiles. For Unity, Java or the web, pick one with --onnx-input.\n"
	}
	if flags.Vectors != "" {
		text += "Wrote test vectors to " + flags.Vectors + ".\n"
	}
	_, err = io.WriteString(cmd.OutOrStdout(), text)
	return err
}
