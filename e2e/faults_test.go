package e2e

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

type fault struct{ Code, Message, Hint string }

// wantFault runs a command that has to fail, with and without --json, and checks both forms.
func wantFault(t *testing.T, cli *harness.CLI, exit int, code string, args ...string) fault {
	t.Helper()
	out := cli.Do(append([]string{"--json"}, args...)...)
	var body map[string]map[string]string // exact keys, which a struct would not insist on
	out.Decode(t, &body)
	got := fault{Code: body["error"]["code"], Message: body["error"]["message"], Hint: body["error"]["hint"]}
	if out.Exit != exit || len(body) != 1 || got.Code != code || got.Message == "" || got.Hint == "" {
		t.Fatalf("want exit code %d and only the error %s, with a message and a hint: %s", exit, code, out)
	}

	plain := cli.Do(args...)
	if plain.Exit != exit || plain.Stdout != "" {
		t.Errorf("want exit code %d and nothing on stdout: %s", exit, plain)
	}
	wantAll(t, plain.Stderr, strings.Split(got.Message+"\n"+got.Hint, "\n")...)
	return got
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func wantUnvisited(t *testing.T, site *harness.Site, path string) {
	t.Helper()
	if got := site.Received(path); len(got) != 0 {
		t.Errorf("the site should have received nothing at %s, but got %v", path, got)
	}
}

func TestBadArgumentsExit2AndLoadNothing(t *testing.T) {
	site := harness.NewSite(t, library)
	start := site.URL("/")
	file := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(file, []byte(library["/"]), 0o600); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		args     []string
		mentions string
	}{
		"no goal":         {[]string{"run", "--url", start}, "goal"},
		"blank goal":      {[]string{"run", "--url", start, "  "}, "goal"},
		"no page":         {[]string{"run", "click Search"}, "--url"},
		"file address":    {[]string{"run", "--url", "file://" + file, "click Search"}, "http"},
		"ftp address":     {[]string{"run", "--url", strings.Replace(start, "http", "ftp", 1), "click Search"}, "http"},
		"opening a file":  {[]string{"open", "file://" + file}, "http"},
		"unknown decider": {[]string{"run", "--url", start, "--decider", "oracle", "click Search"}, "oracle"},
		"unknown flag":    {[]string{"run", "--url", start, "--sideways", "x", "click Search"}, "--sideways"},
		"negative steps":  {[]string{"run", "--url", start, "--steps", "-1", "click Search"}, "steps"},
	} {
		t.Run(name, func(t *testing.T) {
			got := wantFault(t, harness.Shared(t), 2, "INVALID_ARGUMENT", c.args...)
			wantAll(t, got.Message+"\n"+got.Hint, c.mentions)
			wantUnvisited(t, site, "/")
		})
	}
}

func TestAnUnreachablePageExits4(t *testing.T) {
	// A server that hangs up, rather than a free port, which another program might take.
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer server.Close()
	got := wantFault(t, harness.Shared(t), 4, "NAVIGATION_FAILED", "run", "--url", server.URL, "click Search")
	wantAll(t, got.Message, server.URL)
}

func TestADeciderWithoutItsKeyExits3BeforeThePageLoads(t *testing.T) {
	site := harness.NewSite(t, library)
	// Only the hosted server needs a key. Were it called all the same, the call would end at our site.
	cli := harness.New(t).With("HTTPS_PROXY="+site.URL(""), "NO_PROXY=127.0.0.1")
	got := wantFault(t, cli, 3, "MISSING_CREDENTIAL", "run", "--url", site.URL("/"), "--decider", "systemone", "click Search")
	wantAll(t, got.Hint, "TYPESAFE_API_KEY")
	wantUnvisited(t, site, "/")
	wantUnvisited(t, site, "") // a proxy's CONNECT has no path
}

func TestAMissingBrowserExits4UntilTheSettingIsMended(t *testing.T) {
	site := harness.NewSite(t, library)
	cli := harness.New(t)
	absent := filepath.Join(t.TempDir(), "no-browser")
	got := wantFault(t, cli.With("SACCADE_BROWSER="+absent), 4, "BROWSER_NOT_FOUND", "run", "--url", site.URL("/find"), "click Search")
	wantAll(t, got.Message+"\n"+got.Hint, absent)

	cli.Expect("check_passed_after_step", "--url", site.URL("/find"), "--until", "id=1", `open "Mosses of the North"`)
}
