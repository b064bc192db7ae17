package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

// The goals here are model-written.

// extended is a user's browser with the extension loaded.
type extended struct {
	usersChrome
	worker devtools
	code   string
}

func startExtended(t *testing.T, cli *harness.CLI, page string) extended {
	t.Helper()
	var setUp struct{ Folder, PairingCode string }
	if err := json.Unmarshal([]byte(cli.Must("extension", "--json")), &setUp); err != nil {
		t.Fatal(err)
	}
	chrome := startDebuggable(t, "chromium", "--display="+strings.TrimPrefix(virtualScreen(t), "DISPLAY="), "--ozone-platform=x11",
		"--load-extension="+setUp.Folder, page)
	return extended{chrome, chrome.inspect("/worker.js"), setUp.PairingCode}
}

// popup is the extension's popup, opened over the active tab.
type popup struct{ devtools }

func (e extended) openPopup() popup {
	e.t.Helper()
	e.worker.await(`chrome.action.openPopup().then(() => "opened")`, "opened")
	p := popup{e.inspect("/popup.html")}
	p.await(`[...document.forms].some(form => !form.hidden)`, "true")
	return p
}

func (p popup) fill(id, text string) {
	p.evaluate(fmt.Sprintf(`document.getElementById(%q).value = %q`, id, text))
}
func (p popup) press(name string) {
	p.t.Helper()
	p.await(fmt.Sprintf(`[...document.querySelectorAll("button")].find(b => b.checkVisibility() && !b.disabled && b.innerText === %q).click() ?? "was pressed"`, name), "was pressed")
}
func (p popup) sees(text string) { p.t.Helper(); p.await("document.body.innerText", text) }

// awaitDetached waits until the extension is in no tab. Only then does Chrome refuse its commands.
func (e extended) awaitDetached() {
	e.t.Helper()
	e.worker.await(`chrome.tabs.query({}).then(tabs => Promise.allSettled(tabs.map(({id}) => chrome.debugger.sendCommand({tabId: id}, "Page.getFrameTree"))))
		.then(all => all.every(({status}) => status === "rejected"))`, "true")
}

func TestTheExtensionRunsAGoalInTheUsersTab(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{
		"/home":    `<h1>Account</h1><a href=/invoice target=_blank>Latest invoice</a><script>document.cookie = "user=ada"</script>`,
		"/invoice": `<form action=/noted><label>Note <input name=note></label><input type=hidden name=who><button>Save</button></form><script>document.forms[0].who.value = document.cookie</script>`,
		"/noted":   "Note kept", "/orders": ordersTable,
	})
	cli := harness.New(t)
	chrome := startExtended(t, cli, site.URL("/home"))
	usersTab, p := chrome.tabs()[0], chrome.openPopup()

	port, _, _ := strings.Cut(chrome.code, "-")
	p.fill("code", port+"-guessed")
	p.press("Pair")
	p.sees("does not have this pairing code")
	p.fill("code", chrome.code)
	p.press("Pair")
	p.sees("Copy trace")

	t.Log("the pairing outlasts the daemon")
	cli.Must("daemon", "stop")
	p.fill("goal", `click Latest invoice, then type "paid in cash" into Note and click Save`)
	p.fill("until", "Note kept")
	p.press("Run")
	p.sees("Saccade is not running")
	cli.Must("ui", "--no-open")
	p.press("Run")
	const stored = `chrome.storage.session.get("state").then(({state}) => JSON.stringify(state))`
	chrome.worker.await(stored, `\"verified\":true`)
	if got := site.Received("/noted"); len(got) != 1 || got[0].Form.Get("note") != "paid in cash" || got[0].Form.Get("who") != "user=ada" {
		t.Errorf("the site received %v", got)
	}
	chrome.awaitDetached()
	if tabs := chrome.tabs(); len(tabs) != 2 || !slices.Contains(tabs, usersTab) {
		t.Errorf("want the user's tab %s and the one that it opened, and have %v", usersTab, tabs)
	}

	t.Log("a dangerous action is asked about, and other tabs are out of reach")
	chrome.ask(http.MethodPut, "/json/new?"+site.URL("/orders"), new(any))
	p = chrome.openPopup()
	p.fill("goal", "click Delete in the Teapot row")
	p.fill("until", "Gone")
	p.press("Step")
	p.sees("paused")
	var sessions struct{ Sessions []struct{ Name string } }
	if err := json.Unmarshal([]byte(cli.Must("sessions", "--json")), &sessions); err != nil || len(sessions.Sessions) != 1 {
		t.Fatalf("the sessions are %v: %v", sessions, err)
	}
	lent := cli.With("SACCADE_SESSION=" + sessions.Sessions[0].Name)
	if tabs := lent.Must("tabs"); strings.Contains(tabs, "/home") || !strings.Contains(tabs, "/orders") {
		t.Errorf("the run has the tabs %s", tabs)
	}
	p.press("Step")
	p.sees("1042 Teapot")
	p.press("Refuse")
	p.sees("A person said no")
	chrome.awaitDetached()
	wantUnvisited(t, site, "/deleted")
	p.press("Step")
	p.sees("paused")
	p.press("Stop")
	p.sees("cancelled")
	chrome.awaitDetached()
	p.evaluate("keep.click()")
	p = popup{chrome.inspect("/popup.html#panel")}
	p.press("Run")
	p.press("Approve")
	p.sees("verified")
	if got := site.Received("/deleted"); len(got) != 1 {
		t.Errorf("the site received %v", got)
	}
	chrome.awaitDetached()

	chrome.ask(http.MethodPut, "/json/new?chrome://version", new(any))
	p = chrome.openPopup()
	p.press("Run")
	p.sees("only on http and https pages")
	cli.Must("extension", "--unpair")
	p.press("Run")
	p.sees("Pair")
	chrome.worker.await(`chrome.tabs.query({}).then(tabs => tabs.length + " tabs")`, "4 tabs")
}
