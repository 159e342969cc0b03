//go:build unix

package slurm

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rl2048/rl2048/internal/testkit/testenv"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// stubSite puts shell scripts in place of Slurm's programs. It returns a batch of three jobs, and a way to read the calls so far.
func stubSite(t *testing.T, settings, sbatch, squeue string) (Batch, func() []string) {
	t.Helper()
	dir, shell := t.TempDir(), testenv.Program(t, "sh")
	log := filepath.Join(dir, "calls")
	for name, body := range map[string]string{"sbatch": sbatch, "squeue": squeue, "scontrol": "echo MaxArraySize = 2"} {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte("#!"+shell+"\necho "+name+` "$*" >>'`+log+"'\n"+body+"\n"), 0o755))
	}
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	read, err := settingsOf(settings)
	must(t, err)
	batch := Batch{Settings: read, Name: "n", Dir: filepath.Join(dir, "slurm"), Command: []string{shell}, Folders: []string{"a", "b", "c"}, Bytes: 300 << 20}
	return batch, func() []string {
		calls, _ := os.ReadFile(log)
		return strings.Split(string(calls), "\n")
	}
}

func TestJobsAreFollowedToTheClusterThatTookThem(t *testing.T) {
	for name, c := range map[string]struct{ settings, variable string }{
		"option": {"options: ['--clusters=east,west']", ""}, "sbatch": {"", "SBATCH_CLUSTERS"}, "slurm": {"", "SLURM_CLUSTERS"},
	} {
		t.Run(name, func(t *testing.T) {
			if c.variable != "" {
				t.Setenv(c.variable, "east,west")
			}
			batch, calls := stubSite(t, "parallel: 1\n"+c.settings, `printf 'Welcome; you have\n5 hours left\n41;west\nBye\n'`,
				`[ "$1" = --clusters=west ] && [ -z "$SLURM_CLUSTERS" ] && printf 'CLUSTER: west\nRUNNING|None\n'`)
			ids, err := batch.Submit(t.Context())
			must(t, err)
			got := calls()
			if !slices.Equal(ids, []string{"41", "41"}) || got[1] != "scontrol --clusters=west show config" || !strings.HasPrefix(got[2], "sbatch --clusters=east,west ") ||
				!strings.HasPrefix(got[3], "sbatch --clusters=west ") || strings.Contains(got[3], "east") || !strings.Contains(got[3], " --dependency=afterany:41 ") {
				t.Errorf("got the ids %q from the calls %q", ids, got)
			}
			batch.Options = nil // a later start need not name the clusters again
			queue, err := batch.Queued(t.Context())
			if err != nil || queue.String() != "1 running, 0 waiting" || !slices.Contains(batch.CancelCommand(), "--clusters=west") {
				t.Errorf("got %v, %v and %q", queue, err, batch.CancelCommand())
			}
		})
	}
}

func TestAnAnswerWithoutAJobIsAnError(t *testing.T) {
	batch, _ := stubSite(t, "{}", "echo Closed until 5", "")
	if _, err := batch.Submit(t.Context()); err == nil || !strings.Contains(err.Error(), `"Closed until 5"`) {
		t.Errorf("got %v", err)
	}
}

func TestMemoryCanBeLeftToTheCluster(t *testing.T) {
	const refusing = `case "$*" in *--mem=*) echo no --mem here >&2; exit 1;; esac; echo 7`
	batch, _ := stubSite(t, "{}", refusing, "")
	if _, err := batch.Submit(t.Context()); err == nil || !strings.Contains(err.Error(), "--mem=301M. If this cluster refuses that option, set slurm.memory to none") {
		t.Errorf("got %v", err)
	}
	for settings, variable := range map[string]string{"memory: none": "", "options: [--mem-per-cpu=1G]": "", "{}": "1G"} {
		t.Setenv("SBATCH_MEM_PER_CPU", variable)
		batch, _ := stubSite(t, settings, refusing, "")
		_, err := batch.Submit(t.Context())
		if script, _ := batch.script(); err != nil || strings.Contains(script, "--mem=") {
			t.Errorf("%s: got %v and\n%s", settings, err, script)
		}
	}
}

func TestTheQueueSaysWhyJobsWait(t *testing.T) {
	for reason, hopeless := range map[string]bool{
		"QOSMaxWallDurationPerJobLimit": true, "QOSMinGRES": true, "ReservationDeleted": true, "Reservation night was deleted": true,
		"launch failed requeued held": true, "job requeued in held state": true, "job requeued in special exit state": true,
		"uid 7 not in group permitted to use this partition (gpu). groups allowed: lab": true,
		"QOS not permitted to use this partition (gpu allows long not normal)":          true,
		"QOSMaxJobsPerUserLimit": false, "Reservation": false, "ReqNodeNotAvail, UnavailableNodes:a": false,
		"Nodes required for job are DOWN, DRAINED or reserved for jobs in higher priority partitions": false,
	} {
		batch, _ := stubSite(t, "{}", "", `printf 'PENDING|%s\n' None Priority Priority '`+reason+`'`)
		queue, err := batch.Queued(t.Context())
		if got := queue.String(); err != nil || !strings.HasPrefix(got, "0 running, 4 waiting (") || !slices.Equal(queue.Reasons, slices.Sorted(slices.Values([]string{"Priority", reason}))) ||
			strings.Contains(got, "will not start") != hopeless {
			t.Errorf("got %s, %v", got, err)
		}
	}
}

func TestATemporaryProgramIsKept(t *testing.T) {
	batch, _ := stubSite(t, "{}", "echo 7", "")
	kept := filepath.Join(batch.Dir, "rl2048")
	for program, want := range map[string]string{
		"/scratch/go-build123/b001/exe/rl2048": kept, "/cache/ab/" + strings.Repeat("ab", 32) + "-d/rl2048": kept, "/opt/bin/rl2048": "/opt/bin/rl2048",
	} {
		batch.Command = []string{program}
		if script, _ := batch.script(); !strings.Contains(script, want) || batch.program() != want {
			t.Errorf("for %s the jobs run %s", program, batch.program())
		}
	}
	batch.Command = []string{filepath.Join(t.TempDir(), "rl2048")}
	must(t, os.WriteFile(batch.Command[0], []byte("code"), 0o700))
	_, err := batch.Submit(t.Context())
	must(t, err)
	info, err := os.Stat(kept)
	if err != nil || info.Size() != 4 || info.Mode()&0o100 == 0 {
		t.Errorf("the copy is %v, %v", info, err)
	}
}
