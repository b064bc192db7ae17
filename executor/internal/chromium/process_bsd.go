//go:build unix && !linux

package chromium

import (
	"os/exec"
	"strconv"
	"strings"
	"syscall"
)

// dieWithParent has nothing to set here: the browser exits when its pipe closes.
func dieWithParent(*syscall.SysProcAttr) {}

// commandLines returns the running processes' arguments, with spaces between them.
func commandLines() map[int]string {
	commands := map[int]string{}
	listing, _ := exec.Command("ps", "-xww", "-o", "pid=,args=").Output()
	for line := range strings.Lines(string(listing)) {
		number, command, _ := strings.Cut(strings.TrimSpace(line), " ")
		if pid, err := strconv.Atoi(number); err == nil {
			commands[pid] = command
		}
	}
	return commands
}
