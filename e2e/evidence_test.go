package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
)

// The goals here are model-written.

const renamePlot = "type Quince into Plot name and click Save"

// allotment is a form whose script, by `save()`, writes to /plot.
type allotment struct {
	*harness.Site
	t *testing.T
}

// newAllotment runs onSave at a click on Save. The writes get these answers in turn, and then the last again.
func newAllotment(t *testing.T, onSave string, answers ...http.HandlerFunc) allotment {
	site := harness.NewSite(t, harness.Pages{
		"/": `<title>Allotment</title><h1>Allotment</h1><label>Plot name <input id=plot></label><button id=b>Save</button><div id=toast></div><script>
			const save = () => fetch('/plot?name=' + plot.value, {method: 'PUT'}), say = text => toast.textContent = text
			b.onclick = async () => {` + onSave + `}</script>`,
		"/login": `<title>Sign in</title><h1>Sign in</h1><form><label>Member <input></label><label>Password <input type=password></label><button>Sign in</button></form>`,
	})
	site.HandleFunc("/plot", func(w http.ResponseWriter, r *http.Request) {
		if len(answers) > 0 {
			answers[min(len(site.Received("/plot")), len(answers))-1](w, r)
		}
	})
	site.HandleFunc("/broken/", answering(http.StatusInternalServerError))
	return allotment{site, t}
}

func answering(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
}

func slowly(answer http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(2500 * time.Millisecond) // longer than an action settles
		answer(w, r)
	}
}

// cutOff begins an answer, since the browser itself sends a request again that got none on a used connection.
func cutOff(w http.ResponseWriter, _ *http.Request) {
	if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
		_, _ = conn.Write([]byte("HTTP/1.1 200 OK\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n"))
		_ = conn.Close()
	}
}

func (a allotment) wantWrites(count int) {
	a.t.Helper()
	got := a.Received("/plot")
	if len(got) != count || slices.ContainsFunc(got, func(r harness.Request) bool { return r.Form.Get("name") != "Quince" }) {
		a.t.Errorf("the site received %v, want %d writes of Quince", got, count)
	}
}

// withModel gives the ladder a model that would press Save, and returns it.
func withModel(t *testing.T) (*harness.CLI, *decidertest.SystemOne) {
	model := decidertest.NewSystemOne(t, clickOn("Save"), sayDone)
	return harness.Shared(t).With("SACCADE_SYSTEMONE_BASE_URL=" + model.URL), model
}

func TestEvidenceOfFailureIsFinalWhateverTheCheckSays(t *testing.T) {
	toLogin := func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/login", http.StatusSeeOther) }
	for name, c := range map[string]struct {
		onSave               string
		answer               http.HandlerFunc
		reason, kind, detail string
	}{
		"a rejected write":           {`save(); say('Stored')`, answering(500), "action_failed", "write_rejected", "HTTP status 500"},
		"one by XHR":                 {`const r = new XMLHttpRequest(); r.open('POST', '/plot?name=' + plot.value); r.send(); say('Stored')`, answering(422), "action_failed", "write_rejected", "422"},
		"one rejected slowly":        {`save(); say('Stored')`, slowly(answering(503)), "action_failed", "write_rejected", "503"},
		"one sent late":              {`setTimeout(save, 2000); say('Stored')`, answering(409), "action_failed", "write_rejected", "409"},
		"one sent on to a login":     {`await save(); say('Stored')`, toLogin, "action_failed", "write_rejected", "login"},
		"one that outlives the page": {`fetch('/plot?name=' + plot.value, {method: 'POST', body: '{}', keepalive: true}); say('Stored')`, answering(500), "action_failed", "write_rejected", "500"},
		"one after an accepted one":  {`await fetch('/login', {method: 'POST'}); toast.role = 'status'; say('Stored'); setTimeout(() => save(), 1500)`, answering(500), "action_failed", "write_rejected", "500"},
		"a plain demand":             {`await save(); say('Stored names must be unique')`, answering(200), "action_failed", "error_shown", "must be unique"},
		"one that breaks off":        {`save().catch(() => {}); say('Stored')`, cutOff, "action_outcome_unknown", "write_unanswered", "whether it took effect"},
		"an apology in plain div":    {`await save(); say('Stored plots are locked. Sorry, we could not rename it')`, answering(200), "action_failed", "error_shown", "could not rename"},
		"one in German":              {`await save(); say('Stored: Speichern fehlgeschlagen')`, answering(200), "action_failed", "error_shown", "fehlgeschlagen"},
		"a login wall":               {`await save(); location = '/login?Stored'`, answering(200), "blocked", "login_wall", "login"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := newAllotment(t, c.onSave, c.answer)
			cli, model := withModel(t)
			result := cli.Expect(c.reason, "--url", site.URL("/"), "--until-text", "Stored", renamePlot)
			wantAll(t, result.Detail, c.detail)
			wantAll(t, strings.ToLower(result.Stdout), c.kind, `"outcome":"missed"`)
			if site.wantWrites(1); len(model.Requests()) > 0 {
				t.Errorf("a model was asked: %s", result)
			}
		})
	}
}

func TestEvidenceLeavesATrueSuccessAlone(t *testing.T) {
	const noise = `navigator.sendBeacon('/broken/seen'); new Image().src = '/broken/dot.gif'; fetch('/broken/news'); fetch('/broken/analytics', {method: 'POST'});`
	for name, c := range map[string]struct {
		onSave  string
		answers []http.HandlerFunc
		writes  int
	}{
		"beacons, pictures and reads fail": {noise + `await save(); say('Stored')`, nil, 1},
		"a poll fails":                     {`await save(); say('Stored')}; setInterval(() => fetch('/broken/inbox', {method: 'POST', body: 'since=' + Date.now()}), 40); {`, nil, 1},
		"the page tries again":             {`if (!(await save()).ok) setTimeout(() => save().then(() => say('Stored')), 1500)`, []http.HandlerFunc{answering(503), answering(204)}, 2},
		"the answer is slow":               {`await save(); say('Stored')`, []http.HandlerFunc{slowly(answering(200))}, 1},
		"the write is late":                {`say('Stored'); setTimeout(save, 2800)`, nil, 1},
		"good news names errors":           {`await save(); say('Stored with 0 errors')`, nil, 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := newAllotment(t, c.onSave, c.answers...)
			result := harness.Shared(t).Expect("decider_done", "--url", site.URL("/"), renamePlot)
			wantAll(t, strings.ToLower(result.Stdout), "accepted", "/plot")
			site.wantWrites(c.writes)
		})
	}
}

func TestOnlyTheSameWriteAgainMendsAFailedOne(t *testing.T) {
	const send = `const send = body => fetch('/plot?name=Quince', {method: 'POST', body: JSON.stringify(body)});`
	for second, reason := range map[string]string{`{id: 1700000000001, csrf: 'b', version: 2}`: "decider_done", `{id: 1700000000002, csrf: 'a', version: 1}`: "action_failed"} {
		site := newAllotment(t, send+`await send({id: 1700000000001, csrf: 'a', version: 1}); await send(`+second+`); say('Stored')`, answering(409), answering(200))
		harness.Shared(t).Expect(reason, "--url", site.URL("/"), renamePlot)
		site.wantWrites(2)
	}
}

func TestAPageThatKeepsSavingIsNoSuccess(t *testing.T) {
	for onSave, reason := range map[string]string{`say('Saving…')`: "action_outcome_unknown", `say('Saving…'); setTimeout(() => toast.remove(), 1200)`: "decider_done"} {
		harness.Shared(t).Expect(reason, "-t", "3000", "--url", newAllotment(t, onSave).URL("/"), renamePlot)
	}
}

func TestAFieldThatSavesWhenItIsLeftIsLeft(t *testing.T) {
	site := newAllotment(t, `}; plot.onchange = save; b.remove(); {`)
	harness.Shared(t).Expect("decider_done", "--url", site.URL("/"), "set Plot name to Quince")
	site.wantWrites(1)
}

func TestAFieldThatSavesWhenItIsLeftIsNotLeftAgainstTheGoal(t *testing.T) {
	site := newAllotment(t, `}; plot.onchange = save; {`)
	harness.Shared(t).Expect("decider_done", "--url", site.URL("/"), "set Plot name to Quince, but don't save")
	site.wantWrites(0)
}

func TestACheckIsWatchedWhileAWriteIsAwaited(t *testing.T) {
	site := newAllotment(t, `await save(); say('Stored'); setTimeout(() => say(''), 1200)`, slowly(answering(200)))
	if result := harness.Shared(t).Expect("check_passed_after_step", "--url", site.URL("/"), "--until-text", "Stored", renamePlot); !result.Verified {
		t.Errorf("want it verified: %s", result)
	}
}

func TestAnotherFormsButtonSavesNoEdit(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/feed": "<h1>Done</h1>", "/": `<form method=post action=/queen><label>Queen <input></label><button>Save queen</button></form>
		<form method=post action=/feed><label>Syrup <input></label><button>Save feed</button></form>`})
	wantAll(t, pursueLocally(t, "unfinished", site.URL("/"), "set Queen to Maud, set Syrup to thick and click Save feed").Detail, "Save queen")
}

func TestALinkThatSavesIsAButtonToo(t *testing.T) {
	for _, href := range []string{"#", "javascript:void(0)"} {
		site := harness.NewSite(t, harness.Pages{"/": `<label>Queen <input></label><a href="` + href + `">Save hive</a>`})
		wantAll(t, pursueLocally(t, "unfinished", site.URL("/"), "set Queen to Maud").Detail, "Save hive")
	}
}

func TestEvidenceIsWeighedForAModelToo(t *testing.T) {
	site := newAllotment(t, `plot.value = 'Quince'; save(); say('Stored')`, answering(http.StatusForbidden))
	model := decidertest.NewSystemOne(t, clickOn("Save"), clickOn("Save"), sayDone)
	harness.Shared(t).Expect("action_failed", "--decider", "systemone", "--base-url", model.URL, "--url", site.URL("/"), "keep my plot")
	site.wantWrites(1)
}

func TestAnAutosaveIsNotLostWithItsSession(t *testing.T) {
	const autosave = `}; let timer; plot.oninput = () => { clearTimeout(timer); timer = setTimeout(save, 2500) }; b.remove(); {`
	t.Run("of a run", func(t *testing.T) {
		t.Parallel()
		site := newAllotment(t, autosave)
		harness.Shared(t).Expect("decider_done", "--url", site.URL("/"), "type Quince into Plot name")
		site.wantWrites(1)
	})
	t.Run("of single commands", func(t *testing.T) {
		t.Parallel()
		site, cli := newAllotment(t, autosave), harness.Shared(t)
		cli.Must("-s", "autosave", "open", site.URL("/"), "--ephemeral")
		cli.Must("-s", "autosave", "fill", "css=#plot", "Quince")
		cli.Must("-s", "autosave", "close")
		site.wantWrites(1)
	})
}

func TestAReceiptTellsWhatBecameOfAWrite(t *testing.T) {
	cli := harness.Shared(t)
	defer cli.Must("-s", "receipted", "close")
	for want, answer := range map[string]http.HandlerFunc{"got HTTP status 201": answering(201), "got HTTP status 500": answering(500), "got no answer": cutOff, "is still under way": slowly(answering(200))} {
		site := newAllotment(t, `save()`, answer)
		cli.Must("-s", "receipted", "open", site.URL("/"), "--ephemeral")
		wantAll(t, cli.Do("-s", "receipted", "click", "css=#b").Stdout, "PUT "+site.URL("/plot")+" "+want)
	}
}

func TestAFormThatGetsAnErrorPageIsNoSuccess(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<form method=post action=/thanks><button>Enrol</button></form>`})
	site.HandleFunc("/thanks", func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusBadGateway)
		fmt.Fprint(w, "<h1>Evening classes</h1>")
	})
	wantAll(t, harness.Shared(t).Expect("action_failed", "--url", site.URL("/"), "--until", "/thanks", "click Enrol").Detail, "502")
}

func TestAnUnfinishedGoalIsNoSuccess(t *testing.T) {
	const page = `<h1>Hive</h1><form onsubmit="event.preventDefault(); ask.hidden = false"><label>Queen <input name=queen></label><label><input type=checkbox> Winter feed</label><button>Save</button></form>
		<div id=ask hidden><p>Another keeper has changed this hive. Overwrite it?</p><button onclick="fetch('/hive', {method: 'POST'}); ask.hidden = true">Overwrite</button><button>Cancel</button></div>`
	for goal, want := range map[string]struct {
		reason, detail string
		writes         int
	}{
		"turn on Winter feed":                                       {"unfinished", `"Save"`, 0},
		"set Queen to Maud and click Save":                          {"unfinished", "Overwrite it?", 0},
		"type Maud into Queen":                                      {"decider_done", "", 0},
		"turn on Winter feed, but don't save":                       {"decider_done", "", 0},
		"set Queen to Maud, click Save and then click on Overwrite": {"decider_done", "", 1},
	} {
		t.Run(goal, func(t *testing.T) {
			site := harness.NewSite(t, harness.Pages{"/": page, "/hive": ""})
			result := pursueLocally(t, want.reason, site.URL("/"), goal)
			if wantAll(t, result.Detail, want.detail); len(site.Received("/hive")) != want.writes {
				t.Errorf("the site received %v: %s", site.Received("/hive"), result)
			}
		})
	}
}

func TestACheckDoesNotCutAGoalShort(t *testing.T) {
	for check, verified := range map[string]bool{"Allotment": false, "Quince": false, "Stored": true} {
		site := newAllotment(t, `await save(); say('Stored')}; plot.oninput = () => say(plot.value); {`)
		if check == "Quince" {
			site = newAllotment(t, `await save()}; plot.oninput = () => say(plot.value); {`)
		}
		for _, source := range []string{"local", "replay"} {
			result := harness.Shared(t).Expect("check_passed_after_step", "--url", site.URL("/"), "--until-text", check, renamePlot)
			if result.Verified != verified || result.Steps != 2 || result.History[1]["source"] != source {
				t.Errorf("want two steps from %s, and verified to be %v: %s", source, verified, result)
			}
		}
		site.wantWrites(2)
	}
}

func TestAProhibitionIsNotHandedToAModel(t *testing.T) {
	for _, goal := range []string{"type Quince into Plot name and click Save, but don't save", "give the plot whatever name suits it best, but don't click Save"} {
		site := newAllotment(t, `save()`)
		cli, _ := withModel(t)
		if result := cli.Run("--url", site.URL("/"), goal); result.Success {
			t.Errorf("want a stop: %s", result)
		}
		site.wantWrites(0)
	}
}
