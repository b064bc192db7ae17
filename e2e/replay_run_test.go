package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
)

// changeable serves a page at a path, and returns the means to change it between runs.
func changeable(site *harness.Site, path, html string) func(string) {
	var current atomic.Value
	current.Store(html)
	site.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = fmt.Fprint(w, "<!doctype html>", current.Load())
	})
	return func(html string) { current.Store(html) }
}

// wantCache tests what the cache did for a run, and who answered each of its steps.
func wantCache(t *testing.T, result harness.Result, outcome string, sources ...string) {
	t.Helper()
	var got struct {
		Cache   struct{ Outcome string }
		History []struct{ Source string }
	}
	result.Decode(t, &got)
	if got.Cache.Outcome != outcome || !slices.EqualFunc(got.History, sources, func(s struct{ Source string }, want string) bool { return s.Source == want }) {
		t.Fatalf("want the cache outcome %q and the sources %v: %s", outcome, sources, result)
	}
}

func TestReplayMakesNoModelRequest(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<form method=post action=/orders><label>Product <input name=p></label><button>Reserve</button></form>`})
	var orders atomic.Int32
	site.HandleFunc("/orders", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, fmt.Sprintf("/order/%d?of=%s", 998+orders.Add(1), r.Form.Get("p")), http.StatusSeeOther)
	})
	site.HandleFunc("/order/{id}", func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprintf(w, `<!doctype html><h1>Order %s</h1><p role=status>%s is held until 1%d:05</p><a href=/>Shop</a>`, r.PathValue("id"), r.Form.Get("of"), orders.Load())
	})
	model := decidertest.NewSystemOne(t,
		decidertest.Move{Operation: "fill", Target: "Product", Text: "Teapot"},
		decidertest.Move{Operation: "click", Target: "Reserve"},
		decidertest.Move{Operation: "done"},
	)
	goal := func(item string) []string {
		return []string{"--decider", "systemone", "--base-url", model.URL, "--url", site.URL("/"), "--var", "item=" + item, "I fancy a " + item}
	}
	run := func(reason, item string, more ...string) harness.Result {
		return harness.Shared(t).Expect(reason, append(more, goal(item)...)...)
	}
	wantCache(t, run("decider_done", "Teapot"), "remembered", "systemone", "systemone")
	asked := len(model.Requests())

	wantCache(t, harness.Result{Output: harness.Shared(t).Do(append([]string{"run", "--dry-run"}, goal("Teapot")...)...)}, "kept", "replay")
	again := run("replay_done", "Teapot")
	wantCache(t, again, "replayed", "replay", "replay")
	if again.Verified || again.History[0]["firstSource"] != "systemone" {
		t.Errorf("want an unverified run that names its first source: %s", again)
	}
	if other := run("check_passed_after_step", "Kettle", "--until-text", "Kettle is held"); !other.Verified {
		t.Errorf("want the run's own check to verify it: %s", other)
	}
	var sent []string
	for _, order := range site.Received("/orders") {
		sent = append(sent, order.Form.Get("p"))
	}
	if len(model.Requests()) != asked || !slices.Equal(sent, []string{"Teapot", "Teapot", "Kettle"}) {
		t.Errorf("the model was asked %d more times, and the site got %v", len(model.Requests())-asked, sent)
	}
	wantCache(t, run("decider_done", "Teapot", "--no-cache"), "")
}

func TestReplayFindsTheRowAfreshAndRepairsItself(t *testing.T) {
	table := func(label string, rows ...string) string {
		html := "<table>"
		for _, row := range rows {
			name, price, _ := strings.Cut(row, ",")
			html += fmt.Sprintf(`<tr><td>%s<td>%s<td><form method=post action=/held><button name=item value="%[1]s">%[3]s</button></form>`, name, price, label)
		}
		return html + "</table>"
	}
	site := harness.NewSite(t, harness.Pages{"/held": "<h1>On hold</h1>"})
	change := changeable(site, "/list", table("Hold", "Teapot,$12", "Kettle,$30"))
	model := decidertest.NewSystemOne(t,
		decidertest.Move{Operation: "click", Target: "Teapot"}, decidertest.Move{Operation: "click", Target: "Teapot"}, decidertest.Move{Operation: "blocked"})
	run := func(reason, item string) harness.Result {
		return harness.Shared(t).Expect(reason, "--decider", "systemone", "--base-url", model.URL, "--url", site.URL("/list"),
			"--until", "/held", "--var", "item="+item, "keep the "+item+" for me")
	}
	wantCache(t, run("check_passed_after_step", "Teapot"), "remembered", "systemone")
	change(table("Hold", "Kettle,$31", "Jug,$5", "Teapot,$12"))
	wantCache(t, run("check_passed_after_step", "Kettle"), "replayed", "replay")

	change(table("Put by", "Kettle,$31", "Teapot,$12"))
	repaired := run("check_passed_after_step", "Teapot")
	wantCache(t, repaired, "repaired", "systemone")
	wantEscalations(t, repaired, 0, "replay target_missing")
	wantCache(t, run("check_passed_after_step", "Teapot"), "replayed", "replay")

	change(table("Put by", "Kettle Pro,$31", "Teapot,$12"))
	wantCache(t, run("blocked", "Kettle"), "kept")
	var held []string
	for _, request := range site.Received("/held") {
		held = append(held, request.Form.Get("item"))
	}
	if !slices.Equal(held, []string{"Teapot", "Kettle", "Teapot", "Teapot"}) {
		t.Errorf("the site held %v", held)
	}
}

func TestReplayStopsAtAnotherOutcome(t *testing.T) {
	page := func(answer string) string {
		return `<button onclick="fetch('/save', {method: 'POST'}).then(() => { ` + answer + ` })">Save</button><div id=out role=status></div>`
	}
	for name, c := range map[string]struct{ answer, reason string }{
		"an error":     {`out.innerHTML = '<p>Saved</p><p class=error>Quota reached</p>'`, "action_failed"},
		"plain words":  {`out.textContent = 'Sorry, that is out of stock'`, "action_failed"},
		"no good news": {`out.textContent = 'Waiting for review'`, "cache_replay_unverified"},
	} {
		t.Run(name, func(t *testing.T) {
			site := harness.NewSite(t, harness.Pages{"/save": ""})
			change := changeable(site, "/form", page(`out.textContent = 'Saved'`))
			model := decidertest.NewSystemOne(t, clickOn("Save"), sayDone)
			cli, args := harness.Shared(t), []string{"--decider", "systemone", "--base-url", model.URL, "--url", site.URL("/form"), "keep it"}
			wantCache(t, cli.Expect("decider_done", args...), "remembered", "systemone")
			change(page(c.answer))
			wantCache(t, cli.Expect(c.reason, args...), "dropped", "replay")
			if saves := len(site.Received("/save")); saves != 2 || strings.Contains(cli.Must("cache", "list", "--limit", "1000"), site.URL("/form")) {
				t.Errorf("want one save a run and no entry, got %d saves", saves)
			}
		})
	}
}

func TestReplayObeysTheGoalsProhibitions(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/sent": "Sent"})
	change := changeable(site, "/form", `<button onclick="this.after('Shown')">Calculate</button>`)
	cli, args := harness.Shared(t), []string{"--url", site.URL("/form"), "click Calculate, but do not submit the form"}
	wantCache(t, cli.Expect("decider_done", args...), "remembered", "local")
	change(`<form method=post action=/sent><input aria-label=Note><button>Calculate</button></form>`)
	if result := cli.Expect("abstained", args...); len(site.Received("/sent")) > 0 || !strings.Contains(result.Detail, "would go against") {
		t.Errorf("the form was sent, or the detail does not say why not: %s", result)
	}
}

func TestTheReaderTakesAReplayOverWithoutRepeatingAWrite(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<form method=post action=/added><label>Note <input name=note></label><button>Add</button></form>`, "/list": "<h1>Notes</h1>"})
	change := changeable(site, "/added", `<a href=/list>Notes</a>`)
	cli, args := harness.Shared(t), []string{"--url", site.URL("/"), "type milk into Note, click Add, then click Notes"}
	wantCache(t, cli.Expect("decider_done", args...), "remembered", "local", "local", "local")
	change(`<form method=post action=/added><label>Note <input name=note></label><button>Add</button></form><button onclick="location = '/list'">Notes</button>`)
	wantCache(t, cli.Expect("decider_done", args...), "repaired", "replay", "replay", "local")
	wantCache(t, cli.Expect("replay_done", args...), "replayed", "replay", "replay", "replay")
	if added := site.Received("/added"); len(added) != 3 {
		t.Errorf("want one note for each run, got %v", added)
	}
}

func TestAModelDecidesAgainIfWhatItLeftAloneHasChanged(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/sent": "<h1>Reserved</h1>"})
	change := changeable(site, "/form", "")
	model := decidertest.NewSystemOne(t, clickOn("Reserve"), sayDone, decidertest.Move{Operation: "check", Target: "Gift wrap"}, clickOn("Reserve"), sayDone)
	for i, outcome := range []string{"remembered", "repaired"} {
		change(`<form method=post action=/sent><label><input type=checkbox name=gift ` + attribute("checked", i == 0) + `> Gift wrap</label><button>Reserve</button></form>`)
		result := harness.Shared(t).Expect("decider_done", "--decider", "systemone", "--base-url", model.URL, "--url", site.URL("/form"), "reserve it with gift wrap")
		if wantOutcome(t, result, outcome); !site.Received("/sent")[i].Form.Has("gift") {
			t.Errorf("the box was not sent: %s", result)
		}
	}
}

func TestReplayPassesNeitherTheGuardNorTheCheck(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<form method=post action=/gone><button>Delete everything</button></form>`, "/gone": "<h1>Empty</h1>"})
	cli, args := harness.Shared(t), []string{"--url", site.URL("/"), "click Delete everything"}
	cli.Expect("decider_done", append(args, "--allow-dangerous")...)
	wantCache(t, cli.Expect("guard_rejected", args...), "kept", "replay")
	wantCache(t, cli.Expect("check_failed", append(args, "--allow-dangerous", "--until", "/elsewhere", "-t", "1500")...), "dropped", "replay")
	if n := len(site.Received("/gone")); n != 2 {
		t.Errorf("want one deletion for each run that allowed it, got %d", n)
	}
}

func TestReplayDoesNotTakeAnEarlyCheckForTheWholeGoal(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<a href=/help>Help</a>`, "/help": `<a href=/contact>Contact</a>`, "/contact": "<h1>Write to us</h1>"})
	model := decidertest.NewSystemOne(t, clickOn("Help"), clickOn("Contact"), sayDone)
	cli, args := harness.Shared(t), []string{"--decider", "systemone", "--base-url", model.URL, "--url", site.URL("/"), "find a way to write to them"}
	wantCache(t, cli.Expect("check_passed_after_step", append(args, "--until", "/help")...), "remembered", "systemone")
	wantCache(t, cli.Expect("decider_done", args...), "repaired", "replay", "systemone")
	wantCache(t, cli.Expect("replay_done", args...), "replayed", "replay", "replay")
}

func TestReplayHasTextWrittenAfresh(t *testing.T) {
	site := harness.NewSite(t, guestBook)
	model := decidertest.NewChat(t, decidertest.Say(`{"text":"Good day"}`), decidertest.Say(`{"text":"Good evening"}`))
	cli := harness.Shared(t).With("SACCADE_TEXT_BASE_URL="+model.URL, "SACCADE_TEXT_MODEL=small")
	args := []string{"--no-batch", "--url", site.URL("/"), "--until", "/signed", "type a kind word into Greeting, then click Sign"}
	for range 2 {
		wantCache(t, cli.Expect("check_passed_after_step", args...), "missed", "local", "local")
	}
	if got := site.Received("/signed"); len(got) != 2 || got[1].Form.Get("greeting") != "Good evening" {
		t.Errorf("the site got %v", got)
	}
}
