package harness

import (
	"encoding/json"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// Replica is one saccaded among several.
type Replica struct {
	*Server
	// Address is its HOST:PORT, and Home its SACCADE_HOME, unless env named another.
	Address, Home string

	env, args []string
}

// StartReplica starts saccaded on a loopback address, in a home of its own.
func StartReplica(t testing.TB, env []string, listen string, args ...string) *Replica {
	t.Helper()
	r := &Replica{Home: newHome(t), Address: listen, args: args}
	r.env = append([]string{"SACCADE_HOME=" + r.Home}, env...)
	r.Start(t)
	return r
}

// Start starts a replica that has ended, at its address and in its home.
func (r *Replica) Start(t testing.TB) {
	t.Helper()
	r.Server = StartServer(t, r.env, Program(t, "saccaded"), slices.Concat(r.args, []string{"--listen", r.Address})...)
	r.Address = r.Await(func(line string) string {
		var entry struct{ Msg, Address string }
		if json.Unmarshal([]byte(line), &entry) == nil && entry.Msg == "listening" && strings.HasPrefix(entry.Address, "127.") {
			return entry.Address
		}
		return ""
	})
}

// Served counts the calls of a method that it has answered. It needs SACCADE_LOG_LEVEL=debug.
func (r *Replica) Served(method string) (calls int) {
	for line := range strings.Lines(r.log.String()) {
		var entry struct{ Msg, Method string }
		if json.Unmarshal([]byte(line), &entry) == nil && entry.Msg == "call served" && strings.HasSuffix(entry.Method, "/"+method) {
			calls++
		}
	}
	return calls
}

// Drain sends SIGTERM, and returns a channel that is closed when the process has ended.
func (r *Replica) Drain() <-chan struct{} {
	_ = r.cmd.Process.Signal(syscall.SIGTERM) // it may have ended
	return r.ended
}
