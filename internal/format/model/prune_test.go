package model

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/internal/format/safetensors"
	"github.com/rl2048/rl2048/internal/format/sparse"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
)

func TestMasksThatDoNotFitAreRefused(t *testing.T) {
	metadata, err := sampleModel(t, 7).metadata(I8, true)
	check(t, err)
	metadata["network"] = `{"tuples": [[0, 1]], "radix": 7}`
	for want, kept := range map[string]sparse.Kept{
		"reaches past":        {Groups: []uint32{0b10}, Masks: []uint32{1 << 17}},
		"name 2 groups":       {Groups: []uint32{0b11}, Masks: []uint32{1}},
		"the network needs 2": {Groups: []uint32{1}, Masks: []uint32{0b101}},
	} {
		path := filepath.Join(t.TempDir(), "bad.safetensors")
		check(t, safetensors.Write(atomicfile.At(path), metadata, I8.encodePruned("stage0.tuple0", kept, []float32{1})))
		file, err := Open(path)
		check(t, err)
		defer file.Close()
		for _, load := range []func() (*Contents, error){file.Load, file.LoadToPlay} {
			if _, err := load(); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
}
