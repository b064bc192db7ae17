package read

import (
	"context"
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// mostAhead is the most elements of a page that is read unasked. A command that came meanwhile would have to wait.
const mostAhead = 30_000

// Kept is a plain capture of a top document. It stands in for the next one if the page has provably stood
// still. Only readers get it: a guard always looks afresh.
type Kept struct {
	document document
	// rendering is from before the capture, and listeners are those that it was given.
	rendering tab.Rendering
	listeners tab.Listeners
}

// passing is what a capture says that can change with time alone.
type passing struct {
	Messages []*saccadev1.Message `json:"messages"`
	Changing bool                 `json:"changing"`
	Starting bool                 `json:"starting"`
	News     int                  `json:"news"`
}

// recall returns the kept capture if it is that of the document as it is now.
func (k *Kept) recall(ctx context.Context, d *tab.Document) (document, bool) {
	if k.document.source != d {
		return document{}, false
	}
	var now *passing
	if d.Call(ctx, "recall", nil, &now) != nil || now == nil {
		return document{}, false
	}
	rendering := d.Rendering(ctx)
	listeners, err := d.Listeners(ctx)
	if err != nil || !k.rendering.Same(rendering()) || !slices.Equal(listeners.Press, k.listeners.Press) || !slices.Equal(listeners.Hover, k.listeners.Hover) ||
		!slices.Equal(listeners.Drop, k.listeners.Drop) {
		return document{}, false
	}
	recalled := k.document.clone()
	recalled.passing, recalled.reused = *now, true
	return recalled, true
}

// clone copies what joining and masking change.
func (d document) clone() document {
	d.Elements, d.Viewport, d.Messages, d.Gone = slices.Clone(d.Elements), proto.CloneOf(d.Viewport), nil, nil
	for i, element := range d.Elements {
		d.Elements[i] = proto.CloneOf(element)
	}
	return d
}

// Ahead reads a page so that its first snapshot finds the work done. A failure is left for that snapshot to meet.
// No ref of the page may have been given out: one would go stale if its element were caught with a passing name.
func Ahead(ctx context.Context, t *tab.Tab, kept *Kept) {
	if t.Group().Await(ctx, func() bool { return t.State().Loaded }) != nil {
		return
	}
	main := t.Main()
	var size int
	if main.Call(ctx, "size", nil, &size) != nil || size > mostAhead {
		return
	}
	if warnings, err := discover(ctx, []*tab.Document{main}); err == nil && warnings == nil {
		_, _ = captureOne(ctx, main, 0, Options{Kept: kept, ahead: true})
	}
}
