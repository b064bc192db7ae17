package tab

import (
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/services/fault"
)

// probePatience is how long a page that has failed to answer gets to show that it is alive.
const probePatience = 300 * time.Millisecond

// Steady calls read with the tab's top document, once no other is on its way, and again if a
// navigation takes that document away meanwhile.
func (t *Tab) Steady(ctx context.Context, read func(*Document) error) error {
	t.Revive(ctx)
	for {
		err := t.group.Await(ctx, func() bool {
			state := t.State()
			return !state.Navigating || state.Dialog != nil || state.Closed
		})
		if err == nil {
			if t.State().Closed {
				return fault.New(fault.NotFound, "the tab has closed").WithHint("Try again: another tab is now the current one.")
			}
			err = read(t.Main())
		}
		if !errors.Is(err, ErrGone) || ctx.Err() != nil {
			return t.Explain(err)
		}
	}
}

// Explain says why the time ran out, and has the next command free the page from what held it up.
// Other errors pass through.
func (t *Tab) Explain(err error) error {
	if _, explained := errors.AsType[*fault.Error](err); explained || (!errors.Is(err, context.DeadlineExceeded) && !errors.Is(err, ErrGone)) {
		return err
	}
	navigating := t.State().Navigating
	defer t.lock()()
	t.suspect = true
	if navigating {
		return fault.New(fault.Timeout, "the next page did not arrive in time").
			WithHint("Allow more time with --timeout. The next command stops the loading, if it has not ended by then.")
	}
	return fault.New(fault.Timeout, "the page did not answer in time").
		WithHint("Allow more time with --timeout. If a script of the page hangs, the next command stops it.")
}

// Revive stops the script or the loading that kept the page from answering an earlier command, if it
// still does. It reports whether the page can be expected to answer.
func (t *Tab) Revive(ctx context.Context) bool {
	unlock := t.lock()
	suspect := t.suspect
	t.suspect = false
	unlock()
	if !suspect || t.answers(ctx) {
		return true
	}
	devtools.Send(t.session, page.StopLoading, cdp.Empty{})
	devtools.Send(t.session, runtime.TerminateExecution, cdp.Empty{})
	return t.answers(ctx)
}

func (t *Tab) answers(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, probePatience)
	defer cancel()
	_, err := Wait(ctx, t, devtools.Send(t.session, runtime.Evaluate, runtime.EvaluateParams{Expression: "0"}))
	return !errors.Is(err, context.DeadlineExceeded)
}

// EnsureViewport raises a viewport of no size to the usual one, unless that is forbidden.
func (t *Tab) EnsureViewport(ctx context.Context) error {
	unlock := t.lock()
	options := t.group.options
	unlock()
	if options.Viewport != nil || options.KeepViewport {
		return nil
	}
	var found struct {
		Sized bool `json:"sized"`
	}
	if err := t.Main().Call(ctx, "page", nil, &found); err != nil || found.Sized {
		return err
	}
	_, err := Wait(ctx, t, t.setViewport(UsualViewport))
	return err
}

// Title returns the tab's title without asking its page, so it works while that cannot answer.
func (t *Tab) Title(ctx context.Context) string {
	history, err := devtools.Call(ctx, t.session, page.GetNavigationHistory, cdp.Empty{})
	if err != nil || int(history.CurrentIndex) >= len(history.Entries) || history.CurrentIndex < 0 {
		return ""
	}
	return history.Entries[history.CurrentIndex].Title
}
