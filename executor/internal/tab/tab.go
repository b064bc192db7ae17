package tab

import (
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/executor/internal/script"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

// The reasons for which a page cannot answer.
var (
	ErrGone   = errors.New("the document has gone away")
	ErrDialog = fault.New(fault.DialogOpen, "the page is waiting for an answer to its dialog").
			WithHint("Answer it with `saccade dialog accept` or `saccade dialog dismiss`.")
	ErrCrashed = fault.New(fault.PageCrashed, "the page has crashed").
			WithHint("Load it again with `saccade reload` or `saccade open URL`.")
)

// State is what is known of a tab without asking its page.
type State struct {
	URL     string
	Dialog  *saccadev1.Dialog
	Crashed bool
	Closed  bool
	// DialogURL is the address of the frame that opened the last dialog.
	DialogURL string

	// Navigating is whether another document is on its way.
	Navigating bool
	// Commits counts the documents loaded; Moves counts those, and changes of address within one.
	Commits, Moves int
	Parsed, Loaded bool
	// Status is the document's HTTP status; LoadError why it is the browser's error page.
	Status    int
	LoadError string

	// Popups counts the tabs that the page has asked for.
	Popups int
	// Chooser is the last request for files, and Drag the last drag, while they are intercepted.
	Chooser *Chooser
	Drag    *input.DragData
}

// Chooser is a page's request for files.
type Chooser struct {
	Frame cdp.FrameID
	// Input is 0 for a picker that has none.
	Input cdp.BackendNodeID
}

// Tab is one page of a browser.
type Tab struct {
	group   *Group
	id      target.ID
	opener  target.ID
	serial  int
	session devtools.Session

	// prepared is answered once the page has been set up. A navigation before that would pass unseen.
	prepared devtools.Reply[cdp.Empty]

	state  State
	main   *Frame
	frames map[cdp.FrameID]*Frame
	// answering ends, with the reason, when the page can no longer answer; it is renewed when it can.
	answering context.Context
	interrupt context.CancelCauseFunc
	// suspect is set when the page has failed to answer in time.
	suspect bool
	// leaving is set while a navigation that the user asked for overrules the page's plea to stay.
	leaving bool

	navigation
	traffic
	failures
	// console gathers errors while ConsoleErrors asks for them.
	console *[]consoleError
}

func newTab(g *Group, session devtools.Session, event target.EventAttachedToTarget) *Tab {
	info := event.TargetInfo
	t := &Tab{group: g, id: info.TargetID, opener: info.OpenerID, serial: g.opened, session: session}
	t.state = State{URL: info.URL, Parsed: true, Loaded: true}
	t.main = &Frame{tab: t, id: cdp.FrameID(info.TargetID), session: session}
	t.frames = map[cdp.FrameID]*Frame{t.main.id: t.main}
	t.answering, t.interrupt = context.WithCancelCause(context.Background())
	// A tab that a middle or a modified click opens has no opener and no address yet, and does not wait for us.
	ahead := info.URL == "" && t.opener == "" && g.current != nil && g.current.opensAhead
	if ahead {
		g.current.opensAhead = false
	}
	if opener := g.find(t.opener); ahead || opener != nil && opener.popupLoads {
		t.openedToLoad = true
		t.expectNavigation(popupPatience)
	}
	// A tab that another hides would otherwise get no frames, and take seconds over a mouse move.
	devtools.Send(session, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	if g.options.Viewport != nil {
		t.setViewport(g.options.Viewport)
	}
	t.prepared = t.prepare(session, event.WaitingForDebugger && !ahead)
	return t
}

// prepare sets up a page's session or an out-of-process frame's, with only the domains in use.
func (t *Tab) prepare(session devtools.Session, waiting bool) devtools.Reply[cdp.Empty] {
	session.Handle(func(event devtools.Event) { t.handle(session, event) })
	devtools.Send(session, page.Enable, page.EnableParams{})
	devtools.Send(session, network.Enable, network.EnableParams{
		MaxTotalBufferSize: new(int64(0)), MaxResourceBufferSize: new(int64(0)), MaxPostDataSize: new(int64(longestBody)),
	})
	for _, init := range []page.AddScriptToEvaluateOnNewDocumentParams{{Source: script.PageWorld}, {Source: script.Isolated, WorldName: worldName}} {
		init.RunImmediately = new(true)
		devtools.Send(session, page.AddScriptToEvaluateOnNewDocument, init)
	}
	if t.group.watchingCanvases {
		watchCanvases(session)
	}
	if t.group.interception != (interception{}) {
		intercept(session, t.group.interception)
	}
	autoAttach(session, "iframe", "worker") // a worker waits for us even if we do not attach to it
	if !waiting {
		go t.learnFrames(session)
	}
	return devtools.Send(session, runtime.RunIfWaitingForDebugger, cdp.Empty{})
}

// AwaitPrepared returns once a new tab has been set up.
func (t *Tab) AwaitPrepared(ctx context.Context) error {
	_, err := Wait(ctx, t, t.prepared)
	return err
}

// UsualViewport is the size of a tab that has no window, or a window of no size.
var UsualViewport = &saccadev1.ViewportSize{Width: 1280, Height: 900}

func (t *Tab) setViewport(size *saccadev1.ViewportSize) devtools.Reply[cdp.Empty] {
	return devtools.Send(t.session, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{
		Width: int64(size.GetWidth()), Height: int64(size.GetHeight()), DeviceScaleFactor: size.GetScale(),
	})
}

// Group returns the group that the tab is in.
func (t *Tab) Group() *Group { return t.group }

// Session returns the tab's own session, which takes input and navigation.
func (t *Tab) Session() devtools.Session { return t.session }

func (t *Tab) lock() func() {
	t.group.browser.mu.Lock()
	return t.group.browser.mu.Unlock
}

// State returns the tab's state.
func (t *Tab) State() State {
	defer t.lock()()
	state := t.state
	state.Navigating = t.request != "" || time.Now().Before(t.expectedUntil)
	return state
}

// Leave has the tab answer "leave" to its page's plea to stay, until the returned function is called.
func (t *Tab) Leave() (done func()) {
	defer t.lock()()
	t.leaving = true
	return func() {
		defer t.lock()()
		t.leaving = false
	}
}

// Wait waits for a reply from the tab's page, but not through a dialog, a crash or the tab's closing.
func Wait[R any](ctx context.Context, t *Tab, reply devtools.Reply[R]) (R, error) {
	unlock := t.lock()
	answering := t.answering
	unlock()
	select {
	case <-reply.Done():
	case <-answering.Done():
		ctx = answering
	case <-ctx.Done():
	}
	return reply.Wait(ctx)
}

func (t *Tab) resume() {
	if t.answering.Err() != nil && !t.state.Closed {
		t.answering, t.interrupt = context.WithCancelCause(context.Background())
	}
}

func (t *Tab) close(why error) {
	t.resume()
	t.state.Closed, t.state.Dialog = true, nil
	t.interrupt(why)
	for _, r := range t.requests {
		t.group.writes.abandoned(r.write)
	}
	for _, frame := range t.frames {
		frame.retire()
		frame.session.Forget()
	}
}
