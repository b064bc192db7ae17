package tab

import (
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/saccade-run/saccade/executor/internal/devtools"
)

// A navigation that was announced may never send its request. These bound the wait for it.
const (
	requestPatience = time.Second
	popupPatience   = 10 * time.Second
	// The browser's error page follows a request that failed, but may first need a process of its own.
	errorPagePatience = 10 * time.Second
)

// navigation follows the main frame's next document, from its announcement to its commit.
type navigation struct {
	expectedUntil time.Time
	// request is the document's request, while it is in flight.
	request network.RequestID
	// status and failure wait here for the commit.
	status  int
	failure string
	// popupLoads is whether the last tab that this page asked for is to load a document.
	popupLoads bool
	// openedToLoad is whether this tab is such a one.
	openedToLoad bool
	// opensAhead is set from such a click until its tab has appeared.
	opensAhead bool
}

func loads(url string) bool {
	return strings.HasPrefix(url, "http") || strings.HasPrefix(url, "blob:")
}

func (n *navigation) expectNavigation(patience time.Duration) {
	n.expectedUntil = time.Now().Add(patience)
}

func (n *navigation) endNavigation() {
	n.expectedUntil, n.request = time.Time{}, ""
}

func (t *Tab) handleNavigation(event devtools.Event) {
	expect := func(frame cdp.FrameID, url string) {
		if frame == t.main.id && loads(url) {
			t.expectNavigation(requestPatience)
		}
	}
	devtools.On(event, page.FrameRequestedNavigation, func(e page.EventFrameRequestedNavigation) {
		if e.Disposition == page.ClientNavigationDispositionCurrentTab {
			expect(e.FrameID, e.URL)
		} else if e.Disposition != page.ClientNavigationDispositionDownload {
			t.state.Popups++ // a middle or a modified click opens a tab with no other notice
			t.opensAhead = loads(e.URL)
		}
	})
	devtools.On(event, page.FrameStartedNavigating, func(e page.EventFrameStartedNavigating) { expect(e.FrameID, e.URL) })
	devtools.On(event, page.NavigatedWithinDocument, func(e page.EventNavigatedWithinDocument) {
		if e.FrameID != t.main.id {
			return
		}
		t.expectedUntil = time.Time{}
		if e.URL != t.state.URL {
			t.state.URL = e.URL
			t.state.Moves++
		}
	})
	devtools.On(event, page.DomContentEventFired, func(page.EventDomContentEventFired) { t.state.Parsed = true })
	devtools.On(event, page.LoadEventFired, func(page.EventLoadEventFired) {
		t.state.Parsed, t.state.Loaded = true, true
		t.noteLoad()
	})
	devtools.On(event, page.FrameStoppedLoading, func(e page.EventFrameStoppedLoading) {
		if e.FrameID == t.main.id {
			t.state.Parsed, t.state.Loaded = true, true
		}
	})
}

// wakeCapture adds a capturing listener. A pop-up's first document may inherit the window of the empty
// one before it, with our listeners, and the browser skips those until it is given one more.
const wakeCapture = "addEventListener('saccade', () => {}, true)"

func (t *Tab) committed(e page.EventFrameNavigated) {
	if t.opener != "" && t.state.Commits == 0 {
		devtools.Send(t.session, runtime.Evaluate, runtime.EvaluateParams{Expression: wakeCapture})
	}
	state := &t.state
	state.URL, state.Status, state.LoadError = e.Frame.URL+e.Frame.URLFragment, t.status, ""
	if e.Frame.UnreachableURL != "" {
		state.URL, state.LoadError = e.Frame.UnreachableURL, t.failure
		if t.failure == proxyFailure && t.group.Fence().Proxy() != "" {
			state.LoadError = t.group.Fence().Unreachable(state.URL)
		}
	}
	state.Commits++
	state.Moves++
	state.Parsed = e.Type == page.NavigationTypeBackForwardCacheRestore
	state.Loaded, state.Crashed, state.Dialog = state.Parsed, false, nil
	t.status, t.suspect = 0, false
	t.endNavigation()
	t.resume()
	t.habits, t.restingAt = nil, -1
	t.group.writes.pageLeft()
	t.forgetFailures(e.Frame.LoaderID)
}
