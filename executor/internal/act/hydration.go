package act

import (
	"context"
	"slices"
	"time"

	"github.com/saccade-run/saccade/executor/internal/tab"
	"github.com/saccade-run/saccade/services/effect"
)

const (
	// scriptLife is how long after it was asked for a script is still expected.
	scriptLife = 10 * time.Second
	// timeToAct is kept back from a wait, for the action itself.
	timeToAct = time.Second
)

// awaitHydration waits, once in an action, for the script that will bring an element to life: until then a click is
// lost, and text is wiped. It reports whether it waited.
func (a *attempt) awaitHydration(t target) bool {
	if a.begun || a.hydrationAwaited || effect.LeadsAway(t.Element) || a.Action.GetScroll() != nil {
		return false
	}
	a.hydrationAwaited = true
	deadline, _ := a.ctx.Deadline()
	ctx, cancel := context.WithDeadline(a.ctx, deadline.Add(-timeToAct))
	defer cancel()
	waited := a.awaitScripts(ctx, t)
	return a.awaitStartingTimers(ctx, t) || waited
}

func (a *attempt) awaitScripts(ctx context.Context, t target) (waited bool) {
	scripts := func() []string { return a.tab.LoadingScripts(time.Now().Add(-scriptLife)) }
	// One script may ask for the next.
	for ; len(scripts()) > 0 && !a.heard(t); waited = true {
		a.waitedFor(scripts()...)
		if a.tab.Group().Await(ctx, func() bool { return len(scripts()) == 0 || a.tab.State().Dialog != nil }) != nil {
			a.receipt.Unsettled = true
			return true
		}
		Settle(ctx, a.tab)
	}
	return waited
}

// awaitStartingTimers waits only on a page that hears nothing at all, since a timer may be for anything.
func (a *attempt) awaitStartingTimers(ctx context.Context, t target) (waited bool) {
	ctx, cancel := context.WithTimeout(ctx, startCap)
	defer cancel()
	for starting := t.try.starting; starting && t.Document.Deaf(ctx); waited = true {
		a.waitedFor("the page's start")
		if t.Document.Call(ctx, "nextChange", tab.Args{"ms": 50}, nil) != nil || t.Document.Call(ctx, "starting", nil, &starting) != nil {
			return true
		}
	}
	return waited
}

// heard reports whether a script listens to the element. One that watches the whole page, but only for presses,
// is mostly a tracker.
func (a *attempt) heard(t target) bool {
	for level := 0; ; level++ {
		at := tab.Args{"level": level}
		kinds, ok, err := t.Document.ListensTo(a.ctx, "ancestor", t.args(at))
		if err != nil || !ok {
			return err != nil
		}
		if !slices.ContainsFunc(kinds, tab.IsInput) {
			continue
		}
		var whole bool
		if a.call(t, "ancestorIsPage", at, &whole) != nil || !whole || slices.Contains(kinds, "submit") && slices.Contains(kinds, "input") {
			return true
		}
	}
}
