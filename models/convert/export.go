// Package convert exports models for play clients and for other programs, and imports those of others.
//
// It is apart from package models so that a program which only plays links neither ONNX nor the decompressors.
package convert

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/onnx"
	"github.com/rl2048/rl2048/internal/format/ownfile"
	"github.com/rl2048/rl2048/internal/format/tdl2048"
	"github.com/rl2048/rl2048/models"
)

// ExportOptions are the flags of `rl2048 export`. Each may be left out.
type ExportOptions struct {
	// DType is how to store the weights. A quantised model keeps its own. Floats stay floats,
	// but become [models.I16] under MaxSize, and tables become [models.I8] in ONNX.
	DType models.DType
	// MaxSize bounds the bytes of a .safetensors file: see [models.Model.SaveWithin].
	MaxSize int64
	// Vectors is the path of a file of test vectors to write too.
	Vectors string
	// ONNXInput is "board" or "tiles", for a graph with only that input.
	ONNXInput string
}

// Report tells what was written.
type Report struct {
	Path  string       `json:"file"`
	DType models.DType `json:"dtype"`
	Bytes int64        `json:"bytes"`
	// Kept counts the weights that a pruned file has, of Weights. Both are absent for other files.
	Kept    int `json:"kept_weights,omitzero"`
	Weights int `json:"weights,omitzero"`
	// Comparison is absent for an ONNX file of the source's very weights.
	*Comparison
	// TwoInputs tells that an ONNX graph has both of its inputs, which some runtimes cannot feed.
	TwoInputs bool `json:"-"`
}

// formats holds the kind of file of each extension.
var formats = map[string]ownfile.Kind{model.Extension: ownfile.Model, ".onnx": ownfile.ONNX, ".w": ownfile.Weights}

// export is one model on its way to a file.
type export struct {
	ExportOptions
	Report
	source *model.File
	format ownfile.Kind
}

// Export writes the model that [models.Load] finds by a name, in the format of the path's extension: .safetensors,
// .onnx, or .w for TDL2048+. It replaces only an earlier export, and never holds both models in memory.
func Export(ctx context.Context, name, path string, options ExportOptions) (Report, error) {
	source, err := model.Find(name, models.FS())
	if err != nil {
		return Report{}, err
	}
	defer source.Close()
	e := &export{ExportOptions: options, Report: Report{Path: path}, source: source, format: formats[strings.ToLower(filepath.Ext(path))]}
	e.Report.DType = cmp.Or(options.DType, e.defaultDType())
	if err := e.check(); err != nil {
		return e.Report, err
	}
	err = e.run(ctx)
	return e.Report, err
}

func (e *export) defaultDType() models.DType {
	switch own := e.source.Header.DType; {
	case e.format == ownfile.Weights:
		return models.F32
	case own == models.F32 && e.MaxSize != 0:
		return models.I16 // fewer exact weights play better than more coarse ones
	case own == models.F32 && e.format == ownfile.ONNX && e.source.Kind() == model.KindNTuple:
		return models.I8
	default:
		return own
	}
}

func (e *export) check() error {
	switch _, err := model.ParseDType(string(e.Report.DType)); {
	case e.format == ownfile.Kind{}:
		return fault.Asf(models.ErrUnsupported, "the extension of %q picks the format: it must be one of .onnx, .safetensors, .w", e.Path)
	case err != nil:
		return fault.As(models.ErrUnsupported, err)
	case e.ONNXInput != "" && (e.format != ownfile.ONNX || e.ONNXInput != string(onnx.Board) && e.ONNXInput != string(onnx.Tiles)):
		return fault.Asf(models.ErrUnsupported, "--onnx-input must be %s or %s, and is only for an .onnx file", onnx.Board, onnx.Tiles)
	case e.MaxSize != 0 && e.format != ownfile.Model:
		return fault.Asf(models.ErrUnsupported, "%s cannot be held to a size: only a %s file can", e.Path, model.Extension)
	case e.format == ownfile.Weights && e.Report.DType != models.F32:
		return fault.Asf(models.ErrUnsupported, "%s cannot hold %s weights: its format takes only f32", e.Path, e.Report.DType)
	}
	if err := model.CheckTarget(e.Path, e.format, e.source.Name); err != nil || e.Vectors == "" {
		return err
	} else if model.SameFile(e.Path, e.Vectors) {
		return fault.Inputf("the export and its test vectors cannot both be %s", e.Path)
	}
	return model.CheckTarget(e.Vectors, ownfile.Vectors, e.source.Name)
}

func (e *export) run(ctx context.Context) error {
	// A graph is translated from a model file of the wanted type, which also stands for it in the comparison.
	path := e.Path
	if e.format == ownfile.ONNX {
		folder, err := os.MkdirTemp("", "rl2048-export-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(folder)
		path = filepath.Join(folder, "model"+model.Extension)
	}
	positions, err := e.write(ctx, path)
	if err != nil {
		return err
	}
	written, err := e.readBack(path)
	if err != nil {
		return err
	}
	defer written.Close()
	theirs := positions.ratedBy(models.FromContents(e.Path, written))
	if e.format != ownfile.ONNX || e.Report.DType != e.source.Header.DType {
		e.Comparison = positions.compare(theirs)
	}
	info, err := os.Stat(e.Path)
	if err != nil {
		return err
	}
	if e.Bytes = info.Size(); e.Vectors == "" {
		return nil
	}
	return theirs.writeVectors(e.Vectors)
}

// write returns positions from the source's games, as the source rates them.
func (e *export) write(ctx context.Context, path string) (*sample, error) {
	load := e.source.LoadToPlay
	if e.format == ownfile.Weights {
		load = e.source.Load
	}
	contents, err := load()
	if err != nil {
		return nil, err
	}
	m := models.FromContents(e.source.Name, contents)
	defer m.Close()
	positions, err := playSample(ctx, e.source.Name, m)
	if err != nil {
		return nil, err
	} else if e.format == ownfile.Weights {
		return positions, tdl2048.Save(contents, path)
	}
	return positions, m.SaveWithin(ctx, path, e.Report.DType, cmp.Or(e.MaxSize, math.MaxInt64))
}

// readBack loads what was written, and for ONNX translates it first.
func (e *export) readBack(path string) (*model.Contents, error) {
	if e.format == ownfile.Weights {
		return tdl2048.Load(path, tdl2048.Options{Sharing: tdl2048.Shared})
	}
	file, err := model.Open(path)
	if err != nil {
		return nil, fmt.Errorf("the export does not read back: %w", err)
	}
	defer file.Close()
	if file.Pruned() {
		e.Kept, e.Weights = file.Kept(), file.Weights()
	}
	if e.format == ownfile.ONNX {
		e.TwoInputs = e.ONNXInput == "" && file.Kind() == model.KindNeural
		if err := onnx.Write(file, onnx.Input(e.ONNXInput), e.Path); err != nil {
			return nil, err
		}
	}
	return file.LoadToPlay()
}
