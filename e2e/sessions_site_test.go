package e2e

import (
	"bufio"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

const loggedIn = "framed=1 lasting=1 parted=1 plain=1 secret=1 stored=1"

// loginSite logs a browser in with every kind of cookie and with localStorage, and sees what comes back.
type loginSite struct {
	*harness.Site
	t *testing.T
}

func newLoginSite(t *testing.T) loginSite {
	site := harness.NewSite(t, harness.Pages{"/": "<title>Home</title><a href=/ target=_blank>Another</a>", "/seen": ""})
	otherSite := strings.Replace(site.URL(""), "127.0.0.1", "localhost", 1)
	const partitioned = "=1; Secure; SameSite=None; Partitioned"
	serve := func(path, page string, cookies ...string) {
		site.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) {
			for _, cookie := range cookies {
				if r.FormValue("out") != "" {
					cookie += "; Max-Age=0"
				}
				w.Header().Add("Set-Cookie", cookie)
			}
			w.Header().Set("Content-Type", "text/html")
			fmt.Fprint(w, strings.NewReplacer("COOKIES", r.Header.Get("Cookie"), "QUERY", r.URL.RawQuery).Replace(page))
		})
	}
	serve("/log", `<script>location.search ? localStorage.clear() : localStorage.stored = 1</script><iframe src="`+otherSite+`/log-frame?QUERY"></iframe>`,
		"plain=1", "secret=1; HttpOnly; SameSite=Strict", "lasting=1; Expires=Fri, 01 Jan 2100 00:00:00 GMT", "parted"+partitioned)
	serve("/log-frame", "", "framed"+partitioned)
	serve("/visit", `<body><script>
		const has = "COOKIES;" + (localStorage.stored ? "stored=1" : "");
		document.body.innerHTML = '<iframe src="`+otherSite+`/visit-frame?' + encodeURIComponent(has) + '"></iframe>'</script>`)
	serve("/visit-frame", `<script>const r = new XMLHttpRequest();
		r.open("GET", "/seen?has=QUERY" + encodeURIComponent(";COOKIES"), false); r.send()</script>`)
	return loginSite{site, t}
}

func (s loginSite) open(cli *harness.CLI, path string, flags ...string) {
	s.t.Helper()
	cli.Must(append([]string{"open", s.URL(path), "--wait-until", "load"}, flags...)...)
}

// want visits the site, and checks what the server is sent.
func (s loginSite) want(cli *harness.CLI, when, want string, flags ...string) {
	s.t.Helper()
	before := len(s.Received("/seen"))
	s.open(cli, "/visit", flags...)
	seen := s.Received("/seen")
	if len(seen) != before+1 {
		s.t.Fatalf("%s: the page reported %d times", when, len(seen)-before)
	}
	has := strings.Fields(strings.ReplaceAll(seen[before].Form.Get("has"), ";", " "))
	if slices.Sort(has); strings.Join(has, " ") != want {
		s.t.Errorf("%s: the server got %q, want %q", when, has, want)
	}
}

type listedSession struct {
	Name                              string
	Open, Ephemeral, Headed, Attached bool
}

func listedSessions(t *testing.T, cli *harness.CLI) map[string]listedSession {
	t.Helper()
	var listed struct{ Sessions []listedSession }
	cli.Do("--json", "sessions").Decode(t, &listed)
	byName := map[string]listedSession{}
	for _, session := range listed.Sessions {
		byName[session.Name] = session
	}
	return byName
}

// startBeside starts a program for the length of a test, with a pipe on its descriptor 3.
func startBeside(t testing.TB, program string, args ...string) (*os.Process, *bufio.Reader) {
	t.Helper()
	ours, theirs, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer theirs.Close()
	cmd := exec.Command(program, args...)
	cmd.ExtraFiles, cmd.SysProcAttr = []*os.File{theirs}, &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM)
		_, _ = cmd.Wait(), ours.Close()
	})
	return cmd.Process, bufio.NewReader(ours)
}

// virtualScreen returns the setting of DISPLAY for a screen that nobody sees.
func virtualScreen(t *testing.T) string {
	t.Helper()
	_, pipe := startBeside(t, "Xvfb", "-displayfd", "3", "-nolisten", "tcp")
	number, err := pipe.ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	return "DISPLAY=:" + strings.TrimSpace(number)
}

func signalBrowsers(t *testing.T, home string, signal syscall.Signal) map[int]process {
	t.Helper()
	browsers := browsersOf(t, home)
	for pid := range browsers {
		_ = syscall.Kill(pid, signal) // it may have ended with its parent
	}
	return browsers
}

func awaitNoBrowsers(t testing.TB, home string) {
	t.Helper()
	harness.Eventually(t, func() error {
		if left := browsersOf(t, home); len(left) > 0 {
			return fmt.Errorf("%d browser processes are left", len(left))
		}
		return nil
	})
}
