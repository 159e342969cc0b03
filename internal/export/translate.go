package export

import (
	"context"
	"os"
	"path/filepath"

	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/onnx"
)

// ONNX returns the format of a graph with the given input.
func ONNX(input onnx.Input) Format {
	return Format{
		Name: "an ONNX file that rl2048 wrote", Recognise: onnx.IsOwn, DTypes: Safetensors.DTypes, DTypeFor: onnx.DTypeFor,
		Translate: func(stored *model.File, path string) error { return onnx.Write(stored, input, path) },
	}
}

// translate exports by way of a model file of the wanted dtype, which also stands in for the result in the comparison.
func translate(ctx context.Context, source *model.File, options Options, report Report) (Report, error) {
	m, err := source.LoadToPlay()
	if err != nil {
		return report, err
	}
	defer m.Close()
	positions, err := playSample(ctx, source.Name, m)
	if err != nil {
		return report, err
	}
	stored := source
	if report.DType != source.Header.DType {
		folder, err := os.MkdirTemp("", "rl2048-export-")
		if err != nil {
			return report, err
		}
		defer os.RemoveAll(folder)
		path := filepath.Join(folder, "model"+model.Extension)
		if err := m.Save(path, report.DType); err != nil {
			return report, err
		}
		if stored, err = model.Open(path); err != nil {
			return report, err
		}
		defer stored.Close()
		rounded, err := stored.LoadToPlay()
		if err != nil {
			return report, err
		}
		defer rounded.Close()
		theirs := positions.ratedBy(rounded)
		report.Comparison, positions = positions.compare(theirs), theirs
	}
	if err := options.Format.Translate(stored, options.Path); err != nil {
		return report, err
	}
	info, err := os.Stat(options.Path)
	if err != nil {
		return report, err
	}
	if report.Bytes = info.Size(); options.Vectors != "" {
		err = positions.writeVectors(options.Vectors)
	}
	return report, err
}
