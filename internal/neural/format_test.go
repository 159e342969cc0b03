package neural_test

import (
	"slices"
	"testing"

	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/format/model"
)

// The file has random weights. It must never be written again: users' files are like it.
func TestAFileOfFormat1KeepsItsValues(t *testing.T) {
	m, err := model.Load("testdata/format1.safetensors")
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	got, want := make([]float32, 3), []float32{-7.3394866, -8.517298, -7.7508926}
	m.Network.ValueFunction().Values([]board.Board{0x0000_0010_0302_0b21, 0x1200_0100_0000_0002, 3}, got)
	if !slices.Equal(got, want) || m.WeightsSHA256() != "715b478a37f8a5f1667760c488b8fe2adae2cc58e6befddc8e86a395bf8c3ee2" {
		t.Errorf("it gives %v, want %v; its weights' hash is %s", got, want, m.WeightsSHA256())
	}
}
