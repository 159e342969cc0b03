package tdl2048

import (
	"bytes"
	"compress/gzip"
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/testkit/mutate"
)

func FuzzRead(f *testing.F) {
	// One table, of the pattern "5": 16 weights of 2, 4 or 8 bytes, and a block of sums.
	for _, size := range []byte{2, 4, 8} {
		block := append([]byte{size, 0, 16, 0, 0, 0, 0, 0, 0, 0}, bytes.Repeat([]byte{0x3c}, 16*int(size))...)
		seed := bytes.Join([][]byte{{0, 1, 0, 0, 0}, {4, 5, 0, 0, 0, 1, 0, 0, 0}, block, block, {0, 0}}, nil)
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		if _, err := w.Write(seed); err != nil || w.Close() != nil {
			f.Fatal(err)
		}
		for _, data := range [][]byte{seed, packed.Bytes()} {
			m, err := readBytes(data, Options{Sharing: Shared})
			if err != nil {
				f.Fatal(err)
			}
			m.Close()
			f.Add(data)
			for mutated := range mutate.Files([][]byte{data}, 60) {
				f.Add(mutated)
			}
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := readBytes(data, Options{Sharing: Shared})
		if err != nil {
			return
		}
		defer m.Close()
		if plain := data[0] == 0; plain && 2*m.Weights() > len(data) {
			t.Errorf("%d bytes gave %d weights", len(data), m.Weights())
		}
		for _, tensor := range m.Network.Tensors() {
			if err := tensor.CheckFinite(); err != nil {
				t.Error(err)
			}
		}
		m.Network.ValueFunction().Values([]board.Board{0, 1<<64 - 1}, make([]float32, 2))
	})
}
