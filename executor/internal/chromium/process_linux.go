package chromium

import (
	"os"
	"strconv"
	"strings"
	"syscall"
)

// dieWithParent covers a browser that is too stuck to notice its pipe closing.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }

// commandLines returns the running processes' arguments, with spaces between them.
func commandLines() map[int]string {
	commands := map[int]string{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			arguments, _ := os.ReadFile("/proc/" + entry.Name() + "/cmdline") // it may have ended
			commands[pid] = strings.ReplaceAll(string(arguments), "\x00", " ")
		}
	}
	return commands
}
