package e2e

import (
	"net/url"
	"reflect"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

// library is a site on which borrowing a book takes three pages.
var library = harness.Pages{
	"/": `<title>Library</title><h1>Library</h1>
		<form action="/find" role="search"><input type="search" name="q" aria-label="Search the catalogue"><button>Search</button></form>`,
	"/find": `<title>Results</title><h1>Results</h1>
		<ul><li><a href="/book?id=1">Mosses of the North</a><li><a href="/book?id=2">Mosses and Lichens</a></ul>`,
	"/book": `<title>Mosses and Lichens</title><h1>Mosses and Lichens</h1>
		<form action="/loan" method="post">
			<p><label>Card number <input name="card" required></label>
			<p><label>Branch <select name="branch"><option value="c">Central<option value="h">Harbour</select></label>
			<p><label><input type="checkbox" name="large"> Large print</label>
			<p><label><input type="checkbox" name="remind"> Remind me</label>
			<p><button>Borrow</button>
		</form>`,
	"/loan": `<title>On loan</title><h1>The book is on its way</h1><a href="/">Home</a>`,
}

// borrow pursues a goal of several steps on the library, and checks what the site received.
func borrow(t *testing.T, cli *harness.CLI) harness.Result {
	t.Helper()
	site := harness.NewSite(t, library)
	result := cli.Expect("check_passed_after_step", "--url", site.URL("/"), "--until-text", "on its way",
		`search for mosses, open "Mosses and Lichens", type 4471 into Card number, select Harbour as the branch, tick "Remind me" and click Borrow`)

	if !result.Success || !result.Verified || result.URL != site.URL("/loan") {
		t.Errorf("want a verified success at /loan: %s", result)
	}
	receivedOnce(t, site, "/find", url.Values{"q": {"mosses"}})
	receivedOnce(t, site, "/book", url.Values{"id": {"2"}})
	receivedOnce(t, site, "/loan", url.Values{"card": {"4471"}, "branch": {"h"}, "remind": {"on"}})
	return result
}

func receivedOnce(t *testing.T, site *harness.Site, path string, form url.Values) {
	t.Helper()
	if got := site.Received(path); len(got) != 1 || !reflect.DeepEqual(got[0].Form, form) {
		t.Errorf("%s received %v, want one request with %v", path, got, form)
	}
}

func TestAGoalRunsInEveryTopology(t *testing.T) {
	for name, start := range map[string]func(testing.TB) *harness.CLI{
		"local daemon":   harness.Shared,
		"one process":    func(t testing.TB) *harness.CLI { return harness.OneProcess(t).CLI },
		"five processes": func(t testing.TB) *harness.CLI { return harness.FiveProcesses(t).CLI },
	} {
		t.Run(name, func(t *testing.T) {
			result := borrow(t, start(t))
			if result.Steps != 7 || len(result.History) != 7 {
				t.Errorf("want 7 steps, each in the history: %s", result)
			}
			for _, step := range result.History {
				if step["source"] != "local" {
					t.Errorf("without a key, the local decider should have chosen %v", step)
				}
			}
		})
	}
}

func TestARunLeavesItsNamedSessionOpenToRead(t *testing.T) {
	site := harness.NewSite(t, library)
	cli := harness.New(t).With("SACCADE_SESSION=reader")
	cli.Must("open", site.URL("/find"))
	cli.Expect("check_passed_after_step", "-s", "reader", "--until", "id=2", `open "Mosses and Lichens"`)

	if got, want := cli.Must("url"), site.URL("/book?id=2"); got != want {
		t.Errorf("url printed %q, want %q", got, want)
	}
	wantAll(t, cli.Must("snapshot", "-i"), "Title: Mosses and Lichens", "[textbox]", `"Card number"`, `"Borrow"`)
	wantAll(t, cli.Must("content"), "Large print")
	if got := cli.Must("evaluate", "Promise.resolve(document.forms[0].length)"); got != "5" {
		t.Errorf("evaluate printed %q, want 5", got)
	}

	cli.Must("close")
	wantFault(t, cli, 3, "SESSION_NOT_FOUND", "url")
}
