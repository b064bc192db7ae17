package e2e

import (
	"strings"
	"testing"

	"github.com/saccade-run/saccade/e2e/harness"
)

func TestAllowOrigin(t *testing.T) {
	partner := harness.NewSite(t, harness.Pages{"/offer": "<h1>Offer</h1>"})
	tracker := harness.NewSite(t, harness.Pages{"/pixel": ""})
	site := harness.NewSite(t, harness.Pages{"/": `<img src="` + tracker.URL("/pixel") + `"><a href="` + partner.URL("/offer") + `">Offer</a>`})
	cli := harness.Shared(t)
	goal := []string{"--no-cache", "--until", "/offer", "click Offer"}

	var result struct {
		Reason, GuardReason, Detail string
		Blocked                     []struct{ Destination, Kind string }
	}
	output := cli.Do(append([]string{"run", "--url", site.URL("/"), "--allow-origin", site.URL("")}, goal...)...)
	output.Decode(t, &result)
	if result.Reason != "guard_rejected" || result.GuardReason != "origin_not_allowed" || !strings.Contains(result.Detail, "--allow-origin "+partner.URL("")) ||
		len(result.Blocked) != 2 || result.Blocked[0].Destination != tracker.URL("") || result.Blocked[1].Kind != "page" {
		t.Errorf("a run that was to leave its origin gave %s", output)
	}
	if got := partner.Received("/offer"); len(got) > 0 {
		t.Errorf("the forbidden site received %v", got)
	}
	cli.Expect("check_passed_after_step", append([]string{"--url", site.URL("/"), "--allow-origin", partner.URL("")}, goal...)...)
	if got := tracker.Received("/pixel"); len(got) > 0 {
		t.Errorf("the forbidden site received %v", got)
	}

	// A session that a run joins is confined for the run alone, also when the run cannot begin.
	cli.Must("-s", "joined", "open", "--ephemeral", site.URL("/"))
	defer cli.Do("-s", "joined", "close")
	cli.Expect("guard_rejected", append([]string{"-s", "joined", "--allow-origin", tracker.URL("")}, goal...)...)
	cli.Must("-s", "joined", "click", "text=Offer")
	cli.Must("-s", "joined", "open", site.URL("/"))
	if output := cli.Do("-s", "joined", "run", "--allow-origin", tracker.URL(""), "--until-selector", "css=a[", "click Offer"); output.Exit != 2 {
		t.Errorf("a bad selector gave %s", output)
	}
	cli.Must("-s", "joined", "click", "text=Offer")
}

func TestEgressGuardOfAServer(t *testing.T) {
	inner := harness.NewSite(t, harness.Pages{"/": "<h1>Inner</h1>"})
	site := harness.NewSite(t, harness.Pages{"/": `<a href="` + inner.URL("/") + `">Inner</a>`})
	cli := harness.OneProcess(t, "SACCADE_EGRESS=guarded", "SACCADE_EGRESS_ALLOW="+strings.TrimPrefix(site.URL(""), "http://")).CLI
	cli = cli.With("SACCADE_EGRESS=open", "SACCADE_ALLOW_EVALUATE=true")
	cli.Must("open", "--ephemeral", site.URL("/"))
	for want, args := range map[string][]string{
		"allow_evaluate":      {"evaluate", "1"},
		"address_not_allowed": {"run", "--allow-origin", inner.URL(""), "click Inner"},
		"egress_allow":        {"open", inner.URL("/")},
	} {
		cli.Must("open", site.URL("/"))
		if output := cli.Do(args...); output.Exit == 0 || !strings.Contains(output.String(), want) {
			t.Errorf("%q: want a failure that names %s, got %s", args, want, output)
		}
	}
	if got := inner.Received("/"); len(got) > 0 {
		t.Errorf("the forbidden site received %v", got)
	}
}
