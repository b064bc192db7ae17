package e2e

import (
	"net/http"
	"slices"
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
)

// wantEscalations tests who passed a step on, each as "source reason". A source alone allows any reason.
func wantEscalations(t *testing.T, result harness.Result, step int, want ...string) {
	t.Helper()
	type escalation struct{ Source, Reason, Detail string }
	var got struct {
		History []struct{ Escalations []escalation }
	}
	result.Decode(t, &got)
	if !slices.EqualFunc(got.History[step].Escalations, want, func(e escalation, want string) bool {
		return e.Detail != "" && e.Reason != "" && (e.Source == want || e.Source+" "+e.Reason == want)
	}) {
		t.Errorf("want the escalations %q: %s", want, result)
	}
}

var ladderPages = harness.Pages{"/": `<a href=/help>Help</a> <a href=/jobs>Jobs</a>`, "/help": `<a href=/contact>Contact</a>`, "/contact": "<h1>Write to us</h1>"}

func withModels(t *testing.T, systemOne *decidertest.SystemOne, chat *decidertest.Chat) *harness.CLI {
	return harness.Shared(t).With("TYPESAFE_BASE_URL="+systemOne.URL, "SACCADE_CHAT_BASE_URL="+chat.URL, "SACCADE_CHAT_MODEL=small")
}

func TestLadderStopsAtTheCheapestRungThatAnswers(t *testing.T) {
	site, help := harness.NewSite(t, ladderPages), decidertest.Move{Operation: "click", Target: "Help"}
	unsure := help
	unsure.OpProbability = 0.7
	systemOne, chat := decidertest.NewSystemOne(t, help, unsure), decidertest.NewChat(t, decidertest.Choose(help))
	run := func(args ...string) harness.Result {
		return withModels(t, systemOne, chat).Expect("check_passed_after_step", append(args, "--url", site.URL("/"), "--until", "/help")...)
	}
	wantAsked := func(ofSystemOne, ofChat int) {
		t.Helper()
		if a, b := len(systemOne.Requests()), len(chat.Requests()); a != ofSystemOne || b != ofChat {
			t.Fatalf("System One has had %d requests and the chat model %d, want %d and %d", a, b, ofSystemOne, ofChat)
		}
	}

	wantCache(t, run("click Help"), "remembered", "local")
	wantAsked(0, 0)

	vague := run("I am at a loss")
	wantCache(t, vague, "remembered", "systemone")
	wantEscalations(t, vague, 0, "local")
	wantAsked(1, 0)

	doubtful := run("--min-op-confidence", "0.9", "this is beyond me")
	wantCache(t, doubtful, "remembered", "openai-compatible")
	wantEscalations(t, doubtful, 0, "local", "systemone low_confidence")
	wantAsked(2, 1)

	wantCache(t, run("this is beyond me"), "replayed", "replay")
	wantAsked(2, 1)
}

func TestLadderPassesOverAModelThatIsDown(t *testing.T) {
	site := harness.NewSite(t, ladderPages)
	systemOne := decidertest.NewSystemOne(t, decidertest.Fail(http.StatusServiceUnavailable, "down"))
	chat := decidertest.NewChat(t, decidertest.Plan(`{"click":"Help"}`, `{"click":"Contact"}`))
	result := withModels(t, systemOne, chat).Expect("check_passed_after_step", "--url", site.URL("/"), "--until", "/contact", "I am at a loss")
	wantCache(t, result, "remembered", "openai-compatible", "openai-compatible")
	wantEscalations(t, result, 0, "local", "systemone decider_unavailable")
	wantEscalations(t, result, 1)
}
