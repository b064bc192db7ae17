package page

import (
	"strconv"

	"github.com/cespare/xxhash/v2"

	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// fingerprints hashes the page's state, and the part of it in the viewport. Refs are left out because
// a reloaded page has new ones, and rows because they may hold text that ticks.
func fingerprints(capture *executorpb.Capture) (state, view string) {
	whole, inView := xxhash.New(), xxhash.New()
	record := make([]byte, 0, 512)
	add := func(inViewport bool, flags uint16, fields ...string) {
		record = append(record[:0], byte(flags), byte(flags>>8))
		for _, field := range fields {
			record = append(append(record, field...), 0)
		}
		_, _ = whole.Write(record)
		if inViewport {
			_, _ = inView.Write(record)
		}
	}
	add(false, 0, capture.GetUrl(), capture.GetDialog().GetKind(), capture.GetDialog().GetMessage())
	for _, element := range capture.GetElements() {
		if !element.GetHidden() {
			add(element.GetInViewport(), States(element), element.GetRole(), element.GetName(), element.GetValue())
		}
	}
	for _, message := range capture.GetMessages() {
		add(false, 0, message.GetText())
	}
	for _, block := range capture.GetBlocks() {
		if !block.GetTicking() {
			add(block.GetInViewport(), 0, block.GetText())
		}
	}
	return strconv.FormatUint(whole.Sum64(), 16), strconv.FormatUint(inView.Sum64(), 16)
}

// States packs the states of an element that depend on neither the focus nor the scroll position.
func States(e *saccadev1.Element) uint16 {
	var bits uint16
	for i, set := range [...]bool{
		e.Checked != nil, e.GetChecked(), e.GetSelected(), e.GetDisabled(), e.GetExpanded(), e.GetFilled(), e.GetReadOnly(),
	} {
		if set {
			bits |= 1 << i
		}
	}
	return bits
}
