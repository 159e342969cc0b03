package slurm

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/rl2048/rl2048/internal/sys/atomicfile"
)

const (
	// Asking starts often and slows down, to spare a busy controller.
	firstPause = time.Second
	lastPause  = 30 * time.Second
	// maxFailures in a row lets a wait outlast a restart of the controller.
	maxFailures = 10
	// clustersFile names where the jobs went, so that they are found whatever the settings are later.
	clustersFile = "clusters"
)

// Queue describes a batch's jobs that Slurm has not finished with.
type Queue struct {
	Running, Waiting int
	// Reasons are squeue's reasons for the waiting, each once.
	Reasons []string
}

// Jobs counts all the jobs.
func (q Queue) Jobs() int { return q.Running + q.Waiting }

// hopeless matches the reasons that do not pass as other jobs end. Where Slurm has a description of
// a reason, squeue prints that in place of its code: https://slurm.schedmd.com/job_reason_codes.html
var hopeless = regexp.MustCompile(`(?i)^(` + strings.Join([]string{
	`Partition(Config|Down|Inactive|NodeLimit|TimeLimit)`, `BadConstraints`, `DependencyNeverSatisfied`, `DeadLine`,
	`Invalid(Account|QOS)`, `(Account|QOS)NotAllowed`, `.* use this partition .*`,
	`MaxMemPerLimit`, `(Assoc|QOS)Max\w+Per(Job|Node)(Limit)?`, `QOSMin\w+`,
	`Reservation(Deleted|Invalid)`, `Reservation .* (was deleted|is invalid)`,
	`JobHeld\w+`, `JobHoldMaxRequeue`, `.*requeued.held.*`, `job requeued in (held|special exit) state`,
}, "|") + `)$`)

func (q Queue) String() string {
	text := fmt.Sprintf("%d running, %d waiting", q.Running, q.Waiting)
	if len(q.Reasons) > 0 {
		text += " (" + strings.Join(q.Reasons, "; ") + ")"
	}
	if i := slices.IndexFunc(q.Reasons, hopeless.MatchString); i >= 0 {
		text += fmt.Sprintf("\nJobs with the reason %s will not start by waiting: the job or the cluster must change. See JOB REASON CODES in man squeue.", q.Reasons[i])
	}
	return text
}

// queuedJob is a line of squeue's output, as against a cluster's heading or a site's banner.
var queuedJob = regexp.MustCompile(`(?m)^([A-Z_]+)\|(.*)$`)

// Queued asks Slurm about the batch's jobs, whichever process submitted them.
func (b Batch) Queued(ctx context.Context) (Queue, error) {
	var q Queue
	jobs, err := call(ctx, "", b.clusters(), "squeue", "--me", "--all", "--array", "--noheader", "--format=%T|%r", "--name="+b.Name)
	for _, job := range queuedJob.FindAllStringSubmatch(jobs, -1) {
		state, reason := job[1], strings.TrimSpace(job[2])
		if state == "RUNNING" || state == "COMPLETING" {
			q.Running++
			continue
		}
		if q.Waiting++; reason != "None" && !slices.Contains(q.Reasons, reason) {
			q.Reasons = append(q.Reasons, reason)
		}
	}
	slices.Sort(q.Reasons)
	return q, err
}

// Wait returns when none of the batch's jobs is left. It tells changed of each change in the queue.
func (b Batch) Wait(ctx context.Context, changed func(Queue)) error {
	var last string
	for pause, failures := firstPause, 0; ; pause = min(lastPause, pause*11/10) {
		switch queue, err := b.Queued(ctx); {
		case err != nil:
			if failures++; failures == maxFailures {
				return err
			}
		case queue.Jobs() == 0:
			return nil
		default:
			if failures = 0; queue.String() != last {
				last = queue.String()
				changed(queue)
			}
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(pause):
		}
	}
}

// CancelCommand returns the words of a command that stops the batch's jobs.
func (b Batch) CancelCommand() []string {
	if clusters := b.clusters(); clusters != "" {
		return []string{"scancel", "--clusters=" + clusters, "--name=" + b.Name}
	}
	return []string{"scancel", "--name=" + b.Name}
}

// clusters returns where the batch was last submitted, or else where it would be.
func (b Batch) clusters() string {
	if recorded, err := os.ReadFile(filepath.Join(b.Dir, clustersFile)); err == nil {
		return strings.TrimSpace(string(recorded))
	}
	return b.wantedClusters()
}

func (b Batch) recordClusters(clusters string) error {
	return atomicfile.WriteBytes(filepath.Join(b.Dir, clustersFile), []byte(clusters+"\n"))
}
