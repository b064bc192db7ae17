package tab

import (
	"context"
	"slices"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"

	"github.com/saccade-run/saccade/executor/internal/devtools"
)

// Visit starts to follow somebody else's browser. We attach only to the tabs that we open, and to
// those that they open. Downloads go where the browser's user has them go.
func Visit(ctx context.Context, conn *devtools.Conn) (*Browser, error) {
	b := &Browser{conn: conn, root: conn.Session(""), claims: map[target.ID]*Group{}}
	b.root.Handle(b.handle)
	devtools.Send(b.root, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorDefault, EventsEnabled: new(true),
	})
	_, err := devtools.Call(ctx, b.root, target.SetDiscoverTargets, target.SetDiscoverTargetsParams{Discover: true, Filter: target.Filter{{Type: "page"}}})
	return b, err
}

// Guest returns a new group in a browser that we visit. It shares the cookies of the browser's user.
func (b *Browser) Guest(ctx context.Context, options Options) (*Group, error) {
	g := b.addGroup("", options)
	if _, err := g.Open(ctx); err != nil {
		g.Close()
		return nil, err
	}
	return g, nil
}

func (b *Browser) visiting() bool { return b.claims != nil }

// claim attaches to a tab on behalf of a group.
func (b *Browser) claim(id target.ID, g *Group) {
	b.claims[id] = g
	devtools.Send(b.root, target.AttachToTarget, target.AttachToTargetParams{TargetID: id, Flatten: new(true)})
}

func (b *Browser) discovered(event target.EventTargetCreated) {
	if g := b.claims[event.TargetInfo.OpenerID]; g != nil && event.TargetInfo.Subtype == "" {
		b.claim(event.TargetInfo.TargetID, g)
	}
}

// groupOf returns the group that a new tab belongs to; nil if it is none of ours.
func (b *Browser) groupOf(info *target.Info) *Group {
	if b.visiting() {
		return b.claims[info.TargetID]
	}
	if i := slices.IndexFunc(b.groups, func(g *Group) bool { return g.context == "" || g.context == info.BrowserContextID }); i >= 0 {
		return b.groups[i]
	}
	return nil
}

// closeClaimed closes a group's tabs in a browser that we visit.
func (b *Browser) closeClaimed(g *Group) (closing []devtools.Reply[cdp.Empty]) {
	for id, owner := range b.claims {
		if owner == g {
			delete(b.claims, id)
			closing = append(closing, devtools.Send(b.root, target.CloseTarget, target.CloseTargetParams{TargetID: id}))
		}
	}
	return closing
}
