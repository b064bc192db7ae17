// Package rehearsal reads what deploy/ would give each service, and starts the services with just that:
// as processes, with loopback ports for the network and temporary folders for the volumes.
package rehearsal

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

// Services has each service after those that it calls.
var Services = []string{"executor", "observer", "decider", "orchestrator", "gateway"}

// Files maps names to contents.
type Files = map[string]string

// Container is what one service is given.
type Container struct {
	Args []string
	Env  map[string]string
	// Mounts has the files of each mounted folder.
	Mounts map[string]Files
	// Names maps each HOST:PORT by which others reach it to the port that it leads to.
	Names map[string]string
	// Probes lists its gRPC health checks.
	Probes []Probe
}

// Probe is a gRPC health check.
type Probe struct{ Port, Service string }

// Plan is the containers, by the service that each runs.
type Plan map[string]*Container

// Process is a container that has been started.
type Process struct {
	*harness.Server
	// Ports has the loopback address that stands for each port of the container.
	Ports map[string]string
}

// Start starts one replica of each service.
func (p Plan) Start(t testing.TB) map[string]Process {
	t.Helper()
	started, addresses := map[string]Process{}, map[string]string{}
	for _, service := range Services {
		container, planned := p[service]
		if !planned {
			t.Fatalf("no container runs the %s", service)
		}
		started[service] = container.start(t, addresses)
		for name, port := range container.Names {
			addresses[name] = started[service].Ports[port]
		}
	}
	return started
}

// announcements has the message with which saccaded logs the address of each flag.
var announcements = map[string]string{"--listen": "listening", "--ops-listen": "serving probes and metrics"}

func (c *Container) start(t testing.TB, addresses map[string]string) Process {
	t.Helper()
	args, announced := slices.Clone(c.Args), map[string]string{}
	for i, arg := range args {
		flag, value, _ := strings.Cut(arg, "=")
		if port, ok := strings.CutPrefix(value, "0.0.0.0:"); ok && announcements[flag] != "" {
			args[i], announced[port] = flag+"=127.0.0.1:0", announcements[flag]
		} else if name, ok := strings.CutPrefix(value, "dns:///"); ok && addresses[name] != "" {
			args[i] = flag + "=dns:///" + addresses[name]
		} else if strings.Contains(value, ":") {
			t.Fatalf("%s: %s is neither a port for others to reach, nor the name of one", c.Args[0], arg)
		}
	}
	process := Process{harness.StartServer(t, c.environ(t), harness.Program(t, "saccaded"), args...), map[string]string{}}
	for port, message := range announced {
		process.Ports[port] = process.Await(func(line string) string {
			var entry struct{ Msg, Address string }
			if json.Unmarshal([]byte(line), &entry) != nil || entry.Msg != message {
				return ""
			}
			return entry.Address
		})
	}
	return process
}

// environ writes the volumes, and returns the variables with their paths moved there.
func (c *Container) environ(t testing.TB) (pairs []string) {
	t.Helper()
	root := t.TempDir()
	for folder, files := range c.Mounts {
		check(t, os.MkdirAll(filepath.Join(root, folder), 0o770))
		for name, text := range files { // laid out as a kubelet does
			check(t, os.MkdirAll(filepath.Join(root, folder, "..data"), 0o770))
			check(t, os.WriteFile(filepath.Join(root, folder, "..data", name), []byte(text), 0o440))
			check(t, os.Symlink(filepath.Join("..data", name), filepath.Join(root, folder, name)))
		}
	}
	for _, pair := range harness.Environ() { // the harness's own tokens would hide a missing one
		if name, _, _ := strings.Cut(pair, "="); strings.HasPrefix(name, "SACCADE_") && name != "SACCADE_BROWSER" {
			pairs = append(pairs, name+"=")
		}
	}
	if c.Env["SACCADE_HOME"] == "" {
		t.Fatalf("the %s has no SACCADE_HOME", c.Args[0])
	}
	for name, value := range c.Env {
		if strings.HasPrefix(value, "/") {
			holds := func(folder string) bool { return strings.HasPrefix(value+"/", folder+"/") }
			if !slices.ContainsFunc(slices.Collect(maps.Keys(c.Mounts)), holds) {
				t.Fatalf("%s: %s=%s is on no volume", c.Args[0], name, value)
			}
			value = filepath.Join(root, value)
		}
		pairs = append(pairs, name+"="+value)
	}
	return pairs
}

// Checkout copies deploy/, generates its credentials, and returns the copy's path.
func Checkout(t testing.TB) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "deploy")
	check(t, os.CopyFS(dir, os.DirFS(filepath.Join(harness.Root(), "deploy"))))
	check(t, os.RemoveAll(filepath.Join(dir, "secrets", "generated")))
	run(t, filepath.Join(dir, "secrets", "generate"))
	return dir
}

// Generated returns one of the credentials of a checkout.
func Generated(t testing.TB, dir, name string) string {
	t.Helper()
	return read(t, filepath.Join(dir, "secrets", "generated", name))
}

func run(t testing.TB, program string, args ...string) string {
	t.Helper()
	out := harness.Exec(t, []string{"HOME=" + os.Getenv("HOME")}, program, args...) // for the tools' caches
	if out.Exit != 0 {
		t.Fatalf("%s: %s", program, out)
	}
	return out.Stdout
}

func read(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	check(t, err)
	return string(text)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
