package executor_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/caller"
	"github.com/saccade-run/saccade/services/fault"
)

// The guard is only ever tried against the tests' own servers on loopback. Package egress has the table
// of the other addresses.

func (p *page) denied(err error, hint string) {
	p.t.Helper()
	if !fault.Is(err, fault.PermissionDenied) || !strings.Contains(fault.From(err).Hint, hint) {
		p.t.Fatalf("want a denial with the hint %q, got %v", hint, err)
	}
}

func TestEgressGuard(t *testing.T) {
	out := newOutsider(t)
	s := siteBeside(t, out, map[string]string{"/": waysOut + requesting["/"], "/relay": requesting["/relay"]})
	guarded := fmt.Sprintf("egress = 'guarded'\negress_allow = '%s'\n", strings.TrimPrefix(s.URL, "http://"))
	operator, rewrite := operated(t, guarded)
	looser := &saccadev1.Settings{Values: map[string]string{"egress": "open", "egress_allow": out.Endpoint, "allow_evaluate": "true"}}
	for _, ephemeral := range []bool{true, false} {
		rewrite(guarded)
		p := openAs(t.Context(), t, operator, s, &pb.OpenSessionRequest{Settings: looser, Options: &saccadev1.SessionOptions{Ephemeral: ephemeral}})
		p.barred(navigate(strings.Replace(out.URL, "localhost", "127.0.0.1", 1)), "address_not_allowed", "egress_allow")
		for _, name := range []string{"Redirect", "Post", "Tab"} {
			p.do(navigate(s.Other + "/")) // allowed by the address that the name leads to
			p.barred(click("text="+name), "address_not_allowed", out.Endpoint)
		}
		_, err := operator.Evaluate(t.Context(), &pb.EvaluateRequest{SessionId: p.id, Script: "1"})
		p.denied(err, "allow_evaluate")

		rewrite(guarded + "allow_evaluate = true")
		p.do(navigate(s.URL + "/"))
		for _, request := range requests {
			p.reachFor(out.URL+"/"+request.name, request.script)
		}
		out.untouched(t)
	}
}

func TestCallsFromOtherMachinesAreGuarded(t *testing.T) {
	out := newOutsider(t)
	exposed := caller.WithExposed(t.Context(), true)
	p := openAs(exposed, t, client, nil, &pb.OpenSessionRequest{Settings: &saccadev1.Settings{Values: map[string]string{"egress": "open"}}})
	p.barred(navigate(out.URL), "address_not_allowed", "egress_allow")
	_, err := client.Evaluate(exposed, &pb.EvaluateRequest{SessionId: p.id, Script: "1"})
	p.denied(err, "allow_evaluate")

	local := openAs(t.Context(), t, client, nil, new(pb.OpenSessionRequest))
	_, err = client.Execute(exposed, &pb.ExecuteRequest{SessionId: local.id, Action: navigate(out.URL)})
	p.denied(err, "open it again")
	out.untouched(t)
	local.do(navigate(out.URL))
}

func TestOperatorsOriginsBindEveryCaller(t *testing.T) {
	out := newOutsider(t)
	s := siteBeside(t, out, map[string]string{"/": waysOut})
	operator, rewrite := operated(t, "")
	p := openAs(t.Context(), t, operator, s, &pb.OpenSessionRequest{Settings: &saccadev1.Settings{Values: map[string]string{"allowed_origins": s.URL + "," + out.URL}}})
	p.do(navigate(s.URL + "/"))
	rewrite(fmt.Sprintf("allowed_origins = '%s'", s.URL))
	p.barred(click("text=Link"), "origin_not_allowed", "allowed_origins")
	p.denied(p.confine(only(out.URL)), "allowed_origins")
	_, err := operator.OpenSession(t.Context(), &pb.OpenSessionRequest{Name: "wider", Confinement: only(s.URL, out.URL)})
	p.denied(err, "allowed_origins")
	out.untouched(t)
}

func TestOnlyAllowedSchemesAreOpened(t *testing.T) {
	path := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(path, []byte("<title>Local</title>"), 0o600); err != nil {
		t.Fatal(err)
	}
	file := "file://" + filepath.ToSlash(path)
	s := siteBeside(t, newOutsider(t), map[string]string{"/": fmt.Sprintf(`<a href="%s">File</a> <a href="/away?%[1]s">Redirect</a>
		<a href="data:text/html,<title>Local</title>">Data</a> <a target=_blank href="%[1]s">Tab</a>`, file)})
	p := openSite(t, s)
	for _, address := range []string{file, "view-source:" + file, "data:text/html,x", "chrome://version", "javascript:1", "about:blank"} {
		if _, err := p.try(navigate(address)); !fault.Is(err, fault.InvalidArgument) {
			t.Errorf("opening %s gave %v", address, err)
		}
	}
	reload := &saccadev1.Action{Kind: &saccadev1.Action_Navigate{Navigate: &saccadev1.Navigate{To: &saccadev1.Navigate_History{History: saccadev1.HistoryMove_HISTORY_MOVE_RELOAD}}}}
	for _, name := range []string{"File", "Redirect", "Data", "Tab"} {
		p.do(navigate(s.URL + "/"))
		for _, action := range []*saccadev1.Action{click("text=" + name), reload} {
			if receipt, _ := p.try(action); receipt.GetTitle() == "Local" {
				t.Errorf("%s took the tab to %s", name, receipt.GetUrl())
			}
		}
	}

	p = openAs(t.Context(), t, client, s, &pb.OpenSessionRequest{Settings: &saccadev1.Settings{Values: map[string]string{"allowed_schemes": "file"}}})
	if receipt := p.do(navigate(file)); receipt.GetTitle() != "Local" {
		t.Errorf("an allowed file gave %v", receipt)
	}
}

// BenchmarkLimits loads a page of 50 scripts with no limit, behind the guard, and with allowed origins.
func BenchmarkLimits(b *testing.B) {
	var html strings.Builder
	for i := range 50 {
		fmt.Fprintf(&html, `<script src="/js?code=%d"></script>`, i)
	}
	s := siteBeside(b, newOutsider(b), map[string]string{"/": html.String()})
	for _, limits := range []struct {
		name   string
		values map[string]string
	}{
		{"none", nil},
		{"guard", map[string]string{"egress": "guarded", "egress_allow": strings.TrimPrefix(s.URL, "http://")}},
		{"origins", map[string]string{"allowed_origins": s.URL}},
	} {
		b.Run(limits.name, func(b *testing.B) {
			p := openAs(b.Context(), b, client, s, &pb.OpenSessionRequest{Settings: &saccadev1.Settings{Values: limits.values}})
			p.do(navigate(s.URL + "/"))
			for b.Loop() {
				p.do(navigate(s.URL + "/"))
			}
		})
	}
}
