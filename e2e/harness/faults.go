package harness

import (
	"os/exec"
	"strconv"
	"strings"
	"syscall"
)

// Kill ends the program without warning, and waits until it has gone.
func (s *Server) Kill() {
	s.killed.Store(true)
	_ = s.cmd.Process.Kill() // it may have ended
	<-s.ended
}

// Freeze stops the program until thaw is called, or the test ends.
func (s *Server) Freeze() (thaw func()) {
	process := s.cmd.Process
	thaw = func() { _ = process.Signal(syscall.SIGCONT) }
	s.t.Cleanup(thaw)
	_ = process.Signal(syscall.SIGSTOP)
	return thaw
}

// KillChildren kills the programs that it has started, such as an executor's browsers, and says how many.
func (s *Server) KillChildren() int {
	listed, _ := exec.Command("ps", "-A", "-o", "pid=,ppid=").Output() // none are found after an error
	killed := 0
	for line := range strings.Lines(string(listed)) {
		ids := strings.Fields(line)
		if pid, _ := strconv.Atoi(ids[0]); ids[1] == strconv.Itoa(s.cmd.Process.Pid) && syscall.Kill(pid, syscall.SIGKILL) == nil {
			killed++
		}
	}
	return killed
}

// Logged reports whether the program has written that text.
func (s *Server) Logged(text string) bool { return strings.Contains(s.log.String(), text) }
