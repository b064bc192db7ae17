package tab

import (
	"context"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/executor/internal/fence"
	"github.com/saccade-run/saccade/executor/internal/vault"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/mocks"
)

// Options says how a group's tabs are set up.
type Options struct {
	// Viewport is forced on every tab; nil leaves each as it is.
	Viewport *saccadev1.ViewportSize
	// KeepViewport forbids raising a viewport that has no size.
	KeepViewport bool
	// DownloadDir is where downloads end up.
	DownloadDir string
	// MostDownloadMB is the size at which a download is stopped.
	MostDownloadMB int
	// Fence says where the tabs may go.
	Fence *fence.Fence
}

// Group is the tabs of one session.
type Group struct {
	// Secrets is what the session may type by name, and must keep out of all that it tells.
	Secrets vault.Vault
	// Mocks answers requests once Intercept has been called.
	Mocks mocks.Set

	browser *Browser
	context cdp.BrowserContextID
	options Options

	// changed is closed and replaced at every event.
	changed chan struct{}
	closed  bool
	tabs    []*Tab
	current *Tab
	opened  int
	// turnedAway counts the tabs that were closed for want of room.
	turnedAway int
	downloads  []*download
	refs       map[int]Node
	lastRef    int

	// annotated is the document that has the overlay, if any.
	annotated *Document

	watchingCanvases bool
	interception     interception
	// logins holds what addresses have given for HTTP authentication, by origin.
	logins map[string]*login
	writes ledger
}

// recheck is how often Await tests a condition that the mere passing of time may satisfy.
const recheck = 25 * time.Millisecond

// Await returns when the condition holds. It tests it again at every event.
func (g *Group) Await(ctx context.Context, holds func() bool) error {
	ticker := time.NewTicker(recheck)
	defer ticker.Stop()
	for {
		g.browser.mu.Lock()
		changed, closed := g.changed, g.closed
		g.browser.mu.Unlock()
		if closed || !g.browser.Alive() {
			return devtools.ErrClosed
		}
		if holds() {
			return nil
		}
		select {
		case <-changed:
		case <-ticker.C:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

func (g *Group) announce() {
	close(g.changed)
	g.changed = make(chan struct{})
}

// Len returns the number of tabs.
func (g *Group) Len() int {
	tabs, _ := g.Tabs()
	return len(tabs)
}

// Tabs returns the tabs in the order of opening, and the current one, which is nil if there is none.
func (g *Group) Tabs() (all []*Tab, current *Tab) {
	g.browser.mu.Lock()
	defer g.browser.mu.Unlock()
	return slices.Clone(g.tabs), g.current
}

// Current returns the tab that commands go to. If the last one has closed, it opens a blank one.
func (g *Group) Current(ctx context.Context) (*Tab, error) {
	if err := g.Await(ctx, func() bool { return true }); err != nil {
		return nil, err
	}
	if _, current := g.Tabs(); current != nil {
		return current, nil
	}
	return g.Open(ctx)
}

// Open opens a blank tab, and makes it current.
func (g *Group) Open(ctx context.Context) (*Tab, error) {
	b := g.browser
	params := target.CreateTargetParams{URL: "about:blank", BrowserContextID: g.context}
	if b.visiting() {
		// Its user keeps their tab and the focus. Behind their tab, ours would never be painted.
		params.NewWindow, params.Background = new(true), new(true)
	}
	created, err := devtools.Call(ctx, b.root, target.CreateTarget, params)
	if err != nil {
		return nil, err
	}
	if b.visiting() {
		b.mu.Lock()
		b.claim(created.TargetID, g)
		b.mu.Unlock()
	}
	var opened *Tab
	err = g.Await(ctx, func() bool {
		g.browser.mu.Lock()
		defer g.browser.mu.Unlock()
		if opened = g.find(created.TargetID); opened != nil {
			g.current = opened
		}
		return opened != nil
	})
	return opened, err
}

// Switch makes a tab current.
func (g *Group) Switch(t *Tab) {
	g.browser.mu.Lock()
	defer g.browser.mu.Unlock()
	if !t.state.Closed {
		g.current = t
		devtools.Send(t.session, page.BringToFront, cdp.Empty{})
	}
}

// SetViewport forces a size on every tab, unless it is nil, and says whether one of no size is kept.
func (g *Group) SetViewport(size *saccadev1.ViewportSize, keep bool) {
	g.browser.mu.Lock()
	defer g.browser.mu.Unlock()
	if g.options.KeepViewport = keep; size != nil {
		g.options.Viewport = size
		for _, t := range g.tabs {
			t.setViewport(size)
		}
	}
}

// CloseTab closes a tab, and returns when it is gone.
func (g *Group) CloseTab(ctx context.Context, t *Tab) error {
	devtools.Send(g.browser.root, target.CloseTarget, target.CloseTargetParams{TargetID: t.id})
	return g.Await(ctx, func() bool { return t.State().Closed })
}

// Close lets go of the group. A private one's tabs, cookies and storage end with it, as do a guest's tabs.
func (g *Group) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), closePatience)
	defer cancel()
	for _, closing := range g.release() {
		_, _ = closing.Wait(ctx) // a tab or a browser that has gone needs no closing
	}
}

// closePatience bounds the wait for a browser to close our tabs.
const closePatience = 3 * time.Second

func (g *Group) release() []devtools.Reply[cdp.Empty] {
	b := g.browser
	b.mu.Lock()
	defer b.mu.Unlock()
	g.closed = true
	b.groups = slices.DeleteFunc(b.groups, func(other *Group) bool { return other == g })
	for _, t := range g.tabs {
		t.close(devtools.ErrClosed)
	}
	g.announce()
	if g.context != "" {
		devtools.Send(b.root, target.DisposeBrowserContext, target.DisposeBrowserContextParams{BrowserContextID: g.context})
	}
	return append(b.closeClaimed(g), b.watchGuestPopups()...)
}

func (g *Group) find(id target.ID) *Tab {
	if i := slices.IndexFunc(g.tabs, func(t *Tab) bool { return t.id == id }); i >= 0 {
		return g.tabs[i]
	}
	return nil
}

func (g *Group) adopt(session devtools.Session, event target.EventAttachedToTarget) {
	if g.turnAway(session, event.TargetInfo) {
		return
	}
	g.opened++
	t := newTab(g, session, event)
	g.tabs = append(g.tabs, t)
	if g.current == nil {
		g.current = t
	}
}

func (g *Group) detached(event target.EventDetachedFromTarget) {
	session := g.browser.conn.Session(event.SessionID)
	i := slices.IndexFunc(g.tabs, func(t *Tab) bool { return t.session == session })
	if i < 0 {
		return
	}
	t := g.tabs[i]
	t.close(ErrGone)
	g.tabs = slices.Delete(g.tabs, i, i+1)
	if g.current != t {
		return
	}
	if g.current = g.find(t.opener); g.current == nil && len(g.tabs) > 0 {
		g.current = g.tabs[max(0, i-1)]
	}
}
