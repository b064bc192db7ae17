package tab

import (
	"context"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"

	"github.com/saccade-run/saccade/executor/internal/devtools"
)

// Probe returns once the browser has answered. A busy page does not hold it up; a frozen browser does.
func (g *Group) Probe(ctx context.Context) error {
	_, err := devtools.Call(ctx, g.browser.root, browser.GetVersion, cdp.Empty{})
	return err
}
