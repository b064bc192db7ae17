package tab

import (
	"github.com/chromedp/cdproto/page"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/executor/internal/script"
)

// WatchCanvases has the group's pages, now and later, note what they write on canvases, so that a secret
// there can be kept out of a picture.
func (g *Group) WatchCanvases() {
	g.browser.mu.Lock()
	defer g.browser.mu.Unlock()
	if g.watchingCanvases {
		return
	}
	g.watchingCanvases = true
	told := map[devtools.Session]bool{}
	for _, t := range g.tabs {
		for _, frame := range t.frames {
			if !told[frame.session] {
				told[frame.session] = true
				watchCanvases(frame.session)
			}
		}
	}
}

func watchCanvases(session devtools.Session) {
	devtools.Send(session, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script.CanvasText, RunImmediately: new(true)})
}
