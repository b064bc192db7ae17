package harness

import (
	"encoding/json"
	"strings"
	"testing"
)

const anyPort = "127.0.0.1:0"

// Topology is the five services, running until the test ends.
type Topology struct {
	// CLI talks to the gateway over TCP.
	CLI *CLI
	// Addresses holds the HOST:PORT of each service that has one, by name.
	Addresses map[string]string

	servers []*Server
}

// OneProcess runs every service in one saccaded, with env added to its environment.
func OneProcess(t testing.TB, env ...string) *Topology {
	t.Helper()
	top := &Topology{Addresses: map[string]string{}}
	top.start(t, env, "gateway")
	return top.connect(t)
}

// FiveProcesses runs each service in a saccaded of its own. They share no folder.
func FiveProcesses(t testing.TB, env ...string) *Topology {
	t.Helper()
	top := &Topology{Addresses: map[string]string{}}
	at := top.Addresses
	for _, service := range []string{"executor", "observer", "decider"} {
		top.start(t, env, service, service)
	}
	top.start(t, env, "orchestrator", "orchestrator", "--executor", at["executor"], "--observer", at["observer"], "--decider", at["decider"])
	top.start(t, env, "gateway", "gateway", "--orchestrator", at["orchestrator"])
	return top.connect(t)
}

// Stop ends the processes now, from the gateway down, and waits for them.
func (top *Topology) Stop() {
	for i := range top.servers {
		top.servers[len(top.servers)-1-i].Stop()
	}
}

func (top *Topology) start(t testing.TB, env []string, service string, args ...string) {
	t.Helper()
	env = append([]string{"SACCADE_HOME=" + newHome(t)}, env...)
	server := StartServer(t, env, Program(t, "saccaded"), append(args, "--listen", anyPort)...)
	top.servers = append(top.servers, server)
	top.Addresses[service] = server.Await(func(line string) string {
		var entry struct{ Msg, Address string }
		if json.Unmarshal([]byte(line), &entry) == nil && entry.Msg == "listening" && strings.HasPrefix(entry.Address, "127.0.0.1:") {
			return entry.Address
		}
		return ""
	})
}

func (top *Topology) connect(t testing.TB) *Topology {
	t.Helper()
	top.CLI = New(t).With("SACCADE_SERVER=" + top.Addresses["gateway"])
	return top
}
