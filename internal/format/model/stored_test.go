package model

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/rl2048/rl2048/env/board"
)

func valuesOf(m *Contents) []float32 {
	boards := []board.Board{0, 0x0123_4560_0712, 0x1111_2222_3333, 0x0600_0021_5432}
	values := make([]float32, len(boards))
	m.Network.ValueFunction().Values(boards, values)
	return values
}

func TestAStoredNetworkIsTheWidenedOne(t *testing.T) {
	for _, dtype := range []DType{I16, I8} {
		file, err := OpenBytes("sample", savedBytes(t, sampleModel(t, 7), dtype))
		if err != nil {
			t.Fatal(err)
		}
		want, wantErr := file.Load()
		got, err := file.LoadToPlay()
		if err := errors.Join(wantErr, err); err != nil {
			t.Fatal(err)
		}
		defer want.Close()
		defer got.Close()
		if got.Network.Tensors()[0].Values != nil {
			t.Errorf("%s was widened", dtype)
		}
		same := func() bool {
			return slices.Equal(valuesOf(got), valuesOf(want)) && got.WeightsSHA256() == want.WeightsSHA256() &&
				slices.Equal(savedBytes(t, got, dtype), savedBytes(t, want, dtype))
		}
		if !same() {
			t.Errorf("%s as stored has the values %v, want %v and the same file", dtype, valuesOf(got), valuesOf(want))
		}
		network, _ := got.Network.(NTupleNetwork)
		floats := network.Floats()
		if !same() {
			t.Errorf("%s changed when it was widened", dtype)
		}
		if floats.Fill(0); slices.Max(valuesOf(got)) != 0 || slices.Min(valuesOf(got)) != 0 {
			t.Errorf("%s does not play its widened weights", dtype)
		}
	}
}

func TestALevelThatOverflowsIsRefused(t *testing.T) {
	m := sampleModel(t, 3)
	m.Network.Tensors()[1].Values[0] = math.MaxFloat32 // its scale is rounded up
	file, err := OpenBytes("sample", savedBytes(t, m, I8))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := file.LoadToPlay(); !errors.Is(err, ErrNotFinite) {
		t.Errorf("got %v", err)
	}
}
