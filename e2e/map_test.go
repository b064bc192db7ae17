package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

func TestASitesMap(t *testing.T) {
	decider, cli := withPlanner(t)
	elsewhere := harness.NewSite(t, harness.Pages{"/": "<button>Other</button>"})
	site := harness.NewSite(t, harness.Pages{"/": `<a href=` + elsewhere.URL("/") + `>Partner</a>`})
	start, other := site.URL("/"), cli.With("SACCADE_TOKEN="+harness.OtherToken)
	wantKnown := func(cli *harness.CLI, want string, args ...string) {
		t.Helper()
		decider.say(allDone)
		cli.Expect("decider_done", append(args, "--url", start, "do it")...)
		var places []string
		for _, place := range decider.questions()[0].GetMap().GetPlaces() {
			places = append(places, fmt.Sprint(place.GetWay(), place.GetLabels()))
		}
		if got := strings.Join(places, "; "); got != want {
			t.Errorf("the map has %q, want %q", got, want)
		}
	}

	t.Log("every run adds to it, and the newest of a place wins")
	decider.say(`stop {reason: REASON_ABSTAINED searched: true} progress {places {way: "Mail" labels: "Old"} places {way: "Help" labels: ["FAQ", "Hi [secret:name]"]}}`)
	cli.Expect("abstained", "--url", start, "do it")
	decider.say(allDone + `progress {places {way: "Mail" labels: "New"}}`)
	cli.Must("run", "--dry-run", "--url", start, "do it")
	const both = "[Mail] [New]; [Help] [FAQ]"
	wantKnown(cli, both)

	t.Log("but not one that strays or does without the cache, and it is its owner's alone")
	decider.say(sayLook("Partner"), lookBack, allDone+`progress {places {way: "Partner"}}`)
	cli.Expect("decider_done", "--url", start, "do it")
	decider.say(allDone + `progress {places {way: "Uncached"}}`)
	cli.Expect("decider_done", "--no-cache", "--url", start, "do it")
	wantKnown(cli, "", "--no-cache")
	wantKnown(other, "")
	says(t, other.Must("map", "clear"), "forgot 0 maps")
	wantKnown(cli, both)

	t.Log("a look round takes its place")
	decider.say(allDone + `progress {places {labels: "Search"} places {way: ["Settings", "Mail"] labels: ["Signature", "Threads"]} places {way: "Help"}}`)
	if got, want := cli.Must("map", start), site.URL("")+": Search\n  Settings\n    Mail: Signature, Threads\n  Help"; got != want || !decider.questions()[0].GetLookAround() {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	cli.Must("open", start)
	wantAll(t, cli.Must("--json", "map"), `"origin":"`+site.URL("")+`"`, `{"way":["Help"],"labels":[]}`)
	wantKnown(cli, "[] [Search]; [Settings Mail] [Signature Threads]; [Help] []")
	says(t, cli.Must("map", "clear"), "forgot 1 map")
	wantKnown(cli, "")
}
