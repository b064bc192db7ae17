package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

// usersChrome is a browser that the test starts, as a user would have.
type usersChrome struct {
	t                       testing.TB
	dir, address, downloads string
	process                 *os.Process
}

func startUsersChrome(t *testing.T, page string) usersChrome {
	t.Helper()
	return startDebuggable(t, "chromium", "--display="+strings.TrimPrefix(virtualScreen(t), "DISPLAY="), "--ozone-platform=x11", page)
}

func startDebuggable(t testing.TB, program string, args ...string) usersChrome {
	t.Helper()
	dir, err := os.MkdirTemp("", "chrome")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		awaitNoBrowsers(t, dir)
		_ = os.RemoveAll(dir)
	})
	c := usersChrome{t: t, dir: dir, downloads: filepath.Join(dir, "Downloads")}
	writePrivate(t, filepath.Join(dir, "Default", "Preferences"), fmt.Sprintf(`{"download": {"default_directory": %q}}`, c.downloads))
	c.process, _ = startBeside(t, program, append([]string{
		"--no-sandbox", "--no-first-run", "--disable-gpu", "--disable-background-networking", "--disable-component-update",
		"--password-store=basic", "--remote-debugging-port=0", "--user-data-dir=" + dir,
	}, args...)...)
	harness.Eventually(t, func() error {
		written, _ := os.ReadFile(filepath.Join(dir, "DevToolsActivePort"))
		port, _, whole := strings.Cut(string(written), "\n")
		if c.address = "http://127.0.0.1:" + port; !whole || len(c.tabs()) == 0 {
			return errors.New("the browser has not started")
		}
		return nil
	})
	return c
}

func (c usersChrome) ask(method, path string, into any) {
	c.t.Helper()
	request, _ := http.NewRequest(method, c.address+path, nil)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		c.t.Fatal(err)
	}
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(into); err != nil {
		c.t.Fatal(err)
	}
}

// tabs lists the ids of the tabs.
func (c usersChrome) tabs() []string {
	var targets []struct{ ID, Type string }
	c.ask(http.MethodGet, "/json/list", &targets)
	var ids []string
	for _, target := range targets {
		if target.Type == "page" {
			ids = append(ids, target.ID)
		}
	}
	slices.Sort(ids)
	return ids
}

func (c usersChrome) awaitTabs(want []string) {
	c.t.Helper()
	harness.Eventually(c.t, func() error {
		if got := c.tabs(); !slices.Equal(got, want) {
			return fmt.Errorf("the tabs are %v, want %v", got, want)
		}
		return nil
	})
}

// download has the user fetch a file, and waits for it in their own folder.
func (c usersChrome) download(site *harness.Site, name string) {
	c.t.Helper()
	c.ask(http.MethodPut, "/json/new?"+site.URL("/file/"+name), new(any))
	harness.Eventually(c.t, func() error {
		_, err := os.Stat(filepath.Join(c.downloads, name))
		return err
	})
}

func TestAttachWorksInItsOwnTabsAndLeavesTheRest(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{
		"/user":  `<script>document.cookie = "user=ada"; fetch("/ready"); onpagehide = () => navigator.sendBeacon("/left")</script>`,
		"/ours":  `<a href=/popup target=_blank>Details</a> <a href=/done>Finish</a>`,
		"/popup": `<title>Popup</title><button onclick="fetch('/pressed?' + document.cookie)">Press</button>`,
		"/done":  "Done", "/later": "Later",
	})
	site.HandleFunc("/file/", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", "attachment")
		_, _ = io.WriteString(w, "content")
	})
	chrome, cli := startUsersChrome(t, site.URL("/user")), harness.New(t)
	harness.Eventually(t, func() error {
		if len(site.Received("/ready")) == 0 {
			return errors.New("the user's page has not loaded")
		}
		return nil
	})
	var sockets atomic.Int32
	target, _ := url.Parse(chrome.address)
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Upgrade") != "" {
			sockets.Add(1)
		}
		httputil.NewSingleHostReverseProxy(target).ServeHTTP(w, r)
	}))
	defer front.Close()

	cli.Must("open", "--cdp-endpoint", front.URL, site.URL("/ours"))
	cli.Must("screenshot", "-o", filepath.Join(t.TempDir(), "tab.png")) // only a tab that is painted gives one
	var later struct{ ID string }
	before := chrome.tabs()
	chrome.ask(http.MethodPut, "/json/new?"+site.URL("/later"), &later)
	cli.Must("click", "text=Details")
	cli.Must("click", "text=Press")
	if pressed := site.Received("/pressed"); len(pressed) != 1 || pressed[0].Form.Get("user") != "ada" {
		t.Errorf("the server got %v", pressed)
	}
	if tabs := cli.Must("tabs"); strings.Contains(tabs, "/user") || strings.Contains(tabs, "/later") || !strings.Contains(tabs, "/popup") {
		t.Errorf("the session's tabs are:\n%s", tabs)
	}
	if cli.Must("open", site.URL("/ours")); !listedSessions(t, cli)["default"].Attached {
		t.Error("an open without the flag left the user's browser")
	}
	cli.Must("close")
	harness.Eventually(t, func() error {
		if tabs := chrome.tabs(); len(tabs) != len(before) || !slices.Contains(tabs, later.ID) {
			return fmt.Errorf("the tabs are %v", tabs)
		}
		return nil
	})
	users := chrome.tabs()

	cli.Expect("check_passed_after_step", "--cdp-endpoint", strings.Replace(front.URL, "http", "ws", 1), "--url", site.URL("/ours"), "--until", "/done", "click Finish")
	for name, endpoint := range map[string]string{"folder": chrome.dir, "file": filepath.Join(chrome.dir, "DevToolsActivePort")} {
		cli.With("SACCADE_CDP_ENDPOINT="+endpoint).Must("-s", name, "open", site.URL("/ours"))
	}
	if n := sockets.Load(); n != 1 || len(browsersOf(t, cli.Home)) > 0 {
		t.Errorf("%d connections were made, and these started: %v", n, browsersOf(t, cli.Home))
	}
	cli.Must("daemon", "stop")
	chrome.awaitTabs(users)
	wantUnvisited(t, site, "/left")
	chrome.download(site, "after.txt")

	cli.Must("open", "--cdp-endpoint", chrome.dir, site.URL("/ours"))
	chrome.download(site, "meanwhile.txt")
	if err := chrome.process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	awaitNoBrowsers(t, chrome.dir)
	wantFault(t, cli, 4, "BROWSER_NOT_RUNNING", "title")
}

func TestAttachExplainsAnEndpointThatIsNone(t *testing.T) {
	site, cli := harness.NewSite(t, harness.Pages{"/": "", "/json/version": "hello"}), harness.Shared(t)
	gone := httptest.NewServer(nil)
	gone.Close()
	notes := filepath.Join(t.TempDir(), "notes.txt")
	writePrivate(t, notes, "milk")
	for _, c := range []struct {
		endpoint, mention string
		exit              int
	}{
		{gone.URL + "?token=hush", "cannot connect", 4},
		{site.URL(""), "not Chrome's debugging port", 4},
		{"ws" + site.URL("/devtools/browser/old?token=hush")[4:], "cannot connect", 4},
		{t.TempDir(), "DevToolsActivePort", 4},
		{notes, "not a DevToolsActivePort", 2},
		{"ws" + site.URL("/devtools/page/1")[4:], "one tab", 2},
		{"ftp" + site.URL("")[4:], "cdp_endpoint", 2},
	} {
		code := map[int]string{2: "INVALID_ARGUMENT", 4: "BROWSER_NOT_RUNNING"}[c.exit]
		got := wantFault(t, cli, c.exit, code, "-s", "unattached", "open", "--cdp-endpoint", c.endpoint, site.URL("/"))
		if wantAll(t, got.Message, c.mention); strings.Contains(got.Message, "hush") {
			t.Errorf("the token is shown: %s", got.Message)
		}
	}
	wantUnvisited(t, site, "/")
}
