package act

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/executor/internal/tab"
)

// verdict is what the page saw of a gesture.
type verdict struct {
	Pressed  bool         `json:"pressed"`
	Released bool         `json:"released"`
	Complete bool         `json:"complete"`
	Miss     *tab.Refusal `json:"miss"`
}

var errUnseen = errors.New("the input was sent, but the page reported no event")

// gesture sends input while the element's document tests each event as it arrives, and all other
// documents cancel theirs. send is given a function that tells whether the verdict is already in.
//
// It returns a refusal only if no element received anything, and a verdict only if the target did.
func (a *attempt) gesture(t target, plan tab.Args, send func(decided func() bool) error) (verdict, error) {
	if err := a.begin(); err != nil {
		return verdict{}, err
	}
	deadline, _ := a.ctx.Deadline()
	ms := time.Until(deadline).Milliseconds() + 100
	plan["ms"] = ms
	// Asked for first, so that the answers can leave before the page's listeners run.
	pressed := t.Document.Start(a.ctx, "verdict", tab.Args{"whole": false})
	whole := t.Document.Start(a.ctx, "verdict", tab.Args{"whole": true})
	others := slices.DeleteFunc(a.tab.Documents(), func(d *tab.Document) bool { return d == t.Document })
	locked := tab.Each(a.ctx, others, 0, func(ctx context.Context, _ int, d *tab.Document) error {
		return d.Call(ctx, "arm", tab.Args{"kind": "none", "ms": ms}, nil)
	})
	already := a.dispatched
	err := a.call(t, "arm", plan, nil)
	if err == nil {
		err = a.dispatch()
	}
	if err == nil {
		err = send(whole.Ready)
		if errors.Is(err, context.DeadlineExceeded) {
			// The input may yet arrive, so the pages stay on guard against it.
			seen, _ := a.verdictOf(pressed, whole)
			return seen, a.orDelivered(seen, err)
		}
	}

	last := t.Document.Start(a.ctx, "disarm", nil)
	elsewhere := make([]tab.Answer, len(others))
	tab.Each(a.ctx, others, 0, func(ctx context.Context, i int, d *tab.Document) error {
		elsewhere[i] = d.Start(ctx, "disarm", nil)
		return locked[i]
	})
	if a.phaseName != "dispatch" {
		return verdict{}, err
	}
	seen, failure := a.verdictOf(pressed, whole)
	if seen.Complete && plan["kind"] == "keys" {
		// The last key's character may have been held back since. A page that has gone cannot say.
		_ = last.Wait(a.ctx, &seen)
	}
	if seen.Pressed {
		return seen, nil
	}
	for i := 0; seen.Miss == nil && failure == nil && i < len(others); i++ {
		if locked[i] == nil {
			_ = elsewhere[i].Wait(a.ctx, &seen) // a frame that has gone saw nothing that we can count on
		}
	}
	if seen.Miss == nil {
		return verdict{}, errors.Join(errUnseen, failure)
	}
	a.dispatched = already
	seen.Miss.Passing = seen.Miss.Reason != "stale" && seen.Miss.Reason != "invalid_value"
	return verdict{}, seen.Miss
}

// verdictOf returns the most that the page has said. A dialog or a navigation may keep it from saying all.
func (a *attempt) verdictOf(pressed, whole tab.Answer) (verdict, error) {
	var seen verdict
	err := whole.Wait(a.ctx, &seen)
	if err != nil && pressed.Ready() && pressed.Wait(a.ctx, &seen) == nil && seen.Pressed {
		// What the press set off has cut the gesture short, and is its effect.
		seen.Complete = errors.Is(err, tab.ErrDialog) || errors.Is(err, tab.ErrGone)
	}
	return seen, err
}

// orDelivered forgives a page for being too busy to acknowledge input that it is known to have received.
func (a *attempt) orDelivered(seen verdict, err error) error {
	if seen.Complete {
		_ = a.tab.Explain(err)
		return nil
	}
	return err
}

// acknowledged waits until the page has handled input that was sent.
func (a *attempt) acknowledged(replies ...devtools.Reply[cdp.Empty]) error {
	for _, reply := range replies {
		if _, err := tab.Wait(a.ctx, a.tab, reply); err != nil {
			return err
		}
	}
	return nil
}

// pause lets the time between two parts of a gesture pass.
func (a *attempt) pause(length time.Duration) {
	select {
	case <-time.After(length):
	case <-a.ctx.Done():
	}
}

// cutShort explains a gesture of which the element received only the start.
func (a *attempt) cutShort(seen verdict) error {
	if seen.Miss != nil && seen.Miss.Reason == "invalid_value" {
		a.fail("Fill it again, with the number written as the page writes numbers.", "it was held back, because %s", seen.Miss.Detail)
		return nil
	}
	if seen.Miss != nil {
		return errors.New("it received the start of the input, and the rest was held back: " + seen.Miss.Detail)
	}
	return errors.New("it received only the start of the input")
}
