// Package quota limits how fast each caller may call.
package quota

import (
	"context"
	"sync"

	"golang.org/x/time/rate"

	"github.com/saccade-run/saccade/services/fault"
)

// burstSeconds is how many seconds' worth of calls may come at once.
const burstSeconds = 2

// Rate keeps an allowance for each token's name. Doors that share one share the allowances. A nil Rate
// allows everything.
type Rate struct {
	perSecond int

	mu     sync.Mutex
	owners map[string]*rate.Limiter
}

// PerSecond returns a Rate of that many calls, or nil for 0.
func PerSecond(calls int) *Rate {
	if calls == 0 {
		return nil
	}
	return &Rate{perSecond: calls, owners: map[string]*rate.Limiter{}}
}

// Take counts a call, or refuses it. Only a caller with a token may be counted, which bounds the names.
func (r *Rate) Take(owner string) error {
	if r == nil {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.owners[owner] == nil {
		r.owners[owner] = rate.NewLimiter(rate.Limit(r.perSecond), burstSeconds*r.perSecond)
	}
	if r.owners[owner].Allow() {
		return nil
	}
	return fault.New(fault.ResourceExhausted, "too many calls: a token may make %d a second", r.perSecond).
		WithHint("Nothing was done. Try again in a second, or ask the operator to raise rate_limit.")
}

type rateKey struct{}

// With returns a context that has the rate of its door, for a stream that carries many calls.
func With(ctx context.Context, r *Rate) context.Context { return context.WithValue(ctx, rateKey{}, r) }

// From returns the rate that With gave, or nil.
func From(ctx context.Context) *Rate {
	r, _ := ctx.Value(rateKey{}).(*Rate)
	return r
}
