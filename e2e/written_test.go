package e2e

import (
	"net/url"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

// The goals here are model-written.

func formSite(t *testing.T, fields string) *harness.Site {
	return harness.NewSite(t, harness.Pages{"/": `<form method=post action=/sent>` + fields + `<button>Send</button></form>`, "/sent": "<h1>Received</h1>"})
}

func TestReplayDropsNoClauseThatNeededNoAction(t *testing.T) {
	site := harness.NewSite(t, harness.Pages{"/sent": "<h1>Received</h1>"})
	form := func(ticked string) string {
		return `<form method=post action=/sent><label><input type=checkbox name=porter ` + ticked + `> Porter</label><label>Deck <input name=deck></label><button>Send</button></form>`
	}
	change := changeable(site, "/cabin", form("checked"))
	cli, args := harness.Shared(t), []string{"--url", site.URL("/cabin"), "tick Porter, type 4 into Deck and click Send"}
	wantCache(t, cli.Expect("decider_done", args...), "remembered", "local", "local")
	change(form(""))
	wantCache(t, cli.Expect("replay_done", args...), "replayed", "replay", "replay", "replay")
	if got := site.Received("/sent"); len(got) != 2 || got[1].Form.Get("porter") != "on" {
		t.Errorf("the site received %v", got)
	}
}

func TestEveryItemOfAListIsTicked(t *testing.T) {
	var boxes string
	for _, name := range []string{"zu", "Hq4", "or", "Tn", "9xB", "left"} {
		boxes += `<label><input type=checkbox name=box value=` + name + `>` + name + `</label>`
	}
	site := formSite(t, boxes)
	pursueLocally(t, "decider_done", site.URL("/"), "Select zu, Hq4, Tn, 9xB and click Send")
	receivedOnce(t, site, "/sent", url.Values{"box": {"zu", "Hq4", "Tn", "9xB"}})
}

func TestANameInBracesIsBoundOrRefused(t *testing.T) {
	site, cli := formSite(t, `<label>Boat <input name=boat></label>`), harness.Shared(t)
	args := []string{"--url", site.URL("/"), "type {boat} into Boat and click Send"}
	problem := wantFault(t, cli, 2, "INVALID_ARGUMENT", append([]string{"run", "--var", "bot=Tern"}, args...)...)
	wantAll(t, problem.Hint, "--var boat=")
	wantUnvisited(t, site, "/")

	cli.Expect("decider_done", append(args, "--var", "boat=Tern, then click Cancel")...)
	receivedOnce(t, site, "/sent", url.Values{"boat": {"Tern, then click Cancel"}})
}

func TestADateIsTypedAsItsFieldShowsItOrNotAtAll(t *testing.T) {
	for field, want := range map[string]string{
		`<input name=day placeholder="DD.MM.YYYY">`:  "04.03.2031",
		`<input name=day> <small>MM/DD/YYYY</small>`: "03/04/2031",
		`<input name=day value="2029-12-25">`:        "2031-03-04",
		`<input name=day type=date>`:                 "2031-03-04",
		`<input name=day value="01/02/2029">`:        "",
	} {
		site := formSite(t, `<p><label for=d>Sailing</label> `+strings.Replace(field, "<input", "<input id=d", 1))
		result := harness.Shared(t).Run("--decider", "local", "--url", site.URL("/"), "set Sailing to 4 March 2031 and click Send")
		if got := site.Received("/sent"); result.Success != (want != "") || want == "" && len(got) > 0 || want != "" && got[0].Form.Get("day") != want {
			t.Errorf("with %s the site received %v, want %q: %s", field, got, want, result)
		}
	}
}

func TestTextWithNoNamedFieldReplacesNothing(t *testing.T) {
	site := formSite(t, `<label>Skipper <input name=skipper value=Ines autofocus></label><label>Remarks <textarea name=remarks></textarea></label>`)
	result := harness.Shared(t).Run("--decider", "local", "--url", site.URL("/"), `type "calm sea" and click Send`)
	got := site.Received("/sent")
	if result.Success != (len(got) == 1) || result.Success && (got[0].Form.Get("skipper") != "Ines" || got[0].Form.Get("remarks") != "calm sea") {
		t.Errorf("the site received %v: %s", got, result)
	}
}

func TestAStartAddressIsLoadedAfreshDespiteItsFragment(t *testing.T) {
	site, cli := formSite(t, `<label>Boat <input name=boat></label><label>Berth <input name=berth></label>`), harness.Shared(t)
	defer cli.Must("-s", "afresh", "close")
	cli.Must("-s", "afresh", "open", site.URL("/#new"), "--ephemeral")
	cli.Must("-s", "afresh", "fill", "css=[name=berth]", "left over")
	cli.Expect("decider_done", "-s", "afresh", "--url", site.URL("/#new"), "type Tern into Boat and click Send")
	receivedOnce(t, site, "/sent", url.Values{"boat": {"Tern"}, "berth": {""}})
}

func TestOthersStayOutOfASessionWhileARunHoldsIt(t *testing.T) {
	var refused, read harness.Output
	cli := harness.Shared(t)
	s := script(t, counterPage+`<button id=other onclick="hit('other')">Other</button>`, during(clickOn("Add"), func() {
		refused, read = cli.Do("-s", "held", "click", "css=#other", "-t", "300"), cli.Do("-s", "held", "snapshot")
	}), sayDone)
	defer cli.Must("-s", "held", "close")
	cli.Must("-s", "held", "open", s.site.URL("/"), "--ephemeral")
	result := s.expect("decider_done", 1, "-s", "held")
	if wantAll(t, refused.Stderr, result.RunID, "nothing was done"); refused.Exit == 0 || read.Exit != 0 {
		t.Errorf("want the click refused, and the snapshot given: %s\n%s", refused, read)
	}
	cli.Must("-s", "held", "click", "css=#other")
	s.wantHits("add", "other")
}

func TestAnExceptedBoxIsNotSentTicked(t *testing.T) {
	site := formSite(t, `<label><input type=checkbox name=box value=tea>Tea</label><label><input type=checkbox name=box value=rum checked>Rum</label>`)
	pursueLocally(t, "decider_done", site.URL("/"), "select all except Rum and click Send")
	receivedOnce(t, site, "/sent", url.Values{"box": {"tea"}})
}
