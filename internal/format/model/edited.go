package model

import (
	"errors"
	"fmt"

	"github.com/rl2048/rl2048/internal/format/safetensors"
)

// LoadEdited reads a model that another program may have saved again, and reports whether it was.
// The checksum need not fit, and weights may be floats of any width whatever the metadata's dtype.
func LoadEdited(path string) (m *Contents, edited bool, err error) {
	f, err := open(path, func(f *File) (err error) {
		if f.tensors, err = safetensors.Open(f.source, f.Size); err != nil {
			return err
		}
		if f.tensors.Metadata["format"] != formatName {
			return errors.New("it is a safetensors file without a model's metadata: when saving it in Python, " +
				"pass metadata=, as safe_open(...).metadata() gives it for the original")
		}
		if edited = f.tensors.Verify() != nil; edited {
			return f.checkContent(nil, safetensors.I8)
		}
		return f.check()
	})
	if err != nil {
		return nil, false, err
	}
	defer f.Close()
	if !edited {
		m, err = f.Load()
		return m, false, err
	}
	f.Header.Training.Validation = nil // it was of other weights
	m, err = f.load(f.readEdited)
	return m, true, err
}

func (f *File) readEdited(t Tensor) error {
	switch stored := f.tensors.DTypeOf(t.Name); {
	case !stored.IsFloat():
		return f.readTensor(t)
	case f.Has(t.Name + scaleSuffix):
		return fmt.Errorf("tensor %q holds floats and has scales, so it could be levels or weights: "+
			"multiply it by its scales and remove %q", t.Name, t.Name+scaleSuffix)
	default:
		return f.readFloats(t, stored)
	}
}
