package fence

import (
	"fmt"
	"io"
	"net"
	"net/url"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/proxy"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/origins"
)

func settings(t *testing.T, pairs string) config.Config {
	values := map[string]string{}
	for pair := range strings.FieldsSeq(pairs) {
		name, value, _ := strings.Cut(pair, "=")
		values[name] = value
	}
	c, err := config.Source{}.For(&saccadev1.Settings{Values: values})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestACallerCanTightenTheRulesButNotLoosenThem(t *testing.T) {
	const loose = "egress=open egress_allow=wiki.test allow_evaluate=true allowed_schemes=file"
	a, _ := origins.Parse([]string{"https://a.test"})
	wiki, _ := origins.ParseDestination("wiki.test")
	guarded := Rules{Guarded: true, NoEvaluate: true}
	for _, c := range []struct {
		own, asked string
		exposed    bool
		want       Rules
	}{
		{},
		{asked: "allowed_schemes=FILE", want: Rules{Schemes: []string{"file"}}},
		{own: "egress=open", asked: "egress=guarded", want: guarded},
		{asked: "egress=guarded egress_allow=wiki.test allow_evaluate=true", want: Rules{Guarded: true, Exceptions: origins.Destinations{wiki}}},
		{own: "egress=guarded", asked: loose, want: guarded},
		{own: "allowed_origins=https://a.test", asked: "allowed_origins=https://b.test allowed_schemes=file", want: Rules{Origins: a}},
		{exposed: true, asked: loose, want: guarded},
		{exposed: true, own: "egress=open", want: Rules{NoEvaluate: true}},
		{exposed: true, own: "allow_evaluate=true", want: Rules{Guarded: true}},
	} {
		if got := RulesFor(settings(t, c.own), settings(t, c.asked), c.exposed); !got.equal(c.want) {
			t.Errorf("%+v gave %+v", c, got)
		}
	}
}

func TestOnlyANavigationSinceTheActionBeganIsItsDoing(t *testing.T) {
	f := new(Fence)
	f.Note(outside(origins.Origin{Host: "earlier.test", Port: 80}, true), saccadev1.BlockedKind_BLOCKED_KIND_PAGE)
	for i := range 2 * mostBlocked {
		f.Note(outside(origins.Origin{Host: fmt.Sprint("ad", i, ".test"), Port: 80}, true), saccadev1.BlockedKind_BLOCKED_KIND_REQUEST)
	}
	all, navigation := f.Take(time.Now().Add(time.Second))
	if navigation != nil || len(all) != mostBlocked || all[0].GetDestination() != "http://earlier.test" {
		t.Errorf("got %v among %v", navigation, all)
	}
	if all, _ := f.Take(time.Time{}); len(all) > 0 {
		t.Errorf("%v was told twice", all)
	}
}

func TestTighterRulesCutAnOpenConnection(t *testing.T) {
	server, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = server.Close() }()
	f, err := New(Rules{}, nil, true)
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	address, _ := url.Parse(f.Proxy())
	dialer, _ := proxy.FromURL(address, proxy.Direct)
	named := strings.Replace(server.Addr().String(), "127.0.0.1", "localhost", 1)
	conn, err := dialer.Dial("tcp", named)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close() }()

	f.Set(Rules{Guarded: true}, nil)
	_ = conn.SetDeadline(time.Now().Add(30 * time.Second))
	if _, err := io.ReadAll(conn); err != nil {
		t.Errorf("the connection stayed open: %v", err)
	}
	if _, err := dialer.Dial("tcp", named); err == nil || !strings.Contains(f.Unreachable("http://"+named), "loopback") {
		t.Errorf("a name for loopback gave %v, for the reason %q", err, f.Unreachable("http://"+named))
	}
}
