package e2e

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
)

// changing scripts a page with one button, on which the site has a change made while the model thinks about
// its first move.
func changing(t *testing.T, change string, then ...decidertest.Move) scripted {
	const page = `<button id=b onclick="hit('join')">Join</button><script>
		new EventSource('/changes').onmessage = event => { eval(event.data); fetch('/changed') }</script>`
	changes, changed := make(chan string), make(chan struct{})
	first := during(clickOn("Join"), func() {
		changes <- change
		<-changed
	})
	s := script(t, page, append([]decidertest.Move{first}, then...)...)
	s.site.HandleFunc("/changed", func(http.ResponseWriter, *http.Request) { changed <- struct{}{} })
	s.site.HandleFunc("/changes", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		for http.NewResponseController(w).Flush() == nil {
			select {
			case change := <-changes:
				fmt.Fprintf(w, "data: %s\n\n", change)
			case <-r.Context().Done():
				return
			}
		}
	})
	return s
}

func TestLoopDecidesAgainAfterAStaleRefusal(t *testing.T) {
	s := changing(t, "b.textContent = 'Join the queue'", clickOn("Join"), sayDone)
	if result := s.expect("decider_done", 1); len(result.History) != 2 {
		t.Errorf("want the refusal and the step: %s", result)
	}
	s.wantHits("join")
}

func TestLoopGivesUpOnATargetThatIsAlwaysStale(t *testing.T) {
	s := changing(t, "b.textContent += ' now'")
	if result := s.expect("guard_rejected", 0); result.GuardReason != "stale" || len(result.History) != 3 {
		t.Errorf("want three stale refusals: %s", result)
	}
	s.wantHits()
}

func TestLoopDoesNotTakeARefusedActionForDone(t *testing.T) {
	s := changing(t, "b.disabled = true", sayDone)
	if result := s.expect("guard_rejected", 0); result.GuardReason != "disabled" {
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
	s.cli.Must("open", s.site.URL("/arrived"), "--ephemeral", "-s", "loop-lost")
	s.expect("browser_lost", 0, "-s", "loop-lost")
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
