package model

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/ownfile"
	"github.com/rl2048/rl2048/internal/format/rundir"
)

// CheckTarget refuses to write at path what comes from some models' files, if that would destroy what cannot be made again.
func CheckTarget(path string, kind ownfile.Kind, sources ...string) error {
	if slices.ContainsFunc(sources, func(source string) bool { return SameFile(path, source) }) {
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
			if SameFile(path, kept) {
				return fault.Inputf("%s belongs to the run in %s: choose another name", path, folder)
			}
		}
	}
	if existing, err := Open(path); err == nil {
		defer existing.Close()
		if existing.Resumable() {
			return fault.Inputf("%s is a checkpoint: choose another name", path)
		}
	}
	return ownfile.Check(path, kind)
}

// CheckModelTarget is [CheckTarget] for a model file, whose name must also have the right extension.
func CheckModelTarget(path string, sources ...string) error {
	if !strings.EqualFold(filepath.Ext(path), Extension) {
		return fault.Inputf("--out must name a file that ends in %s", Extension)
	}
	return CheckTarget(path, ownfile.Model, sources...)
}

// SameFile sees through links and spellings, and takes files that do not exist yet.
func SameFile(a, b string) bool {
	return sameEntry(a, b) || filepath.Base(a) == filepath.Base(b) && sameEntry(filepath.Dir(a), filepath.Dir(b))
}

func sameEntry(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
