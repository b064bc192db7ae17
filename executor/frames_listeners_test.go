package executor_test

import (
	"strings"
	"testing"
)

// Frames are captured side by side, so with many fields the parent would come first to some of them.
func TestFieldsWithListenersInASameSiteFrameAreStillFields(t *testing.T) {
	const fields = 200
	p := openSite(t, newSite(t, map[string]string{
		"/":      `<iframe src="/inner"></iframe>`,
		"/inner": strings.Repeat(`<input aria-label="Code" onclick="got('field')">`, fields),
	}))
	for range 5 {
		p.do(navigate(p.URL + "/"))
		editable := 0
		for _, field := range p.named("Code") {
			if field.GetEditable() {
				editable++
			}
		}
		if editable != fields {
			t.Fatalf("%d of %d fields take text", editable, fields)
		}
	}
}
