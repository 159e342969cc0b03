//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

var kills = flag.Int("kills", 8, "how often to kill a training run")

// workspace is a folder with tiny.yaml, in which the program trains the run "run".
type workspace struct {
	*testing.T
	dir string
}

func newWorkspace(t *testing.T) workspace {
	w := workspace{t, t.TempDir()}
	w.check(os.WriteFile(w.path("tiny.yaml"), []byte(tinyRecipe), 0o666))
	return w
}

func (w workspace) check(err error) {
	if w.Helper(); err != nil {
		w.Fatal(err)
	}
}

func (w workspace) path(name string) string { return filepath.Join(w.dir, name) }

func (w workspace) files(pattern string) []string {
	paths, err := filepath.Glob(w.path(pattern))
	w.check(err)
	return paths
}

// command prepares a command line, whose words hold no spaces.
func (w workspace) command(line string) *exec.Cmd {
	cmd := exec.CommandContext(w.Context(), "rl2048", strings.Fields(line)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = w.dir, new(bytes.Buffer), new(bytes.Buffer)
	return cmd
}

// finish waits for a command, and checks its exit status and a part of its messages.
func (w workspace) finish(cmd *exec.Cmd, status int, message string) {
	w.Helper()
	if cmd.Process == nil {
		w.check(cmd.Start())
	}
	if got := exitStatus(cmd.Wait()); got != status || !strings.Contains(fmt.Sprint(cmd.Stderr), message) {
		w.Fatalf("%v ended with status %d, want %d and %q:\n%v", cmd.Args, got, status, message, cmd.Stderr)
	}
}

type facts struct {
	Episodes int
	Weights  string `json:"weights_sha256"`
}

// ask runs a command that prints JSON.
func (w workspace) ask(line string) (f facts) {
	w.Helper()
	cmd := w.command(line + " --json")
	w.finish(cmd, 0, "")
	w.check(json.Unmarshal(cmd.Stdout.(*bytes.Buffer).Bytes(), &f))
	return f
}

func (w workspace) await(pattern string) {
	w.Helper()
	for began := time.Now(); len(w.files(pattern)) == 0; time.Sleep(100 * time.Microsecond) {
		if time.Since(began) > time.Minute {
			w.Fatalf("%s did not appear", pattern)
		}
	}
}

// checkResumes trains the run a little further, and compares it with one that was never stopped.
func (w workspace) checkResumes() {
	w.Helper()
	budget := fmt.Sprint(" --set train.episodes=", w.ask("inspect run/latest.safetensors").Episodes+20)
	w.ask("train run --resume --set checkpoint.every=0" + budget)
	w.ask("train tiny.yaml --out unbroken" + budget)
	if got, want := w.ask("inspect run/latest.safetensors"), w.ask("inspect unbroken/latest.safetensors"); got != want {
		w.Errorf("the resumed run is %+v, and the unbroken one %+v", got, want)
	}
	if left := w.files("run/.*.tmp"); len(left) > 0 {
		w.Errorf("temporary files are left: %v", left)
	}
	curve, err := os.ReadFile(w.path("run/metrics.jsonl"))
	w.check(err)
	var previous, point facts
	for line := range bytes.Lines(curve) {
		if err := json.Unmarshal(line, &point); err != nil || point.Episodes < previous.Episodes {
			w.Fatalf("after game %d the metrics go on with %s", previous.Episodes, line)
		}
		previous = point
	}
}

const (
	endless    = "train tiny.yaml --out run --set train.episodes=0"
	savesOften = " --set checkpoint.every=2ms --set validation.every=5ms"
)

func TestAKilledRunOpensAndResumes(t *testing.T) {
	w, random := newWorkspace(t), rand.New(rand.NewPCG(1, 2))
	resume, inSaves, episodes := "", 0, 0
	for trial := range *kills {
		stale := w.files("run/.*.tmp")
		cmd := w.command(endless + savesOften + resume)
		w.check(cmd.Start())
		if resume == "" {
			w.await("run/latest.safetensors")
		}
		// Some kills come at any moment from the start, and the others once a save is under way.
		if trial%2 == 1 {
			for began := time.Now(); len(stale) > 0 && len(w.files("run/"+filepath.Base(stale[0]))) > 0 && time.Since(began) < time.Minute; {
				time.Sleep(time.Millisecond)
			}
			w.await("run/.*.safetensors.*.tmp")
		} else {
			time.Sleep(time.Duration(random.Int64N(int64(150 * time.Millisecond))))
		}
		w.check(cmd.Process.Kill())
		w.finish(cmd, -1, "")

		left := w.files("run/.*.tmp")
		saved := w.ask("inspect run/latest.safetensors").Episodes
		if w.ask("inspect run"); len(left) > 1 || saved < episodes {
			t.Fatalf("kill %d left %v, and game %d after game %d", trial+1, left, saved, episodes)
		}
		resume, inSaves, episodes = " --resume", inSaves+len(left), saved
	}
	t.Logf("%d of %d kills left a temporary file; the run reached game %d", inSaves, *kills, episodes)
	w.checkResumes()
}

func TestASignalSavesAndSetsTheExitStatus(t *testing.T) {
	for signal, status := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 143} {
		w := newWorkspace(t)
		cmd := w.command(endless + " --set metrics.every=1ms --set checkpoint.every=0")
		w.check(cmd.Start())
		w.await("run/metrics.jsonl")
		w.check(cmd.Process.Signal(signal))
		_ = cmd.Process.Signal(signal) // as timeout(1) repeats it, if the program is still there
		w.finish(cmd, status, "after saving; go on with: rl2048 train run --resume")
		w.checkResumes()
	}
}

func TestARunInTrainingCanBeReadButNotTaken(t *testing.T) {
	w := newWorkspace(t)
	cmd := w.command(endless + savesOften)
	w.check(cmd.Start())
	w.await("run/best.safetensors")
	w.await("run/latest.safetensors")
	w.finish(w.command("train run --resume"), 2, "another process is training in it")
	w.finish(w.command("train tiny.yaml --out run"), 2, "already holds a run")
	for _, line := range []string{"eval run --games 5", "eval run/latest.safetensors --games 5", "export run --out agent.safetensors"} {
		w.finish(w.command(line), 0, "")
	}
	w.check(cmd.Process.Signal(syscall.SIGTERM))
	w.finish(cmd, 143, "")
}

// underLimit makes a command run with an option of ulimit.
func underLimit(cmd *exec.Cmd, limit string) *exec.Cmd {
	cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", "ulimit " + limit + ` && exec "$@"`, "sh"}, cmd.Args...)
	return cmd
}

func TestAFullDiskLeavesTheCheckpointWhole(t *testing.T) {
	w := newWorkspace(t)
	w.ask("train tiny.yaml --out run")
	want := w.ask("inspect run/latest.safetensors")
	// A limit on the size of files makes a write fail halfway, as a full disk does.
	cmd := underLimit(w.command("train run --resume --set train.episodes=200 --set validation.games=0"), "-f 100")
	w.finish(cmd, 1, "cannot write run/latest.safetensors: file too large; run/latest.safetensors is the last good checkpoint")
	if got, left := w.ask("inspect run/latest.safetensors"), w.files("run/.*.tmp"); got != want || len(left) > 0 {
		t.Errorf("the checkpoint is %+v beside %v, want %+v", got, left, want)
	}
	w.checkResumes()
}

// withoutPrivileges makes permissions count for a command, which they do not for root.
func (w workspace) withoutPrivileges(cmd *exec.Cmd) *exec.Cmd {
	if os.Geteuid() == 0 {
		const nobody = 65534
		if len(w.files("program")) == 0 {
			program, err := os.ReadFile(cmd.Path)
			w.check(errors.Join(err, os.WriteFile(w.path("program"), program, 0o755), os.Chmod(filepath.Dir(w.dir), 0o755)))
		}
		cmd.Path, cmd.SysProcAttr = w.path("program"), &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return cmd
}

func TestAReadOnlyFolderIsReadButNotTrainedIn(t *testing.T) {
	w := newWorkspace(t)
	w.ask("train tiny.yaml --out run")
	w.check(os.Chmod(w.path("run"), 0o555))
	defer func() { w.check(os.Chmod(w.path("run"), 0o755)) }()
	w.finish(w.withoutPrivileges(w.command("eval run --games 5")), 0, "")
	for _, line := range []string{"train run --resume --set train.episodes=200", "train tiny.yaml --out run/new", "export run --out run/agent.safetensors"} {
		w.finish(w.withoutPrivileges(w.command(line)), 1, "permission denied")
	}
	if got := w.ask("inspect run/latest.safetensors").Episodes; got != 100 {
		t.Errorf("the checkpoint is of game %d", got)
	}
}

func TestAFailedRecordingKeepsTheTable(t *testing.T) {
	w := newWorkspace(t)
	cmd := underLimit(w.command("eval greedy --games 300 --record games.jsonl"), "-f 20")
	w.finish(cmd, 1, "cannot write games.jsonl: file too large")
	if table := fmt.Sprint(cmd.Stdout); !strings.HasPrefix(table, "300 games, seed 1") {
		t.Errorf("it prints\n%s", table)
	}
	if left := w.files("*games.jsonl*"); len(left) > 0 {
		t.Errorf("it leaves %v", left)
	}
}
