// Package page holds what every reader is told of a capture, whatever is then left out for size.
package page

import (
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// MaxElements is the most elements that an observation holds unless a reader says otherwise.
const MaxElements = 5000

// Describe returns the observation of a capture, without its elements, text and barrier.
func Describe(capture *executorpb.Capture) *saccadev1.Observation {
	observation := &saccadev1.Observation{
		Url: capture.GetUrl(), Title: capture.GetTitle(), Messages: capture.GetMessages(), Dialog: capture.GetDialog(),
		Viewport: capture.GetViewport(), Changing: capture.GetChanging(), Starting: capture.GetStarting(), HttpStatus: capture.GetHttpStatus(),
		Warnings: capture.GetWarnings(),
	}
	observation.Fingerprint, observation.ViewFingerprint = fingerprints(capture)
	for _, block := range capture.GetBlocks() {
		if block.GetKind() == "heading" {
			observation.Headings = append(observation.Headings, block.GetText())
		}
	}
	return observation
}

// Prefix returns the first n characters of text.
func Prefix(text string, n int) string {
	if len(text) <= n {
		return text
	}
	for i := range text {
		if n <= 0 {
			return text[:i]
		}
		n--
	}
	return text
}
