package metrics

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"testing"
	"time"

	"github.com/rl2048/rl2048/internal/format/rundir"
	"github.com/rl2048/rl2048/internal/testkit/testenv"
)

// serve starts the real TensorBoard on loopback and returns its address.
func serve(t *testing.T, dir string, fast bool) string {
	t.Helper()
	server := exec.Command(testenv.Python(t, "tensorboard.main"), "-m", "tensorboard.main", "--logdir", dir,
		"--host", "127.0.0.1", "--port", "0", "--reload_interval", "1", fmt.Sprint("--load_fast=", fast))
	server.Env = append(os.Environ(), "TMPDIR="+t.TempDir())
	output, err := server.StderrPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	})
	var said string
	for lines := bufio.NewScanner(output); lines.Scan(); said += lines.Text() + "\n" {
		if address := regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(lines.Text()); address != "" {
			return address
		}
	}
	t.Fatalf("TensorBoard did not start:\n%s", said)
	return ""
}

// wantCurve waits until TensorBoard shows exactly these pairs of step and value.
func wantCurve(t *testing.T, address, tag string, want ...[2]float64) {
	t.Helper()
	var got [][2]float64
	for range 3000 { // only a hang takes this long
		response, err := http.Get(address + "/data/plugin/scalars/scalars?run=.&tag=" + url.QueryEscape(tag))
		must(t, err)
		var rows [][3]float64
		_ = json.NewDecoder(response.Body).Decode(&rows) // an error until it has loaded the run
		response.Body.Close()
		got = nil
		for _, row := range rows {
			if age := time.Since(time.Unix(int64(row[0]), 0)); age.Abs() > time.Hour {
				t.Fatalf("%s has the wall time %v", tag, row[0])
			}
			got = append(got, [2]float64{row[1], row[2]})
		}
		if reflect.DeepEqual(got, want) {
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
	t.Fatalf("%s is %v, want %v", tag, got, want)
}

func winRates(moves ...int64) (curve [][2]float64) {
	for _, m := range moves {
		curve = append(curve, [2]float64{float64(m), pointAt(Train, m).WinRate})
	}
	return curve
}

// TensorBoard has two loaders, which treat a restart differently.
func TestTensorBoardShowsEachPointOnceThroughAKill(t *testing.T) {
	t.Run("python", func(t *testing.T) { watchThroughAKill(t, false) })
	t.Run("fast", func(t *testing.T) { watchThroughAKill(t, true) })
}

func watchThroughAKill(t *testing.T, fast bool) {
	dir := rundir.Dir(t.TempDir())
	marks := session(t, dir, 0, 10, 20, 30, 40)
	address := serve(t, string(dir), fast)
	wantCurve(t, address, "train/win_rate", winRates(10, 20, 30, 40)...)

	// The kill came after a checkpoint at 20 moves, in the middle of a write.
	files, err := filepath.Glob(filepath.Join(string(dir), "events.*"))
	must(t, err)
	info, err := os.Stat(files[0])
	must(t, err)
	must(t, os.Truncate(files[0], info.Size()-7))

	log, err := Open(rootOf(t, dir), marks[1])
	must(t, err)
	defer log.Close()
	must(t, log.Add(pointAt(Train, 35)))
	must(t, log.Add(pointAt(Validation, 35)))
	wantCurve(t, address, "train/win_rate", winRates(10, 20, 35)...)
	wantCurve(t, address, "train/td_error", [2]float64{10, 0.5}, [2]float64{20, 0.5}, [2]float64{35, 0.5})
	for tag, value := range map[string]float64{"validation/mean_score": 100, "validation_reach/2048": 0.25, "validation_losses/1024": 0.75} {
		wantCurve(t, address, tag, [2]float64{35, value})
	}
	wantCurve(t, serve(t, string(dir), fast), "train/win_rate", winRates(10, 20, 35)...)
}
