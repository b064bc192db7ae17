package tab

import (
	"context"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Annotate draws a status line and badges on the tab, in place of any that its group has. No status only clears.
func (t *Tab) Annotate(ctx context.Context, status string, elements []*saccadev1.Element) error {
	g := t.group
	if earlier := g.annotated; earlier != nil && (earlier != t.Main() || status == "") {
		earlier.Start(ctx, "annotate", nil)
	}
	if g.annotated = nil; status == "" {
		return nil
	}
	badges := []Args{}
	for _, e := range elements {
		box := e.GetBox()
		badges = append(badges, Args{"label": strings.TrimPrefix(e.GetRef(), "e"), "x": box.GetX(), "y": box.GetY(), "width": box.GetWidth(), "height": box.GetHeight()})
	}
	g.annotated = t.Main()
	return g.annotated.Call(ctx, "annotate", Args{"status": status, "badges": badges}, nil)
}

// HideAnnotations keeps them out of pictures, until the function that it returns is called.
func (t *Tab) HideAnnotations(ctx context.Context) (show func()) {
	d := t.group.annotated
	if d != t.Main() {
		return func() {}
	}
	_ = d.Call(ctx, "showAnnotations", false, nil) // the picture meets the same error
	return func() { d.Start(ctx, "showAnnotations", true) }
}
