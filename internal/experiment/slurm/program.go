package slurm

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"regexp"

	"github.com/rl2048/rl2048/internal/sys/atomicfile"
)

// go run builds into a work folder, or into an entry of the build cache.
var builtByGoRun = regexp.MustCompile(`/go-build\d+/|/[0-9a-f]{64}-d/`)

// program returns the program that the jobs run. For a temporary one, which may
// be gone when a job starts or be out of the nodes' sight, that is a copy.
func (b Batch) program() string {
	program := b.Command[0]
	within, err := filepath.Rel(os.TempDir(), program)
	if err == nil && filepath.IsLocal(within) || builtByGoRun.MatchString(program) {
		return filepath.Join(b.Dir, filepath.Base(program))
	}
	return program
}

// keepProgram makes the copy, if one is needed.
func (b Batch) keepProgram() error {
	if b.program() == b.Command[0] {
		return nil
	}
	original, err := os.Open(b.Command[0])
	if err != nil {
		return err
	}
	defer original.Close()
	return atomicfile.Write(b.program(), func(kept *os.File) error {
		_, err := io.Copy(kept, original)
		return cmp.Or(err, kept.Chmod(0o755))
	})
}
