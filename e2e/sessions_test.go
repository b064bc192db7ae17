package e2e

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

const (
	onChromium = "SACCADE_BROWSER=chromium"
	onShell    = "SACCADE_BROWSER=chromium-headless-shell"
)

func keptState(cli *harness.CLI) string {
	return filepath.Join(cli.Home, "profiles", "default", "saccade-session.json")
}

func awaitKept(t *testing.T, cli *harness.CLI, text string) {
	t.Helper()
	harness.Eventually(t, func() error {
		if kept, _ := os.ReadFile(keptState(cli)); !strings.Contains(string(kept), text) {
			return errors.New("the cookies are not saved yet")
		}
		return nil
	})
}

func writePrivate(t testing.TB, path, content string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func TestSessionKeepsItsLoginsAndItsLogout(t *testing.T) {
	site, cli := newLoginSite(t), harness.New(t)
	chromium, shell := cli.With(onChromium), cli.With(onShell)
	site.open(chromium, "/log")
	cli.Must("close")
	site.want(chromium, "after close", loggedIn)
	cli.Must("daemon", "stop")
	site.want(shell, "after daemon stop, in the shell", loggedIn)
	site.want(chromium.With(virtualScreen(t)), "headed", loggedIn, "--headed")
	if got := cli.Must("evaluate", "navigator.webdriver"); got != "false" {
		t.Errorf("navigator.webdriver is %s in a window", got)
	}
	// The tabs and the address bar take 87 pixels, and a banner 56 more.
	if got := cli.Must("evaluate", "outerHeight - innerHeight < 120"); got != "true" {
		t.Error("the window shows a banner")
	}
	if site.open(chromium, "/"); !listedSessions(t, cli)["default"].Headed {
		t.Error("an open without --headed took the window away")
	}
	site.want(shell, "headless again", loggedIn, "--headed=false")
	site.open(shell, "/log?out=1")
	site.want(chromium, "after a logout in the other browser", "")
	cli.Must("close")

	err := filepath.WalkDir(filepath.Join(cli.Home, "profiles"), func(path string, _ fs.DirEntry, err error) error {
		if info, _ := os.Lstat(path); err == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has the mode %v", path, info.Mode())
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestSessionOutlivesAKilledDaemonOrBrowser(t *testing.T) {
	site, cli := newLoginSite(t), harness.New(t)
	site.open(cli, "/log")
	awaitKept(t, cli, "framed")
	if err := syscall.Kill(daemonPID(t, cli), syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	awaitNoBrowsers(t, cli.Home)
	site.want(cli, "after the daemon was killed", loggedIn)

	site.open(cli, "/", "-s", "private", "--ephemeral")
	signalBrowsers(t, cli.Home, syscall.SIGKILL)
	awaitNoBrowsers(t, cli.Home)
	wantFault(t, cli, 4, "BROWSER_NOT_RUNNING", "title")
	site.want(cli, "after the browser was killed", loggedIn)
	if site.open(cli, "/", "-s", "private"); !listedSessions(t, cli)["private"].Ephemeral {
		t.Error("an ephemeral session came back with a profile")
	}
}

func TestSessionLeftoversAreSweptAndNothingElse(t *testing.T) {
	site, cli := newLoginSite(t), harness.New(t)
	theirs := startUsersChrome(t, site.URL("/"))
	site.open(cli, "/")
	site.open(cli, "/", "-s", "private", "--ephemeral")
	scratch, _ := filepath.Glob(filepath.Join(cli.Home, "scratch", "*"))
	whole, partial := filepath.Join(cli.Home, "downloads", "a", "report.txt"), filepath.Join(cli.Home, "downloads", "b")
	writePrivate(t, whole, "kept")
	writePrivate(t, filepath.Join(partial, ".partial", "1"), "half")
	stuck := signalBrowsers(t, cli.Home, syscall.SIGSTOP)
	daemon := daemonPID(t, cli)
	if err := syscall.Kill(daemon, syscall.SIGKILL); err != nil || len(scratch) == 0 {
		t.Fatalf("scratch %v, %v", scratch, err)
	}
	harness.Eventually(t, func() error {
		if !strings.Contains(cli.Do("daemon", "status").Stdout, "no daemon") {
			return errors.New("the daemon still answers")
		}
		return nil
	})

	site.want(cli, "after the crash", "")
	for pid, p := range browsersOf(t, cli.Home) {
		if _, old := stuck[pid]; old {
			t.Errorf("still running: %s", p.command)
		}
	}
	for _, path := range append(scratch, partial) {
		if _, err := os.Lstat(path); err == nil {
			t.Errorf("%s is still there", path)
		}
	}
	if _, err := os.Stat(whole); err != nil || len(theirs.tabs()) != 1 {
		t.Errorf("the sweep took too much: %v, tabs %v", err, theirs.tabs())
	}
}

func TestSessionStateOfOtherReleases(t *testing.T) {
	site, cli := newLoginSite(t), harness.New(t)
	for content, mention := range map[string]string{`{"version": 99, "cookies": {}}`: "newer", `{"version": 1, "coo`: "cannot read"} {
		writePrivate(t, keptState(cli), content)
		wantAll(t, wantFault(t, cli, 1, "STORAGE_FAILED", "open", site.URL("/")).Message, mention, keptState(cli))
		if kept, _ := os.ReadFile(keptState(cli)); string(kept) != content {
			t.Errorf("the file was changed to %s", kept)
		}
	}
	writePrivate(t, keptState(cli), `{"version": 1, "name": "default", "cookies": [
		{"name": "bad;", "value": "1", "domain": "127.0.0.1", "path": "/"},
		{"name": "expired", "value": "1", "domain": "127.0.0.1", "path": "/", "expires": 1000},
		{"name": "old", "value": "1", "domain": "127.0.0.1", "path": "/", "httpOnly": true, "later": 1}]}`)
	site.want(cli, "from the first format", "old=1")
}

func TestSessionNamesHaveFoldersOfTheirOwn(t *testing.T) {
	site, cli := newLoginSite(t), harness.New(t).With(onShell)
	for _, name := range []string{"..", "../out", "a/b", `a\b`} {
		wantFault(t, cli, 2, "INVALID_ARGUMENT", "-s", name, "open", site.URL("/"))
	}
	site.open(cli, "/log", "-s", "Shop")
	site.want(cli, "under another name", "", "-s", "shop")
	cli.Must("daemon", "stop")
	folders, _ := os.ReadDir(filepath.Join(cli.Home, "profiles"))
	if len(folders) != 2 || strings.EqualFold(folders[0].Name(), folders[1].Name()) {
		t.Errorf("the folders are %v", folders)
	}
	cli.Must("-s", "shop", "close", "--delete")
	if listed := listedSessions(t, cli); len(listed) != 1 || listed["Shop"].Name == "" {
		t.Errorf("the sessions are %v", listed)
	}
	site.want(cli, "after its namesake was deleted", loggedIn, "-s", "Shop")
}

func TestSessionsThatArePrivateShareOnlyTheBrowser(t *testing.T) {
	site, cli := newLoginSite(t), harness.New(t)
	site.open(cli, "/", "-s", "a", "--ephemeral")
	cli.Must("-s", "a", "evaluate", "document.cookie = 'plain=1'; localStorage.stored = 1")
	site.want(cli, "in another private session", "", "-s", "b", "--ephemeral")
	if started, _ := filepath.Glob(filepath.Join(cli.Home, "scratch", "browser-*")); len(started) != 1 {
		t.Errorf("the browsers are %v", started)
	}
	if got := cli.Must("-s", "a", "evaluate", "navigator.webdriver"); got != "false" {
		t.Errorf("navigator.webdriver is %s", got)
	}
	wantAll(t, wantFault(t, cli.With(onChromium, "DISPLAY=:none"), 2, "INVALID_ARGUMENT", "-s", "a", "-H", "open", site.URL("/")).Message, "ephemeral")
	site.want(cli, "opened again without the flag", "plain=1 stored=1", "-s", "a")
	cli.Must("-s", "a", "close")
	site.want(cli, "after close", "", "-s", "a", "--ephemeral")
	if _, err := os.Stat(filepath.Join(cli.Home, "profiles")); err == nil {
		t.Error("a profile was stored")
	}
}

func TestSessionRefusesAChangeThatWouldLoseSomething(t *testing.T) {
	site, cli := newLoginSite(t), harness.New(t).With(onShell, "DISPLAY=", "WAYLAND_DISPLAY=")
	site.open(cli, "/")
	cli.Must("click", "text=Another")
	wantAll(t, wantFault(t, cli, 2, "INVALID_ARGUMENT", "open", "--ephemeral", site.URL("/log")).Message, "stored profile")
	wantAll(t, wantFault(t, cli.With(onChromium), 2, "INVALID_ARGUMENT", "open", site.URL("/log")).Message, "other tabs")
	wantAll(t, wantFault(t, cli, 2, "INVALID_ARGUMENT", "-H", "open", site.URL("/log")).Message, "cannot show a window")
	wantUnvisited(t, site.Site, "/log")
	if title := cli.Must("title"); title != "Home" {
		t.Errorf("the page is now %q", title)
	}
}

func TestSessionThatIsIdleIsClosedUnlessBusyOrSeen(t *testing.T) {
	site, cli := newLoginSite(t), harness.New(t).With("SACCADE_IDLE_TIMEOUT=3s")
	site.open(cli.With(onChromium, virtualScreen(t)), "/", "-s", "seen", "--headed")
	site.open(cli, "/", "-s", "private", "--ephemeral")
	site.open(cli, "/log")
	if got := cli.Must("evaluate", "new Promise(done => setTimeout(done, 3500, 'waited'))"); !strings.Contains(got, "waited") {
		t.Errorf("a long command gave %s", got)
	}
	harness.Eventually(t, func() error {
		if listed := listedSessions(t, cli); listed["default"].Open || listed["private"].Open {
			return errors.New("an idle session is still open")
		}
		return nil
	})
	wantAll(t, wantFault(t, cli, 4, "BROWSER_NOT_RUNNING", "title").Message, "3s without a command", "logins are kept")
	wantAll(t, wantFault(t, cli, 4, "BROWSER_NOT_RUNNING", "-s", "private", "title").Message, "cookies ended")
	if title := cli.Must("-s", "seen", "title"); title != "Home" {
		t.Errorf("the window shows %q", title)
	}
	cli.Must("-s", "seen", "close")
	awaitNoBrowsers(t, cli.Home)
	site.want(cli, "after being idle", loggedIn)
}
