//go:build unix

package chromium

import (
	"os"
	"os/exec"
	"syscall"
)

// prepare gives the browser its pipes, as descriptors 3 and 4, and a process group of its own.
func prepare(cmd *exec.Cmd, input, output *os.File) error {
	cmd.ExtraFiles = []*os.File{input, output}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
	return nil
}

func killTree(process *os.Process) {
	_ = syscall.Kill(-process.Pid, syscall.SIGKILL)
}
