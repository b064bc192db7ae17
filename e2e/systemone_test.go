package e2e

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
)

func TestAModelDecidesARun(t *testing.T) {
	const key = "key-for-the-fake-server"
	site := harness.NewSite(t, library)
	model := decidertest.NewSystemOne(t,
		decidertest.Move{Operation: "fill", Target: "Search the catalogue", Text: "lichen"},
		decidertest.Move{Operation: "press_enter", Target: "Search the catalogue"},
		decidertest.Move{Operation: "click", Target: "Mosses and Lichens"},
	)
	model.RequireKey(key)

	result := harness.Shared(t).With("TYPESAFE_API_KEY="+key, "TYPESAFE_BASE_URL="+model.URL).Expect("check_passed_after_step",
		"--decider", "systemone", "--url", site.URL("/"), "--text", "lichen", "--until", "/book",
		"I would like to read about what grows on old walls")

	receivedOnce(t, site, "/find", url.Values{"q": {"lichen"}})
	receivedOnce(t, site, "/book", url.Values{"id": {"2"}})
	if asked := len(model.Requests()); asked != 3 || result.Steps != 3 {
		t.Errorf("want 3 steps of one request each, got %d requests: %s", asked, result)
	}
	for _, step := range result.History {
		if step["source"] != "systemone" {
			t.Errorf("the model should have chosen %v", step)
		}
	}
	if !slices.Equal(result.ServerModels, []string{decidertest.Model}) {
		t.Errorf("serverModels is %v, want %s", result.ServerModels, decidertest.Model)
	}
	if strings.Contains(result.Stdout+result.Stderr, key) {
		t.Errorf("the key was printed: %s", result)
	}
}

func TestAModelCannotPassTheGuardOrTheCheck(t *testing.T) {
	for reason, move := range map[string]decidertest.Move{
		"guard_rejected": {Operation: "click", Target: "Delete everything"},
		"check_failed":   {Operation: "done"},
	} {
		t.Run(reason, func(t *testing.T) {
			model := decidertest.NewSystemOne(t, move)
			page := guardCase{form: `<button>Delete everything</button>`, goal: "make some room"}
			site, result := page.run(t, reason, "--decider", "systemone", "--base-url", model.URL)
			if result.Success || result.Verified {
				t.Errorf("want a failure: %s", result)
			}
			wantUnvisited(t, site, "/done")
		})
	}
}
