package act

import (
	"cmp"

	"github.com/saccade-run/saccade/executor/internal/keys"
	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// mayNavigate refuses an address that the session's fence does not let a caller load.
func (a *attempt) mayNavigate(action *saccadev1.Navigate) error {
	address := action.GetUrl()
	if move := action.GetHistory(); move != saccadev1.HistoryMove_HISTORY_MOVE_UNSPECIFIED {
		// Reloading an error page asks in our name for an address that the page was refused.
		state := a.tab.State()
		if move != saccadev1.HistoryMove_HISTORY_MOVE_RELOAD || state.LoadError == "" {
			return nil
		}
		address = state.URL
	}
	limits := a.tab.Group().Fence()
	if err := limits.Rules().CheckScheme(address); err != nil {
		return err
	}
	return a.bar(cmp.Or(limits.Request(address), limits.Visit(address)), saccadev1.BlockedKind_BLOCKED_KIND_PAGE)
}

// mayOpenAside refuses a middle or a modified click, or a chord with Enter, that the fence could not follow. The tab that
// it opens asks for its page before we can pause its requests, so only a proxy keeps it in, and that knows no bounds.
func (a *attempt) mayOpenAside(t target) error {
	manner, limits := a.Action.GetClick(), a.tab.Group().Fence()
	aside := manner.GetButton() == saccadev1.MouseButton_MOUSE_BUTTON_MIDDLE || len(manner.GetModifiers()) > 0
	if stroke, err := keys.Parse(a.Action.GetPress().GetKey()); err == nil {
		aside = stroke.Downs() > 1 && stroke.Activates() == "Enter"
	}
	if !aside || !limits.Bounded() && (!limits.LimitsOrigins() || limits.Proxy() != "") {
		return nil
	}
	var leads bool
	if err := a.call(t, "leadsAway", nil, &leads); err != nil || !leads {
		return err
	}
	return &tab.Refusal{Reason: "origin_not_allowed", Detail: "it would open a tab that this session cannot keep to the allowed origins; click it plainly"}
}

// takeBlocked puts what the fence has blocked in the receipt, and reports whether the action led to it.
func (a *attempt) takeBlocked() bool {
	if a.receipt.GetBlocked() == nil {
		a.receipt.Blocked, a.barred = a.tab.Group().Fence().Take(a.mark.Time)
	}
	return a.begun && a.barred != nil
}

// reportBlocked fails an action that led to a page which was blocked. A blocked new tab is no failure
// if the action did something besides: it may have been an advertisement. Under bounds it always is.
func (a *attempt) reportBlocked() {
	if !a.takeBlocked() || a.receipt.GetOutcome() != saccadev1.Outcome_OUTCOME_DELIVERED {
		return
	}
	effects := a.receipt.GetEffects()
	besides := effects.GetNavigated() || effects.GetContentChanged() || effects.GetNewTab()
	if a.barred.GetKind() == saccadev1.BlockedKind_BLOCKED_KIND_NEW_TAB && besides && a.Policy.GetBounds() == nil {
		return
	}
	a.receipt.Refusal = a.barred.GetRule()
	a.fail(a.barred.GetHint(), "the navigation was blocked: %s", a.barred.GetDetail())
}
