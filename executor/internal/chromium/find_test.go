//go:build linux

package chromium

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/services/fault"
)

func TestFindPrefersTheSettingThenPath(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	for _, name := range []string{"mine", "msedge", "chrome-headless-shell"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct{ setting, channel, want string }{
		{"mine", "msedge", "mine"}, {"", "", "msedge"}, {"", "chromium", "chrome-headless-shell"},
	} {
		if got, err := Find(c.setting, c.channel, false); got != filepath.Join(dir, c.want) {
			t.Errorf("Find(%q, %q) = %q, %v", c.setting, c.channel, got, err)
		}
	}
	if got, _ := Find("", "chromium", true); strings.Contains(got, "headless") {
		t.Errorf("a headed browser cannot be %s", got)
	}
}

func TestFindSaysWhereItLookedAndHowToInstall(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	usual := editions
	t.Cleanup(func() { editions = usual })
	editions = []edition{{commands: []string{"some-browser"}, linux: []string{"/nowhere/browser"}}}
	_, err := Find("", "", false)
	problem := fault.From(err)
	if problem.Code != fault.BrowserNotFound || !strings.Contains(problem.Message, "some-browser") ||
		!strings.Contains(problem.Message, "/nowhere/browser") || !strings.Contains(problem.Hint, "install chromium") {
		t.Errorf("got %+v", problem)
	}
}
