package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
)

const teaShop = `<title>Tea shop</title><nav>Opening hours</nav>
<ul id=teas><li>Sencha, 4.50<li>Assam, 3.20</ul><p id=blank style="height:9px"></p><a href=/more>Rare teas</a>`

// extraction is a site, and a text model to read it.
type extraction struct {
	*harness.CLI
	t     *testing.T
	site  *harness.Site
	model *decidertest.Chat
}

func newExtraction(t *testing.T, pages harness.Pages, replies ...decidertest.Reply) extraction {
	model := decidertest.NewChat(t, replies...)
	return extraction{harness.Shared(t).With("SACCADE_TEXT_BASE_URL="+model.URL, "SACCADE_TEXT_MODEL=reader"), t, harness.NewSite(t, pages), model}
}

func (e extraction) expect(reason string, args ...string) harness.Result {
	e.t.Helper()
	return e.Expect(reason, append([]string{"--url", e.site.URL("/"), "--extract", "the teas"}, args...)...)
}

// asked returns the model's requests, of which there have to be that many.
func (e extraction) asked(want int) []decidertest.ChatRequest {
	e.t.Helper()
	requests := e.model.Requests()
	if len(requests) != want {
		e.t.Fatalf("the model was asked %d times, want %d", len(requests), want)
	}
	return requests
}

// wantResultKey compares a key of the result with JSON, or with "" if the key should be absent.
func wantResultKey(t *testing.T, result harness.Result, key, wantJSON string) {
	t.Helper()
	var fields map[string]any
	var want any
	result.Decode(t, &fields)
	if err := json.Unmarshal([]byte(wantJSON), &want); err != nil && wantJSON != "" {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(fields[key], want) {
		t.Errorf("want %s to be %.500s: %.2000s", key, wantJSON, result)
	}
}

func TestExtractionGivesDataAndFlagsWhatThePageLacks(t *testing.T) {
	const data = `[{"name": "Sencha", "price": 4.5}, {"name": "Oolong", "price": null}]`
	e := newExtraction(t, harness.Pages{"/": teaShop}, decidertest.Say(`{"data": `+data+`}`))
	result := e.expect("extracted", "--schema", `[{"name": "string", "price": "number?"}]`)

	wantResultKey(t, result, "data", data)
	wantResultKey(t, result, "unsupported", `[{"path": "/1/name", "value": "Oolong"}]`)
	if !strings.Contains(result.Stderr, `data/1/name is not on the page: "Oolong"`) || !strings.Contains(result.Stdout, `"requests":1`) ||
		result.Verified || result.Phases["extract"] == 0 || len(result.ServerModels) != 1 {
		t.Errorf("want a warning, the usage, the model and the phase: %s", result)
	}
	if request := e.asked(1)[0]; !strings.Contains(request.System, "the teas") || strings.Contains(request.System, "Sencha") || !strings.Contains(string(request.Schema), "price") {
		t.Errorf("want the instruction and the schema apart from the page: %+v", request)
	}
}

func TestExtractionShowsTheModelThePagesStructure(t *testing.T) {
	e := newExtraction(t, harness.Pages{"/frame": `<p>Framed <a href="in">link</a>`, "/": `<meta charset=utf-8><h2>Our <b>teas</b></h2>
		<ol start=3><li>Green<ul><li>Sencha</ul><li>Black</ol>
		<table><caption>Prices</caption>
			<tr><th rowspan=2>Tea<th colspan=2>Price<tr><th>Cup<th>Pot
			<tr><td rowspan=2><a href="/a?b=1">A|B</a><td><td>5<tr><td>2<br>net<td><s>9</s> 6<tr hidden><td>unseen</table>
		<div role=table><div role=row><span role=columnheader>Day</span></div><div role=row><span role=cell>Monday</span></div></div>
		<a class=card href=/1 style="display:block"><h3>First</h3><p>one</p></a><a class=card href=/2 style="display:block"><h3>Second</h3><p>two</p></a>
		<iframe src=/frame></iframe><div id=host></div><p hidden>unseen</p><p>&lt;/page&gt; the end</p><pre>a
  b</pre><p><span role=img aria-label="4 stars"></span><img alt=Pot src=/pot.png>
		<p>City <input value=Lisbon><input type=password value=unseen><input autocomplete=current-password value=unseen>
		<script>host.attachShadow({mode: "closed"}).innerHTML = "<p>Shadowed</p>"</script>`}, decidertest.Say(`{}`))
	e.expect("extracted")

	shown := strings.ReplaceAll(e.asked(1)[0].User, e.site.URL("/"), "SITE/")
	for _, want := range []string{
		"## Our teas\n", "3. Green\n  - Sencha\n\n4. Black", "Prices\n\n| Tea | Price / Cup | Price / Pot |\n| --- | --- | --- |\n",
		"| [A\\|B](SITE/a?b=1) |  | 5 |\n| [A\\|B](SITE/a?b=1) | 2 net | ~~9~~ 6 |\n\n", "| Day |\n| --- |\n| Monday |",
		"### [First](SITE/1)\none\n\n### [Second](SITE/2)\ntwo", "Framed [link](SITE/in)\n\nShadowed", "```\na\n  b\n```",
		"4 stars ![Pot](SITE/pot.png)", "City Lisbon",
	} {
		if !strings.Contains(shown, want) {
			t.Errorf("want %q in:\n%s", want, shown)
		}
	}
	if strings.Contains(shown, "unseen") || strings.Count(shown, "</page>") != 1 {
		t.Errorf("want no hidden text, no password and one end of the page in:\n%s", shown)
	}
}

func TestExtractionFollowsAGoalThatSucceeded(t *testing.T) {
	pages := harness.Pages{"/": teaShop, "/more": `<p>Gyokuro`}
	e := newExtraction(t, pages, decidertest.Say(`["Gyokuro"]`), decidertest.FailChat(401, `{"error": {"message": "no such key"}}`))
	goal := []string{"--decider", "local", "--schema", `["string"]`, "--until", "/more", "click Rare teas"}
	wantResultKey(t, e.expect("check_passed_after_step", goal...), "data", `["Gyokuro"]`)
	if shown := e.asked(1)[0].User; !strings.Contains(shown, "Gyokuro") {
		t.Errorf("want the last page, got %s", shown)
	}

	e.expect("check_failed", "--decider", "local", "--until", "/never", "click Rare teas")
	e.asked(1)
	if result := e.expect("text_model_failed", goal...); result.Verified || !strings.Contains(result.Detail, "the goal was reached") || !strings.Contains(result.Detail, "no such key") {
		t.Errorf("want the server's words, and that the goal was reached: %s", result)
	}
}

func TestExtractionAloneKeepsToItsCheckAndItsSelector(t *testing.T) {
	e := newExtraction(t, harness.Pages{"/": teaShop}, decidertest.Say(`["Assam"]`))
	e.expect("check_failed", "--until-text", "Coffee")
	e.expect("target_missing", "--selector", "css=#blank")
	e.Must("-s", "extracting", "open", "--ephemeral", e.site.URL("/"))
	defer e.Must("-s", "extracting", "close")
	e.Expect("target_missing", "-s", "extracting", "-t", "3000", "--extract", "the teas", "--selector", "css=#coffees")
	e.Must("-s", "extracting", "run", "--extract", "the teas", "--dry-run")
	e.asked(0)

	result := e.expect("extracted", "--until-text", "Sencha", "--selector", "css=#teas")
	if shown := e.asked(1)[0].User; result.Verified || !strings.Contains(shown, "- Assam") || strings.Contains(shown, "Opening hours") {
		t.Errorf("want an unverified reading of the list alone, got %s: %s", shown, result)
	}
}

func TestExtractionWaitsForDataOnItsWay(t *testing.T) {
	e := newExtraction(t, harness.Pages{"/teas": "Darjeeling", "/": `<p id=list aria-busy=true>Loading</p><script>
		setTimeout(async () => { list.textContent = await (await fetch("/teas")).text(); list.ariaBusy = false }, 400)</script>`}, decidertest.Say(`[]`))
	e.expect("extracted")
	if shown := e.asked(1)[0].User; !strings.Contains(shown, "Darjeeling") {
		t.Errorf("the page was read too early: %s", shown)
	}
}

func TestExtractionAsksOnceMoreAfterAMisfit(t *testing.T) {
	wrong := decidertest.Say(`{"price": "4.50"}`)
	e := newExtraction(t, harness.Pages{"/": teaShop}, wrong, decidertest.Say("```json\n{\"price\": 4.5}\n```"), wrong)
	wantResultKey(t, e.expect("extracted", "--schema", `{"price": "number"}`), "data", `{"price": 4.5}`)
	if again := e.asked(2)[1].User; !strings.Contains(again, `want "number"`) {
		t.Errorf("the model was not told why: %s", again)
	}
	wantResultKey(t, e.expect("schema_validation_failed", "--schema", `{"price": "number"}`), "data", "")
	e.asked(4)
}

func TestExtractionReadsASchemaFileAsWindowsSavesIt(t *testing.T) {
	saved := []byte{0xFF, 0xFE}
	for _, b := range []byte("{\r\n\"type\": \"array\",\r\n\"maxItems\": 1\r\n}\r\n") {
		saved = append(saved, b, 0)
	}
	file := filepath.Join(t.TempDir(), "teas.json")
	if err := os.WriteFile(file, saved, 0o600); err != nil {
		t.Fatal(err)
	}
	e := newExtraction(t, harness.Pages{"/": teaShop}, decidertest.Say(`["Sencha", "Assam"]`), decidertest.Say(`["Sencha"]`))
	wantResultKey(t, e.expect("extracted", "--schema", file), "data", `["Sencha"]`)
}

func TestExtractionThatCannotWorkIsRefusedBeforeThePageOpens(t *testing.T) {
	e := newExtraction(t, harness.Pages{"/": teaShop}, decidertest.Say(`[]`))
	refused := func(cli *harness.CLI, exit int, want string, args ...string) {
		t.Helper()
		if out := cli.Do(append([]string{"run", "--url", e.site.URL("/")}, args...)...); out.Exit != exit || !strings.Contains(out.Stderr, want) {
			t.Errorf("want exit %d and %q: %s", exit, want, out)
		}
	}
	refused(harness.Shared(t), 3, "SACCADE_TEXT_BASE_URL", "--extract", "teas")
	refused(e.CLI, 2, `"strng"`, "--extract", "teas", "--schema", `["strng"]`)
	refused(e.CLI, 2, "no other file or address", "--extract", "teas", "--schema", `{"$ref": "`+e.site.URL("/")+`"}`)
	refused(e.CLI, 2, "gone.json", "--extract", "teas", "--schema", "gone.json")
	refused(e.CLI, 2, "--extract", "--schema", `["string"]`)
	refused(e.CLI, 2, "--extract", "--extract", " ")
	refused(e.CLI, 2, "contradict", "--visual-fallback", "--no-visual-fallback", "click Rare teas")
	wantUnvisited(t, e.site, "/")

	refused(e.CLI, 2, "css=[[", "--extract", "teas", "--selector", "css=[[", "click Rare teas")
	wantUnvisited(t, e.site, "/more")
	e.asked(0)
}
