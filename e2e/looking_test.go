package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

func newOffice(t *testing.T) *harness.Site {
	const menu = `<a href=/>Home</a> <a href=/billing>Billing</a> <a href=/gone>Gone</a> <a href=/broken>Broken</a> <a href=/app>App</a>`
	site := harness.NewSite(t, harness.Pages{
		"/": menu + `<button onclick="fetch('/saved', {method: 'POST'})">Save</button> <button onclick="fetch('/deleted')">Delete account</button>
			<button onclick="this.after('Noted'); setTimeout(() => fetch('/refused', {method: 'POST'}), 700)">Send later</button>
			<button onclick="fetch('/refused', {method: 'POST'})">Inbox</button> <button>More</button>`,
		"/billing": menu + `<h1>Billing</h1><button onclick="this.after('Renewed')">Renew</button>`,
		"/broken":  menu + `<p role=alert class=error>Error: the report could not be loaded</p>`,
		"/saved":   "ok",
	})
	site.HandleFunc("/refused", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) })
	site.HandleFunc("/app", func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusNotFound)
		fmt.Fprint(w, `<!doctype html><button onclick="this.after('Starred')">Star</button>`)
	})
	return site
}

func TestLooking(t *testing.T) {
	decider, cli := withPlanner(t)
	expect := func(t *testing.T, reason string, args ...string) (harness.Result, *harness.Site) {
		t.Helper()
		site := newOffice(t)
		return cli.Expect(reason, append(args, "--url", site.URL("/"), "do it")...), site
	}

	t.Run("is no step and no stall, and the progress comes back", func(t *testing.T) {
		more := sayLook("More")
		decider.say(more+sayPlan(`{click: "Renew"}`), more, more, more, more, more, sayLook("Billing"), sayClick("Renew"), sayLook("Home"),
			`done {answer: "42" expected: true} progress {plan {steps {click: "Renew"}} values {name: "total" value: "42"}}`)
		result, _ := expect(t, "decider_done", "--steps", "1")
		if result.Steps != 1 || len(result.History) != 9 || result.History[6]["looking"] != true || result.History[6]["step"] != 0.0 || !result.Verified {
			t.Errorf("want one verified step among looks: %s", result)
		}
		wantAll(t, result.Stdout+result.Stderr, `"plan":[{"click":"Renew"}]`, `"answer":"42"`, `"data":{"total":"42"}`, `look: click link "Billing"`)
		wantPlan(t, decider.questions()[7].GetProgress().GetPlan(), `{click: "Renew"}`)
	})
	t.Run("what it meets is not held against the run", func(t *testing.T) {
		for _, last := range []string{"Gone", "Broken", "Inbox"} {
			decider.say(sayClick("Save")+sayByPlan, sayLook("Gone"), lookBack, sayLook(last), allDone)
			result, _ := expect(t, "decider_done")
			var got struct{ Evidence struct{ Writes []any } }
			if result.Decode(t, &got); len(got.Evidence.Writes) != 1 {
				t.Errorf("want the one write of the step: %s", result)
			}
		}
		decider.say(sayClick("Save")+sayByPlan, sayLook("App"), sayClick("Star")+sayByPlan, allDone)
		expect(t, "decider_done")
	})
	t.Run("it does not hide a late write that fails", func(t *testing.T) {
		decider.say(sayClick("Send later")+sayByPlan, sayLook("Billing"), allDone)
		_, site := expect(t, "action_failed")
		wantUnvisited(t, site, "/billing")
	})
	t.Run("it is never dangerous, and asks nobody", func(t *testing.T) {
		for _, flag := range []string{"--allow-dangerous", "--approve"} {
			decider.say(sayLook("Delete account"), sayLook("Delete account"), sayLook("Delete account"), lookBack, lookBack, allDone)
			result, site := expect(t, "decider_done", flag)
			wantUnvisited(t, site, "/deleted")
			says(t, result.Stdout, "dangerous_action")
		}
		decider.say(`act {looking: true actions {check {target: "@More" checked: true}}}`)
		expect(t, "invalid_response")
	})
	t.Run("a check that it turns true ends nothing", func(t *testing.T) {
		decider.say(sayClick("Save"), sayLook("Billing"), sayClick("Renew"), sayClick("Renew"), allDone)
		if result, _ := expect(t, "check_passed_after_step", "--until", "/billing"); result.Steps != 3 {
			t.Errorf("want all three steps: %s", result)
		}
	})
	t.Run("looking away and back does not verify", func(t *testing.T) {
		decider.say(sayLook("Billing"), lookBack, allDone)
		if result, _ := expect(t, "check_passed", "--until-text", "Send later"); result.Verified {
			t.Errorf("verified: %s", result)
		}
	})
	t.Run("a dry run looks, and does no more", func(t *testing.T) {
		decider.say(sayLook("Billing"), sayLook("Home"), sayClick("Save")+sayPlan(`{click: "Save"}`))
		site := newOffice(t)
		wantAll(t, cli.Must("run", "--dry-run", "--url", site.URL("/"), "do it"), `"reason":"dry_run"`, `"looking":true`, `"plan":[{"click":"Save"}]`)
		wantUnvisited(t, site, "/saved")
	})
	t.Run("a search that has failed ends at once", func(t *testing.T) {
		decider.say(sayLook("Broken"), `stop {reason: REASON_TARGET_MISSING searched: true detail: "looked everywhere"}`)
		if result, _ := expect(t, "target_missing"); result.Detail != "looked everywhere" || result.Phases["wait"] > 0 {
			t.Errorf("want no wait, and nothing of the page: %s", result)
		}
	})
	t.Run("it is bounded", func(t *testing.T) {
		decider.say(`act {looking: true ` + strings.Repeat(`actions {hover {target: "@More"}} `, 50) + `}`)
		if result, _ := expect(t, "max_steps_reached"); len(result.History) != 300 {
			t.Errorf("it made %d moves", len(result.History))
		}
	})
}

func TestAResumedRunHasItsProgress(t *testing.T) {
	decider, site, env := newPlanner(t), newStalledSite(t), []string{"SACCADE_RUN_LEASE=2s"}
	others := harness.StartReplica(t, env, firstReplica, "executor", "observer")
	only := harness.StartReplica(t, env, "127.0.0.2:0", "orchestrator", "--executor", others.Address, "--observer", others.Address, "--decider", decider.address)
	decider.say(sayClick("Send")+sayPlan(`{click: "Send"}`), sayClick("Finish"), allDone)
	wait := site.run(t, through(t, harness.StartReplica(t, nil, firstReplica, "gateway", "--orchestrator", only.Address)))
	only.Kill()
	site.release()
	only.Start(t)
	says(t, wait().Stdout, `"resumes":1`)
	wantPlan(t, decider.questions()[1].GetProgress().GetPlan(), `{click: "Send"}`)
}

func TestLookingLeavesASidebarUnfolded(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/fold": "", "/": `<header><button aria-label="Main menu" onclick="fetch('/fold'); side.hidden ^= 1">☰</button></header>
		<nav id=side><p><a href=/>Inbox</a><p><a href=/>Sent</a><p><a href=/>Drafts</a></nav><h1>Mail</h1>`})
	runPlan(t, "target_missing", site.URL("/"), `{set: Signature, to: Ann}`)
	wantUnvisited(t, site, "/fold")
}
