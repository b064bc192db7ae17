package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/saccade-run/saccade/e2e/harness"
)

// record is a line of saccaded's log.
type record struct {
	Level, Msg, Address, Run, Reason, Code string
	TraceID                                string `json:"trace_id"`
}

// awaitRecord returns the first record that matches. Every line up to it has to be JSON.
func awaitRecord(t *testing.T, server *harness.Server, matches func(record) bool) (found record) {
	t.Helper()
	server.Await(func(line string) string {
		found = record{}
		if err := json.Unmarshal([]byte(line), &found); err != nil && strings.HasSuffix(line, "\n") {
			t.Fatalf("the log has the line %q: %v", line, err)
		}
		if !matches(found) {
			return ""
		}
		return line
	})
	return found
}

// awaitHealth probes as a kubelet does, with no token and no TLS.
func awaitHealth(t *testing.T, address, service string, want grpc_health_v1.HealthCheckResponse_ServingStatus) {
	t.Helper()
	health := grpc_health_v1.NewHealthClient(harness.Dial(t, address, ""))
	harness.Eventually(t, func() error {
		answer, err := health.Check(t.Context(), &grpc_health_v1.HealthCheckRequest{Service: service})
		if err == nil && answer.GetStatus() != want {
			return fmt.Errorf("%s at %s is %s, want %s", service, address, answer.GetStatus(), want)
		}
		return err
	})
}

func getMetrics(t testing.TB, address string, headers map[string]string) (status int, body string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+address+"/metrics", nil)
	if err != nil {
		t.Fatal(err)
	}
	for name, value := range headers {
		request.Header.Set(name, value)
	}
	request.Host = headers["Host"]
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, string(text)
}

// samples has the values of a scrape, by name and labels.
type samples map[string]float64

func scrape(t testing.TB, address, token string) samples {
	t.Helper()
	status, body := getMetrics(t, address, map[string]string{"Authorization": "Bearer " + token})
	if status != http.StatusOK {
		t.Fatalf("the scrape got %d: %s", status, body)
	}
	found := samples{}
	for line := range strings.Lines(body) {
		if cut := strings.LastIndex(line, " "); !strings.HasPrefix(line, "#") {
			found[line[:cut]], _ = strconv.ParseFloat(strings.TrimSpace(line[cut:]), 64)
		}
	}
	return found
}

func (s samples) atLeast(least samples) error {
	for name, want := range least {
		if got, ok := s[name]; !ok || got < want {
			return fmt.Errorf("%s is %v (there: %v), want %v or more", name, got, ok, want)
		}
	}
	return nil
}

func TestMetricsNeedTheirOwnTokenAndAKnownHost(t *testing.T) {
	cli := harness.New(t)
	server := harness.StartServer(t, []string{"SACCADE_HOME=" + cli.Home, "SACCADE_HTTP_HOSTS=metrics.test"},
		harness.Program(t, "saccaded"), "--ops-listen", "0")
	address := awaitRecord(t, server, func(r record) bool { return r.Msg == "serving probes and metrics" }).Address
	if !strings.HasPrefix(address, "127.0.0.1:") {
		t.Fatalf("a port alone was opened at %s", address)
	}
	awaitHealth(t, address, "readiness", grpc_health_v1.HealthCheckResponse_SERVING)
	made, err := os.ReadFile(filepath.Join(cli.Home, "metrics-token"))
	if err != nil {
		t.Fatal(err)
	}
	token := strings.TrimSpace(string(made))
	for _, c := range []struct {
		token, host, origin string
		want                int
	}{
		{token, "", "", http.StatusOK},
		{token, "metrics.test", "", http.StatusOK},
		{"", "", "", http.StatusUnauthorized},
		{harness.Token, "", "", http.StatusUnauthorized},
		{harness.ServiceToken, "", "", http.StatusUnauthorized},
		{token, "other.test", "", http.StatusForbidden},
		{token, "", "https://other.test", http.StatusForbidden},
	} {
		headers := map[string]string{"Authorization": "Bearer " + c.token, "Host": c.host}
		if c.origin != "" {
			headers["Origin"] = c.origin
		}
		if status, body := getMetrics(t, address, headers); status != c.want || strings.Contains(body, "saccade_build_info") != (c.want == http.StatusOK) {
			t.Errorf("%+v: got %d, %.200s", c, status, body)
		}
	}

	cli.Do("-s", "absent", "snapshot")
	failed := awaitRecord(t, server, func(r record) bool { return r.Msg == "call failed" })
	if failed.Level != "INFO" || failed.Code != "SESSION_NOT_FOUND" || len(failed.TraceID) != 32 {
		t.Errorf("the failed call was logged as %+v", failed)
	}
	harness.Eventually(t, func() error {
		for name := range scrape(t, address, token) {
			if strings.HasPrefix(name, `saccade_rpc_duration_seconds_count{code="SESSION_NOT_FOUND"`) {
				return nil
			}
		}
		return fmt.Errorf("no call is counted under %s", failed.Code)
	})
}

func TestABadOperationsPortStopsTheStart(t *testing.T) {
	taken := strings.TrimPrefix(harness.NewSite(t, nil).URL(""), "http://")
	for _, c := range []struct{ address, setting, want string }{
		{"0.0.0.0:0", "", "SACCADE_METRICS_TOKEN_FILE"},
		{"unix:ops.sock", "", "takes PORT or HOST:PORT"},
		{"metrics", "", "takes PORT or HOST:PORT"},
		{taken, "", "a free port"},
		{"0", "SACCADE_METRICS_TOKEN_FILE=" + filepath.Join(t.TempDir(), "absent"), "that metrics_token_file names"},
		{"0", "SACCADE_LOG_LEVEL=loud", "debug, info, warn, error"},
	} {
		env := append(strings.Fields(c.setting), "SACCADE_HOME="+harness.New(t).Home)
		out := harness.Exec(t, env, harness.Program(t, "saccaded"), "--ops-listen", c.address)
		if out.Exit != 2 || !strings.Contains(out.Stderr, c.want) {
			t.Errorf("want exit 2 and %q: %s", c.want, out)
		}
	}
}
