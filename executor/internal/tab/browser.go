// Package tab follows what a browser does: its tabs, their frames and documents, their requests,
// dialogs and downloads. It is also the way to call our script in a document.
package tab

import (
	"context"
	"sync"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/saccade-run/saccade/executor/internal/chromium"
	"github.com/saccade-run/saccade/executor/internal/devtools"
)

// Browser hands each of a browser's tabs to the group that it belongs to.
type Browser struct {
	conn *devtools.Conn
	root devtools.Session

	// mu guards all that events change, in the browser's groups, tabs and frames too.
	mu     sync.Mutex
	groups []*Group
	// claims holds our tabs in a browser that we visit. It is nil in one of our own.
	claims map[target.ID]*Group
	// watchingPopups is whether such a browser has its documents wait for us.
	watchingPopups bool

	spare spare
}

// Own starts to follow a browser that we started. Every tab in it is ours.
func Own(conn *devtools.Conn) *Browser {
	b := &Browser{conn: conn, root: conn.Session("")}
	b.root.Handle(b.handle)
	return b
}

// Alive reports whether the browser is still there.
func (b *Browser) Alive() bool {
	select {
	case <-b.conn.Done():
		return false
	default:
		return true
	}
}

// Profile returns the group of the browser's own profile. The browser must have opened its first tab.
func (b *Browser) Profile(ctx context.Context, options Options) (*Group, error) {
	g, err := b.newGroup(ctx, "", options)
	if err != nil {
		return nil, err
	}
	return g, g.Await(ctx, func() bool { return g.Len() > 0 })
}

// Private returns a new group with cookies and storage of its own, which end with it.
func (b *Browser) Private(ctx context.Context, options Options) (*Group, error) {
	g := b.takeSpare(options)
	if g == nil {
		return b.newPrivate(ctx, options)
	}
	if _, err := g.keepDownloads().Wait(ctx); err != nil {
		g.Close()
		return nil, err
	}
	return g, nil
}

func (b *Browser) newPrivate(ctx context.Context, options Options) (*Group, error) {
	params := target.CreateBrowserContextParams{DisposeOnDetach: new(true)}
	if proxy := options.Fence.Proxy(); proxy != "" {
		params.ProxyServer, params.ProxyBypassList = proxy, chromium.NoProxyBypass
	}
	created, err := devtools.Call(ctx, b.root, target.CreateBrowserContext, params)
	if err != nil {
		return nil, err
	}
	g, err := b.newGroup(ctx, created.BrowserContextID, options)
	if err == nil {
		_, err = g.Current(ctx)
	}
	if err != nil {
		g.Close()
		return nil, err
	}
	return g, nil
}

func (b *Browser) addGroup(id cdp.BrowserContextID, options Options) *Group {
	g := &Group{browser: b, context: id, options: options, changed: make(chan struct{}), refs: map[int]Node{}}
	b.mu.Lock()
	g.interception.rules = options.Fence.LimitsOrigins()
	b.groups = append(b.groups, g)
	b.mu.Unlock()
	return g
}

func (b *Browser) newGroup(ctx context.Context, id cdp.BrowserContextID, options Options) (*Group, error) {
	g := b.addGroup(id, options)
	downloads := g.keepDownloads()
	if _, err := autoAttach(b.root, "page").Wait(ctx); err != nil {
		return g, err
	}
	_, err := downloads.Wait(ctx)
	return g, err
}

func (g *Group) keepDownloads() devtools.Reply[cdp.Empty] {
	params := browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorDeny, BrowserContextID: g.context, EventsEnabled: new(true)}
	if g.options.DownloadDir != "" { // a spare has no folder yet
		params.Behavior, params.DownloadPath = browser.SetDownloadBehaviorBehaviorAllowAndName, g.partialDir()
	}
	return devtools.Send(g.browser.root, browser.SetDownloadBehavior, params)
}

// autoAttach has new targets wait for us, so that our scripts are in place before theirs run.
func autoAttach(session devtools.Session, kinds ...string) devtools.Reply[cdp.Empty] {
	filter := make(target.Filter, len(kinds))
	for i, kind := range kinds {
		filter[i].Type = kind
	}
	return devtools.Send(session, target.SetAutoAttach, target.SetAutoAttachParams{
		AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true), Filter: filter,
	})
}

func (b *Browser) handle(event devtools.Event) {
	b.mu.Lock()
	defer b.mu.Unlock()
	devtools.On(event, target.AttachedToTarget, b.attached)
	devtools.On(event, requestPaused, b.guestPaused)
	devtools.On(event, target.TargetCreated, b.discovered)
	devtools.On(event, target.TargetDestroyed, func(e target.EventTargetDestroyed) { delete(b.claims, e.TargetID) })
	for _, g := range b.groups {
		devtools.On(event, target.DetachedFromTarget, g.detached)
		devtools.On(event, browser.DownloadWillBegin, g.downloadBegan)
		devtools.On(event, browser.DownloadProgress, g.downloadProgressed)
		g.announce()
	}
}

func (b *Browser) attached(event target.EventAttachedToTarget) {
	session := b.conn.Session(event.SessionID)
	g := b.groupOf(event.TargetInfo)
	if g == nil || event.TargetInfo.Subtype != "" {
		devtools.Send(session, runtime.RunIfWaitingForDebugger, cdp.Empty{})
		devtools.Send(b.root, target.DetachFromTarget, target.DetachFromTargetParams{SessionID: event.SessionID})
		return
	}
	g.adopt(session, event)
}
