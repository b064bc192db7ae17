package e2e

import (
	"context"
	"encoding/base64"
	"fmt"
	"html"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	collectorpb "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	"google.golang.org/grpc"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
)

// The goals here are model-written.

const plantedSecret = `Zq7x9wK "p4m&tR2v/B8nL5y`

// wantNoSecret looks for pieces of the value that no escaping changes, and for its start in base64.
func wantNoSecret(t *testing.T, where, text string) {
	t.Helper()
	text = strings.ToLower(text)
	for _, piece := range []string{"Zq7x9wK", "B8nL5y", base64.StdEncoding.EncodeToString([]byte(plantedSecret[:9]))} {
		if at := strings.Index(text, strings.ToLower(piece)); at >= 0 {
			t.Errorf("the secret is in %s: %q", where, text[max(0, at-100):min(len(text), at+50)])
		}
	}
}

// newEchoingSite has a login whose answer shows the password wherever it can.
func newEchoingSite(t *testing.T) *harness.Site {
	site := harness.NewSite(t, harness.Pages{
		"/":        `<form action=/in><label>Username <input name=user></label><label>Password <input name=pw type=password></label><button>Sign in</button></form>`,
		"/first":   `<form action=/second><label>Email <input name=user></label><button>Next</button></form>`,
		"/second":  `<form action=/in><input type=hidden name=user value=admin><label>Password <input name=pw type=password></label><button>Sign in</button></form>`,
		"/reports": `<h1>Quarterly figures</h1>`,
	})
	// Slow, so that settling waits for it and names it.
	site.HandleFunc("/note/", func(http.ResponseWriter, *http.Request) { time.Sleep(300 * time.Millisecond) })
	site.HandleFunc("/in", func(w http.ResponseWriter, r *http.Request) {
		pw := r.FormValue("pw")
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = fmt.Fprintf(w, `<title>Hello %[1]s</title><h1>Welcome</h1><p role=status>Your password %[1]s is weak</p><input aria-label=Current value="%[1]s">
			<button onclick="fetch('/note/%[2]s').then(() => location = '/reports?auth=%[3]s')">Reports</button><a href="/change?old=%[2]s">Change %[1]s</a>`,
			html.EscapeString(pw), url.PathEscape(pw), base64.URLEncoding.EncodeToString([]byte(pw)))
	})
	return site
}

func wantLogins(t *testing.T, site *harness.Site, count int) {
	t.Helper()
	got := site.Received("/in")
	for _, request := range got {
		if request.Form.Get("user") != "admin" || request.Form.Get("pw") != plantedSecret {
			t.Errorf("the site received %v", request.Form)
		}
	}
	if len(got) != count {
		t.Errorf("the site received %d logins, want %d", len(got), count)
	}
}

// spanDump is an OTLP receiver that keeps all that it is sent.
type spanDump struct {
	collectorpb.UnimplementedTraceServiceServer
	mu   sync.Mutex
	text string
}

func (d *spanDump) Export(_ context.Context, request *collectorpb.ExportTraceServiceRequest) (*collectorpb.ExportTraceServiceResponse, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.text += request.String()
	return &collectorpb.ExportTraceServiceResponse{}, nil
}

// wantNoSecretIn reads every file under a folder, and returns what they hold by their names.
func wantNoSecretIn(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			data, _ := os.ReadFile(path) // the browser's files come and go
			files[entry.Name()] += string(data)
			wantNoSecret(t, path, path+string(data))
		}
		return nil
	})
	return files
}

// collectSpans returns all that a collector has been sent, and the setting that names it.
func collectSpans(t *testing.T) (received func() string, setting string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	spans, collecting := new(spanDump), grpc.NewServer()
	collectorpb.RegisterTraceServiceServer(collecting, spans)
	go func() { _ = collecting.Serve(listener) }()
	t.Cleanup(collecting.Stop)
	return func() string {
		spans.mu.Lock()
		defer spans.mu.Unlock()
		return spans.text
	}, "OTEL_EXPORTER_OTLP_ENDPOINT=http://" + listener.Addr().String()
}

func TestAPlantedSecretReachesTheSiteAndNothingElse(t *testing.T) {
	spans, collector := collectSpans(t)
	site := newEchoingSite(t)
	moves := []decidertest.Move{
		{Operation: "fill", Target: "Username", Text: "admin"}, {Operation: "fill", Target: "Password", Text: "password"},
		{Operation: "click", Target: "Sign in"}, {Operation: "click", Target: "Reports"},
	}
	systemOne := decidertest.NewSystemOne(t, moves...)
	chat := decidertest.NewChat(t, decidertest.Plan(`{"set":"Username","to":"admin"}`, `{"set":"Password","to":"{password}"}`, `{"click":"Sign in"}`, `{"ask":"on"}`), decidertest.Choose(moves[3]))
	cli := harness.New(t).With("PW="+plantedSecret, collector)
	run := func(reason, source string, args ...string) harness.Result {
		t.Helper()
		result := cli.Expect(reason, append([]string{"-v", "--url", site.URL("/"), "--secret", "password=env:PW", "--until", "/reports"}, args...)...)
		wantNoSecret(t, "the output", result.Stdout+result.Stderr)
		for _, step := range result.History {
			if step["source"] != source {
				t.Errorf("want every step from %s: %s", source, result)
			}
		}
		return result
	}
	const passed, goal = "check_passed_after_step", "log in as admin, then click Reports"
	run(passed, "local", goal)
	run(passed, "replay", goal)
	run(passed, "systemone", "--decider", "systemone", "--base-url", systemOne.URL, "--text", "admin", "see the figures")
	run(passed, "openai-compatible", "--decider", "openai-compatible", "--base-url", chat.URL, "--model", "small", "--text", "admin", "get to the figures")
	failed := run("max_steps_reached", "local", "--steps", "3", "--no-cache", goal)
	wantLogins(t, site, 5)

	for _, command := range [][]string{{"snapshot", "-f"}, {"content"}, {"url"}, {"title"}, {"tabs"}, {"sessions", "--json"}, {"evaluate", "throw location.href"}} {
		out := cli.Do(append([]string{"-s", failed.Session}, command...)...)
		wantNoSecret(t, command[0], out.String())
		wantAll(t, out.String(), "[secret:password]")
	}
	var toSystemOne, toChat string
	for _, request := range systemOne.Requests() {
		toSystemOne += request.Body
	}
	for _, request := range chat.Requests() {
		toChat += fmt.Sprintf("%s", request.Fields)
	}
	for _, asked := range []string{toSystemOne, toChat} {
		wantNoSecret(t, "a model request", asked)
		wantAll(t, asked, "Your password [secret:password] is weak")
	}

	// Each search has to find what was written in the secret's place, or it would prove nothing.
	holds := func(where, text, want string) {
		t.Helper()
		if !strings.Contains(text, want) {
			t.Errorf("%s does not hold %q", where, want)
		}
	}
	holds("the write-ahead log", wantNoSecretIn(t, cli.Home)["saccade.db-wal"], `"[secret:password]"`)
	cli.Must("daemon", "stop") // which sends the last spans
	stopped := wantNoSecretIn(t, cli.Home)
	holds("the database", stopped["saccade.db"], `"[secret:password]"`)
	holds("the log", stopped["daemon.log"], "SCRIPT_FAILED")
	wantNoSecret(t, "a span", spans())
	holds("a span", spans(), "/note/[secret:password]")
}

func TestASecretIsNotTypedWhereTheStartPageRedirects(t *testing.T) {
	site, start := newEchoingSite(t), harness.NewSite(t, nil)
	start.Handle("/", http.RedirectHandler(site.URL("/first"), http.StatusFound))
	file := filepath.Join(t.TempDir(), "pw.txt")
	writePrivate(t, file, "\uFEFF"+plantedSecret+"\r\n")
	args := []string{"--url", start.URL("/"), "--secret", "password=file:" + file, "--until-text", "Welcome", "log in as admin"}

	refused := harness.Shared(t).Expect("guard_rejected", args...)
	wantAll(t, refused.GuardReason+refused.Detail, "secret_origin", site.URL(""), "--secret-origin")
	wantLogins(t, site, 0)
	harness.Shared(t).Expect("check_passed_after_step", append(args, "--secret-origin", site.URL(""))...)
	wantLogins(t, site, 1)
}

func TestABadSecretIsRefusedWithoutBeingShown(t *testing.T) {
	site := newEchoingSite(t)
	cli := harness.Shared(t).With("PW="+plantedSecret, "EMPTY=", "SHORT=ab")
	for want, flags := range map[string][]string{
		"never the value":   {"--secret", "password=" + plantedSecret},
		"a secret's name":   {"--secret", plantedSecret},
		"is not set":        {"--secret", "password=env:" + plantedSecret},
		"cannot be read":    {"--secret", "password=file:" + plantedSecret},
		"is empty":          {"--secret", "password=env:EMPTY"},
		"is shorter":        {"--secret", "password=env:SHORT"},
		"given twice":       {"--secret", "password=env:PW", "--secret", "Password=env:PW"},
		"both a secret and": {"--secret", "password=env:PW", "--var", "password=x"},
		"stands for":        {"--secret", "password=env:PW", "--var", "comment=[secret:password]"},
		"is not an origin":  {"--secret", "password=env:PW", "--secret-origin", "example.com"},
	} {
		out := cli.Do(append([]string{"run", "--url", site.URL("/"), "log in as admin"}, flags...)...)
		if wantNoSecret(t, want, out.Stdout+out.Stderr); out.Exit != 2 || !strings.Contains(out.Stderr, want) {
			t.Errorf("want exit 2 and %q: %s", want, out)
		}
	}
	wantUnvisited(t, site, "/")
}

func TestAnOperatorsSecretServesOnlyItsOwnersOnItsOrigins(t *testing.T) {
	site, own, dir := newEchoingSite(t), newEchoingSite(t), t.TempDir()
	for name, text := range map[string]string{"password": plantedSecret, "password.origins": site.URL(""), "password.owners": harness.Owner} {
		writePrivate(t, filepath.Join(dir, name), text+"\n")
	}
	cli := harness.OneProcess(t, "SACCADE_SECRETS_DIR="+dir).CLI
	login := func(site *harness.Site, more ...string) []string {
		return append([]string{"run", "--url", site.URL("/"), "--secret", "password", "--until-text", "Welcome", "log in as admin"}, more...)
	}
	wantNoSecret(t, "the result", cli.Must(login(site)...))
	wantAll(t, cli.With("SACCADE_TOKEN="+harness.OtherToken).Do(login(site)...).Stderr, "the operator has given you none")
	wantAll(t, cli.Do(login(own)...).Stderr, "may be typed only on "+site.URL(""))
	wantAll(t, cli.Do(login(own, "--secret-origin", site.URL(""))...).Stdout, "secret_origin")
	wantLogins(t, site, 1)
	wantLogins(t, own, 0)
}
