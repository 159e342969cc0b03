package model

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/agent"
	"github.com/rl2048/rl2048/env/board"
	"github.com/rl2048/rl2048/internal/testkit/testenv"
)

// example returns the Python code under a heading of the manual's page.
func example(t *testing.T, heading string) string {
	page, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", "model-files.md"))
	check(t, err)
	return string(regexp.MustCompile("(?s)\n## " + heading + "\n.*?```python\n(.*?)```").FindSubmatch(page)[1])
}

func runPython(t *testing.T, code string, modules ...string) {
	t.Helper()
	if output, err := exec.Command(testenv.Python(t, modules...), "-c", code).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
}

func TestThePageIsEnoughToWriteAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	runPython(t, example(t, "Writing a file"))
	m, err := Load("mine.safetensors")
	check(t, err)
	defer m.Close()
	// The eight placements read each corner twice and each other cell of the edge once: 16 cells, at 10 if empty.
	if got := worthsOn(t, m, [board.Cells]int{5: 2, 6: 2}); got != (agent.Worths{140, 154, 140, 154}) {
		t.Errorf("got %v", got)
	}
}

func TestAModelSavedAgainByPythonIsImported(t *testing.T) {
	t.Chdir(t.TempDir())
	original := sampleModel(t, 5)
	check(t, original.Save("agent.safetensors", F32))
	check(t, original.Save("i8.safetensors", I8))
	runPython(t, example(t, "Editing weights in Python")+`
save_file({name: w.astype("f8").reshape(5, -1) for name, w in tensors.items()}, "f64.safetensors", metadata=metadata)
save_file(tensors, "bare.safetensors")
save_file({name: w * float("nan") for name, w in tensors.items()}, "nan.safetensors", metadata=metadata)
save_file({name: w[1:] for name, w in tensors.items()}, "short.safetensors", metadata=metadata)
levels, metadata = load_file("i8.safetensors"), safe_open("i8.safetensors", "numpy").metadata()
save_file(levels, "levels.safetensors", metadata={key: text for key, text in metadata.items() if key != "crc32"})
save_file({name: w / 1 for name, w in levels.items()}, "averaged.safetensors", metadata=metadata)
`, "numpy", "safetensors")

	quantised, err := Load("i8.safetensors")
	check(t, err)
	defer quantised.Close()
	for _, tensor := range original.Network.Tensors() {
		for i, weight := range tensor.Values {
			if max(weight, -weight) <= 0.01 {
				tensor.Values[i] *= 0
			}
		}
	}
	for name, want := range map[string]*Contents{"edited": original, "f64": original, "levels": quantised} {
		m, edited, err := LoadEdited(name + ".safetensors")
		check(t, err)
		if !edited || m.WeightsSHA256() != want.WeightsSHA256() || m.Training.Validation != nil || m.Config != original.Config {
			t.Errorf("%s: got %+v", name, m)
		}
		m.Close()
	}
	for name, want := range map[string]string{"bare": "pass metadata=", "nan": "NaN", "short": "the network needs", "averaged": "levels or weights"} {
		if _, _, err := LoadEdited(name + ".safetensors"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", name, err, want)
		}
	}
	if _, err := Load("edited.safetensors"); err == nil || !strings.Contains(err.Error(), "rl2048 import") {
		t.Errorf("playing it as it is gave %v", err)
	}
}
