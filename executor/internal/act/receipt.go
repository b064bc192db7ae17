package act

import (
	"context"
	"errors"
	"time"

	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
	"github.com/saccade-run/saccade/services/fault"
)

// lastWord is how long a page gets for one more answer after its time is up.
const lastWord = 500 * time.Millisecond

// conclude puts in the receipt what has changed. It has time of its own, so that even an action that
// has run out of time gets its receipt.
func (a *attempt) conclude() {
	receipt, effects := a.receipt, a.receipt.GetEffects()
	touched := a.begun && receipt.GetOutcome() != saccadev1.Outcome_OUTCOME_REFUSED
	patience := lastWord
	if deadline, _ := a.ctx.Deadline(); touched {
		// A page that is busy may yet say what came of the action.
		patience = max(patience, time.Until(deadline))
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(a.ctx), patience)
	defer cancel()

	if state := a.tab.State(); state.Dialog != nil || state.Crashed || state.Navigating || !a.askDocuments(ctx, touched) {
		receipt.Title = a.tab.Title(ctx)
	} else if a.verify != nil {
		// A control that has gone with its page cannot be read back, and the receipt says no more than that.
		_ = a.verify(ctx)
	}
	state := a.tab.State()
	receipt.Url = state.URL
	if touched {
		effects.Requests = int32(a.requestCount() - a.requests)
		effects.Navigated = state.Moves != a.before.Moves
		effects.Downloads = a.tab.Group().Downloads(a.mark)
		effects.Dialog, effects.Writes = state.Dialog, a.ownWrites()
		if state.Commits != a.before.Commits || effects.GetNewTab() {
			effects.HttpStatus, effects.NavigationError = int32(state.Status), state.LoadError
		}
		if state.Navigating && state.Dialog == nil && a.ctx.Err() != nil {
			a.hangs(touched)
		}
		if a.tab.Group().TurnedAwaySince(a.mark) {
			a.fail("Close some with `saccade tab close N`, and reload the page; or close the session.", "the page opened more than the %d tabs that a session may have", tab.MostTabs)
		}
		if state.Crashed {
			a.fail(tab.ErrCrashed.Hint, "%s", tab.ErrCrashed.Message)
		}
	}
	effects.Changed = effects.GetChanged() || effects.GetContentChanged() || effects.GetNavigated() || effects.GetNewTab() ||
		effects.GetTabClosed() || effects.GetDialog() != nil || len(effects.GetDownloads()) > 0 || effects.GetScrolled() != 0 ||
		len(effects.GetMessages()) > 0 || effects.GetRedrawn() || a.controlChanged()
}

func (a *attempt) controlChanged() bool {
	effects, before := a.receipt.GetEffects(), a.receipt.GetTarget()
	return a.dispatched && ((effects.Value != nil && effects.GetValue() != before.GetValue()) ||
		(effects.Checked != nil && effects.GetChecked() != before.GetChecked()))
}

// hangs notes that the page did not answer in time, which is no success for an action that touched it.
func (a *attempt) hangs(touched bool) {
	hang := fault.From(a.tab.Explain(context.DeadlineExceeded))
	if touched && a.receipt.GetOutcome() == saccadev1.Outcome_OUTCOME_DELIVERED {
		a.fail(hang.Hint, "%s", hang.Message)
	}
}

// askDocuments ends the action in every document, and reports whether the top one answered.
func (a *attempt) askDocuments(ctx context.Context, touched bool) bool {
	documents := a.tab.Documents()
	results := make([]struct {
		Title    string               `json:"title"`
		Mutated  bool                 `json:"mutated"`
		Touched  bool                 `json:"touched"`
		Messages []*saccadev1.Message `json:"messages"`
		Changes  []*saccadev1.Change  `json:"changes"`
		Later    bool                 `json:"mayWriteLater"`
	}, len(documents))
	writes := a.ownWrites()
	ending := tab.Args{"wrote": len(writes) > 0 && !effect.AnyPending(writes) && !effect.AnyFailed(writes), "all": a.tab.Group().Unwritten()}
	ending["pressed"] = !entersText(a.Action) && a.tab.State().Commits == a.before.Commits
	errs := tab.Each(ctx, documents, 0, func(brief context.Context, i int, d *tab.Document) error {
		if d == a.lead {
			brief = ctx // the element's own frame is waited for like the top one
		}
		return d.Call(brief, "end", ending, &results[i])
	})
	for i, d := range documents {
		if (d.IsMain() || d == a.lead) && errors.Is(errs[i], context.DeadlineExceeded) {
			a.hangs(touched)
		}
	}
	a.receipt.Title = results[0].Title
	if effects := a.receipt.GetEffects(); touched {
		for _, result := range results {
			effects.ContentChanged = effects.GetContentChanged() || result.Mutated
			effects.Changed = effects.GetChanged() || result.Touched
			effects.Messages = append(effects.Messages, result.Messages...)
			effects.Changes = append(effects.Changes, result.Changes...)
			effects.MayWriteLater = effects.GetMayWriteLater() || result.Later
		}
	}
	return errs[0] == nil
}
