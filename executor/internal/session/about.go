package session

import (
	"context"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/executor/internal/tab"
)

// Browser says which browser holds one of the session's tabs, and where it came from.
func (s *Session) Browser(ctx context.Context, t *tab.Tab) (string, error) {
	version, err := devtools.Call(ctx, t.Session(), browser.GetVersion, cdp.Empty{})
	if s.attached {
		return version.Product + ", running at the CDP endpoint", err
	}
	return version.Product + ", from " + s.kind.Executable, err
}
