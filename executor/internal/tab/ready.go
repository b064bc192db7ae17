package tab

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/services/fault"
)

const (
	// probePatience is how long a page gets to show that it is alive, and stopPatience how long it gets
	// once its script has been stopped.
	probePatience = 500 * time.Millisecond
	stopPatience  = 1500 * time.Millisecond
	// clearTimers relies on timers being numbered in order.
	clearTimers = "for (let id = setTimeout(() => {}); id > 0; id--) clearTimeout(id)"
)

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
		WithHint("Allow more time with --timeout. If a script of the page hangs, the next command stops it, and `saccade reload` starts afresh.")
}

// Revive stops the script or the loading that kept the page from answering an earlier command, if it
// still does. It reports whether the page can be expected to answer.
func (t *Tab) Revive(ctx context.Context) bool {
	unlock := t.lock()
	suspect := t.suspect
	t.suspect = false
	unlock()
	if !suspect {
		return true
	}
	// A frame in a process of its own hangs by itself.
	var frames sync.WaitGroup
	defer frames.Wait()
	seen := map[devtools.Session]bool{t.session: true}
	for _, d := range t.Documents() {
		if !seen[d.session] {
			seen[d.session] = true
			frames.Go(func() { t.free(ctx, d.session, "0") })
		}
	}
	return t.free(ctx, t.session, "0")
}

// Abandon frees a page that is about to be left, even if no command has met its hanging yet, and keeps
// it from hanging again. It reports whether the page can be expected to make way for another.
func (t *Tab) Abandon(ctx context.Context) bool {
	navigating := t.State().Navigating
	unlock := t.lock()
	suspect := t.suspect
	t.suspect = false
	unlock()
	// Nothing answers while a document is on its way.
	return (navigating && !suspect) || t.free(ctx, t.session, clearTimers)
}

// free stops what keeps a process from answering, if anything does, and then runs an expression in it.
func (t *Tab) free(ctx context.Context, session devtools.Session, then string) bool {
	if t.answers(ctx, session, "0", probePatience) {
		return true
	}
	if session == t.session {
		devtools.Send(session, page.StopLoading, cdp.Empty{})
	}
	devtools.Send(session, runtime.TerminateExecution, cdp.Empty{})
	return t.answers(ctx, session, then, stopPatience)
}

func (t *Tab) answers(ctx context.Context, session devtools.Session, expression string, patience time.Duration) bool {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_, err := Wait(ctx, t, devtools.Send(session, runtime.Evaluate, runtime.EvaluateParams{Expression: expression}))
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
