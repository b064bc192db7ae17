package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/saccade-run/saccade/e2e/harness"
)

// findGrpcurl takes grpcurl from PATH, or else builds the version that tools/grpcurl pins.
var findGrpcurl = sync.OnceValues(func() (string, error) {
	if path, err := exec.LookPath("grpcurl"); err == nil {
		return path, nil
	}
	cmd := exec.Command("sh", "scripts/tool", "grpcurl")
	cmd.Dir, cmd.Stderr = harness.Root(), os.Stderr
	out, err := cmd.Output()
	return strings.TrimSpace(string(out)), err
})

func grpcurl(t *testing.T) string {
	t.Helper()
	path, err := findGrpcurl()
	if err != nil {
		t.Fatalf("cannot get grpcurl: %v", err)
	}
	return path
}

func TestEachServiceAloneHasHealthAndReflection(t *testing.T) {
	public := []string{"saccade.v1.AdminService", "saccade.v1.RunService", "saccade.v1.SessionService"}
	five := harness.FiveProcesses(t)
	for process, services := range map[string][]string{
		"executor":     {"saccade.executor.v1alpha1.ExecutorService"},
		"observer":     {"saccade.observer.v1alpha1.ObserverService"},
		"decider":      {"saccade.decider.v1.DeciderService"},
		"orchestrator": public,
		"gateway":      append([]string{"saccade.mcp.v1alpha1.RelayService"}, public...),
	} {
		t.Run(process, func(t *testing.T) {
			address := five.Addresses[process]
			own, foreign := "authorization: Bearer "+harness.ServiceToken, "authorization: Bearer "+harness.Token
			if process == "gateway" {
				own, foreign = foreign, own
			}
			for _, header := range []string{foreign, "no-token: at all"} {
				wantAll(t, harness.Exec(t, nil, grpcurl(t), "-plaintext", "-H", header, address, "list").String(), "exited 1", "Unauthenticated")
			}
			listed := harness.Exec(t, nil, grpcurl(t), "-plaintext", "-H", own, address, "list").Stdout
			if strings.Count(listed, "saccade.") != len(services) {
				t.Errorf("want only %v, got:\n%s", services, listed)
			}
			for _, service := range services {
				described := harness.Exec(t, nil, grpcurl(t), "-plaintext", "-H", own, address, "describe", service)
				wantAll(t, described.String(), "exited 0", "rpc ")
			}
			for _, service := range append([]string{""}, services...) {
				health, err := grpc_health_v1.NewHealthClient(harness.Dial(t, address, "")).Check(t.Context(), &grpc_health_v1.HealthCheckRequest{Service: service})
				if health.GetStatus() != grpc_health_v1.HealthCheckResponse_SERVING {
					t.Errorf("the health of %q, without a token: %v, %v", service, health, err)
				}
			}
		})
	}
}

func TestTheReadmesGrpcurlExampleStreamsARun(t *testing.T) {
	example := readmeBlock(t, "RunService/StreamRun")
	site := harness.StartServer(t, nil, harness.Program(t, "demo"), "--serve", "127.0.0.1:0")
	home := t.TempDir()
	env := []string{
		"STATE=" + home,
		"SITE=" + site.Await(regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString),
		"API=" + harness.OneProcess(t, "SACCADE_HOME="+home, "SACCADE_TOKENS_FILE=").Addresses["gateway"],
		"PATH=" + filepath.Dir(grpcurl(t)) + string(os.PathListSeparator) + os.Getenv("PATH"),
	}
	out := harness.Exec(t, env, "sh", "-ec", example)
	if out.Exit != 0 {
		t.Fatal(out)
	}

	type event struct {
		Sequence      int
		Started, Step map[string]any
		Finished      struct {
			Verified bool
			Steps    int
		}
	}
	var events []event
	steps := 0
	for stream := json.NewDecoder(strings.NewReader(out.Stdout)); stream.More(); {
		var message struct{ Event event }
		if err := stream.Decode(&message); err != nil || message.Event.Sequence != len(events)+1 {
			t.Fatalf("want events numbered from 1 (%v): %s", err, out)
		}
		if events = append(events, message.Event); message.Event.Step != nil {
			steps++
		}
	}
	if steps < 2 {
		t.Fatalf("want several steps: %s", out)
	}
	if end := events[len(events)-1].Finished; events[0].Started == nil || !end.Verified || end.Steps != steps {
		t.Errorf("want a start, each step, and a verified end: %s", out)
	}
	site.Await(regexp.MustCompile(`GET +/evenings/titan`).FindString)
}

// readmeBlock returns the README's shell block that contains a marker.
func readmeBlock(t *testing.T, marker string) string {
	t.Helper()
	readme, err := os.ReadFile(filepath.Join(harness.Root(), "README.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(string(readme), -1) {
		if strings.Contains(block[1], marker) {
			return block[1]
		}
	}
	t.Fatalf("the README has no shell block with %s", marker)
	return ""
}
