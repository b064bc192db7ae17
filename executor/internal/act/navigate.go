package act

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/secrets"
	"github.com/saccade-run/saccade/services/words"
)

const networkIdle = 500 * time.Millisecond

func (a *attempt) navigate(action *saccadev1.Navigate) error {
	if err := a.mayNavigate(action); err != nil {
		return err
	}
	address := a.tab.Group().TakeLogin(a.ctx, action.GetUrl())
	if err := a.makeWay(action, &address); err != nil {
		return err
	}
	if err := a.tab.AwaitPrepared(a.ctx); err != nil {
		return err
	}
	defer a.tab.Leave()()
	if err := a.leaveForFreshStart(address); err != nil {
		return err
	}
	a.note()
	var err error
	if address == "" {
		err = a.moveInHistory(action.GetHistory())
	} else if err = a.dispatch(); err == nil {
		err = a.load(address)
	}
	if err == nil {
		err = a.arrive(action.GetWaitUntil())
	}
	if fault.Is(err, fault.NavigationFailed) && a.takeBlocked() {
		return nil // the receipt says by which rule
	}
	if errors.Is(err, context.DeadlineExceeded) {
		if a.tab.State().Commits == a.before.Commits {
			devtools.Send(a.tab.Session(), page.StopLoading, cdp.Empty{})
			_ = a.tab.Explain(err)
		}
		return fault.New(fault.Timeout, "%s: the page did not load in time", words.Action(a.Action, nil)).
			WithHint("Allow more time with --timeout, or wait for less with --wait-until.")
	}
	return err
}

// leaveForFreshStart takes the tab off its document if that has to be loaded anew, and the browser would only
// scroll it. A reload would send the form again that led there.
func (a *attempt) leaveForFreshStart(address string) error {
	a.before = a.tab.State()
	if !a.Afresh || !strings.Contains(address, "#") || a.before.URL == "about:blank" {
		return nil
	}
	return a.load("about:blank")
}

// makeWay clears what would hold a navigation up: a dialog, or a page that hangs. If only a new tab
// will do, a reload becomes the loading of its address.
func (a *attempt) makeWay(action *saccadev1.Navigate, address *string) error {
	state := a.tab.State()
	alive := !state.Crashed
	if state.Dialog != nil {
		devtools.Send(a.tab.Session(), page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{})
		if err := a.tab.Group().Await(a.ctx, func() bool { return a.tab.State().Dialog != state.Dialog }); err != nil {
			return err
		}
	}
	alive = alive && a.tab.Abandon(a.ctx) && a.tab.State().Dialog == nil
	if !alive && action.GetHistory() == saccadev1.HistoryMove_HISTORY_MOVE_RELOAD {
		*address = state.URL
	}
	if alive || *address == "" {
		return nil
	}
	old := a.tab
	fresh, err := old.Group().Open(a.ctx)
	if err != nil {
		return err
	}
	a.tab = fresh
	return old.Group().CloseTab(a.ctx, old)
}

func (a *attempt) load(address string) error {
	result, err := devtools.Call(a.ctx, a.tab.Session(), page.Navigate, page.NavigateParams{URL: address})
	switch {
	case devtools.Rejected(err):
		return notLoaded(address, err.Error())
	case err != nil || result.IsDownload:
		return err
	case result.ErrorText == "net::ERR_ABORTED":
		return notLoaded(address, "the server sent no page, or the loading was stopped (net::ERR_ABORTED)")
	case result.ErrorText != "":
		// The browser's error page follows, and would cancel a navigation that came before it.
		_ = a.tab.Group().Await(a.ctx, func() bool { return !a.tab.State().Navigating })
		return notLoaded(address, cmp.Or(a.tab.State().LoadError, result.ErrorText))
	case result.LoaderID == "":
		return nil // only the fragment has changed
	}
	return a.tab.Group().Await(a.ctx, func() bool { state := a.tab.State(); return state.Commits > a.before.Commits || state.Crashed })
}

func notLoaded(address, why string) error {
	return fault.New(fault.NavigationFailed, "%s did not load: %s", secrets.WithoutTokens(address), why).
		WithHint("Check the address, and that its server is running and can be reached from the browser's machine.")
}

// neighbour returns the entry of the history that lies back or forward, if the tab may go there.
func (a *attempt) neighbour(move saccadev1.HistoryMove) (*page.NavigationEntry, error) {
	history, err := devtools.Call(a.ctx, a.tab.Session(), page.GetNavigationHistory, cdp.Empty{})
	if err != nil {
		return nil, err
	}
	to, back := int(history.CurrentIndex)+1, move == saccadev1.HistoryMove_HISTORY_MOVE_BACK
	if back {
		to -= 2
	}
	if to < 0 || to >= len(history.Entries) || (to == 0 && history.Entries[0].URL == "about:blank") {
		return nil, fault.New(fault.NavigationFailed, "there is no page to go %s to", words.Enum(move)).WithHint("Load one with `saccade open URL`.")
	}
	entry := history.Entries[to]
	if back {
		a.tab.Group().Fence().AllowVisit(entry.URL)
	}
	return entry, a.mayVisit(entry.URL) // the browser may have kept the page, and make no request
}

func (a *attempt) moveInHistory(move saccadev1.HistoryMove) (err error) {
	var entry *page.NavigationEntry
	if move != saccadev1.HistoryMove_HISTORY_MOVE_RELOAD {
		entry, err = a.neighbour(move)
	}
	if err == nil {
		err = a.dispatch()
	}
	if err != nil {
		return err
	}
	var sent devtools.Reply[cdp.Empty]
	if entry == nil {
		sent = devtools.Send(a.tab.Session(), page.Reload, page.ReloadParams{})
	} else {
		sent = devtools.Send(a.tab.Session(), page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: entry.ID})
	}
	if _, err := sent.Wait(a.ctx); err != nil {
		return err
	}
	// Two entries may share an address, and then nothing announces the move.
	began := time.Now()
	return a.tab.Group().Await(a.ctx, func() bool {
		state := a.tab.State()
		return state.Moves > a.before.Moves || (!state.Navigating && time.Since(began) > networkIdle)
	})
}

// arrive waits for the moment that was asked for. For the usual one, settling does.
func (a *attempt) arrive(until saccadev1.WaitUntil) error {
	if state := a.tab.State(); state.LoadError != "" && state.Commits > a.before.Commits {
		return notLoaded(state.URL, state.LoadError)
	}
	if until == saccadev1.WaitUntil_WAIT_UNTIL_UNSPECIFIED {
		return nil
	}
	a.enter("settle")
	a.dispatched = false // the caller's moment stands in for settling
	return a.tab.Group().Await(a.ctx, func() bool {
		switch state := a.tab.State(); {
		case state.Dialog != nil || state.Crashed:
			return true
		case until == saccadev1.WaitUntil_WAIT_UNTIL_DOM_CONTENT_LOADED:
			return state.Parsed
		case until == saccadev1.WaitUntil_WAIT_UNTIL_LOAD:
			return state.Loaded
		default:
			return state.Parsed && a.tab.Idle() >= networkIdle
		}
	})
}
