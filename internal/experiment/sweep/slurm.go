package sweep

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/rl2048/rl2048/internal/experiment/slurm"
)

// Batch describes runs as Slurm jobs. command, with a run's folder added, must call [Work].
func (s *Sweep) Batch(command []string, runs []*Run) (slurm.Batch, error) {
	here, hereErr := os.Getwd()
	dir, dirErr := filepath.Abs(s.Dir)
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	// The name is the same whenever the folder is, so that a second start finds the first one's jobs.
	name := fmt.Sprintf("rl2048-%.20s-%.4x", strings.ReplaceAll(folderName(filepath.Base(dir)), ",", "_"), sha256.Sum256([]byte(dir)))
	batch := slurm.Batch{Settings: s.slurm, Name: name, Dir: filepath.Join(dir, "slurm"), Command: command, WorkDir: here, LogName: logFile}
	for _, r := range runs {
		batch.Folders = append(batch.Folders, r.Dir)
		batch.Cores, batch.Bytes = max(batch.Cores, r.setting.recipe.Workers), max(batch.Bytes, r.setting.bytes)
	}
	return batch, cmp.Or(hereErr, dirErr)
}

// Submit leaves each run's job in its folder and queues their batch. It returns the ids of the job arrays.
func (s *Sweep) Submit(ctx context.Context, batch slurm.Batch, runs []*Run) ([]string, error) {
	for _, r := range runs {
		if err := r.prepare(); err != nil {
			return nil, err
		}
	}
	return batch.Submit(ctx)
}
