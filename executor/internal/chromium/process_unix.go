//go:build unix

package chromium

import (
	"os"
	"os/exec"
	"syscall"
)

// prepare gives the browser its pipes, as descriptors 3 and 4, and a process group of its own.
func prepare(cmd *exec.Cmd, input, output *os.File, lasting bool) error {
	cmd.ExtraFiles = []*os.File{input, output}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if !lasting { // otherwise it has a profile to write out first
		dieWithParent(cmd.SysProcAttr)
	}
	return nil
}

func killTree(process *os.Process) {
	_ = syscall.Kill(-process.Pid, syscall.SIGKILL)
}

// killOrphan kills a browser of an earlier executor, and the process group that prepare gave it.
func killOrphan(pid int) {
	if group, err := syscall.Getpgid(pid); err == nil && group > 1 && group != syscall.Getpgrp() {
		_ = syscall.Kill(-group, syscall.SIGKILL)
	}
}
