package main

import (
	"os/exec"
	"testing"

	"github.com/rl2048/rl2048/internal/testkit/testenv"
	"github.com/rl2048/rl2048/models"
)

func TestONNXRuntimePlaysAsMoveAdvises(t *testing.T) {
	python := testenv.Python(t, "onnxruntime")
	printed, err := exec.CommandContext(t.Context(), python, append([]string{"testdata/play_onnx.py"}, models.Names()...)...).CombinedOutput()
	if t.Logf("%s", printed); err != nil {
		t.Fatal(err)
	}
}
