package tab

import (
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/target"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// A new tab of a browser that we visit asks for its page before we can attach to it. So while one of our groups there
// is fenced, the browser itself has documents wait for us, and we pass on all but those of our new tabs unread.

// watchGuestPopups starts or ends that, and returns the answers to wait for. The caller holds the lock.
func (b *Browser) watchGuestPopups() []devtools.Reply[cdp.Empty] {
	wanted := b.visiting() && slices.ContainsFunc(b.groups, func(g *Group) bool { return g.Fence().Bounded() || g.Fence().LimitsOrigins() })
	if wanted == b.watchingPopups {
		return nil
	}
	if b.watchingPopups = wanted; wanted {
		return []devtools.Reply[cdp.Empty]{devtools.Send(b.root, fetch.Enable, onlyDocuments)}
	}
	return []devtools.Reply[cdp.Empty]{devtools.Send(b.root, fetch.Disable, cdp.Empty{})}
}

func (b *Browser) guestPaused(e pausedEvent) {
	id := target.ID(e.FrameID)
	var blocked *saccadev1.Blocked
	g := b.claims[id]
	if g != nil {
		if t := g.find(id); t == nil || t.opener != "" && t.state.Commits == 0 {
			blocked, _ = g.objection(e, true, false)
		}
	}
	if blocked == nil {
		devtools.Send(b.root, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID})
		return
	}
	g.Fence().Note(blocked, saccadev1.BlockedKind_BLOCKED_KIND_NEW_TAB)
	devtools.Send(b.root, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: network.ErrorReasonAborted})
	devtools.Send(b.root, target.CloseTarget, target.CloseTargetParams{TargetID: id})
}
