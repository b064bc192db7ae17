package e2e

import (
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
)

func TestReplayOnAPageThatHasGrown(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{})
	home := changeable(site, "/home", `<h1>Home</h1><a href=/jobs>Jobs (1)</a>`)
	jobs := changeable(site, "/jobs", `<h1>Job list</h1><ul><li>build 1 ok</ul>`)
	cli, args := harness.Shared(t), []string{"--url", site.URL("/home"), "open Jobs"}
	wantCache(t, cli.Expect("decider_done", args...), "remembered", "local")

	home(`<h1>Home</h1><a href=/jobs>Jobs (2)</a>`)
	jobs(`<h1>Job list</h1><ul><li>build 1 ok<li>build 2 failed</ul>`)
	wantCache(t, cli.Expect("replay_done", args...), "replayed", "replay")

	jobs(`<h1>Job list</h1><p role=alert class=error>Access denied</p>`)
	wantCache(t, cli.Expect("action_failed", args...), "dropped", "replay")
}

func TestReplayLooksAtACanvasAfresh(t *testing.T) {
	site := drawnSite(t, `<a href=/easel>Paint</a>`)
	cli, args := withVision(t, sighted(t)), []string{"--url", site.URL("/"), "click Paint, then click the red disc"}
	for range 2 {
		wantCache(t, cli.Expect("decider_done", args...), "missed", "local", "vision")
	}
	wantHits(t, site, "red", "red")
}

func TestATypedClickMayBeOnACanvas(t *testing.T) {
	site := drawnSite(t, `<a href=/easel>Paint</a>`)
	withVision(t, sighted(t)).Expect("decider_done", "--url", site.URL("/"), "--plan", stepsFile(t, "go: Paint", "click: the red disc"))
	wantHits(t, site, "red")
}

func TestReplayExtractsAfresh(t *testing.T) {
	e := newExtraction(t, harness.Pages{"/": teaShop, "/more": "<h1>Rare</h1><p>Gyokuro</p>"}, decidertest.Say(`{"data":["Gyokuro"]}`), decidertest.Say(`{"data":["Gyokuro"]}`))
	wantCache(t, e.expect("decider_done", "click Rare teas"), "remembered", "local")
	wantCache(t, e.expect("replay_done", "click Rare teas"), "replayed", "replay")
	e.asked(2)
}
