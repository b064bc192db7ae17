package tab

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"

	"github.com/saccade-run/saccade/executor/internal/devtools"
)

// Rendering counts the times that the browser has worked out a page's styles, and its layout. While neither
// count moves, nothing has changed its look or its place, other than by scrolling. The zero value is unknown.
type Rendering struct {
	known           bool
	styles, layouts float64
}

// Same reports whether both are known, and nothing was worked out between them.
func (r Rendering) Same(other Rendering) bool { return r == other && r.known }

// CountRendering has the browser keep the counts, from the end of the next call of the script at the latest.
func (d *Document) CountRendering() {
	devtools.Send(d.session, performance.Enable, performance.EnableParams{})
}

// Rendering asks for the counts, and the function that it returns waits for them. The question may overtake
// calls that have not been answered yet.
func (d *Document) Rendering(ctx context.Context) func() Rendering {
	asked := devtools.Send(d.session, performance.GetMetrics, cdp.Empty{})
	return func() (counts Rendering) {
		found, _ := Wait(ctx, d.Tab, asked) // a browser that does not count leaves them unknown
		for _, metric := range found.Metrics {
			switch metric.Name {
			case "RecalcStyleCount":
				counts.styles = metric.Value
			case "LayoutCount":
				counts.layouts, counts.known = metric.Value, true
			}
		}
		return counts
	}
}
