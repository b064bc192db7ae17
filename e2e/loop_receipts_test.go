package e2e

import (
	"net/http"
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
)

// inSession opens a session that the test can reach while a run works in it, and returns its flags.
func (s scripted) inSession(name string) []string {
	s.cli.Must("open", s.site.URL("/arrived"), "--ephemeral", "-s", name)
	s.t.Cleanup(func() { s.cli.Do("close", "-s", name) })
	return []string{"-s", name}
}

func TestLoopDecidesAgainAfterAStaleRefusal(t *testing.T) {
	cli := harness.Shared(t)
	redraw := func() { cli.Do("evaluate", "-s", "loop-stale", "b.textContent = 'Join the queue'") }
	s := script(t, `<button id=b onclick="hit('join')">Join</button>`, during(clickOn("Join"), redraw), clickOn("Join"), sayDone)
	if result := s.expect("decider_done", 1, s.inSession("loop-stale")...); len(result.History) != 2 {
		t.Errorf("want the refusal and the step: %s", result)
	}
	s.wantHits("join")
}

func TestLoopGivesUpOnATargetThatIsAlwaysStale(t *testing.T) {
	cli := harness.Shared(t)
	redraw := func() { cli.Do("evaluate", "-s", "loop-restless", "b.textContent += ' now'") }
	s := script(t, `<button id=b onclick="hit('join')">Join</button>`, during(clickOn("Join"), redraw))
	if result := s.expect("guard_rejected", 0, s.inSession("loop-restless")...); result.GuardReason != "stale" || len(result.History) != 3 {
		t.Errorf("want three stale refusals: %s", result)
	}
	s.wantHits()
}

func TestLoopDoesNotTakeARefusedActionForDone(t *testing.T) {
	cli := harness.Shared(t)
	disable := func() { cli.Do("evaluate", "-s", "loop-refused", "b.disabled = true") }
	s := script(t, `<button id=b onclick="hit('join')">Join</button>`, during(clickOn("Join"), disable), sayDone)
	if result := s.expect("guard_rejected", 0, s.inSession("loop-refused")...); result.GuardReason != "disabled" {
		t.Errorf("want disabled: %s", result)
	}
	s.wantHits()
}

func TestLoopTakesDangerousWordsFromTheSettings(t *testing.T) {
	s := script(t, `<button onclick="hit('launch')">Launch rocket</button>`, clickOn("Launch"))
	s.cli = s.cli.With("SACCADE_DANGEROUS_WORDS=launch")
	result := s.expect("guard_rejected", 0)
	if wantAll(t, result.Detail, "--allow-dangerous"); result.GuardReason != "dangerous_action" || len(s.model.Requests()) != 1 {
		t.Errorf("want an end at the first refusal: %s", result)
	}
	s.wantHits()
}

func TestLoopAcceptsDoneAfterAFailureOnlyOnceItIsMended(t *testing.T) {
	const page = `<label><input type=checkbox onclick="hit('tick'); if (!window.warned) { warned = true; return false }"> Insured</label>`
	tick := decidertest.Move{Operation: "check", Target: "Insured"}
	s := script(t, page, tick, sayDone)
	wantAll(t, s.expect("action_failed", 1).Detail, "Insured")
	s.wantHits("tick")
	script(t, page, tick, tick, sayDone).expect("decider_done", 2)
}

func TestLoopDoesNotPassACheckOnTheBrowsersErrorPage(t *testing.T) {
	s := script(t, `<a href=/broken>Go</a>`, clickOn("Go"))
	s.site.HandleFunc("/broken", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	s.expect("action_failed", 1, "--until", "/broken")
}

func TestLoopEndsWhenItsSessionIsClosed(t *testing.T) {
	cli := harness.Shared(t)
	s := script(t, counterPage, during(clickOn("Add"), func() { cli.Do("close", "-s", "loop-lost") }))
	s.expect("browser_lost", 0, s.inSession("loop-lost")...)
	s.wantHits()
}

func TestLoopKeepsThePageOfAFailedRun(t *testing.T) {
	s := script(t, counterPage, clickOn("Add"))
	failed := s.expect("max_steps_reached", 1, "--steps", "1")
	wantAll(t, s.cli.Must("content", "-s", failed.Session), "Total 1")
}

func TestLoopStopsAtAnActionWhoseOutcomeIsUnknown(t *testing.T) {
	s := script(t, `<button onmousedown="hit('press'); this.remove()" onclick="hit('click')">Send</button><a href=#>Help</a>`, clickOn("Send"))
	s.expect("action_outcome_unknown", 1)
	s.wantHits("press")
}
