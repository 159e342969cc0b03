package model

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"

	"github.com/rl2048/rl2048/internal/format/safetensors"
	"github.com/rl2048/rl2048/ntuple"
)

// ErrNotFinite tells that weights hold NaN or an infinity.
var ErrNotFinite = errors.New("NaN or infinity")

// partLength is how many values pass between a file and a tensor at a time.
const partLength = 1 << 14

// Tensor is a named part of a network, or of a learner's state.
type Tensor struct {
	Name string
	// Values are the numbers as they lie in memory. The methods give them in the order of files.
	Values []float32
	order  *ntuple.Order // nil if the two orders are the same
	// compute gives the count values of a tensor that has no Values and can only be read.
	compute func(at int, part []float32)
	count   int
	// earlier, unless it is nil, is read wherever this tensor holds 0.
	earlier *Tensor
}

// Len returns the number of values.
func (t Tensor) Len() int { return max(len(t.Values), t.count) }

// Read fills part with the values from position at on.
func (t Tensor) Read(at int, part []float32) {
	switch {
	case t.compute != nil:
		t.compute(at, part)
	case t.order != nil:
		t.order.Read(t.Values, at, part)
	default:
		copy(part, t.Values[at:])
	}
	if t.earlier != nil {
		t.readEarlier(at, part)
	}
}

func (t Tensor) readEarlier(at int, part []float32) {
	var room [1024]float32
	for rest := range slices.Chunk(part, len(room)) {
		t.earlier.Read(at, room[:len(rest)])
		for i := range rest {
			rest[i] = cmp.Or(rest[i], room[i])
		}
		at += len(rest)
	}
}

// Parts yields copies of the values, length at a time, in one reused buffer.
func (t Tensor) Parts(length int) iter.Seq[[]float32] {
	return func(yield func([]float32) bool) {
		part := make([]float32, length)
		for at := 0; at < t.Len(); at += length {
			part = part[:min(length, t.Len()-at)]
			if t.Read(at, part); !yield(part) {
				return
			}
		}
	}
}

// Store writes the values as little-endian float32.
func (t Tensor) Store(w io.Writer) error {
	for part := range t.Parts(partLength) {
		if _, err := w.Write(safetensors.Bytes(part)); err != nil {
			return err
		}
	}
	return nil
}

// Fill sets the values from first to last, asking source for each part. They must be finite.
func (t Tensor) Fill(source func(at int, part []float32) error) error {
	part := make([]float32, min(partLength, len(t.Values)))
	for at := 0; at < len(t.Values); at += len(part) {
		part = part[:min(len(part), len(t.Values)-at)]
		if err := source(at, part); err != nil {
			return err
		}
		if err := t.checkPart(at, part); err != nil {
			return err
		}
		if t.order == nil {
			copy(t.Values[at:], part)
		} else {
			t.order.Write(t.Values, at, part)
		}
	}
	return nil
}

func (t Tensor) checkPart(at int, part []float32) error {
	if i := firstNotFinite(part); i >= 0 {
		return fmt.Errorf("tensor %q holds %w at index %d", t.Name, ErrNotFinite, at+i)
	}
	return nil
}

// CheckFinite returns [ErrNotFinite] if a value is not a number.
func (t Tensor) CheckFinite() error {
	if firstNotFinite(t.Values) >= 0 {
		return fmt.Errorf("tensor %q holds %w", t.Name, ErrNotFinite)
	}
	return nil
}

func firstNotFinite(values []float32) int {
	const exponentBits = 0x7f800000
	for i, value := range values {
		if math.Float32bits(value)&exponentBits == exponentBits {
			return i
		}
	}
	return -1
}
