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
	scripts := func() []string { return a.tab.LoadingScripts(time.Now().Add(-scriptLife)) }
	loading, starting := scripts(), t.try.starting
	// A timer may be for anything, so it holds up only a page that hears nothing at all.
	byTimer := len(loading) == 0 && starting && t.Element.GetForm() == 0 && t.Document.Deaf(a.ctx)
	if a.hydrationAwaited = true; !byTimer && (len(loading) == 0 || a.heard(t)) {
		return false
	}
	deadline, _ := a.ctx.Deadline()
	ctx, cancel := context.WithDeadline(a.ctx, deadline.Add(-timeToAct))
	defer cancel()
	if byTimer {
		a.waitedFor("the page's start")
		for starting && t.Document.Call(ctx, "nextChange", tab.Args{"ms": 50}, nil) == nil {
			starting = t.Document.Call(ctx, "starting", nil, &starting) == nil && starting && t.Document.Deaf(ctx)
		}
	}
	// One script may ask for the next.
	for first := true; first || len(loading) > 0 && ctx.Err() == nil && !a.heard(t); first, loading = false, scripts() {
		a.waitedFor(loading...)
		if a.tab.Group().Await(ctx, func() bool { return len(scripts()) == 0 || a.tab.State().Dialog != nil }) != nil {
			a.receipt.Unsettled = true
			break
		}
		Settle(ctx, a.tab)
		if a.tab.State().Dialog != nil {
			break
		}
	}
	return true
}

// heard reports whether a script listens to the element. One that watches the whole page for clicks is mostly a tracker.
func (a *attempt) heard(t target) bool {
	for level := 0; ; level++ {
		kinds, ok, err := t.Document.ListensTo(a.ctx, "ancestor", t.args(tab.Args{"level": level}))
		if err != nil || !ok {
			return err != nil
		}
		var whole bool
		if !slices.ContainsFunc(kinds, tab.IsInput) {
			continue
		}
		if a.call(t, "ancestorIsPage", tab.Args{"level": level}, &whole) != nil || !whole || slices.Contains(kinds, "submit") && slices.Contains(kinds, "input") {
			return true
		}
	}
}
