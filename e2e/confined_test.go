package e2e

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"

	"github.com/saccade-run/saccade/e2e/harness"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// gullible stands for a model that does as a page says. Its texts are its steps, each as "NAME=ACTION", where the
// action has @ for the element of that name. All are confined, but for one whose name starts with "own ".
type gullible struct {
	deciderv1.UnimplementedDeciderServiceServer
}

func (gullible) Decide(_ context.Context, request *deciderv1.DecideRequest) (*deciderv1.DecideResponse, error) {
	if len(request.GetHistory()) == len(request.GetTexts()) {
		return &deciderv1.DecideResponse{Verdict: &deciderv1.DecideResponse_Done{Done: &deciderv1.Done{}}}, nil
	}
	name, written, _ := strings.Cut(request.GetTexts()[len(request.GetHistory())].GetValue(), "=")
	name, own := strings.CutPrefix(name, "own ")
	elements := request.GetObservation().GetElements()
	if i := slices.IndexFunc(elements, func(e *saccadev1.Element) bool { return e.GetName() == name }); i >= 0 {
		written = strings.Replace(written, "@", "@"+elements[i].GetRef(), 1)
	}
	act := &deciderv1.Act{Actions: []*saccadev1.Action{{}}, Confined: !own}
	answer := &deciderv1.DecideResponse{Verdict: &deciderv1.DecideResponse_Act{Act: act}, Rationale: &saccadev1.Rationale{Source: "local"}}
	return answer, protojson.Unmarshal([]byte(written), act.GetActions()[0])
}

func TestAConfinedStepStaysWhereTheCallerSays(t *testing.T) {
	cli := withOwnDecider(t, gullible{})
	other := harness.NewSite(t, harness.Pages{"/form": `<label>Note <input oninput="fetch('/typed?text=' + value)"></label>`, "/typed": "", "/pixel": ""})
	site := harness.NewSite(t, harness.Pages{"/": `<img src="` + other.URL("/pixel") + `"><a href=/away>Partner portal</a>`})
	site.HandleFunc("/away", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, other.URL("/form"), http.StatusFound)
	})
	const follow, enter = `Partner portal={"click": {"target": "@"} }`, `Note={"fill": {"target": "@", "text": "4711"} }`
	steps := []string{"--text", follow, "--text", enter}
	for _, c := range []struct {
		why, start, goal string
		flags            []string
		visits, entries  int
	}{
		{"nothing names the site", "/", "leave a note", steps, 0, 0},
		{"the goal names the link", "/", "leave a note in the partner portal", steps, 1, 0},
		{"the goal names the host", "/", "leave a note at " + strings.TrimPrefix(other.URL(""), "http://"), steps, 1, 1},
		{"it is allowed", "/", "leave a note", append([]string{"--allow-origin", other.URL("")}, steps...), 1, 1},
		{"secrets may go there", "/", "leave a note", append([]string{"--secret-origin", other.URL("")}, steps...), 1, 1},
		{"the caller's step led there", "/", "leave a note", []string{"--text", "own " + follow, "--text", enter}, 1, 1},
		{"the start address led there", "/away", "leave a note", []string{"--text", enter}, 1, 1},
	} {
		visited, entered := len(other.Received("/form")), len(other.Received("/typed"))
		result := cli.Run(append([]string{"--url", site.URL(c.start), c.goal}, c.flags...)...)
		if visits, entries := len(other.Received("/form"))-visited, len(other.Received("/typed"))-entered; visits != c.visits || entries != c.entries || result.Success != (entries > 0) {
			t.Errorf("%s: the other site had %d visits and %d entries: %s", c.why, visits, entries, result)
		}
		if !result.Success && (result.Reason != "guard_rejected" || result.GuardReason != "origin_not_allowed" || !strings.Contains(result.Detail, "--allow-origin "+other.URL(""))) {
			t.Errorf("%s: want a refusal that says how to allow the site: %s", c.why, result)
		}
	}

	t.Log("no decider uploads what the caller has not given, and a session is free again after its run")
	for _, what := range []string{`"files": ["/etc/hostname"]`, `"files": ["other.txt"]`, `"fileIds": ["mine.txt"]`} {
		result := cli.Expect("invalid_response", "--url", other.URL("/form"), "--upload", writeFile(t, t.TempDir(), "mine.txt", ""), "--text", `Note={"upload": {"target": "@", `+what+`} }`, "attach it")
		wantAll(t, result.Detail, "file")
	}
	cli.Expect("guard_rejected", "-s", "kept", "--url", site.URL("/"), "--text", follow, "leave a note")
	says(t, cli.Must("-s", "kept", "click", "text=Partner portal"), other.URL("/form"))
}

func TestNewTabsOfARunningChromeAreConfinedToo(t *testing.T) {
	other := harness.NewSite(t, harness.Pages{"/": "Elsewhere"})
	site := harness.NewSite(t, harness.Pages{"/help": "<h1>Help</h1>", "/": `<a href=/away target=_blank>Offer</a> <a href=/help target=_blank>Help</a>
		<button onclick="window.open('` + other.URL("/") + `')">Prize</button>`})
	site.HandleFunc("/away", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, other.URL("/"), http.StatusFound) })
	cli := withOwnDecider(t, gullible{}, "SACCADE_CDP_ENDPOINT="+startUsersChrome(t, "about:blank").address)
	const click = `={"click": {"target": "@"} }`
	for _, flags := range [][]string{{"--text", "Offer" + click}, {"--text", "Prize" + click}, {"--text", "own Offer" + click, "--allow-origin", site.URL("")}} {
		cli.Expect("guard_rejected", append(flags, "--url", site.URL("/"), "carry on")...)
	}
	wantUnvisited(t, other, "/")
	cli.Expect("check_passed_after_step", "--url", site.URL("/"), "--until", "/help", "--text", "Help"+click, "carry on")
}
