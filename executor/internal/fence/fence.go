// Package fence decides where one session's browser may go, and remembers what it was kept from. The
// session's tabs ask it about each request, and its proxy, if it has one, about each connection.
package fence

import (
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/saccade-run/saccade/executor/internal/egress"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/origins"
)

// Confinement is a run's own limit, within the operator's.
type Confinement struct {
	Run     string
	Origins origins.List
	// Until ends it even if the run's orchestrator never does.
	Until time.Time
}

// Fence is one session's.
type Fence struct {
	proxy *egress.Proxy

	mu    sync.Mutex
	rules Rules
	run   Confinement
	// blocked is what no receipt has told of yet.
	blocked []*saccadev1.Blocked
	// failures holds why the proxy last made no connection, by HOST:PORT.
	failures map[string]error
}

// New returns a fence, with a proxy if the browser is to connect through one.
func New(rules Rules, proxied bool) (*Fence, error) {
	f := &Fence{rules: rules}
	var err error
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

// change makes a change under the lock, and cuts the connections that it forbids.
func (f *Fence) change(apply func() bool) bool {
	f.mu.Lock()
	changed := apply()
	f.mu.Unlock()
	if changed && f.proxy != nil {
		f.proxy.Review()
	}
	return changed
}

// SetRules replaces the operator's rules, and reports whether they differ.
func (f *Fence) SetRules(rules Rules) bool {
	return f.change(func() bool {
		old := f.rules
		f.rules = rules
		return !reflect.DeepEqual(old, rules)
	})
}

// Confine replaces the run's limit. It can only narrow the operator's.
func (f *Fence) Confine(c Confinement) (err error) {
	f.change(func() bool {
		for _, o := range c.Origins {
			if len(f.rules.Origins) > 0 && !f.rules.Origins.Covers(o) {
				err = Error(outside(o, false))
				return false
			}
		}
		f.run, f.blocked = c, nil
		return true
	})
	return err
}

// Release ends a run's limit, and reports whether there was one. With onlyIfDue, its time must be up.
func (f *Fence) Release(run string, onlyIfDue bool) bool {
	return f.change(func() bool {
		if f.run.Run != run || onlyIfDue && time.Now().Before(f.run.Until) {
			return false
		}
		f.run, f.blocked = Confinement{}, nil
		return true
	})
}

// Origins returns the only origins that may be reached; none if all may.
func (f *Fence) Origins() origins.List {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.run.Origins) == 0 || len(f.rules.Origins) == 0 {
		return slices.Concat(f.run.Origins, f.rules.Origins)
	}
	// The operator's list may have shrunk under the run. If nothing is left, nothing may be reached.
	both := slices.DeleteFunc(slices.Clone(f.run.Origins), func(o origins.Origin) bool { return !f.rules.Origins.Covers(o) })
	return append(both, origins.Origin{Host: "invalid", Port: 80})
}

// Request returns why a request may not leave; nil if it may.
func (f *Fence) Request(address string) *saccadev1.Blocked {
	o, ok := origins.Of(address)
	if !ok {
		if !slices.Contains([]string{"http", "https", "ws", "wss"}, origins.Scheme(address)) {
			return nil // it does not leave the machine
		}
		o = origins.Origin{Host: "unreadable.invalid", Port: 80}
	}
	return f.judge(o)
}

func (f *Fence) judge(o origins.Origin) *saccadev1.Blocked {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case len(f.rules.Origins) > 0 && !f.rules.Origins.Covers(o):
		return outside(o, false)
	case len(f.run.Origins) > 0 && !f.run.Origins.Covers(o):
		return outside(o, true)
	}
	return nil
}

func (f *Fence) allowsScheme(scheme string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return scheme == "http" || scheme == "https" || slices.Contains(f.rules.Schemes, scheme)
}

// Move returns why a page may not take its tab to that scheme; nil if it may. A blank page, a blob and
// a script are the page's own content, and lead nowhere new.
func (f *Fence) Move(address string) *saccadev1.Blocked {
	scheme := origins.Scheme(address)
	if f.allowsScheme(scheme) || slices.Contains([]string{"", "about", "blob", "javascript"}, scheme) {
		return nil
	}
	return &saccadev1.Blocked{
		Destination: scheme + ":", Rule: saccadev1.Refusal_REFUSAL_SCHEME_NOT_ALLOWED,
		Detail: scheme + ": is not an allowed scheme", Hint: "Only http and https are, unless the setting allowed_schemes adds more.",
	}
}

// Open refuses an address that a caller may not load.
func (f *Fence) Open(address string) error {
	if err := inputs.Address(address); err != nil {
		return err
	}
	if scheme := origins.Scheme(address); !f.allowsScheme(scheme) {
		return fault.New(fault.InvalidArgument, "%q is not an http or https address", address).
			WithHint("Serve local files over http, or have the operator add %s to the setting allowed_schemes.", scheme)
	}
	if blocked := f.Request(address); blocked != nil {
		return Error(blocked)
	}
	return nil
}
