package e2e

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
)

// The decider's own suite has every fault. This one shows at the page that a stop dispatches nothing.
func TestContractOnlyASoundAnswerReachesThePage(t *testing.T) {
	faults := []struct {
		move   decidertest.Move
		reason string
	}{
		{decidertest.Fail(403, "<html>Blocked</html>"), "decider_unavailable"},
		{decidertest.Move{Operation: "back", Target: "Onward"}, "invalid_response"},
	}
	// The invalid answer is asked for twice, and the overload passes.
	script := []decidertest.Move{faults[0].move, faults[1].move, faults[1].move, decidertest.Fail(529, ""), {Operation: "click", Target: "Onward"}}
	var replies []decidertest.Reply
	for _, move := range script {
		replies = append(replies, decidertest.Choose(move))
	}
	backends := map[string][]string{}
	for _, provider := range []string{"typesafe", "openrouter", "cloudflare", "self-hosted"} {
		address := decidertest.NewSystemOneAt(t, provider, script...).URL
		backends[provider] = []string{"SACCADE_DECIDER=systemone", "SACCADE_SYSTEMONE_PROVIDER=" + provider, "TYPESAFE_BASE_URL=" + address}
	}
	for _, api := range []string{"chat", "responses"} {
		address := decidertest.NewChat(t, replies...).URL
		backends[api] = []string{"SACCADE_DECIDER=openai-compatible", "SACCADE_CHAT_API=" + api, "SACCADE_CHAT_MODEL=m", "SACCADE_CHAT_BASE_URL=" + address}
	}
	for name, env := range backends {
		t.Run(name, func(t *testing.T) {
			site := harness.NewSite(t, harness.Pages{"/": `<a href="/next">Onward</a>`, "/next": "<p>Arrived</p>"})
			cli := harness.Shared(t).With(env...)
			args := []string{"--url", site.URL("/"), "--until", "/next", "get further"}
			for _, fault := range faults {
				if result := cli.Expect(fault.reason, args...); len(result.History) > 0 {
					t.Errorf("an action was tried: %s", result)
				}
			}
			wantUnvisited(t, site, "/next")
			cli.Expect("check_passed_after_step", args...)
		})
	}
}

func TestAModelIsAskedAgainAboutAListThatChanged(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/done": "<p>Thanks</p>", "/": `<form action="/done">
		<select name="size" aria-label="Size" onchange="this.form.submit()"><option>Small<option>Large</select></form>
		<script>new EventSource("/stock").onmessage = e => { document.forms[0].size.options[1].text = e.data; fetch("/restocked") }</script>`})
	// The list changes while the model thinks.
	thinking, restocked := make(chan struct{}), make(chan struct{}, 1)
	site.HandleFunc("/restocked", func(http.ResponseWriter, *http.Request) { restocked <- struct{}{} })
	site.HandleFunc("/stock", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		_ = http.NewResponseController(w).Flush()
		select {
		case <-thinking:
			_, _ = w.Write([]byte("data: Medium\n\n"))
		case <-r.Context().Done():
		}
	})
	restock := func(map[string]*decidertest.Answer) {
		select {
		case thinking <- struct{}{}:
			<-restocked
		case <-t.Context().Done():
		}
	}
	model := decidertest.NewSystemOne(t, decidertest.Move{Operation: "select", Target: "Large", Edit: restock}, decidertest.Move{Operation: "select", Target: "Medium"})

	harness.Shared(t).Expect("check_passed_after_step", "--decider", "systemone", "--base-url", model.URL, "--url", site.URL("/"), "--until", "/done", "something roomier")

	receivedOnce(t, site, "/done", url.Values{"size": {"Medium"}})
	if asked := model.Requests(); len(asked) != 2 || !strings.Contains(asked[1].State, "refused") {
		t.Errorf("the model was asked %v", asked)
	}
}
