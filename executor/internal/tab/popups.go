package tab

import (
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/saccade-run/saccade/executor/internal/devtools"
)

// MostTabs is how many tabs a session has before its pages may open no more.
const MostTabs = 20

// stopOpening spares the browser a page that would go on asking. It lasts as long as the document.
const stopOpening = "window.open = () => null"

// turnAway closes a tab that a page has opened, if the group is full, and reports whether it did.
func (g *Group) turnAway(session devtools.Session, info *target.Info) bool {
	if len(g.tabs) < MostTabs || info.OpenerID == "" {
		return false
	}
	g.turnedAway++
	if opener := g.find(info.OpenerID); opener != nil {
		devtools.Send(opener.session, runtime.Evaluate, runtime.EvaluateParams{Expression: stopOpening})
	}
	devtools.Send(g.browser.root, target.CloseTarget, target.CloseTargetParams{TargetID: info.TargetID})
	// It may share a process with its opener, which stands still for as long as it waits for us.
	devtools.Send(session, runtime.RunIfWaitingForDebugger, cdp.Empty{})
	return true
}
