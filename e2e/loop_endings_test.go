package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
)

// scripted is a run on a page of its own, decided by a model that plays a script.
type scripted struct {
	t     *testing.T
	cli   *harness.CLI
	site  *harness.Site
	model *decidertest.SystemOne
}

// script serves a page whose `hit(name)` tells the site, before it returns, what the page received.
func script(t *testing.T, page string, moves ...decidertest.Move) scripted {
	const probe = `<script>function hit(name) { const r = new XMLHttpRequest(); r.open('POST', '/hit?name=' + name, false); r.send() }</script>`
	site := harness.NewSite(t, harness.Pages{"/": probe + page, "/hit": "", "/arrived": "<p>You have arrived.</p>"})
	return scripted{t, harness.Shared(t), site, decidertest.NewSystemOne(t, moves...)}
}

func (s scripted) expect(reason string, steps int, flags ...string) harness.Result {
	s.t.Helper()
	args := []string{"--decider", "systemone", "--base-url", s.model.URL, "--url", s.site.URL("/"), "follow the script"}
	result := s.cli.Expect(reason, append(flags, args...)...)
	if result.Steps != steps || !result.Success && result.Detail == "" {
		s.t.Fatalf("want %d steps, and a detail for a failure: %s", steps, result)
	}
	return result
}

func (s scripted) hits() (names []string) {
	for _, request := range s.site.Received("/hit") {
		names = append(names, request.Form.Get("name"))
	}
	return names
}

func (s scripted) wantHits(want ...string) {
	s.t.Helper()
	if got := s.hits(); !slices.Equal(got, want) {
		s.t.Errorf("the page received %v, want %v", got, want)
	}
}

func clickOn(name string) decidertest.Move { return decidertest.Move{Operation: "click", Target: name} }

var sayDone = decidertest.Move{Operation: "done"}

// during makes a move run f while the model is still thinking.
func during(move decidertest.Move, f func()) decidertest.Move {
	move.Edit = func(map[string]*decidertest.Answer) { f() }
	return move
}

const counterPage = `<button onclick="hit('add'); n.textContent++">Add</button><p>Total <span id=n>0</span></p>`

func TestLoopIsNotEndedByACheckThatHeldAllAlong(t *testing.T) {
	s := script(t, counterPage, clickOn("Add"), clickOn("Add"), sayDone)
	if result := s.expect("check_passed_after_step", 2, "--until-text", "Total"); result.Verified {
		t.Errorf("want a success that is not verified: %s", result)
	}
	s.wantHits("add", "add")
	if result := script(t, counterPage, sayDone).expect("check_passed", 0, "--until-text", "Total 0"); result.Verified {
		t.Errorf("a run without a step is verified: %s", result)
	}
}

func TestLoopStopsActingAsSoonAsTheCheckHolds(t *testing.T) {
	s := script(t, counterPage, clickOn("Add"))
	s.expect("check_passed_after_step", 6, "--until-text", "Total 6")
	s.wantHits(slices.Repeat([]string{"add"}, 6)...)
}

func TestLoopKeepsToItsStepBudget(t *testing.T) {
	for _, flags := range [][]string{nil, {"--until-text", "Total 3"}} {
		s := script(t, counterPage, clickOn("Add"))
		wantAll(t, s.expect("max_steps_reached", 2, append(flags, "--steps", "2")...).Detail, "--steps")
		s.wantHits("add", "add")
	}
}

func TestLoopHearsDoneAfterItsLastStepOnAPageOfTextAlone(t *testing.T) {
	s := script(t, `<a href=/arrived>Go</a>`, clickOn("Go"), sayDone)
	if result := s.expect("decider_done", 1, "--steps", "1"); result.Verified || result.URL != s.site.URL("/arrived") {
		t.Errorf("want an unverified success at the last page: %s", result)
	}
}

func TestLoopTellsTheDeciderOnceThatTheCheckDisagrees(t *testing.T) {
	s := script(t, counterPage, sayDone)
	s.expect("check_failed", 0, "--until-text", "Total 1")
	if asked := s.model.Requests(); len(asked) != 2 || !strings.Contains(asked[1].State, "does not hold") {
		t.Errorf("want two questions, the second with feedback: %v", asked)
	}
	script(t, counterPage, sayDone, clickOn("Add")).expect("check_passed_after_step", 1, "--until-text", "Total 1")
}

func TestLoopStopsWhenItGetsNowhere(t *testing.T) {
	var page string
	var each []decidertest.Move
	for _, name := range []string{"Ash", "Beech", "Cedar", "Elm", "Fir", "Oak"} {
		page += fmt.Sprintf(`<button onclick="hit('%s')">%[1]s</button>`, name)
		each = append(each, clickOn(name))
	}
	t.Run("one action repeats", func(t *testing.T) {
		s := script(t, page, clickOn("Ash"))
		s.expect("stuck", 3)
		s.wantHits("Ash", "Ash", "Ash")
	})
	t.Run("five actions change nothing", func(t *testing.T) {
		s := script(t, page, each...)
		s.expect("no_progress", 5)
		s.wantHits("Ash", "Beech", "Cedar", "Elm", "Fir")
	})
	t.Run("the page toggles", func(t *testing.T) {
		s := script(t, `<button onclick="hit('flip'); p.hidden = !p.hidden">Flip</button><p id=p>Heads</p>`, clickOn("Flip"))
		wantAll(t, s.expect("stuck", 4).Detail, "back and forth")
		s.wantHits("flip", "flip", "flip", "flip")
	})
	t.Run("a reload is no progress", func(t *testing.T) {
		s := script(t, `<a href=/>Again</a>`, clickOn("Again"))
		s.expect("stuck", 3)
		if loads := len(s.site.Received("/")); loads != 4 {
			t.Errorf("the page was loaded %d times", loads)
		}
	})
}

func TestLoopCountsScrollingThatRevealsAsProgress(t *testing.T) {
	var page string
	for i := range 30 {
		page += fmt.Sprintf(`<p style="height:300px"><a href=#%d>Mile %[1]d</a></p>`, i)
	}
	moves := append(slices.Repeat([]decidertest.Move{{Operation: "scroll_down"}}, 6), sayDone)
	script(t, page, moves...).expect("decider_done", 6)
}

func TestLoopGivesUpOnAnEmptyPage(t *testing.T) {
	s := script(t, "", sayDone)
	if s.expect("no_targets", 0); len(s.model.Requests()) != 0 {
		t.Error("the model was asked about a blank page")
	}
}

func TestLoopWaitsForATargetWhileThePageIsAtWork(t *testing.T) {
	const page = `<main id=m aria-busy=true><a href=#>Help</a></main><script>
		fetch('/stock').then(() => { m.ariaBusy = false; m.innerHTML += '<a href=/arrived>Reserve</a>' })</script>`
	asked := make(chan struct{})
	s := script(t, page, during(clickOn("Reserve"), func() { close(asked) }), clickOn("Reserve"))
	s.site.HandleFunc("/stock", func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-asked:
		case <-r.Context().Done():
		}
	})
	s.expect("check_passed_after_step", 1, "--until", "/arrived")
}

func TestLoopReportsATargetThatNeverComes(t *testing.T) {
	s := script(t, counterPage, clickOn("Subtract"))
	if s.expect("target_missing", 0); len(s.model.Requests()) != 1 {
		t.Errorf("the model was asked %d times about the same page", len(s.model.Requests()))
	}
	s.wantHits()
}

func TestLoopIsBlockedByAChallengeAndLeavesItAlone(t *testing.T) {
	const page = `<h1>One more step</h1><label><input type=checkbox onclick="hit('robot')"> Verify you are human</label>`
	for _, move := range []decidertest.Move{{Operation: "blocked"}, sayDone} {
		s := script(t, page, move)
		wantAll(t, s.expect("blocked", 0, "-t", "1500").Detail, "robots")
		if options := s.model.Requests()[0].Questions["check_target"].Options; len(options) != 0 {
			t.Errorf("the challenge was offered: %v", options)
		}
		s.wantHits()
	}
}

const loginPage = `<form method=post action=/arrived><label>Passphrase <input type=password name=phrase></label><button>Enter</button></form>`

func TestLoopIsBlockedByALoginOnlyIfItCannotGoOn(t *testing.T) {
	wantAll(t, script(t, loginPage, clickOn("Invoices")).expect("blocked", 0).Detail, "login")

	s := script(t, loginPage, decidertest.Move{Operation: "fill", Target: "Passphrase"}, clickOn("Enter"))
	result := s.expect("check_passed_after_step", 2, "--text", "owl-at-dusk", "--until", "/arrived")
	if got := s.site.Received("/arrived")[0].Form.Get("phrase"); got != "owl-at-dusk" || strings.Contains(result.Stdout+result.Stderr, got) {
		t.Errorf("the site got %q, which the result must not show: %s", got, result)
	}
}

func TestLoopEndsWhenItsTimeIsUp(t *testing.T) {
	stall := decidertest.Move{Handler: func(_ http.ResponseWriter, r *http.Request) {
		<-r.Context().Done()
	}}
	s := script(t, counterPage, stall)
	s.cli.Must("open", s.site.URL("/"), "--ephemeral", "-s", "loop-time")
	defer s.cli.Must("close", "-s", "loop-time")
	result := s.cli.Expect("timed_out", "-s", "loop-time", "--decider", "systemone", "--base-url", s.model.URL, "--run-timeout", "2s", "wait")
	wantAll(t, result.Detail, "--run-timeout")
}

func TestLoopDoesNothingInADryRun(t *testing.T) {
	s := script(t, counterPage, clickOn("Add"))
	out := s.cli.Must("run", "--dry-run", "--decider", "systemone", "--base-url", s.model.URL, "--url", s.site.URL("/"), "add one")
	wantAll(t, out, "dry_run", "Add")
	s.wantHits()
}
