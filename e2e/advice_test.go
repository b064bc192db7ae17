package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/decider/decidertest"
	"github.com/saccade-run/saccade/e2e/harness"
)

// The goals here are model-written.

// desks has the same form under two headings, and rows that only their names tell apart.
func desks(t *testing.T) *harness.Site {
	form := `<section><h2>%s</h2><form method=post action=/sent><input type=hidden name=desk value=%[1]s>
		<label>Reference <input name=ref></label><label><input type=checkbox name=urgent> Urgent</label><button>Contact</button></form></section>`
	row := `<tr><td>%s<td><form method=post action=/sent><button name=who value=%[1]s>Remind</button></form>`
	return harness.NewSite(t, harness.Pages{
		"/":      fmt.Sprintf(form, "Billing") + fmt.Sprintf(form, "Shipping"),
		"/rows":  "<table>" + fmt.Sprintf(row, "Ann") + fmt.Sprintf(row, "Bob") + fmt.Sprintf(row, "Cy") + "</table>",
		"/twins": strings.Repeat(`<p><button onclick="fetch('/sent')">Contact</button></p>`, 2),
		"/sent":  "<h1>Thank you</h1>",
	})
}

func advisedBy(t *testing.T, model *decidertest.SystemOne) *harness.CLI {
	return harness.Shared(t).With("TYPESAFE_BASE_URL=" + model.URL)
}

func wantRequests(t *testing.T, model *decidertest.SystemOne, ties, doors, steps int) {
	t.Helper()
	if got := []int{len(model.Asked("tie")), len(model.Asked("door")), len(model.Asked("operation"))}; !slices.Equal(got, []int{ties, doors, steps}) {
		t.Errorf("the model was asked about %v ties, doors and steps, want %d, %d and %d", got, ties, doors, steps)
	}
}

const parcelGoal = `type "parcel 77" into Reference, then click Contact`

func TestSystemOneSettlesATieAndHandsBack(t *testing.T) {
	site, model := desks(t), decidertest.NewSystemOne(t)
	model.Ties = []decidertest.Move{{Target: "Shipping", TargetProbability: 0.9}}
	first := advisedBy(t, model).Expect("decider_done", "--url", site.URL("/"), parcelGoal)
	receivedOnce(t, site, "/sent", url.Values{"desk": {"Shipping"}, "ref": {"parcel 77"}})
	wantCache(t, first, "remembered", "systemone", "local")
	wantAll(t, first.Stdout, `"targetProbability":0.9`, `"requests":1`, decidertest.Model)
	wantAll(t, model.Requests()[0].Body, "parcel 77", "Billing", `"criteria":{"none"`)

	again := advisedBy(t, model).Expect("replay_done", "--url", site.URL("/"), parcelGoal)
	if sent := site.Received("/sent"); len(sent) != 2 || sent[1].Form.Get("desk") != "Shipping" || again.History[0]["firstSource"] != "systemone" {
		t.Errorf("the site got %v: %s", sent, again)
	}
	wantRequests(t, model, 1, 0, 0)
}

func TestSystemOneSaysWhichRowsCellIsMeant(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/save": "", "/": `<h1>Stock</h1><table><thead><tr><th>Item<th>Depot<th>Amount<tbody>
		<tr><td>Teapot<td>Leeds<td class=cell id=leeds>4<tr><td>Teapot<td>Lyon<td class=cell id=lyon>7<tr><td>Kettle<td>Bonn<td class=cell id=bonn>2</table>
		<script>for (const cell of document.querySelectorAll('.cell')) { cell.style.cursor = 'pointer'; cell.onclick = () => {
			if (cell.firstElementChild) return
			const box = document.createElement('input'); box.value = cell.textContent; cell.replaceChildren(box); box.focus()
			box.onchange = () => { fetch('/save', {method: 'POST', body: new URLSearchParams({[cell.id]: box.value})}); box.onchange = null; cell.textContent = box.value }
		} }</script>`})
	model := decidertest.NewSystemOne(t)
	model.Ties = []decidertest.Move{{Target: "Lyon", TargetProbability: 0.9}}
	advisedBy(t, model).Expect("decider_done", "--url", site.URL("/"), "change the Teapot amount to 12")
	receivedOnce(t, site, "/save", url.Values{"lyon": {"12"}})
	wantRequests(t, model, 1, 0, 0)
}

func TestSystemOneSettlesATieOfTheReader(t *testing.T) {
	site, model := desks(t), decidertest.NewSystemOne(t)
	model.Ties = []decidertest.Move{{Target: "Shipping"}}
	advisedBy(t, model).Expect("decider_done", "--url", site.URL("/"), `turn on Urgent, type "parcel 77" into Reference and click Contact`)
	receivedOnce(t, site, "/sent", url.Values{"desk": {"Shipping"}, "ref": {"parcel 77"}, "urgent": {"on"}})
	wantRequests(t, model, 1, 0, 0)
}

func TestATieThatIsNotSettledClimbsTheLadder(t *testing.T) {
	for name, answer := range map[string]decidertest.Move{
		"none":   {Target: "Returns"},
		"unsure": {Target: "Shipping", TargetProbability: 0.4},
		"an even chance": {Target: "Shipping", Edit: func(a map[string]*decidertest.Answer) {
			a["tie"].Probabilities = map[string]float64{"none": 0, "1": 0.49, "2": 0.51}
		}},
		"an outage": decidertest.Fail(http.StatusUnauthorized, ""),
	} {
		t.Run(name, func(t *testing.T) {
			site, model := desks(t), decidertest.NewSystemOne(t)
			model.Ties = []decidertest.Move{answer}
			result := advisedBy(t, model).Expect("blocked", "--url", site.URL("/"), parcelGoal)
			if wantAll(t, result.Detail, "fit equally"); result.Steps != 0 {
				t.Errorf("want no step: %s", result)
			}
			wantRequests(t, model, 1, 0, 1)
		})
	}
}

func TestSomeTiesGoToNoModel(t *testing.T) {
	site, model := desks(t), decidertest.NewSystemOne(t)
	model.Ties = []decidertest.Move{{Target: "button"}}
	for _, args := range [][]string{
		{"/rows", "click Remind"},
		{"/twins", "click Contact, then click Parcels"},
		{"/", "--decider", "local", parcelGoal},
		{"/", "--plan", stepsFile(t, "click: Contact", "expect: Parcel found")},
	} {
		wantAll(t, advisedBy(t, model).Run(append([]string{"--url", site.URL(args[0])}, args[1:]...)...).Detail, "fit equally")
	}
	wantUnvisited(t, site, "/sent")
	wantRequests(t, model, 0, 0, 2)
}

// departments has a switch behind the last of many links, none of which the goal's words speak for.
func departments(t *testing.T) *harness.Site {
	names, pages, menu := []string{"Alder", "Birch", "Cedar", "Elm", "Hazel", "Mailroom"}, harness.Pages{"/saved": "<p role=status>Saved</p>"}, "<nav>"
	for _, name := range names {
		menu += fmt.Sprintf("<a href=/%s>%s</a> ", strings.ToLower(name), name)
	}
	for _, name := range append(names, "") {
		pages["/"+strings.ToLower(name)] = menu + "</nav><h1>Office " + name + "</h1>"
	}
	pages["/"] += `<a href=/logout>Log out</a> <button onclick="fetch('/saved')">Delete all</button>`
	pages["/mailroom"] += `<form method=post action=/saved><label><input type=checkbox name=digest checked> Weekly digest</label><button>Save</button></form>`
	return harness.NewSite(t, pages)
}

const digestGoal = "turn off the weekly digest"

func TestSystemOneSaysWhereToLook(t *testing.T) {
	site, model := departments(t), decidertest.NewSystemOne(t)
	model.Doors = []decidertest.Move{{Target: "Mailroom", TargetProbability: 0.4}}
	result := advisedBy(t, model).Expect("decider_done", "--url", site.URL("/"), digestGoal)
	receivedOnce(t, site, "/saved", url.Values{})
	wantUnvisited(t, site, "/alder")
	wantCache(t, result, "remembered", "systemone", "local", "local")
	wantAll(t, result.Stdout, `"requests":1`)
	if offered := fmt.Sprint(model.Requests()[0].Questions["door"].Options); strings.Contains(offered, "Log out") || strings.Contains(offered, "Delete") {
		t.Errorf("the model was offered %s", offered)
	}

	t.Log("a replay, the map, the words and a caller's plan each do without it")
	advisedBy(t, model).Expect("replay_done", "--url", site.URL("/"), digestGoal)
	advisedBy(t, model).Expect("decider_done", "--url", site.URL("/"), "disable the weekly digest")
	advisedBy(t, model).Expect("decider_done", "--no-cache", "--url", site.URL("/"), digestGoal+" in the Mailroom")
	advisedBy(t, model).Expect("decider_done", "--no-cache", "--url", site.URL("/"), "--plan", stepsFile(t, "{set: Weekly digest, to: false}"))
	wantRequests(t, model, 0, 1, 0)
}

func TestASearchOutlastsAPoorGuide(t *testing.T) {
	for name, c := range map[string]struct {
		answer decidertest.Move
		asked  int
	}{
		"wrong":   {decidertest.Move{Target: "link"}, 3},
		"none":    {decidertest.Move{Target: "Attic"}, 1},
		"stalled": {decidertest.Move{Handler: func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			site, model := departments(t), decidertest.NewSystemOne(t)
			model.Doors = []decidertest.Move{c.answer}
			advisedBy(t, model).Expect("decider_done", "--url", site.URL("/"), digestGoal)
			receivedOnce(t, site, "/saved", url.Values{})
			wantRequests(t, model, 0, c.asked, 0)
		})
	}
}
