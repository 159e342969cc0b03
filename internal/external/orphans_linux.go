package external

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"golang.org/x/sys/unix"
)

// claimOrphans makes this process the parent of each descendant whose own parent ends, which
// reaches even those that left their process group. It returns the function that kills them.
func claimOrphans() (killAll func()) {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // it fails only before Linux 3.4
	inherited := children()                                 // such as the tee of a shell's `2> >(tee log)`
	return func() {
		for killed := true; killed; { // the children of those killed are the next round's orphans
			killed = false
			for _, pid := range children() {
				if !slices.Contains(inherited, pid) && unix.Kill(pid, unix.SIGKILL) == nil {
					_, err := unix.Wait4(pid, nil, 0, nil)
					killed = killed || err == nil
				}
			}
		}
	}
}

// children returns the ids of this process's children.
func children() (pids []int) {
	self := strconv.Itoa(os.Getpid())
	paths, _ := filepath.Glob("/proc/[0-9]*/stat") // the pattern is valid
	for _, path := range paths {
		stat, _ := os.ReadFile(path) // the process may have ended
		// The name, in brackets, is followed by the state and the parent's id.
		if fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:]); len(fields) > 1 && string(fields[1]) == self {
			if pid, err := strconv.Atoi(filepath.Base(filepath.Dir(path))); err == nil {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}
