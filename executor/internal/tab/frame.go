package tab

import (
	"context"
	"crypto/rand"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/saccade-run/saccade/executor/internal/devtools"
)

// Frame is a place in a tab for one document after another.
type Frame struct {
	tab      *Tab
	id       cdp.FrameID
	parent   *Frame
	session  devtools.Session
	url      string
	document *Document
	// sendsForm is whether the last navigation that a page has asked of it is a form's, until a document arrives.
	sendsForm bool
	// woke is closed once a frame that has let its time run out answers again. It is nil for any other.
	woke <-chan struct{}
}

// retire marks the frame's document as gone, and its refs with it.
func (f *Frame) retire() {
	if f.document != nil {
		for _, ref := range f.document.refs {
			delete(f.tab.group.refs, ref)
		}
		f.document.gone = true
	}
	f.document, f.woke = nil, nil
}

func (f *Frame) current() *Document {
	if f.document == nil {
		f.document = &Document{Tab: f.tab, frame: f, session: f.session, token: rand.Text()[:8], refs: map[int]int{}}
	}
	return f.document
}

// Main returns the top document.
func (t *Tab) Main() *Document {
	defer t.lock()()
	return t.main.current()
}

// Document returns a frame's document; nil if there is no such frame.
func (t *Tab) Document(id cdp.FrameID) *Document {
	defer t.lock()()
	if frame := t.frames[id]; frame != nil {
		return frame.current()
	}
	return nil
}

// Documents returns the documents of all frames, the top one first.
func (t *Tab) Documents() []*Document {
	defer t.lock()()
	documents := []*Document{t.main.current()}
	for _, frame := range t.frames {
		if frame != t.main {
			documents = append(documents, frame.current())
		}
	}
	return documents
}

func (t *Tab) handleFrames(session devtools.Session, event devtools.Event) {
	conn := t.group.browser.conn
	devtools.On(event, page.FrameAttached, func(e page.EventFrameAttached) { t.place(e.FrameID, e.ParentFrameID, session) })
	devtools.On(event, page.FrameDetached, func(e page.EventFrameDetached) {
		if frame := t.frames[e.FrameID]; frame != nil && frame != t.main && e.Reason != page.FrameDetachedReasonSwap {
			t.remove(frame)
		}
	})
	devtools.On(event, page.FrameRequestedNavigation, func(e page.EventFrameRequestedNavigation) {
		if frame := t.frames[e.FrameID]; frame != nil && e.Disposition == page.ClientNavigationDispositionCurrentTab {
			frame.sendsForm = e.Reason == page.ClientNavigationReasonFormSubmissionGet || e.Reason == page.ClientNavigationReasonFormSubmissionPost
		}
	})
	devtools.On(event, page.FrameStartedNavigating, func(e page.EventFrameStartedNavigating) {
		if frame := t.frames[e.FrameID]; frame != nil && e.NavigationType != "differentDocument" { // it moves in its history
			frame.sendsForm = false
		}
	})
	devtools.On(event, page.FrameNavigated, func(e page.EventFrameNavigated) {
		frame := t.place(e.Frame.ID, e.Frame.ParentID, session)
		if frame == nil {
			return
		}
		frame.url, frame.sendsForm = e.Frame.URL, false
		frame.retire()
		t.removeChildren(frame)
		t.dropRequests(frame.id, e.Frame.LoaderID)
		if frame == t.main {
			t.committed(e)
		}
	})
	devtools.On(event, target.AttachedToTarget, func(e target.EventAttachedToTarget) {
		own := conn.Session(e.SessionID)
		if e.TargetInfo.Type == "worker" {
			devtools.Send(own, runtime.RunIfWaitingForDebugger, cdp.Empty{})
			devtools.Send(session, target.DetachFromTarget, target.DetachFromTargetParams{SessionID: e.SessionID})
			return
		}
		t.place(cdp.FrameID(e.TargetInfo.TargetID), e.TargetInfo.ParentFrameID, own)
		t.prepare(own, e.WaitingForDebugger)
	})
	devtools.On(event, target.DetachedFromTarget, func(e target.EventDetachedFromTarget) {
		own := conn.Session(e.SessionID)
		own.Forget()
		for _, frame := range t.frames {
			if frame.session == own && frame.parent.session != own {
				t.removeChildren(frame)
				t.place(frame.id, frame.parent.id, session)
			}
		}
	})
}

// place notes which session a frame is in. It returns nil for a new frame whose parent is unknown.
func (t *Tab) place(id, parentID cdp.FrameID, session devtools.Session) *Frame {
	frame, parent := t.frames[id], t.frames[parentID]
	switch {
	case frame == nil && parent != nil:
		frame = &Frame{tab: t, id: id, parent: parent, session: session}
		t.frames[id] = frame
	case frame != nil && frame.session != session:
		frame.session = session
		frame.retire()
	}
	return frame
}

func (t *Tab) remove(frame *Frame) {
	t.removeChildren(frame)
	t.dropRequests(frame.id, "-")
	frame.retire()
	if frame.session != frame.parent.session {
		frame.session.Forget()
	}
	delete(t.frames, frame.id)
}

func (t *Tab) removeChildren(parent *Frame) {
	for _, frame := range t.frames {
		if frame.parent == parent {
			t.remove(frame)
		}
	}
}

// learnFrames catches up with a target that was running before we attached to it.
func (t *Tab) learnFrames(session devtools.Session) {
	found, err := devtools.Call(context.Background(), session, page.GetFrameTree, cdp.Empty{})
	if err != nil {
		return
	}
	defer t.lock()()
	if root := found.FrameTree.Frame; root.ID == t.main.id && t.state.Commits == 0 && loads(root.URL) {
		t.state.URL = root.URL + root.URLFragment
		t.endNavigation()
	}
	var learn func(*page.FrameTree)
	learn = func(tree *page.FrameTree) {
		if t.frames[tree.Frame.ID] == nil {
			t.place(tree.Frame.ID, tree.Frame.ParentID, session)
		}
		for _, child := range tree.ChildFrames {
			learn(child)
		}
	}
	learn(found.FrameTree)
}
