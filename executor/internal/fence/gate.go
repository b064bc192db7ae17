package fence

import (
	"errors"
	"fmt"
	"net"
	"net/netip"

	"github.com/saccade-run/saccade/executor/internal/egress"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/origins"
)

// mostFailures bounds what is remembered of connections that were not made.
const mostFailures = 200

// gate is the fence as its proxy sees it.
type gate struct{ *Fence }

// denial carries a block through a dialler.
type denial struct{ blocked *saccadev1.Blocked }

func (d denial) Error() string { return d.blocked.GetDetail() }

// AdmitHost judges by host and port: a connection does not show its scheme.
func (g gate) AdmitHost(host string, port uint16) error {
	likely := origins.Origin{Secure: port == 443, Host: host, Port: port}
	blocked := g.judge(likely)
	if blocked == nil || g.judge(origins.Origin{Secure: !likely.Secure, Host: host, Port: port}) == nil {
		return nil
	}
	return denial{blocked}
}

// AdmitAddress does not tell the address that a name led to, which is the operator's business.
func (g gate) AdmitAddress(host string, to netip.AddrPort) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	kind := egress.Special(to.Addr())
	if !g.rules.Guarded || kind == "" || g.rules.Exceptions.Hold(host, to) {
		return nil
	}
	place := origins.Origin{Host: host, Port: to.Port()}.Endpoint()
	return denial{&saccadev1.Blocked{
		Destination: place, Rule: saccadev1.Refusal_REFUSAL_ADDRESS_NOT_ALLOWED,
		Detail: fmt.Sprintf("the egress guard denies %s, whose address is not public (%s)", place, kind),
		Hint:   fmt.Sprintf("The operator can add %s to the setting egress_allow.", place),
	}}
}

func (g gate) Failed(host string, port uint16, why error) {
	if refused, ok := errors.AsType[denial](why); ok {
		g.Note(refused.blocked, saccadev1.BlockedKind_BLOCKED_KIND_REQUEST)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.failures == nil || len(g.failures) > mostFailures {
		g.failures = map[string]error{}
	}
	g.failures[origins.Origin{Host: host, Port: port}.Endpoint()] = why
}

// Unreachable returns why the proxy did not connect a tab to its page, and notes it if a rule did that.
func (f *Fence) Unreachable(address string) string {
	o, _ := origins.Of(address)
	f.mu.Lock()
	why := f.failures[o.Endpoint()]
	f.mu.Unlock()
	if why == nil {
		return "the egress proxy made no connection"
	}
	if refused, ok := errors.AsType[denial](why); ok {
		f.Note(refused.blocked, saccadev1.BlockedKind_BLOCKED_KIND_PAGE)
		return refused.Error()
	}
	if _, ok := errors.AsType[*net.DNSError](why); ok {
		return o.Host + " could not be looked up" // the error names the operator's resolver
	}
	if failed, ok := errors.AsType[*net.OpError](why); ok {
		return failed.Err.Error()
	}
	return why.Error()
}
