package session

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/saccade-run/saccade/executor/internal/fence"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/origins"
)

// Limits is what decides where a session's browser may go.
type Limits struct {
	// Own is the executor's settings, and Asked those of a caller that has a say.
	Own   config.Config
	Asked *config.Config
	// Exposed says that other machines can reach the caller's gateway.
	Exposed bool
	Run     Confinement
}

// Confinement is a run's own limit, within the operator's. With no origins it is none.
type Confinement struct {
	ID      string
	Origins origins.List
	// Lifetime ends it even if the run's orchestrator never does; 0 for never.
	Lifetime time.Duration
}

func (l Limits) rules() fence.Rules {
	return fence.RulesFor(l.Own, *cmp.Or(l.Asked, &l.Own), l.Exposed)
}

// shape gives a plan a proxy if the limits call for one. A browser cannot be given one later, and only
// the operator's rules are worth starting it anew for.
func (l Limits) shape(p plan, earlier *Session) (plan, error) {
	rules := l.rules()
	if err := rules.Admit(l.Run.Origins); err != nil {
		return p, err
	}
	if p.attached {
		if rules.Guarded {
			return p, fault.New(fault.PermissionDenied, "a running Chrome cannot be put behind the egress guard").
				WithHint("Leave out the CDP endpoint, or have the operator set egress to open.")
		}
		return p, nil
	}
	open := earlier != nil && earlier.alive()
	p.kind.Proxied = rules.Guarded || len(rules.Origins) > 0 || open && earlier.kind.Proxied
	switch {
	case !open || p.kind != earlier.kind && !earlier.ephemeral:
		p.kind.Proxied = p.kind.Proxied || len(l.Run.Origins) > 0
	case p.kind.Proxied && !earlier.kind.Proxied:
		return p, earlier.errNoProxy()
	}
	return p, nil
}

func (s *Session) errNoProxy() error {
	return fault.New(fault.PermissionDenied, "the session %q was opened without the egress proxy, which the operator's rules now call for", s.name).
		WithHint("Close it with `saccade%s close`, and open it again.", inputs.SessionOption(s.name))
}

// limiter holds a session's limits as they stand.
type limiter struct {
	mu sync.Mutex
	Limits
	expiry *time.Timer
}

// Limit brings the session under new limits, unless they could not be kept. What they leave unsaid stays.
func (s *Session) Limit(ctx context.Context, given Limits) error {
	l := &s.limiter
	l.mu.Lock()
	defer l.mu.Unlock()
	next := l.Limits
	// A session that has served other machines stays guarded.
	next.Own, next.Asked, next.Exposed = given.Own, cmp.Or(given.Asked, l.Asked), l.Exposed || given.Exposed
	rules := next.rules()
	if err := rules.Admit(given.Run.Origins); err != nil {
		return err
	}
	if rules.Guarded && !s.kind.Proxied {
		return s.errNoProxy()
	}
	l.Limits = next
	// Only its own run ends a confinement.
	if run := given.Run; len(run.Origins) > 0 || run.ID != "" && run.ID == l.Run.ID {
		s.confine(run)
	}
	s.applyLimits(ctx)
	return nil
}

// confine and applyLimits are called with the limiter's lock held.
func (s *Session) confine(run Confinement) {
	l := &s.limiter
	if l.expiry != nil {
		l.expiry.Stop()
	}
	if l.Run, l.expiry = run, nil; run.Lifetime == 0 {
		return
	}
	var expiry *time.Timer
	expiry = time.AfterFunc(run.Lifetime, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.expiry == expiry {
			s.confine(Confinement{})
			s.applyLimits(context.Background())
		}
	})
	l.expiry = expiry
}

func (s *Session) applyLimits(ctx context.Context) {
	s.Tabs.Fence().Set(s.limiter.rules(), s.limiter.Run.Origins)
	s.Tabs.Intercept(ctx)
}

// EndBounds lifts the last action's bounds where a person has a window to work in, or the run is over and the session
// is one to keep. Elsewhere they stay until the next action, or the page could then do what it was kept from.
func (s *Session) EndBounds(ctx context.Context, runOver bool) {
	if s.Tabs.Fence().Bounded() && (s.kind.Headed || s.attached || runOver && !s.ephemeral) {
		s.Tabs.Fence().Bound(nil)
		s.Tabs.Intercept(ctx)
	}
}

// startLimited starts a session behind its fence.
func (m *Manager) startLimited(ctx context.Context, name string, p plan, options *saccadev1.SessionOptions, settings config.Config, limits Limits) (*Session, error) {
	around, err := fence.New(limits.rules(), limits.Run.Origins, p.kind.Proxied)
	if err != nil {
		return nil, err
	}
	s, err := m.start(ctx, name, p, options, settings, around)
	if err != nil {
		around.Close()
		return nil, err
	}
	s.limiter.mu.Lock()
	defer s.limiter.mu.Unlock()
	s.limiter.Limits = limits
	s.confine(limits.Run)
	return s, nil
}

// endLimits ends the proxy and the timer of a session that has closed.
func (s *Session) endLimits() {
	s.limiter.mu.Lock()
	defer s.limiter.mu.Unlock()
	s.confine(Confinement{})
	s.Tabs.Fence().Close()
}
