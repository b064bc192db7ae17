package e2e

import (
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

func viewportSite(t *testing.T) *harness.Site {
	return harness.NewSite(t, harness.Pages{
		"/":     "<button onclick=\"location = `/done?size=${innerWidth}x${innerHeight}@${devicePixelRatio}`\">Finish</button>",
		"/done": "Done",
	})
}

func wantViewport(t *testing.T, cli *harness.CLI, site *harness.Site, size string, args ...string) {
	t.Helper()
	cli.Expect("check_passed_after_step", append(args, "--until", "/done", "click Finish")...)
	if done := site.Received("/done"); done[len(done)-1].Form.Get("size") != size {
		t.Errorf("%q: the page measured %v, want %s", args, done[len(done)-1].Form, size)
	}
}

func TestViewportCanBeForced(t *testing.T) {
	site, cli := viewportSite(t), harness.Shared(t)
	wantViewport(t, cli, site, "1280x900@1", "--url", site.URL("/"))
	wantViewport(t, cli, site, "390x844@3", "--url", site.URL("/"), "--force-viewport", "390x844@3")
	cli.Must("-s", "resized", "open", "--ephemeral", site.URL("/"))
	wantViewport(t, cli, site, "800x600@1", "-s", "resized", "--force-viewport", "800x600")
	cli.Must("-s", "resized", "close")
}

func TestViewportOfNoSizeIsRaisedUnlessForbidden(t *testing.T) {
	site, cli := viewportSite(t), harness.New(t)
	chrome := startDebuggable(t, "chromium-headless-shell", "--window-size=0,0", "about:blank")
	cli = cli.With("SACCADE_CDP_ENDPOINT=" + chrome.address)
	cli.Expect("viewport_degraded", "--url", site.URL("/"), "--no-force-viewport", "--until", "/done", "click Finish")
	wantUnvisited(t, site, "/done")
	wantViewport(t, cli, site, "1280x900@1", "--url", site.URL("/"))
}
