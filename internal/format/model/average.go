package model

import (
	"reflect"
	"slices"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/ntuple"
)

// CheckAlike reports why the weights of two files cannot be averaged.
func CheckAlike(a, b *File) error {
	var shapes [2]ntuple.Shape
	for i, f := range []*File{a, b} {
		var isNTuple bool
		if shapes[i], isNTuple = f.Shape(); !isNTuple {
			return fault.Inputf("%s is not an n-tuple network, and only those can be averaged", f.Name)
		}
	}
	switch {
	case summarise(shapes[0]) != summarise(shapes[1]):
		return fault.Inputf("%s and %s have different tables: %s, and %s", a.Name, b.Name, summarise(shapes[0]), summarise(shapes[1]))
	case a.Header.Rules != b.Header.Rules:
		return fault.Inputf("%s and %s were trained under different rules", a.Name, b.Name)
	case !reflect.DeepEqual(meaning(a), meaning(b)):
		return fault.Inputf("%s and %s have different objectives, so their values mean different things", a.Name, b.Name)
	}
	return nil
}

// meaning returns a file's objective without phases that all have the same terms.
func meaning(f *File) reward.Spec {
	spec := f.Header.Objective.Spec()
	if terms := slices.Compact(slices.Clone(spec.Terms)); len(terms) == 1 {
		spec.Terms, spec.Phases = terms, board.Phases{}
	}
	return spec
}

// Average returns the mean of models that are alike. No one recipe made it, so it has no config.
func Average(sources []*File) (*Model, error) {
	mean, err := sources[0].Load()
	if err != nil {
		return nil, err
	}
	mean.Training, mean.Config, mean.DType = Training{}, "", F32
	tables := mean.Network.Tensors()
	for i, source := range sources[1:] {
		for _, table := range tables {
			next := table
			next.Values = make([]float32, table.Len())
			if err := source.ReadWeights([]Tensor{next}); err != nil {
				mean.Close()
				return nil, err
			}
			for at, weight := range next.Values {
				table.Values[at] += (weight - table.Values[at]) / float32(i+2)
			}
		}
	}
	return mean, nil
}
