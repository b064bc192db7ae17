package e2e

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
)

// The goals here are model-written.

// planning gives a client whose chat model answers with the replies.
func planning(t *testing.T, replies ...decidertest.Reply) (*harness.CLI, *decidertest.Chat) {
	model := decidertest.NewChat(t, replies...)
	return harness.Shared(t).With("SACCADE_CHAT_BASE_URL="+model.URL, "SACCADE_CHAT_MODEL=small"), model
}

// wantAskedTimes tests how often a model has been asked, and gives the last request's text.
func wantAskedTimes(t *testing.T, model *decidertest.Chat, result harness.Result, want int) string {
	t.Helper()
	asked := model.Requests()
	if len(asked) != want {
		t.Fatalf("the model was asked %d times, want %d: %s", len(asked), want, result)
	}
	return asked[want-1].User
}

func TestAModelIsShownTheSiteAndAskedOnce(t *testing.T) {
	b := newBooks(t)
	cli, model := planning(t, decidertest.Plan(`{"set":["Newsletter","Weekly digest"],"to":false}`, `{"submit":true}`, `{"dialog":"accept"}`, `{"expect":"Saved"}`))
	args := []string{"--url", b.URL("/"), "I get too much mail from you people"}
	first := cli.Expect("decider_done", args...)
	b.wantWrites(t, first, "/settings/notifications")
	wantAll(t, wantAskedTimes(t, model, first, 1), "Settings > Notifications", "Good morning.")
	if wantOutcome(t, first, "remembered"); first.Verified {
		t.Errorf("a model's own expect has verified the run: %s", first)
	}

	b.change(func() { b.settings["digest"] = "on" })
	again := cli.Expect("replay_done", args...)
	b.wantWrites(t, again, "/settings/notifications")
	wantAskedTimes(t, model, again, 1)
}

func TestAPlanThatMissesIsMendedWhereItStopped(t *testing.T) {
	b := newBooks(t)
	cli, model := planning(t,
		decidertest.Plan(`{"go":"Invoices"}`, `{"find":"INV-0052"}`, `{"read":"Total","as":"total"}`, `{"click":"Amend"}`, `{"set":"Reference","to":"{total}"}`),
		decidertest.Plan(`{"click":"Edit"}`, `{"set":"Reference","to":"{total}"}`, `{"submit":true}`))
	args := []string{"--url", b.URL("/"), "whatever INV-0052 comes to, that should be its reference"}
	result := cli.Expect("decider_done", args...)
	b.wantWrites(t, result, "/invoices/INV-0052/save reference=$120.50 reminders=on")
	wantAll(t, wantAskedTimes(t, model, result, 2), "Steps done", `"find":"INV-0052"`, `"click":"Amend"`, "{total} = $120.50", "link Edit")

	t.Log("the value is read afresh, and the step that missed is not remembered")
	b.change(func() { b.invoices[1].total = "$7.00" })
	again := cli.Expect("replay_done", args...)
	b.wantWrites(t, again, "/invoices/INV-0052/save reference=$7.00 reminders=on")
	wantAskedTimes(t, model, again, 2)
}

func TestAModelJudgesRecordsThatItAsksFor(t *testing.T) {
	b := newBooks(t)
	byRef := decidertest.Reply{Write: func(request decidertest.ChatRequest) string {
		row := regexp.MustCompile(`(@e\d+) Larch Yard`).FindStringSubmatch(request.User)
		return `{"judged":true,"steps":[{"click":"Remind","in":"` + append(row, "", "")[1] + `"}]}`
	}}
	cli, model := planning(t, decidertest.Plan(`{"each":"Customers","as":"all"}`, `{"ask":"which is named after a conifer"}`), byRef)
	result := cli.Expect("decider_done", "--url", b.URL("/"), "nudge whoever is named after a tree that sheds its needles")
	b.wantWrites(t, result, "/remind who=Larch Yard")
	wantAll(t, wantAskedTimes(t, model, result, 2), "{all} = 11 records", "Alder Mill|555-0100", "which is named after a conifer")
	wantOutcome(t, result, "missed")
}

func TestAModelIsAskedOnlyForWhatTheReaderLeft(t *testing.T) {
	b := newBooks(t)
	cli, model := planning(t, decidertest.Plan(`{"go":"Customers"}`, `{"find":"Elm Forge"}`, `{"click":"Remind"}`))
	result := cli.Expect("decider_done", "--url", b.URL("/invoices"), "approve INV-0052, then chivvy the blacksmith")
	b.wantWrites(t, result, "/invoices/INV-0052/approve", "/remind who=Elm Forge")
	wantAll(t, wantAskedTimes(t, model, result, 1), `"click":"Approve"`, "Plan only the rest: chivvy the blacksmith\n")
}

func TestAnAnswerComesWithWhatSupportsIt(t *testing.T) {
	b := newBooks(t)
	const question = "what would Birch Dairy have to cough up?"
	cli, model := planning(t,
		decidertest.Plan(`{"go":"Invoices"}`, `{"find":"Birch Dairy"}`),
		decidertest.Plan(`{"answer":"$999","quote":"Total $999"}`),
		decidertest.Plan(`{"read":"Total","as":"owed"}`, `{"answer":"{owed}"}`))
	result := cli.Expect("decider_done", "--url", b.URL("/"), question)
	wantAll(t, result.Stdout, `"answer":"$120.50"`, `"support":{"url":"`+b.URL("/invoices/INV-0052")+`","words":"Birch Dairy, Total: $120.50"}`)
	wantAll(t, wantAskedTimes(t, model, result, 3), "has given no answer", `no page that was seen says "Total $999"`)

	b.change(func() { b.invoices[1].total = "$7.00" })
	again := cli.Expect("replay_done", "--url", b.URL("/"), question)
	wantAll(t, again.Stdout, `"answer":"$7.00"`)
	wantAskedTimes(t, model, again, 3)
}

func TestARepairDoesNotSendAgainWhatWasAccepted(t *testing.T) {
	b := newBooks(t)
	remind := []string{`{"go":"Customers"}`, `{"find":"Elm Forge"}`, `{"click":"Remind"}`, `{"expect":"Reminder sent"}`}
	cli, model := planning(t, decidertest.Plan(remind...))
	result := cli.Expect("check_failed", "--url", b.URL("/customers"), "chivvy the blacksmith")
	b.wantWrites(t, result, "/remind who=Elm Forge")
	wantAll(t, result.Detail+wantAskedTimes(t, model, result, 2), "not made a second time", `does not show "Reminder sent"`)
}

func TestAModelsPlanIsHeldToTheGuards(t *testing.T) {
	b := newBooks(t)
	for reason, c := range map[string]struct {
		goal  string
		steps []string
	}{
		"guard_rejected": {"I never want to see this one again", []string{`{"click":"Void"}`}},
		"abstained":      {"make its reference something catchy, but don't save", []string{`{"click":"Edit"}`, `{"set":"Reference","to":"Wow"}`, `{"submit":true}`}},
		"no_text_source": {"its reference should be how to reach them", []string{`{"click":"Edit"}`, `{"set":"Reference","to":"boss@alder.example"}`, `{"submit":true}`}},
		"stuck":          {"put a bow on it", []string{`{"press":"Enter","in":"Bow"}`}},
	} {
		cli, _ := planning(t, decidertest.Plan(c.steps...))
		b.wantWrites(t, cli.Expect(reason, "--decider", "openai-compatible", "--url", b.URL("/invoices/INV-0051"), c.goal))
	}
}

func TestAPlansAskGoesToTheModelForEachRecord(t *testing.T) {
	site := newKeyring(t, "Deploy/Dec 31, 2025", "Scratch/Jan 1, 2026", "Metrics/Sep 9, 2025")
	cli, model := planning(t, decidertest.Reply{Write: func(request decidertest.ChatRequest) string {
		if strings.Contains(request.User, "about the record Scratch") {
			return `{"steps":[{"click":"Revoke"}]}`
		}
		return `{"steps":[{"expect":"API keys"}]}`
	}})
	plan := stepsFile(t, "{each: API keys, do: [ask: revoke it if it sounds temporary]}", "{expect: Scratch, absent: true}")
	result := cli.Expect("decider_done", "--allow-dangerous", "--url", site.URL("/"), "--plan", plan)
	if wantAskedTimes(t, model, result, 3); !slices.Equal(revoked(site), []string{"1"}) {
		t.Errorf("the keys %v were revoked: %s", revoked(site), result)
	}
	wantAll(t, harness.Shared(t).Expect("abstained", "--url", site.URL("/"), "--plan", plan).Detail, "--model")
}

func TestAFormThatThePageTurnsDownIsMended(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/signed": "<h1>Signed</h1>", "/": `<form action=/signed onsubmit="if (!mood.value) { oops.textContent = 'Mood is required'; return false }">
		<label>Greeting <input name=greeting></label><label>Mood <input name=mood></label><button>Sign</button></form><p id=oops role=alert class=error></p>`})
	cli, model := planning(t, decidertest.Plan(`{"set":"Greeting","to":"Hello"}`, `{"click":"Sign"}`, `{"go":"Elsewhere"}`), decidertest.Plan(`{"set":"Mood","to":"Fine"}`, `{"click":"Sign"}`))
	result := cli.Expect("decider_done", "--url", site.URL("/"), "leave a kind word")
	receivedOnce(t, site, "/signed", url.Values{"greeting": {"Hello"}, "mood": {"Fine"}})
	wantAll(t, wantAskedTimes(t, model, result, 2), `the page says "Mood is required"`)
}

func TestAModelIsNotAskedWhileTheApplicationStarts(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/fed": "<h1>Fed</h1>", "/": `<p>Loading…</p><a href=/other>Change</a><script>
		setTimeout(() => document.body.innerHTML = "<p>Initializing the database…</p><a href=/other>Change</a>", 400)
		setTimeout(() => document.body.innerHTML = "<h1>Pets</h1><form action=/fed><button>Feed</button></form>", 1400)</script>`})
	cli, model := planning(t, decidertest.Plan(`{"click":"Feed"}`))
	result := cli.Expect("decider_done", "--url", site.URL("/"), "the cat is hungry")
	receivedOnce(t, site, "/fed", url.Values{})
	wantAll(t, wantAskedTimes(t, model, result, 1), "button Feed")
	cli.Expect("replay_done", "--url", site.URL("/"), "the cat is hungry")
	wantUnvisited(t, site, "/other")
}

func TestARunThatMeetsAnApplicationStartingIsTheSameAsOneThatComesLater(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/fed": "<h1>Fed</h1>", "/": `<p>Loading…</p><script>
		setTimeout(() => { history.replaceState(0, "", "/pets"); document.body.innerHTML = "<h1>Pets</h1><form action=/fed><button>Feed</button></form>" }, 2000)</script>`})
	cli, model := planning(t, decidertest.Plan(`{"click":"Feed"}`))
	t.Cleanup(func() { cli.Do("-s", "starting", "close") })
	cli.Must("-s", "starting", "open", site.URL("/"))
	cli.Must("-s", "starting", "wait", "text=Pets")
	cli.Expect("decider_done", "-s", "starting", "the cat is hungry")
	cli.Must("-s", "starting", "open", site.URL("/"))
	wantAskedTimes(t, model, cli.Expect("replay_done", "-s", "starting", "the cat is hungry"), 1)
}

func TestAPlanNamesThingsWithoutWhatChangesInTheirNames(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/snoozed": "<h1>Snoozed</h1>", "/": `<a href=/checking>Checking 4,930.65</a> <a href=/savings>Savings -12.00</a>`,
		"/savings": `<h1>Savings</h1><button onclick="picker.showModal()">Snooze</button><dialog id=picker><form action=/snoozed>
			<button name=until value=tomorrow>Tomorrow Tue, Jan 5, 8:00 AM</button><button name=until value=weekend>This weekend Sat, Jan 9, 8:00 AM</button></form></dialog>`})
	cli, model := planning(t, decidertest.Plan(`{"go":"Savings"}`, `{"click":"Snooze"}`, `{"click":"Tomorrow"}`))
	result := cli.Expect("decider_done", "--url", site.URL("/"), "leave me in peace for a day")
	receivedOnce(t, site, "/snoozed", url.Values{"until": {"tomorrow"}})
	wantAskedTimes(t, model, result, 1)
}

func TestAPlanPicksWhatAFormsFieldSuggests(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/paid": "<h1>Paid</h1>", "/": `<form action=/paid><input type=hidden name=payee id=payee>
		<label>Payee <input id=box role=combobox placeholder="Search…" aria-controls=found oninput="found.hidden = false"></label>
		<div id=found role=listbox hidden onclick="payee.value = event.target.id; box.value = event.target.textContent; hidden = true"><p role=option id=p7>City Power</div><button>Save</button></form>`})
	cli, _ := planning(t, decidertest.Plan(`{"set":"Payee","to":"City Power"}`, `{"submit":true}`))
	cli.Expect("decider_done", "--url", site.URL("/"), "the lights have to stay on")
	receivedOnce(t, site, "/paid", url.Values{"payee": {"p7"}})
}

func TestAPartOfADrawingThatIsAnElementNeedsNoPicture(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/vent": "<h1>Vent</h1>", "/": `<canvas width=500 height=400 onclick="1"></canvas><a href=/vent>Open vents</a>`})
	cli, _ := planning(t, decidertest.Reply{Write: func(request decidertest.ChatRequest) string {
		drawing := regexp.MustCompile(`Drawings: (@e\d+)`).FindStringSubmatch(request.User)
		return `{"steps":[{"click":"Open vents","in":"` + append(drawing, "", "")[1] + `"},{"click":"Shut"}]}`
	}}, decidertest.Plan(`{"expect":"Vent"}`))
	cli.Expect("decider_done", "--url", site.URL("/"), "it is stuffy in here")
}

func TestAModelWhosePlanIsCutOffGoesStepByStep(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<form method=post action=/fed><label>Food <input name=food></label><button>Feed</button></form>`, "/fed": "<h1>Purring</h1>"})
	ramble := decidertest.Reply{Text: `{"steps":[{"go":`, Finish: "length"}
	cli, model := planning(t, ramble, decidertest.Say(`{"step":{"set":"Food","to":"cat"}}`), ramble, decidertest.Say(`{"step":{"click":"Feed"}}`))
	result := cli.Expect("check_passed_after_step", "--url", site.URL("/"), "--until-text", "Purring", "the cat is hungry")
	receivedOnce(t, site, "/fed", url.Values{"food": {"cat"}})
	wantAskedTimes(t, model, result, 4)
	wantAll(t, string(model.Requests()[1].Schema), `"click":{"enum":["Feed"]}`, `"set":{"enum":["Food"]}`)
}

func TestAPlanThatChangesNothingHasToShowThatNothingWasToDo(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/pets": `<h1>Pets</h1><p>Tom</p>`,
		"/": `<h1>Home</h1><nav><a href=/pets>Pets</a></nav><dl><dt>Bowl<dd>full</dl><button>Feed</button>`})
	for _, c := range []struct {
		goal, reason string
		replies      []string
	}{
		{"the cat must not starve", "stuck", []string{`{"expect":"Home"}`}},
		{"the cat must not starve", "decider_done", []string{`{"expect":"Home"}`, `{"expect":"Bowl","is":"full"}`}},
		{"the cat must not starve", "stuck", []string{`{"expect":"Purring"}`, `{"expect":"Bowl","is":"full"}`}},
		{"delete the cat", "stuck", []string{`{"go":"Pets"},{"expect":"Tom"}`, `{"expect":"Tom"}`}},
		{"delete the cat", "stuck", []string{`{"click":"Pets"},{"expect":"Tom"}`, `{"expect":"Tom"}`}},
		{"nudge Felix", "stuck", []string{`{"go":"Pets"},{"expect":"Tom"}`, `{"expect":"Tom"}`}},
		{"make sure the bowl is full", "decider_done", []string{`{"expect":"Plenty"}`, `{"expect":"Bowl","is":"full"}`}},
		{"show me the animals", "decider_done", []string{`{"go":"Pets"},{"expect":"Animals"}`, `{"expect":"Tom"}`}},
	} {
		var replies []decidertest.Reply
		for _, steps := range c.replies {
			replies = append(replies, decidertest.Plan(steps))
		}
		cli, _ := planning(t, replies...)
		cli.Expect(c.reason, "--no-cache", "--decider", "openai-compatible", "--url", site.URL("/"), c.goal)
	}
}

func TestAnAnswerThatAModelWroteStandsWhileItsPageDoes(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<nav><a href=/notes>Notes</a></nav>`})
	change := changeable(site, "/notes", "<h1>Notes</h1><p>Gas: meter 48213")
	cli, model := planning(t, decidertest.Plan(`{"go":"Notes"}`, `{"answer":"48213","quote":"meter 48213"}`), decidertest.Plan(`{"answer":"777","quote":"meter 777"}`))
	args := []string{"--decider", "openai-compatible", "--url", site.URL("/"), "what meter did I write down?"}
	cli.Expect("decider_done", args...)
	again := cli.Expect("replay_done", args...)
	wantAskedTimes(t, model, again, 1)
	wantAll(t, again.Stdout, `"answer":"48213"`, "A model wrote the answer")

	change("<h1>Notes</h1><p>Gas: meter 48213<p>Swapped for meter 777")
	wantAll(t, cli.Expect("decider_done", args...).Stdout, `"answer":"777"`)
}

func TestAnAnswerCopiedFromALabelledValueIsReadAfresh(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{})
	change := changeable(site, "/pump", "<h1>Pump</h1><dl><dt>Timeout<dd>135<dt>Rate<dd>4</dl><p>Tip: drag a node")
	cli, model := planning(t, decidertest.Plan(`{"answer":"135 seconds","quote":"Timeout 135"}`))
	args := []string{"--decider", "openai-compatible", "--url", site.URL("/pump"), "for how many seconds does it linger?"}
	wantAll(t, cli.Expect("decider_done", args...).Stdout, `"answer":"135 seconds"`)
	change("<h1>Pump</h1><dl><dt>Timeout<dd>90<dt>Rate<dd>135</dl><p>Tip: hold Shift")
	again := cli.Expect("replay_done", args...)
	wantAll(t, again.Stdout, `"answer":"90 seconds"`)
	wantAskedTimes(t, model, again, 1)
}

func TestARecordThatAModelChoseIsNotFoundOnceItsReasonHasGone(t *testing.T) {
	page := func(first, second string) string {
		const flag = `<td><button onclick="fetch('/revoke?id=' + parentNode.parentNode.id, {method: 'POST'}); this.after('Done')">Flag</button>`
		return `<h1>Items</h1><table><tr><th>Name<th>Owner<th>Actions<tr id=ash><td>Ash<td>` + first + flag + `<tr id=elm><td>Elm<td>` + second + flag + `</table>`
	}
	for _, steps := range []string{`{"find":"%s"},{"click":"Flag"}`, `{"click":"Flag","in":"%s"}`} {
		site := harness.NewSite(t, harness.Pages{"/revoke": ""})
		change := changeable(site, "/items", page("Ann", "Bob"))
		cli, _ := planning(t, decidertest.Plan(fmt.Sprintf(steps, "Ash")), decidertest.Plan(fmt.Sprintf(steps, "Elm")))
		args := []string{"--decider", "openai-compatible", "--url", site.URL("/items"), "deal with what Ann owns"}
		cli.Expect("decider_done", args...)
		cli.Expect("replay_done", args...)
		change(page("Bob", "Ann"))
		if result := cli.Expect("decider_done", args...); !slices.Equal(revoked(site), []string{"ash", "ash", "elm"}) {
			t.Errorf("flagged %v: %s", revoked(site), result)
		}
	}
}

func TestAPartOfADrawingIsFoundAgainWithoutItsNamesake(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/": `<div id=side><div style="cursor: pointer" onclick="1">Too warm?</div> Outline</div>
		<svg width=600 height=300><text x=20 y=20>Greenhouse</text><g style="cursor: pointer" onclick="location = '/node'"><rect x=50 y=50 width=150 height=30 fill=tan /><text x=60 y=70>Too warm?</text></g></svg>
		<script>if (localStorage.seen) side.remove(); localStorage.seen = 1</script>`, "/node": "<h1>Threshold</h1>"})
	cli, model := planning(t, decidertest.Reply{Write: func(request decidertest.ChatRequest) string {
		drawing := regexp.MustCompile(`Drawings: (@e\d+)`).FindStringSubmatch(request.User)
		return `{"steps":[{"click":"Too warm?","in":"` + append(drawing, "", "")[1] + `"},{"expect":"Threshold"}]}`
	}})
	args := []string{"--decider", "openai-compatible", "--url", site.URL("/"), "it is stuffy in here"}
	cli.Expect("decider_done", args...)
	wantAskedTimes(t, model, cli.Expect("replay_done", args...), 1)
}

func TestARepairDoesNotWorkThroughAListAgain(t *testing.T) {
	site := newItems(t, `""`, "Ash/Draft", "Elm/Draft")
	const each = `{"each":"Items","where":{"State":"Draft"},"do":[{"click":"Revoke"}]}`
	cli, _ := planning(t, decidertest.Plan(each, `{"hover":"Fine"}`), decidertest.Plan(each))
	result := cli.Expect("check_failed", "--allow-dangerous", "--url", site.URL("/"), "nothing half-baked may stay")
	if !slices.Equal(revoked(site), []string{"0", "1"}) {
		t.Errorf("revoked %v: %s", revoked(site), result)
	}
}

func TestWhatIsRememberedOfAModelsPlan(t *testing.T) {
	const page = `<h1>Items</h1><table><tr><th>Name<th>Price<th>Due<th>Actions<tr><td>Ash<td>$5<td>2020-01-01<td><button onclick="this.after('Flagged')">Flag</button>
		<tr><td>Elm<td>-$9<td>2099-01-01<td><button onclick="this.after('Flagged')">Flag</button></table><button onclick="this.after('Shown')">import { Tree }</button>`
	flagging := func(where string) string { return `{"each":"Items","where":` + where + `,"do":[{"click":"Flag"}]}` }
	for _, c := range []struct{ goal, plan, outcome string }{
		{"the dearest and highest one is a worry", flagging(`{"Price":"highest"}`), "remembered"},
		{"the dearest and highest one is a worry", flagging(`{"Name":"Ash"}`), "missed"},
		{"the dearest and highest one is a worry", `{"click":"Flag","in":"Ash"}`, "missed"},
		{"the dearest and highest one is a worry", flagging(`{"Price":"highest"}`) + `,{"find":"Ash"},{"expect":"Flagged"}`, "remembered"},
		{"whatever predates 2026 is a worry", flagging(`{"Due":"< 2026-01-01"}`), "remembered"},
		{"whatever is overdue is a worry", flagging(`{"Due":"< 2027-01-04"}`), "missed"},
		{"could I afford Ash?", `{"read":"Price","in":"Ash","as":"x"},{"answer":"Yes, {x} is little"}`, "missed"},
		{"is Ash on offer?", `{"answer":"No","quote":"Ash"}`, "missed"},
		{"which is the cheapest?", `{"answer":"Elm","quote":"Elm"}`, "missed"},
		{"I wonder whether Ash is there", `{"expect":"$5","in":"Ash"}`, "missed"},
		{"I wonder about the code", `{"click":"import { Tree }"}`, "remembered"},
	} {
		cli, _ := planning(t, decidertest.Plan(c.plan))
		wantOutcome(t, cli.Expect("decider_done", "--decider", "openai-compatible", "--url", harness.NewSite(t, harness.Pages{"/": page}).URL("/"), c.goal), c.outcome)
	}
	for _, answer := range []string{`{"answer":"$9","quote":"Elm $9"}`, `{"answer":"$999","quote":"Elm"}`} {
		cli, _ := planning(t, decidertest.Plan(answer))
		cli.Expect("stuck", "--decider", "openai-compatible", "--url", harness.NewSite(t, harness.Pages{"/": page}).URL("/"), "what is Elm's price?")
	}
}

func TestAPlanReadsASheetOfProperties(t *testing.T) {
	row := func(label, value string) string { return `<tr><td><a href=#>` + label + `</a><td>` + value }
	site := harness.NewSite(t, harness.Pages{"/": `<h1>Node</h1><table>` + row("rate", `"1"`) + row("timeout", `"135"`) + row("units", `"seconds"`) + `</table>`})
	wantAll(t, runPlan(t, "decider_done", site.URL("/"), `{read: timeout, as: wait}`).Stdout, `"wait":"135"`)
}
