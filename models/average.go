package models

import (
	"errors"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
)

// Average returns the model whose weights are the means of those of the named n-tuple models, which [Load] must
// find. They must have the same tables, rules and objective. It holds only one of them in memory at a time.
func Average(names ...string) (*Model, error) {
	if len(names) < 2 {
		return nil, fault.As(ErrUnsupported, errors.New("an average needs at least two models"))
	}
	sources := make([]*model.File, len(names))
	for i, name := range names {
		source, err := model.Find(name, files)
		if err != nil {
			return nil, withCause(err)
		}
		defer source.Close()
		sources[i] = source
		if err := model.CheckAlike(sources[0], source); err != nil {
			return nil, fault.As(ErrUnsupported, err)
		}
	}
	mean, err := model.Average(sources)
	if err != nil {
		return nil, withCause(err)
	}
	return &Model{name: "the average", inner: mean}, nil
}
