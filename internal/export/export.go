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
	// DTypeFor, unless it is nil, picks the default by the source.
	DTypeFor func(source *model.File) model.DType
	// Write replaces the file at path atomically.
	Write func(m *model.Model, path string, dtype model.DType) error
	// WriteWithin is Write in at most size bytes. It is nil if the format cannot leave weights out.
	WriteWithin func(m *model.Model, ctx context.Context, path string, dtype model.DType, size int64) error
	// Load reads such a file back. It is nil if this program cannot.
	Load func(path string) (*model.Model, error)
	// Translate takes the place of Write and Load, for a format that holds the weights just as a model file stores them.
	Translate func(stored *model.File, path string) error
}

// Safetensors is the program's own format.
var Safetensors = Format{
	Name: "a model that rl2048 wrote", Recognise: safetensors.BeginsWithChecksum,
	DTypes: []model.DType{model.F32, model.I16, model.I8}, Write: (*model.Model).Save, WriteWithin: (*model.Model).SaveWithin, Load: loadToPlay,
}

func loadToPlay(path string) (*model.Model, error) {
	file, err := model.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return file.LoadToPlay()
}

// Options say what to write.
type Options struct {
	Path   string
	Format Format
	// DType may be empty, for the format's default.
	DType model.DType
	// MaxSize bounds the file's bytes, unless it is 0. The default DType is then [PrunedDType].
	MaxSize int64
	// Vectors, if set, is the path of a file of test vectors.
	Vectors string
}

// PrunedDType is how weights are stored where the size is bounded. Fewer exact weights play better than more coarse ones.
const PrunedDType = model.I16

// Report tells what was written.
type Report struct {
	Path  string      `json:"file"`
	DType model.DType `json:"dtype"`
	Bytes int64       `json:"bytes"`
	// Kept counts the weights that a pruned file has, of Weights. Both are absent for other files.
	Kept    int `json:"kept_weights,omitzero"`
	Weights int `json:"weights,omitzero"`
	// Comparison is absent if the export is a translation of the source's very weights.
	*Comparison
}

// Run exports the model in a file. It never holds both models in memory.
func Run(ctx context.Context, source *model.File, options Options) (Report, error) {
	if options.DType == "" && options.Format.DTypeFor != nil {
		options.DType = options.Format.DTypeFor(source)
	}
	report := Report{Path: options.Path, DType: cmp.Or(options.DType, options.Format.DTypes[0])}
	if options.MaxSize != 0 {
		if report.DType = cmp.Or(options.DType, PrunedDType); options.Format.WriteWithin == nil {
			return report, fault.Inputf("%s cannot be held to a size: only a %s file can", options.Path, model.Extension)
		}
	}
	if !slices.Contains(options.Format.DTypes, report.DType) {
		return report, fault.Inputf("%s cannot hold %s weights: its format takes %v", options.Path, report.DType, options.Format.DTypes)
	}
	if err := checkTargets(source, options); err != nil {
		return report, err
	}
	if options.Format.Translate != nil {
		return translate(ctx, source, options, report)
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
	if options.MaxSize != 0 {
		if err := report.countKept(); err != nil {
			return report, err
		}
	}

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

func (r *Report) countKept() error {
	file, err := model.Open(r.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	if file.Pruned() {
		r.Kept, r.Weights = file.Kept(), file.Weights()
	}
	return nil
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
	if options.MaxSize != 0 {
		return positions, options.Format.WriteWithin(m, ctx, options.Path, dtype, options.MaxSize)
	}
	return positions, options.Format.Write(m, options.Path, dtype)
}
