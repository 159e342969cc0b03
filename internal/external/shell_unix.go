//go:build !windows

package external

import (
	"os"
	"os/exec"
	"syscall"
)

// shellCommand gives the command a process group of its own, so that Ctrl-C does not look like its crash.
func shellCommand(command string) *exec.Cmd {
	cmd := exec.Command("/bin/sh", "-c", command)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd
}

func killTree(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL) // it fails if all have ended
}
