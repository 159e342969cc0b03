package report

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rl2048/rl2048/internal/experiment/sweep"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/format/curvefile"
	"github.com/rl2048/rl2048/internal/format/rundir"
)

// source is a run folder, a CSV file, or the monitor files of one training.
type source struct {
	path     string
	ours     bool
	monitors []string
}

// finder collects sources, each once however often it is named.
type finder struct {
	sources []*source
	// Both are by identity.
	seen      map[string]bool
	monitored map[string]*source
}

func find(paths []string) ([]*source, error) {
	f := finder{seen: map[string]bool{}, monitored: map[string]*source{}}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err == nil && info.IsDir() {
			err = f.walk(path)
		} else if err == nil {
			f.add(path, false)
		}
		if err != nil {
			return nil, fault.Input(err)
		}
	}
	return f.sources, nil
}

func (f *finder) walk(folder string) error {
	found := false
	// The separator makes the walk follow a path that is itself a link.
	err := filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		file := err == nil && entry.Type().IsRegular()
		if err != nil || file && !curvefile.IsMonitor(path) {
			return err
		}
		if _, err := os.Stat(rundir.Dir(path).Metrics()); err == nil || file {
			found = true
			f.add(filepath.Clean(path), !file)
		}
		if len(f.sources) > sweep.MaxRuns {
			return fmt.Errorf("%s: there are more runs than the limit of %d", folder, sweep.MaxRuns)
		}
		return nil
	})
	if err == nil && !found {
		return fmt.Errorf("%s holds no run: there is no metrics.jsonl or monitor.csv in or below it, and other CSV files must be named", folder)
	}
	return err
}

func (f *finder) add(path string, ours bool) {
	id := identity(path)
	if f.seen[id] {
		return
	}
	if f.seen[id] = true; ours || !curvefile.IsMonitor(path) {
		f.sources = append(f.sources, &source{path: path, ours: ours})
		return
	}
	run := curvefile.MonitorRun(path)
	if id = identity(run); f.monitored[id] == nil {
		f.monitored[id] = &source{path: run}
		f.sources = append(f.sources, f.monitored[id])
	}
	f.monitored[id].monitors = append(f.monitored[id].monitors, path)
}

// identity is the same for every way to name a file or a folder.
func identity(path string) string {
	absolute, _ := filepath.Abs(path)
	resolved, _ := filepath.EvalSymlinks(absolute)
	return cmp.Or(resolved, path)
}
