package slurm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
)

const (
	// Asking starts often and slows down, to spare a busy controller.
	firstPause = time.Second
	lastPause  = 30 * time.Second
	// maxFailures in a row lets a wait outlast a restart of the controller.
	maxFailures = 10
)

// Queue counts a batch's jobs that Slurm has not finished with.
type Queue struct{ Running, Waiting int }

// Submit queues the batch, and returns the ids of its job arrays. dir gets the scripts and Slurm's logs.
func (b Batch) Submit(ctx context.Context, dir string) (ids []string, err error) {
	limit, err := arrayLimit(ctx)
	if err != nil {
		return nil, err
	}
	b.ArraySize = min(limit, cmp.Or(b.ArraySize, defaultArraySize))
	scripts, err := b.Scripts()
	if err := cmp.Or(err, os.MkdirAll(dir, 0o777)); err != nil {
		return nil, err
	}
	output, err := outputOption(dir)
	if err != nil {
		return nil, err
	}
	for i, script := range scripts {
		name := fmt.Sprintf("array-%d.sh", i+1)
		if err := atomicfile.WriteBytes(filepath.Join(dir, name), []byte(script)); err != nil {
			return ids, err
		}
		args := append([]string{"--parsable"}, output...)
		if i > 0 && b.Parallel > 0 { // Slurm limits each array alone, so they take turns
			args = append(args, "--dependency=afterany:"+ids[i-1])
		}
		reply, err := call(ctx, dir, "sbatch", append(args, name)...)
		if err != nil {
			return ids, err
		}
		id, _, _ := strings.Cut(strings.TrimSpace(reply), ";")
		ids = append(ids, id)
	}
	return ids, nil
}

// outputOption keeps Slurm from reading the folder's path as a pattern, which would fail every job at its start.
func outputOption(dir string) ([]string, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	switch {
	case strings.Contains(dir, `\`): // it turns patterns off, and every job would have the same log
		return []string{"--output=/dev/null"}, err
	case strings.Contains(dir, "%"):
		return []string{"--output=" + strings.ReplaceAll(dir, "%", "%%") + "/" + logPattern}, err
	}
	return nil, err
}

// MaxArraySize bounds the indices, which start at 0, and max_array_tasks their number.
var arrayLimits = regexp.MustCompile(`(?:MaxArraySize|max_array_tasks) *= *(\d+)`)

func arrayLimit(ctx context.Context) (int, error) {
	settings, err := call(ctx, "", "scontrol", "show", "config")
	if err != nil {
		return 0, err
	}
	limit := defaultArraySize
	for _, match := range arrayLimits.FindAllStringSubmatch(settings, -1) {
		if size, err := strconv.Atoi(match[1]); err == nil {
			limit = min(limit, size)
		}
	}
	if limit == 0 {
		return 0, errors.New("this cluster has job arrays switched off: its MaxArraySize is 0")
	}
	return limit, nil
}

// Queued asks Slurm about the batch's jobs, whichever process submitted them.
func (b Batch) Queued(ctx context.Context) (Queue, error) {
	states, err := call(ctx, "", "squeue", "--me", "--all", "--array", "--noheader", "--format=%T", "--name="+b.Name)
	running := strings.Count(states, "RUNNING") + strings.Count(states, "COMPLETING")
	return Queue{Running: running, Waiting: len(strings.Fields(states)) - running}, err
}

// Wait returns when none of the batch's jobs is left. It tells changed of each change in the queue.
func (b Batch) Wait(ctx context.Context, changed func(Queue)) error {
	var last Queue
	for pause, failures := firstPause, 0; ; pause = min(lastPause, pause*11/10) {
		switch queue, err := b.Queued(ctx); {
		case err != nil:
			if failures++; failures == maxFailures {
				return err
			}
		case queue == Queue{}:
			return nil
		default:
			if failures = 0; queue != last {
				last = queue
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

// call runs one of Slurm's programs in a folder and returns its output.
func call(ctx context.Context, dir, program string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, program, args...)
	command.Dir = dir
	output, err := command.Output()
	var exit *exec.ExitError
	switch {
	case err == nil:
		return string(output), nil
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case errors.Is(err, exec.ErrNotFound):
		return "", fault.Inputf("Slurm's %s is not on PATH: run this on a cluster's login node, or add --dry-run to see the script", program)
	case errors.As(err, &exit) && len(exit.Stderr) > 0:
		return "", fmt.Errorf("%s failed: %s", program, strings.TrimSpace(string(exit.Stderr)))
	}
	return "", fmt.Errorf("%s failed: %w", program, err)
}
