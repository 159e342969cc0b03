// Package export writes a model for play clients, and checks the result against its source.
package export

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/safetensors"
)

// Format is a kind of file that a model can be written as.
type Format struct {
	// Name calls such a file by its kind, and Recognise knows one by its first bytes. No other file is overwritten.
	Name      string
	Recognise func(head []byte) bool
	// DTypes lists how it can store weights, the default first.
	DTypes []model.DType
	// Write replaces the file at path atomically.
	Write func(m *model.Model, path string, dtype model.DType) error
	// Load reads such a file back. It is nil if this program cannot.
	Load func(path string) (*model.Model, error)
}

// Safetensors is the program's own format.
var Safetensors = Format{
	Name: "a model that rl2048 wrote", Recognise: safetensors.BeginsWithChecksum,
	DTypes: []model.DType{model.F32, model.I16, model.I8}, Write: (*model.Model).Save, Load: model.Load,
}

// Options say what to write.
type Options struct {
	Path   string
	Format Format
	// DType may be empty, for the format's default.
	DType model.DType
	// Vectors, if set, is the path of a file of test vectors.
	Vectors string
}

// Report tells what was written.
type Report struct {
	Path  string      `json:"file"`
	DType model.DType `json:"dtype"`
	Bytes int64       `json:"bytes"`
	// Comparison is absent if the format cannot be read back.
	*Comparison
}

// Run exports the model in a file. It never holds both models in memory.
func Run(ctx context.Context, source *model.File, options Options) (Report, error) {
	report := Report{Path: options.Path, DType: cmp.Or(options.DType, options.Format.DTypes[0])}
	if !slices.Contains(options.Format.DTypes, report.DType) {
		return report, fault.Inputf("%s cannot hold %s weights: its format takes %v", options.Path, report.DType, options.Format.DTypes)
	}
	if err := checkTargets(source, options); err != nil {
		return report, err
	}
	positions, err := write(ctx, source, options, report.DType)
	if err != nil {
		return report, err
	}
	info, err := os.Stat(options.Path)
	if err != nil {
		return report, err
	}
	report.Bytes = info.Size()

	if options.Format.Load != nil {
		exported, err := options.Format.Load(options.Path)
		if err != nil {
			return report, fmt.Errorf("the export does not read back: %w", err)
		}
		defer exported.Close()
		theirs := positions.ratedBy(exported)
		report.Comparison, positions = positions.compare(theirs), theirs
	}
	if options.Vectors != "" {
		err = positions.writeVectors(options.Vectors)
	}
	return report, err
}

// write returns positions from the source's games, as the source rates them.
func write(ctx context.Context, source *model.File, options Options, dtype model.DType) (*sample, error) {
	m, err := source.Load()
	if err != nil {
		return nil, err
	}
	defer m.Close()
	positions, err := playSample(ctx, source.Name, m)
	if err != nil {
		return nil, err
	}
	return positions, options.Format.Write(m, options.Path, dtype)
}
