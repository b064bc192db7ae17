package tab

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/target"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/executor/internal/fence"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// proxyFailure is all that the browser knows of a connection that the proxy did not make.
const proxyFailure = "net::ERR_SOCKS_CONNECTION_FAILED"

var (
	requestPaused = cdp.Event[pausedEvent]{Method: fetch.RequestPaused.Method}
	onlyDocuments = fetch.EnableParams{Patterns: []*fetch.RequestPattern{{ResourceType: network.ResourceTypeDocument}}}
)

// pausedEvent has only the fields in use: the whole event holds the request's body.
type pausedEvent struct {
	RequestID    fetch.RequestID   `json:"requestId"`
	NetworkID    network.RequestID `json:"networkId"`
	FrameID      cdp.FrameID       `json:"frameId"`
	ResourceType string            `json:"resourceType"`
	Request      struct {
		URL     string            `json:"url"`
		Method  string            `json:"method"`
		Headers map[string]string `json:"headers"`
	} `json:"request"`
}

// Fence returns what says where the group's tabs may go.
func (g *Group) Fence() *fence.Fence { return g.options.Fence }

// interception is what requests wait for us for: the fence and the mocks, a server's demand for a login, or the
// fence's bounds, for which only documents do.
type interception struct{ rules, logins, bounds bool }

// Intercept has requests wait for us if the fence limits them or there are mocks or logins, and not otherwise. It
// returns once the pages that can answer have taken that in.
func (g *Group) Intercept(ctx context.Context) {
	replies := map[*Tab][]devtools.Reply[cdp.Empty]{}
	g.browser.mu.Lock()
	if wanted := (interception{g.Fence().LimitsOrigins() || g.Mocks.Any(), len(g.logins) > 0, g.Fence().Bounded()}); wanted != g.interception {
		g.interception = wanted
		for _, t := range g.tabs {
			for _, frame := range t.frames {
				if frame.parent == nil || frame.session != frame.parent.session {
					replies[t] = append(replies[t], intercept(frame.session, wanted))
				}
			}
		}
	}
	ofBrowser := g.browser.watchGuestPopups()
	g.browser.mu.Unlock()
	if len(replies)+len(ofBrowser) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, framePatience)
	defer cancel()
	for _, reply := range ofBrowser {
		_, _ = reply.Wait(ctx) // the extension's relay has no such call
	}
	for t, sent := range replies {
		for _, reply := range sent {
			_, _ = Wait(ctx, t, reply) // a page that is held up takes it in before it is given any input
		}
	}
}

// intercept starts or ends the pausing of a session's requests, each hop of a redirect included.
func intercept(session devtools.Session, wanted interception) devtools.Reply[cdp.Empty] {
	// A service worker would make the page's requests for it, unseen.
	devtools.Send(session, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: wanted.rules || wanted.bounds})
	if wanted.rules || wanted.logins {
		return devtools.Send(session, fetch.Enable, fetch.EnableParams{HandleAuthRequests: &wanted.logins})
	}
	if wanted.bounds {
		return devtools.Send(session, fetch.Enable, onlyDocuments)
	}
	return devtools.Send(session, fetch.Disable, cdp.Empty{})
}

// objection returns why a request may not leave, and whether that is for sending a form out of bounds.
func (g *Group) objection(e pausedEvent, ofTab, byForm bool) (blocked *saccadev1.Blocked, form bool) {
	limits := g.Fence()
	switch blocked = limits.Request(e.Request.URL); {
	case blocked != nil || e.ResourceType != "Document":
	case e.Request.Method != "GET" || byForm: //nolint:usestdlibvars // only devtools may import net/http
		return limits.Entry(e.Request.URL), true
	case ofTab:
		return limits.Visit(e.Request.URL), false
	}
	return blocked, false
}

func (t *Tab) handlePaused(session devtools.Session, event devtools.Event) {
	devtools.On(event, requestPaused, func(e pausedEvent) {
		frame := t.frames[e.FrameID]
		blocked, form := t.group.objection(e, frame == t.main, frame != nil && frame.sendsForm)
		if blocked == nil {
			t.answerOrPass(session, e)
			return
		}
		// An aborted navigation leaves the tab on its page. Any other failure would show an error page.
		kind, reason := saccadev1.BlockedKind_BLOCKED_KIND_PAGE, network.ErrorReasonAborted
		switch {
		case e.ResourceType != "Document":
			kind, reason = saccadev1.BlockedKind_BLOCKED_KIND_REQUEST, network.ErrorReasonBlockedByClient
		case e.FrameID != t.main.id && form:
			kind = saccadev1.BlockedKind_BLOCKED_KIND_FRAME
		case e.FrameID != t.main.id:
			kind, reason = saccadev1.BlockedKind_BLOCKED_KIND_FRAME, network.ErrorReasonBlockedByClient
		case t.opener != "" && t.state.Commits == 0:
			kind = saccadev1.BlockedKind_BLOCKED_KIND_NEW_TAB
		}
		if form {
			t.group.Fence().NoteForm(blocked, kind)
		} else {
			t.group.Fence().Note(blocked, kind)
		}
		devtools.Send(session, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: reason})
		if kind == saccadev1.BlockedKind_BLOCKED_KIND_NEW_TAB {
			t.request = ""
			t.expectNavigation(popupPatience) // settling waits for it to close
			devtools.Send(t.group.browser.root, target.CloseTarget, target.CloseTargetParams{TargetID: t.id})
		}
	})
}
