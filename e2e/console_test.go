package e2e

import (
	"strings"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

// The goals here are model-written.

// person uses the console in a browser of their own, which another daemon drives.
type person struct{ *harness.CLI }

func atConsole(t *testing.T, address string) person {
	t.Helper()
	p := person{harness.Shared(t).With("SACCADE_SESSION=" + t.Name())}
	t.Cleanup(func() { p.Must("close") })
	p.Must("open", "--ephemeral", address)
	return p
}

func (p person) press(name string) {
	p.Must("click", `xpath=//button[.="`+name+`" or @aria-label="`+name+`"]`)
}

func (p person) sees(texts ...string) {
	for _, text := range texts {
		p.Must("wait", "text="+text)
	}
}

func (p person) asks(url, goal, until string) {
	p.Must("fill", "css=.goal .field:nth-child(1) input", url)
	p.Must("fill", "css=.goal .field:nth-child(2) input", goal)
	p.Must("fill", "css=.goal .field:nth-child(3) input", until)
}

func TestTheConsoleRunsStepsApprovesAndRefuses(t *testing.T) {
	pages := harness.Pages{"/orders": ordersTable, "/markup": `<button onclick="this.remove()">Send &lt;img src=x onerror=document.title=1&gt;</button>`}
	for path, page := range corridor {
		pages[path] = page
	}
	site, owner := harness.NewSite(t, pages), harness.New(t)
	p := atConsole(t, strings.TrimSpace(owner.Must("ui", "--no-open")))
	if address := p.Must("url"); strings.Contains(address, "token") {
		t.Errorf("the token stays in the address: %s", address)
	}

	t.Log("a step takes one decision, and the rest follows")
	p.asks(site.URL("/"), throughCorridor, "Arrived")
	p.press("Step")
	p.sees("paused")
	p.Must("wait", `selector=[aria-label$=": link One"]`)
	wantUnvisited(t, site, "/1")
	p.press("Step")
	p.sees(`click link "One"`, "local", "decide ")
	p.Must("wait", `selector=[aria-label$=": link Two"]`)
	wantUnvisited(t, site, "/2")
	p.press("Resume")
	p.sees("verified", "3 steps")
	p.press("Copy trace")
	p.sees("Copied")

	t.Log("a refusal sends nothing, and an approval the one thing")
	p.asks(site.URL("/orders"), "click Delete in the Teapot row", "Gone")
	p.Must("press", "Enter")
	p.sees("in the row “1042 Teapot”")
	p.press("Refuse")
	p.sees("A person said no")
	wantUnvisited(t, site, "/deleted")
	p.press("Run")
	p.sees("needs you")
	p.press("Approve")
	p.sees("verified")
	if got := site.Received("/deleted"); len(got) != 1 || got[0].Form.Get("order") != "1042" {
		t.Errorf("the site received %v", got)
	}

	t.Log("a page's text stays text, and Escape stops a run")
	p.asks(site.URL("/markup"), "click the first button, then click Next", "")
	p.press("Step")
	p.sees("paused")
	p.press("Step")
	p.sees("Send <img src=x")
	wantAll(t, p.Must("evaluate", `document.title + document.querySelectorAll(".record img").length`), "Saccade0")
	p.Must("press", "Escape")
	p.sees("cancelled")

	p.Must("click", "text=Past runs")
	p.Must("click", "text="+throughCorridor)
	p.sees(`click link "Three"`)
	owner.Must("-s", "shop", "open", site.URL("/2"))
	p.Must("click", "text=Sessions")
	p.Must("click", "text=shop")
	p.Must("wait", `selector=[aria-label$=": link Three"]`)
	p.Must("click", `css=[aria-label$=": link Three"]`)
	owner.Must("-s", "shop", "wait", "text=Arrived")
}

func TestTheConsoleNeedsItsTokenAndTestsAModel(t *testing.T) {
	model := harness.NewSite(t, harness.Pages{})
	owner := harness.New(t).With("SACCADE_SYSTEMONE_BASE_URL="+model.URL(""), "SACCADE_SYSTEMONE_API_KEY=planted-key")
	address, token, _ := strings.Cut(strings.TrimSpace(owner.Must("ui", "--no-open")), "#token=")
	p := atConsole(t, address+"#/models")
	signIn := func(token string) {
		p.Must("fill", "css=.login input", token)
		p.press("Sign in")
	}
	signIn("guessed")
	p.press("Test System One")
	p.sees("signs you in")
	wantUnvisited(t, model, "/v1/systemone")
	signIn(token)
	p.press("Test System One")
	p.sees("failed")
	if shown := p.Must("content"); len(model.Received("/v1/systemone")) == 0 || strings.Contains(shown, "planted-key") {
		t.Errorf("want the model asked, and its key not shown: %s", shown)
	}
}
