//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rl2048/rl2048/internal/experiment/sweep"
	"github.com/rl2048/rl2048/internal/format/metrics"
	"github.com/rl2048/rl2048/internal/format/rundir"
)

// No machine is through the long run's budget before the three interruptions. The test then cuts it.
const clusterSweep = `base: tiny.yaml
set: {validation.games: 0, metrics.every: 50ms}
variants:
  long: {train.episodes: 0, train.time: 77h}
  "it's $(touch oops)": {}
  diverges: {train.alpha: 1e9}
eval: {games: 20}
rank_by: score
slurm: {partition: low, time: 10m, memory: 500M, parallel: 1, options: ["--comment=a b # c"]}
`

func TestSweepOnRealSlurmSurvivesRequeues(t *testing.T) {
	n := startSlurm(t)
	work := filepath.Join(t.TempDir(), "100%a \"b\" 'c' $(touch oops) 試")
	n.must(os.Mkdir(work, 0o777))
	t.Chdir(work)
	n.must(os.WriteFile("s.yaml", []byte(clusterSweep), 0o666))
	n.must(os.WriteFile("tiny.yaml", []byte(tinyRecipe), 0o666))
	command := []string{"sweep", "s.yaml", "--on", "slurm"}

	said := n.run("rl2048", append(command, "--no-wait")...)
	arrays := regexp.MustCompile(`job array (\d+), \d+\n`).FindStringSubmatch(said)
	if arrays == nil {
		t.Fatalf("three runs need two arrays, but it said:\n%s", said)
	}
	if said := n.run("rl2048", append(command, "--no-wait")...); !strings.Contains(said, "Submitting nothing") {
		t.Fatalf("a second start said:\n%s", said)
	}
	task, long := arrays[1]+"_0", rundir.Dir("runs/s/long/seed-1")
	job := n.run("scontrol", "show", "job", task)
	for _, want := range []string{"Partition=low", "TimeLimit=00:10:00", "MinMemoryNode=500M", "ArrayTaskThrottle=1", "Comment=a b # c"} {
		if !strings.Contains(job, want) {
			t.Errorf("Slurm lacks %s:\n%s", want, job)
		}
	}

	size := func() int64 {
		if info, err := os.Stat(long.Metrics()); err == nil {
			return info.Size()
		}
		return 0
	}
	interrupt := func(how string, program string, args ...string) {
		before := size()
		n.await("training before "+how, func() bool { return size() > before })
		if regexp.MustCompile(`PreemptTime=\d`).MatchString(n.run("scontrol", "show", "job", task)) {
			t.Fatal("Slurm remembers an earlier pre-emption, so the script would take scancel for another")
		}
		n.run(program, args...)
		n.await("a requeue after "+how, func() bool { return n.run("squeue", "--noheader", "--format=%T", "--jobs="+task) == "PENDING" })
		if !long.HasCheckpoint() {
			t.Fatalf("%s left no checkpoint", how)
		}
		var last metrics.Point
		n.must(metrics.Read(long, func(p *metrics.Point) { last = *p }))
		t.Logf("%s stopped the run after %.1f s of training", how, last.Seconds)
		// Slurm's clock counts seconds, and it kills a job that starts in the second in which its last credential was revoked.
		time.Sleep(2 * time.Second)
	}
	urgent := []string{"--partition=high", "--output=/dev/null", "--wrap=true"}
	interrupt("the warning of the time limit", "scancel", "--batch", "--signal=USR1", task)
	n.run("scontrol", "update", "job="+task, "StartTime=now")
	interrupt("a pre-emption", "sbatch", urgent...)
	n.run("scontrol", "update", "job="+task, "StartTime=now", "Partition=doomed")
	interrupt("a pre-emption that cancels", "sbatch", urgent...)
	for _, path := range []string{"s.yaml", "runs/s/sweep.json", filepath.Join(string(long), "job.json"), filepath.Join(string(long), "config.yaml")} {
		text, err := os.ReadFile(path)
		n.must(err)
		n.must(os.WriteFile(path, regexp.MustCompile(`77h\w*`).ReplaceAll(text, []byte("1ms")), 0o666))
	}
	n.run("scontrol", "update", "job="+task, "StartTime=now")

	output, err := exec.Command("rl2048", append(command, "--json")...).Output()
	var ranking sweep.Ranking
	if exitStatus(err) != 1 || json.Unmarshal(output, &ranking) != nil || ranking.Unfinished != 1 {
		t.Fatalf("want one failed run, not %v:\n%s", err, output)
	}
	if first, last := ranking.Settings[0], ranking.Settings[2]; first.Name != "long" || !strings.Contains(last.Runs[0].Error, "diverged") {
		t.Errorf("the ranking is %s", output)
	}
	if log, _ := os.ReadFile(filepath.Join(string(long), "job.log")); strings.Count(string(log), "stopped by a signal") != 3 {
		t.Errorf("the run did not stop three times:\n%s", log)
	}
	if _, err := os.Stat("oops"); err == nil {
		t.Error("a name was run as a command")
	}

	var games int64
	n.must(metrics.Read(long, func(p *metrics.Point) { games += p.Games }))
	if episodes := ranking.Settings[0].Runs[0].Train.Episodes; games != episodes {
		t.Errorf("the curve covers %d games of %d", games, episodes)
	}
	// The clock ends a run in the middle of a game, so both go on to the end of a later one.
	toTheSameGame := []string{"train", string(long), "--json", "--set=train.time=0", fmt.Sprint("--set=train.episodes=", games+10)}
	n.run("rl2048", append(toTheSameGame, "--out", "unbroken")...)
	n.run("rl2048", append(toTheSameGame, "--resume")...)
	weights := func(dir string) string {
		return regexp.MustCompile(`"weights_sha256":"\w+"`).FindString(n.run("rl2048", "inspect", dir, "--json"))
	}
	if got, want := weights(string(long)), weights("unbroken"); got != want || want == "" {
		t.Errorf("the requeued run has %s, and an unbroken one %s", got, want)
	}
}

func TestSweepOnRealSlurmKeepsItsSettingsAndSaysWhyJobsWait(t *testing.T) {
	n := startSlurm(t)
	t.Chdir(t.TempDir())
	n.run("scontrol", "update", "PartitionName=low", "MaxTime=5")
	n.must(os.WriteFile("s.yaml", []byte("base: tiny.yaml\nseeds: 2\nslurm: {partition: low, time: 10m, memory: 500M}"), 0o666))
	n.must(os.WriteFile("tiny.yaml", []byte(tinyRecipe), 0o666))
	command := strings.Fields(`SBATCH_PARTITION=high SBATCH_TIMELIMIT=3 SBATCH_MEM_PER_CPU=7 SBATCH_JOB_NAME=other SBATCH_ARRAY_INX=1 SBATCH_NO_REQUEUE=1
		SBATCH_WAIT=1 SQUEUE_STATES=RUNNING SQUEUE_PARTITION=high rl2048 sweep s.yaml --on slurm --no-wait`)
	n.run("env", command...)
	n.await("the reason", func() bool {
		return strings.Contains(n.run("env", command...), "reason PartitionTimeLimit will not start")
	})
	jobs := n.run("squeue", "--array", "--noheader", "--Format=Partition,TimeLimit,MinMemory,Requeue,Name:9")
	if got, want := strings.Join(strings.Fields(jobs), " "), "low 10:00 500M 1 rl2048-s- low 10:00 500M 1 rl2048-s-"; got != want {
		t.Errorf("the queue holds %s, want %s", got, want)
	}
}

func TestShardsOnRealSlurmMergeToTheWholeEvaluation(t *testing.T) {
	n := startSlurm(t)
	t.Chdir(t.TempDir())
	n.run("sbatch", "--wait", "--array=0-1", "--wrap",
		`rl2048 eval greedy --games 100 --workers 1 --shard $((SLURM_ARRAY_TASK_ID + 1))/2 > shard-$SLURM_ARRAY_TASK_ID.json`)
	score := regexp.MustCompile(`"mean_score":[\d.]+`)
	got, want := n.run("rl2048", "merge", "shard-0.json", "shard-1.json", "--json"), n.run("rl2048", "eval", "greedy", "--games", "100", "--json")
	if score.FindString(got) != score.FindString(want) || !score.MatchString(got) {
		t.Errorf("the shards give %s, and the whole %s", got, want)
	}
}
