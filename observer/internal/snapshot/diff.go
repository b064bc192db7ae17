package snapshot

import (
	"slices"

	"github.com/saccade-run/saccade/observer/internal/page"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// change is how an entry differs from the previous snapshot.
type change int

const (
	none change = iota
	added
	changed
	removed
)

// differences keeps the entries that are new or changed, and adds those that are gone.
func differences(entries []entry, captures Captures, options *saccadev1.SnapshotOptions) []entry {
	before := visibleByRef(captures.Previous)
	oldText := map[string]int{}
	for _, block := range captures.Previous.GetBlocks() {
		oldText[block.GetText()]++
	}
	var different []entry
	for _, e := range entries {
		old := before[e.element.GetRef()]
		switch {
		case e.element.GetHidden():
			continue
		case e.block != nil && oldText[e.block.GetText()] > 0:
			oldText[e.block.GetText()]--
			continue
		case old == nil:
			e.change = added
		case sameState(old, e.element):
			continue
		default:
			e.change = changed
		}
		different = append(different, e)
	}
	present := visibleByRef(captures.Now, captures.Whole)
	for _, e := range choose(captures.Previous, options) {
		if e.element != nil && !e.element.GetHidden() && present[e.element.GetRef()] == nil {
			different = append(different, entry{element: e.element, change: removed})
		}
		// Text has no ref by which to tell whether it is gone or only outside the selector.
		if text := e.block.GetText(); e.block != nil && captures.Whole == nil && oldText[text] > 0 {
			oldText[text]--
			different = append(different, entry{block: e.block, change: removed})
		}
	}
	return different
}

func visibleByRef(captures ...*executorpb.Capture) map[string]*saccadev1.Element {
	byRef := map[string]*saccadev1.Element{}
	for _, capture := range captures {
		for _, element := range capture.GetElements() {
			if !element.GetHidden() {
				byRef[element.GetRef()] = element
			}
		}
	}
	return byRef
}

// sameState ignores an element's place, and a cover that only the scroll position puts over it.
func sameState(a, b *saccadev1.Element) bool {
	blocked := func(e *saccadev1.Element) bool { return e.GetCovered() && !e.GetClearsOnScroll() }
	return page.States(a) == page.States(b) && a.GetName() == b.GetName() && a.GetValue() == b.GetValue() &&
		a.GetInvalid() == b.GetInvalid() && a.GetFocused() == b.GetFocused() && blocked(a) == blocked(b) && sameOptions(a, b)
}

func sameOptions(a, b *saccadev1.Element) bool {
	return slices.EqualFunc(a.GetOptions(), b.GetOptions(), func(x, y *saccadev1.Option) bool { return x.GetLabel() == y.GetLabel() })
}
