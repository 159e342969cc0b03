package export

import (
	"os"
	"path/filepath"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/model"
	"github.com/rl2048/rl2048/internal/format/rundir"
	"github.com/rl2048/rl2048/internal/sys/atomicfile"
)

// checkTargets refuses paths where writing would destroy what cannot be made again.
func checkTargets(source *model.File, options Options) error {
	if err := options.Format.CheckTarget(source.Name, options.Path); err != nil || options.Vectors == "" {
		return err
	}
	if sameFile(options.Path, options.Vectors) {
		return fault.Inputf("the export and its test vectors cannot both be %s", options.Path)
	}
	return vectorsFormat.CheckTarget(source.Name, options.Vectors)
}

// CheckTarget refuses to write at path what comes from the file named source, if something would be lost.
func (f Format) CheckTarget(source, path string) error {
	if sameFile(path, source) {
		return fault.Inputf("%s is the model that is being read: choose another name", path)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fault.Inputf("cannot write %s: it is a folder", path)
	}
	folder := filepath.Dir(path)
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return fault.Inputf("cannot write %s: there is no folder %s", path, folder)
	}
	if run := rundir.Dir(folder); run.Started() {
		for _, kept := range []string{run.Latest(), run.Best(), run.Config(), run.Metrics()} {
			if sameFile(path, kept) {
				return fault.Inputf("%s belongs to the run in %s: choose another name", path, folder)
			}
		}
	}
	if existing, err := model.Open(path); err == nil {
		defer existing.Close()
		if existing.Resumable() {
			return fault.Inputf("%s is a checkpoint: choose another name", path)
		}
	}
	return atomicfile.CheckReplaceable(path, f.Name, f.Recognise)
}

// sameFile sees through links and spellings, and takes files that do not exist yet.
func sameFile(a, b string) bool {
	return sameEntry(a, b) || filepath.Base(a) == filepath.Base(b) && sameEntry(filepath.Dir(a), filepath.Dir(b))
}

func sameEntry(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
