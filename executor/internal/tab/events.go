package tab

import (
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/page"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func (t *Tab) handle(session devtools.Session, event devtools.Event) {
	defer t.lock()()
	defer t.group.announce()
	t.handleFrames(session, event)
	t.handleTraffic(event)
	t.handlePaused(session, event)
	t.handleLogin(session, event)
	t.handleConsole(event)
	devtools.On(event, page.WindowOpen, func(e page.EventWindowOpen) {
		t.state.Popups++
		t.popupLoads = loads(e.URL)
	})
	devtools.On(event, page.FileChooserOpened, func(e page.EventFileChooserOpened) {
		t.state.Chooser = &Chooser{e.FrameID, e.BackendNodeID}
	})
	if session != t.session {
		return
	}
	t.handleNavigation(event)
	devtools.On(event, input.DragIntercepted, func(e input.EventDragIntercepted) { t.state.Drag = e.Data })
	devtools.On(event, page.JavascriptDialogOpening, t.dialogOpened)
	devtools.On(event, page.JavascriptDialogClosed, func(page.EventJavascriptDialogClosed) {
		t.state.Dialog = nil
		t.resume()
	})
	devtools.On(event, inspector.TargetCrashed, func(inspector.EventTargetCrashed) {
		t.state.Crashed, t.state.Dialog = true, nil
		t.main.retire()
		t.resume()
		t.interrupt(ErrCrashed)
	})
}

func (t *Tab) dialogOpened(e page.EventJavascriptDialogOpening) {
	if e.Type == page.DialogTypeBeforeunload && t.leaving {
		devtools.Send(t.session, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
		return
	}
	t.state.Dialog = &saccadev1.Dialog{Kind: string(e.Type), Message: e.Message, DefaultText: e.DefaultPrompt}
	t.state.DialogURL = e.URL
	t.interrupt(ErrDialog)
}
