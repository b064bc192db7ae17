package e2e

import (
	"os"
	"strings"
	"testing"

	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/saccade-run/saccade/e2e/harness"
	"github.com/saccade-run/saccade/e2e/rehearsal"
	"github.com/saccade-run/saccade/services/certs/certstest"
	"github.com/saccade-run/saccade/services/postgrestest"
)

// The ports of every container.
const grpcPort, opsPort = "7400", "7401"

var titleForm = harness.Pages{
	"/":      `<form action=/saved method=post><label>Title <input name=title></label><button>Save</button></form>`,
	"/saved": `<h1>Saved</h1>`,
}

// stage is a deployment that runs on loopback, and a site that its browsers may reach.
type stage struct {
	dir       string
	processes map[string]rehearsal.Process
	site      *harness.Site
	cli       *harness.CLI
}

// rehearse starts a plan, and probes it. It changes only what stands for the world outside.
func rehearse(t *testing.T, dir string, site *harness.Site, plan rehearsal.Plan) stage {
	t.Helper()
	s := stage{dir: dir, site: site}
	orchestrator, executor := plan["orchestrator"].Env, plan["executor"].Env
	if got, want := orchestrator["SACCADE_DATABASE"], rehearsal.Generated(t, dir, "database-url"); got != want {
		t.Fatalf("the orchestrator's database is %q, want %q", got, want)
	}
	orchestrator["SACCADE_DATABASE"] = postgrestest.URL(t)
	executor["SACCADE_EGRESS_ALLOW"] = strings.TrimPrefix(s.site.URL(""), "http://")
	if os.Geteuid() == 0 && executor["SACCADE_SANDBOX"] == "on" { // which Chromium refuses; a pod is never root
		executor["SACCADE_SANDBOX"] = "off"
	}
	s.processes = plan.Start(t)
	for service, container := range plan {
		for _, probe := range container.Probes {
			awaitHealth(t, s.processes[service].Ports[probe.Port], probe.Service, grpc_health_v1.HealthCheckResponse_SERVING)
		}
	}
	s.cli = harness.New(t).With("SACCADE_SERVER="+s.processes["gateway"].Ports[grpcPort], "SACCADE_TOKEN="+rehearsal.Generated(t, dir, "admin-token"))
	return s
}

// save runs a goal, which has to submit the site's form once.
func (s stage) save(t *testing.T, text string, flags ...string) harness.Result {
	t.Helper()
	result := s.cli.Expect("check_passed_after_step", append(flags, "--url", s.site.URL("/"), "--until", "/saved", "type "+text+" into Title and click Save")...)
	if got := s.site.Received("/saved"); len(got) != 1 || got[0].Form.Get("title") != "Mosses" {
		t.Errorf("the site received %v, want one form with the title", got)
	}
	return result
}

func (s stage) metrics(t *testing.T, service string) samples {
	t.Helper()
	return scrape(t, s.processes[service].Ports[opsPort], rehearsal.Generated(t, s.dir, "metrics-token"))
}

const passedRuns = `saccade_run_duration_seconds_count{reason="check_passed_after_step",success="true"}`

func TestTheSmallOverlayRunsAGoalAndReportsIt(t *testing.T) {
	dir := rehearsal.Checkout(t)
	plan := rehearsal.Overlay(t, dir, "small", nil)
	for _, container := range plan {
		container.Env["SACCADE_LOG_LEVEL"] = "debug"
	}
	s := rehearse(t, dir, harness.NewSite(t, titleForm), plan)
	if before := s.metrics(t, "orchestrator"); before[passedRuns] != 0 {
		t.Errorf("%v runs are counted before the first", before[passedRuns])
	}
	result := s.save(t, "Mosses")
	s.cli.Must("open", s.site.URL("/"))
	s.wantMetrics(t)
	s.wantLogs(t, result)

	stranger := s.cli.With("SACCADE_TOKEN=" + rehearsal.Generated(t, dir, "metrics-token")).Do("sessions")
	wantAll(t, stranger.Stderr, "UNAUTHENTICATED")
	private := harness.NewSite(t, harness.Pages{"/": "Private"})
	if out := s.cli.Do("open", private.URL("/")); out.Exit == 0 {
		t.Errorf("a private address was opened: %s", out)
	}
	wantUnvisited(t, private, "/")
}

func (s stage) wantMetrics(t *testing.T) {
	served := func(method string) string {
		return `saccade_rpc_duration_seconds_count{code="ok",method="saccade.` + method + `"}`
	}
	for service, least := range map[string]samples{
		"gateway":  {served("v1.RunService/StreamRun"): 1},
		"observer": {served("observer.v1alpha1.ObserverService/Observe"): 1},
		"decider":  {served("decider.v1.DeciderService/Decide"): 1, "saccade_decisions_active": 0},
		"executor": {served("executor.v1alpha1.ExecutorService/Execute"): 2, "saccade_sessions_open": 1, "saccade_sessions_limit": 16},
		"orchestrator": {
			passedRuns: 1, "saccade_runs_active": 0, "saccade_runs_queued": 0,
			`saccade_steps_total{source="local"}`: 2, `saccade_run_phase_duration_seconds_count{phase="decide"}`: 1,
		},
	} {
		harness.Eventually(t, func() error { return s.metrics(t, service).atLeast(least) }) // a call is counted after its answer
	}
	if got := s.metrics(t, "orchestrator")[passedRuns]; got != 1 {
		t.Errorf("the run is counted %v times", got)
	}
}

func (s stage) wantLogs(t *testing.T, result harness.Result) {
	for _, process := range s.processes {
		awaitRecord(t, process.Server, func(r record) bool { return r.TraceID == result.TraceID })
	}
	ended := awaitRecord(t, s.processes["orchestrator"].Server, func(r record) bool { return r.Msg == "run ended" })
	if ended.TraceID != result.TraceID || ended.Run != result.RunID || ended.Reason != result.Reason {
		t.Errorf("the log has %+v for %s", ended, result)
	}
}

func TestTheProductionOverlayTypesTheOperatorsSecretOverTLS(t *testing.T) {
	dir := rehearsal.Checkout(t)
	generated := func(name string) string { return rehearsal.Generated(t, dir, name) }
	text := func(path string) string {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	site := harness.NewSite(t, titleForm)
	inner, outer := certstest.New(t, "saccade-services"), certstest.New(t, "127.0.0.1")
	// The Secrets that docs/deployment.md has the operator make.
	s := rehearse(t, dir, site, rehearsal.Overlay(t, dir, "production", map[string]rehearsal.Files{
		"saccade-tokens":      {"service-token": generated("service-token"), "metrics-token": generated("metrics-token")},
		"saccade-callers":     {"tokens": generated("tokens")},
		"saccade-database":    {"url": generated("database-url")},
		"saccade-tls":         {"ca.crt": text(inner.CA), "tls.crt": text(inner.Cert), "tls.key": text(inner.Key)},
		"saccade-gateway-tls": {"tls.crt": text(outer.Cert), "tls.key": text(outer.Key)},
		"saccade-run-secrets": {"title": "Mosses", "title.origins": site.URL(""), "title.owners": "admin"},
	}))
	if out := s.cli.Do("sessions"); out.Exit == 0 {
		t.Errorf("the gateway answered without TLS: %s", out)
	}
	s.cli = s.cli.With("SACCADE_TLS_CA=" + outer.CA)
	s.save(t, "[secret:title]", "--secret", "title")
}

func TestTheComposeFileRunsAGoalAndSendsItsTrace(t *testing.T) {
	dir := rehearsal.Checkout(t)
	plan, jaeger := rehearsal.Compose(t, dir), newCollector(t)
	for _, container := range plan {
		if container.Env["OTEL_EXPORTER_OTLP_ENDPOINT"] != "http://jaeger:4317" {
			t.Fatalf("the %s sends no traces to Jaeger", container.Args[0])
		}
		container.Env["OTEL_EXPORTER_OTLP_ENDPOINT"] = jaeger.url
	}
	s := rehearse(t, dir, harness.NewSite(t, titleForm), plan)
	result := s.save(t, "Mosses")
	for i := range rehearsal.Services { // a process sends its last spans as it ends
		s.processes[rehearsal.Services[len(rehearsal.Services)-1-i]].Stop()
	}
	for _, problem := range traceProblems(jaeger.trace(result.TraceID), result.Steps) {
		t.Error(problem)
	}
}
