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
}

// StartReplica starts saccaded on a loopback address, in a home of its own.
func StartReplica(t testing.TB, env []string, listen string, args ...string) *Replica {
	t.Helper()
	r := &Replica{Home: newHome(t)}
	env = append([]string{"SACCADE_HOME=" + r.Home}, env...)
	r.Server = StartServer(t, env, Program(t, "saccaded"), slices.Concat(args, []string{"--listen", listen})...)
	r.Address = r.Await(func(line string) string {
		var entry struct{ Msg, Address string }
		if json.Unmarshal([]byte(line), &entry) == nil && entry.Msg == "listening" && strings.HasPrefix(entry.Address, "127.") {
			return entry.Address
		}
		return ""
	})
	return r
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
