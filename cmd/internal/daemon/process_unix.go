//go:build unix

package daemon

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// detach keeps the caller's terminal, signals and pipes from the daemon.
func detach(daemon *exec.Cmd) {
	daemon.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	// Go closes its own files on exec, but not those that we inherited, such as make's job pipe.
	open, _ := os.ReadDir("/dev/fd")
	for _, entry := range open {
		if fd, err := strconv.Atoi(entry.Name()); err == nil && fd > syscall.Stderr {
			syscall.CloseOnExec(fd)
		}
	}
}

// listed reports whether the system still knows a process of this user by that id.
func listed(pid int) bool { return syscall.Kill(pid, 0) == nil }
