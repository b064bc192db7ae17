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

func TestSystemOneHasEveryActionAndEachIsReplayed(t *testing.T) {
	draft := strings.Repeat("Dear all, this goes on. ", 40) + "Yours, Ann."
	page := `<script>function note(name) { hit(name); log.append(name + ' ') }
		addEventListener('keydown', e => e.key == 'Escape' && note('escape'))</script>
		<a href=/arrived>Away</a>
		<button ondblclick="note('double')">Folder</button>
		<button oncontextmenu="note('right'); return false">Photo</button>
		<button onmouseenter="note('hover')">Badge</button>
		<div draggable=true style="width:9em">Card</div>
		<div role=button ondragover="return false" ondrop="note('drop')" style="width:9em;height:4em">Tray</div>
		<label>Letter <textarea oninput="value.endsWith('Ann.PS') && note('appended')">` + draft + `</textarea></label><p id=log></p>`
	moves := []decidertest.Move{
		clickOn("Away"), {Operation: "back"}, {Operation: "forward"}, {Operation: "back"},
		{Operation: "double_click", Target: "Folder"}, {Operation: "right_click", Target: "Photo"}, {Operation: "hover", Target: "Badge"},
		{Operation: "drag", Target: "Card", Destination: "Tray"}, {Operation: "append", Target: "Letter", Text: "PS"},
		{Operation: "press_key", Target: "Escape"}, {Operation: "double_click", Target: "Folder"}, sayDone,
	}
	hits := []string{"double", "right", "hover", "drop", "appended", "escape", "double"}
	s := script(t, page, moves...)
	s.model.MaxOptions = 26
	s.expect("decider_done", 11, "--text", "PS")
	s.wantHits(hits...)
	asked := s.model.Asked("operation")
	if all := len(s.model.Requests()); len(asked) != len(moves) || all != len(moves)+2 {
		t.Fatalf("want a request a step, and one more each for the drag and the key; got %d", all)
	}
	if slices.ContainsFunc(asked[0].Questions["operation"].Options, func(o decidertest.Option) bool { return o.Key == "back" || o.Key == "answer" }) {
		t.Errorf("the first step was offered %v", asked[0].Questions["operation"].Options)
	}
	wantAll(t, asked[0].State, draft)
	wantAll(t, asked[len(asked)-1].State, `"history":["click link \"Away\"","back: `)

	s.expect("replay_done", 11, "--text", "PS")
	s.wantHits(slices.Concat(hits, hits)...)
	wantRequests(t, s.model, 0, 0, len(moves))
}

func TestSystemOneLoadsAPageAgainThatItsServerFailed(t *testing.T) {
	s := script(t, `<a href=/busy>Report</a>`, clickOn("Report"), decidertest.Move{Operation: "reload"}, sayDone)
	s.site.HandleFunc("/busy", func(w http.ResponseWriter, _ *http.Request) {
		if len(s.site.Received("/busy")) < 2 {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		_, _ = fmt.Fprint(w, "<!doctype html><h1>Report</h1><a href=/>Home</a>")
	})
	s.expect("decider_done", 2)
}

func TestSystemOneAnswersAQuestion(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{})
	page := func(price string) string {
		return fmt.Sprintf(`<table><tr><th>Item<th>Price<tr><td>Teapot<td>%s<tr><td>Kettle<td>30.00</table><p>Run by the Okafor family.</p>`, price)
	}
	change := changeable(site, "/shop", page("12.50"))
	model := decidertest.NewSystemOne(t, decidertest.Move{Operation: "answer", Target: `Price: "12.50"`}, decidertest.Move{Operation: "answer", Target: "Okafor"})
	ask := func(reason, question, answer, outcome string) {
		t.Helper()
		result := harness.Shared(t).Expect(reason, "--decider", "systemone", "--base-url", model.URL, "--url", site.URL("/shop"), question)
		wantAll(t, result.Stdout, `"answer":"`+answer+`"`)
		wantOutcome(t, result, outcome)
	}
	ask("decider_done", "What would a Teapot set me back?", "12.50", "remembered")
	change(page("14.00"))
	ask("replay_done", "What would a Teapot set me back?", "14.00", "replayed")
	ask("decider_done", "find out who is behind this shop", "Run by the Okafor family.", "missed")
	wantRequests(t, model, 0, 0, 2)
}
