package harness

import (
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// Server is a program that runs until it is stopped.
type Server struct {
	t     testing.TB
	cmd   *exec.Cmd
	log   transcript
	ended chan struct{}
	// killed is set once the test has ended it by force.
	killed atomic.Bool
}

// StartServer starts a program, with env added to Environ. It is stopped when the test ends, and its
// output is shown if the test failed.
func StartServer(t testing.TB, env []string, program string, args ...string) *Server {
	t.Helper()
	s := &Server{t: t, cmd: exec.Command(program, args...), ended: make(chan struct{})}
	s.log.grew = make(chan struct{}, 1)
	s.cmd.Env, s.cmd.Stdout, s.cmd.Stderr = Environ(env...), &s.log, &s.log
	if err := s.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = s.cmd.Wait() // Stop reads the state
		close(s.ended)
	}()
	t.Cleanup(func() {
		s.Stop()
		if err := findingsIn(s.log.String()); err != nil {
			t.Error(err)
		}
		if t.Failed() {
			t.Logf("the output of %q:\n%s", args, s.log.String())
		}
	})
	return s
}

// Await returns the first thing that pick finds in a line of the program's output.
func (s *Server) Await(pick func(line string) string) string {
	s.t.Helper()
	timeout := time.After(patience)
	for {
		for line := range strings.Lines(s.log.String()) {
			if found := pick(line); found != "" && strings.HasSuffix(line, "\n") {
				return found
			}
		}
		select {
		case <-s.log.grew:
		case <-s.ended:
			s.t.Fatalf("%s ended early: %s", s.cmd, s.cmd.ProcessState)
		case <-timeout:
			s.t.Fatalf("%s never printed the line awaited", s.cmd)
		}
	}
}

// Stop interrupts the program, which has to end cleanly.
func (s *Server) Stop() {
	_ = s.cmd.Process.Signal(os.Interrupt) // it may have ended
	select {
	case <-s.ended:
	case <-time.After(patience):
		_ = s.cmd.Process.Kill()
		<-s.ended
	}
	if !s.cmd.ProcessState.Success() && !s.killed.Load() {
		s.t.Errorf("%s did not end cleanly: %s", s.cmd, s.cmd.ProcessState)
	}
}

// transcript collects output, and signals when there is more.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
	grew chan struct{}
}

func (l *transcript) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	select {
	case l.grew <- struct{}{}:
	default:
	}
	return l.text.Write(p)
}

func (l *transcript) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}
