package models

import (
	"reflect"
	"slices"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/env/reward"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
)

// Average returns the model whose weights are the means of those of the named n-tuple models, which [Load] must
// find. They must have the same tables, rules and objective. It holds only one of them in memory at a time.
func Average(names ...string) (*Model, error) {
	if len(names) < 2 {
		return nil, fault.Asf(ErrUnsupported, "an average needs at least two models")
	}
	sources := make([]*model.File, len(names))
	for i, name := range names {
		source, err := model.Find(name, files)
		if err != nil {
			return nil, withCause(err)
		}
		defer source.Close()
		sources[i] = source
		if err := checkAlike(sources[0], source); err != nil {
			return nil, err
		}
	}
	mean, err := sources[0].Load()
	if err != nil {
		return nil, withCause(err)
	}
	mean.Training, mean.Config, mean.DType = model.Training{}, "", F32 // no one recipe made it
	for i, source := range sources[1:] {
		for _, table := range mean.Network.Tensors() {
			next := table
			next.Values = make([]float32, table.Len())
			if err := source.ReadWeights([]model.Tensor{next}); err != nil {
				mean.Close()
				return nil, withCause(err)
			}
			for at, weight := range next.Values {
				table.Values[at] += (weight - table.Values[at]) / float32(i+2)
			}
		}
	}
	return FromContents("the average", mean), nil
}

// checkAlike reports why the weights of a file cannot be averaged with those of the first.
func checkAlike(first, f *model.File) error {
	ours, _ := first.Shape()
	switch theirs, isNTuple := f.Shape(); {
	case !isNTuple:
		return fault.Asf(ErrUnsupported, "%s is not an n-tuple network, and only those can be averaged", f.Name)
	case model.Summarise(ours) != model.Summarise(theirs):
		return fault.Asf(ErrUnsupported, "%s and %s have different tables: %s, and %s", first.Name, f.Name, model.Summarise(ours), model.Summarise(theirs))
	case first.Header.Rules != f.Header.Rules:
		return fault.Asf(ErrUnsupported, "%s and %s were trained under different rules", first.Name, f.Name)
	case !sameMeaning(first.Header.Objective.Spec(), f.Header.Objective.Spec()):
		return fault.Asf(ErrUnsupported, "%s and %s have different objectives, so their values mean different things", first.Name, f.Name)
	}
	return nil
}

// sameMeaning compares objectives, apart from phases that all have the same terms.
func sameMeaning(a, b reward.Spec) bool {
	for _, spec := range []*reward.Spec{&a, &b} {
		if terms := slices.Compact(slices.Clone(spec.Terms)); len(terms) == 1 {
			spec.Terms, spec.Phases = terms, board.Phases{}
		}
	}
	return reflect.DeepEqual(a, b)
}
