package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/rl2048/rl2048/internal/sys/bigmem"
)

// Local runs jobs on this machine, each in its own process, so that a crash or
// a lack of memory ends only one.
type Local struct {
	// Command, with a run's folder added, calls [Work] until its standard input closes.
	Command []string
	// Cores and Bytes are what the runs may use together; 0 is what the machine or container has.
	Cores, Bytes int64
	// Ended, if set, is told of each run that ends, one at a time.
	Ended func(RunResult)
}

// Run carries out the runs. A run that fails is no error: it is left without
// a result. If ctx ends, Run waits until every process has saved.
func (l Local) Run(ctx context.Context, runs []*Run) error {
	allCores := cmp.Or(l.Cores, int64(runtime.GOMAXPROCS(0)))
	allBytes := cmp.Or(l.Bytes, bigmem.Limit()/5*4) // the rest is for the system
	freeCores, freeBytes := semaphore.NewWeighted(allCores), semaphore.NewWeighted(allBytes)
	var running sync.WaitGroup
	var telling sync.Mutex
	var err error
	for _, r := range runs {
		// A run that wants more than there is runs alone.
		cores, bytes := min(int64(r.setting.recipe.Workers), allCores), min(r.setting.bytes, allBytes)
		if freeCores.Acquire(ctx, cores) != nil || freeBytes.Acquire(ctx, bytes) != nil {
			break
		}
		if err = r.prepare(); err != nil {
			break
		}
		running.Go(func() {
			defer freeCores.Release(cores)
			defer freeBytes.Release(bytes)
			failure := l.work(ctx, r)
			if ctx.Err() == nil && l.Ended != nil {
				telling.Lock()
				defer telling.Unlock()
				outcome := r.outcome()
				if failure != nil {
					outcome.Error = failure.Error()
				}
				l.Ended(outcome)
			}
		})
	}
	running.Wait()
	return cmp.Or(err, context.Cause(ctx))
}

// work runs one process. It returns an error only if it cannot put that in the run's log.
func (l Local) work(ctx context.Context, r *Run) error {
	log, err := os.OpenFile(filepath.Join(r.Dir, logFile), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	defer log.Close()
	process := exec.CommandContext(ctx, l.Command[0], slices.Concat(l.Command[1:], []string{r.Dir})...)
	process.Stdout, process.Stderr = log, log
	// Closing the pipe works on every system, and also happens if this process is killed.
	leash, err := process.StdinPipe()
	if err != nil {
		return err
	}
	process.Cancel = leash.Close
	err = process.Run()
	var exit *exec.ExitError
	if err == nil || ctx.Err() != nil || errors.As(err, &exit) && exit.Exited() {
		return nil // the process has had its say
	}
	_, err = fmt.Fprintln(log, err)
	return err
}
