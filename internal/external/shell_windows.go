package external

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// shellCommand gives the command a process group of its own, so that Ctrl-C does not look like its crash.
// The line is written by hand because cmd.exe does not undo Go's quoting.
func shellCommand(command string) *exec.Cmd {
	cmd := exec.Command("cmd.exe")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /s /c "` + command + `"`, CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
	return cmd
}

func killTree(leader *os.Process) {
	// The handle is gone once the process has been waited for, and its number may then be another's.
	_ = leader.WithHandle(func(uintptr) {
		_ = exec.Command("taskkill", "/t", "/f", "/pid", strconv.Itoa(leader.Pid)).Run()
	})
}
