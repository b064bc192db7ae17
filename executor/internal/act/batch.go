package act

import (
	"context"
	"strings"
	"time"
	"unicode"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Batch is what an action leaves to the next of its batch. A session keeps one.
type Batch struct {
	// unsettledSince is when the first of the actions began whose timers and requests nobody has waited for.
	unsettledSince time.Time
	// typed holds the actions whose fields were read back before the page had settled.
	typed []*attempt
}

func entersText(action *saccadev1.Action) bool {
	return action.GetFill() != nil || action.GetType() != nil && !strings.ContainsFunc(action.GetType().GetText(), unicode.IsControl)
}

func edits(action *saccadev1.Action) bool {
	return entersText(action) || action.GetCheck() != nil || action.GetSelect() != nil
}

// midForm reports whether the action is an edit of a form, and another follows.
func (a *attempt) midForm() bool {
	return edits(a.Action) && len(a.Following) > 0 && edits(a.Following[0])
}

func (a *attempt) resumes() bool { return !a.batch.unsettledSince.IsZero() }

// stillOnPage refuses an action whose batch was meant for a page that the tab has left.
func (a *attempt) stillOnPage() error {
	if !a.Continues || a.dispatched {
		return nil
	}
	if state := a.tab.State(); a.Navigated() || state.Navigating && state.Dialog == nil {
		return &tab.Refusal{Reason: "stale", Detail: "the page has navigated since the batch began"}
	}
	return nil
}

// putOffSettling reports whether the wait for the page is left to the end of the form. That is so only
// for text that its field has plainly taken: a tick or a choice often rebuilds the rest of the form.
func (a *attempt) putOffSettling() bool {
	state := a.tab.State()
	if !a.midForm() || !entersText(a.Action) || a.verify == nil ||
		state.Navigating || state.Dialog != nil || state.Moves != a.before.Moves || state.Popups != a.before.Popups {
		return false
	}
	a.enter("settle") // reading the field back stands in for the wait
	reading, holds := a.readAgain(a.ctx)
	emptied := reading.GetEffects().GetValue() == "" && a.requestCount() > a.requests // its form may be sending itself
	return holds && !emptied
}

// readAgain reads the action's field back, and leaves its receipt as it is.
func (a *attempt) readAgain(ctx context.Context) (reading *saccadev1.Receipt, holds bool) {
	kept := a.receipt
	defer func() { a.receipt = kept }()
	a.receipt = proto.CloneOf(kept)
	err := a.verify(ctx)
	return a.receipt, err == nil && !a.receipt.GetFailed()
}

// handOver leaves to the next action what this one has not waited for. The last edit of a form answers
// for the text before it, which the page may have changed since.
func (a *attempt) handOver(putOff bool) {
	batch := a.batch
	typed := batch.typed[:0]
	for _, earlier := range batch.typed {
		if earlier.receipt.GetTarget().GetRef() != a.receipt.GetTarget().GetRef() {
			typed = append(typed, earlier)
		}
	}
	switch {
	case putOff:
		batch.typed, batch.unsettledSince = append(typed, a), a.mark.Time
	case a.midForm():
		batch.typed, batch.unsettledSince = typed, time.Time{}
	default:
		a.answerFor(typed)
		batch.typed, batch.unsettledSince = nil, time.Time{}
	}
}

func (a *attempt) answerFor(typed []*attempt) {
	if a.receipt.GetOutcome() != saccadev1.Outcome_OUTCOME_DELIVERED || a.receipt.GetFailed() || a.tab.State().Dialog != nil {
		return
	}
	for _, earlier := range typed {
		if reading, _ := earlier.readAgain(a.ctx); reading.GetFailed() {
			a.fail("The page has changed it since. Fill it again, after the others.", "it was done, but of an earlier field, %s", reading.GetDetail())
			return
		}
	}
}
