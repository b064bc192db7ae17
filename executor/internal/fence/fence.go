// Package fence decides where one session's browser may go, and remembers what it was kept from. The
// session's tabs ask it about each request, and its proxy, if it has one, about each connection.
package fence

import (
	"slices"
	"sync"

	"github.com/saccade-run/saccade/executor/internal/egress"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/origins"
)

// Fence is one session's.
type Fence struct {
	proxy *egress.Proxy

	mu    sync.Mutex
	rules Rules
	// run holds a run's own limit, within the operator's; nothing if there is none.
	run origins.List
	// bounds is nil unless the last action had any.
	bounds *Bounds
	// notes is what no receipt has told of yet.
	notes []note
	// failures holds why the proxy last made no connection, by HOST:PORT.
	failures map[string]error
}

// New returns a fence, with a proxy if the browser is to connect through one.
func New(rules Rules, run origins.List, proxied bool) (f *Fence, err error) {
	f = &Fence{rules: rules, run: run}
	if proxied {
		f.proxy, err = egress.Start(gate{f})
	}
	return f, err
}

// Proxy returns the address of the proxy; "" if there is none.
func (f *Fence) Proxy() string {
	if f.proxy == nil {
		return ""
	}
	return f.proxy.URL()
}

// Close ends the proxy.
func (f *Fence) Close() {
	if f.proxy != nil {
		f.proxy.Close()
	}
}

// Set replaces the operator's rules and the run's origins, and cuts the connections that they forbid.
func (f *Fence) Set(rules Rules, run origins.List) {
	f.mu.Lock()
	changed := !f.rules.equal(rules) || !slices.Equal(f.run, run)
	if changed {
		f.rules, f.run, f.notes = rules, run, nil
	}
	f.mu.Unlock()
	if changed && f.proxy != nil {
		f.proxy.Review()
	}
}

// Rules returns the operator's rules.
func (f *Fence) Rules() Rules {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.rules
}

// LimitsOrigins reports whether Request can block anything, so that requests have to wait for it.
func (f *Fence) LimitsOrigins() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(f.rules.Origins)+len(f.run) > 0
}

// Request returns why a request may not leave; nil if it may.
func (f *Fence) Request(address string) *saccadev1.Blocked {
	if o, remote := destination(address); remote {
		return f.judge(o)
	}
	return nil
}

// destination returns the origin of an address, and whether a request for it leaves the browser.
func destination(address string) (o origins.Origin, remote bool) {
	if o, ok := origins.Of(address); ok {
		return o, true
	}
	return origins.Origin{Host: "unreadable.invalid", Port: 80}, slices.Contains([]string{"http", "https", "ws", "wss"}, origins.Scheme(address))
}

func (f *Fence) judge(o origins.Origin) *saccadev1.Blocked {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case !f.rules.allows(o):
		return outside(o, false)
	case len(f.run) > 0 && !f.run.Covers(o):
		return outside(o, true)
	}
	return nil
}

// CheckScheme refuses an address that is malformed, or of a scheme that a caller may not load.
func (r Rules) CheckScheme(address string) error {
	if err := inputs.Address(address); err != nil {
		return err
	}
	if scheme := origins.Scheme(address); scheme != "http" && scheme != "https" && !slices.Contains(r.Schemes, scheme) {
		return fault.New(fault.InvalidArgument, "%q is not an http or https address", address).
			WithHint("Serve local files over http, or have the operator add %s to the setting allowed_schemes.", scheme)
	}
	return nil
}
