// Package snapshot shapes a capture for a person or an agent, as a structure or as lines of text.
package snapshot

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/saccade-run/saccade/observer/internal/barrier"
	"github.com/saccade-run/saccade/observer/internal/model"
	"github.com/saccade-run/saccade/observer/internal/page"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	observerpb "github.com/saccade-run/saccade/proto/saccade/observer/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Captures is what a snapshot is made from.
type Captures struct {
	// Now is the page, or the part of it that a selector names.
	Now *executorpb.Capture
	// Previous is the last snapshot, for a difference.
	Previous *executorpb.Capture
	// Whole is the whole page when Now is a part, so that what lies outside is not called removed.
	Whole *executorpb.Capture
}

// entry is one line of a snapshot's body: an element or a block of text.
type entry struct {
	element *saccadev1.Element
	block   *executorpb.TextBlock
	change  change
}

// sheet is a snapshot being made.
type sheet struct {
	captures    Captures
	options     *saccadev1.SnapshotOptions
	observation *saccadev1.Observation
	model       *model.Page
	entries     []entry
}

// Shape returns the snapshot that the options ask for.
func Shape(captures Captures, options *saccadev1.SnapshotOptions) *observerpb.ObserveResponse {
	s := &sheet{captures: captures, options: options, observation: page.Describe(captures.Now), model: model.Build(captures.Now)}
	if options.GetSelector() == "" { // a part of a page says nothing of what else it offers
		s.observation.Barrier = barrier.Find(captures.Now).Barrier
	}
	s.entries = choose(captures.Now, options)
	if options.GetDiff() {
		s.entries = differences(s.entries, captures, options)
	}
	if options.GetAsText() {
		s.entries = withoutEchoes(s.entries)
	}
	s.limitElements()
	if options.GetAsText() {
		return &observerpb.ObserveResponse{Text: s.render()}
	}
	if options.GetMaxChars() > 0 {
		s.render() // both forms keep what the text has room for
	}
	return s.structure()
}

// choose lists what the options show of a capture, in document order.
func choose(capture *executorpb.Capture, options *saccadev1.SnapshotOptions) []entry {
	elements := capture.GetElements()
	query := fold(options.GetFind())
	shown := find(elements, query)
	var blocks []*executorpb.TextBlock
	if options.GetFull() {
		blocks = capture.GetBlocks()
	}
	entries := make([]entry, 0, len(elements)+len(blocks))
	next := 0
	elementsUpTo := func(end int) {
		for ; next < min(end, len(elements)); next++ {
			if shown[next] {
				entries = append(entries, entry{element: elements[next]})
			}
		}
	}
	for _, block := range blocks {
		elementsUpTo(int(block.GetPosition()))
		if query == "" || strings.Contains(fold(block.GetText()), query) {
			entries = append(entries, entry{block: block})
		}
	}
	elementsUpTo(len(elements))
	return entries
}

// withoutEchoes drops the text that only repeats the name of an element on the line beside it.
func withoutEchoes(entries []entry) []entry {
	kept := make([]entry, 0, len(entries))
	for i, e := range entries {
		names := func(other entry) bool {
			return other.change == e.change && other.element.GetName() == e.block.GetText()
		}
		if e.block == nil || e.block.GetKind() == "heading" || !slices.ContainsFunc(entries[max(i-1, 0):min(i+2, len(entries))], names) {
			kept = append(kept, e)
		}
	}
	return kept
}

func (s *sheet) limitElements() {
	kept, elements := s.entries[:0], 0
	asked := s.options.GetFind() != "" || s.options.GetSelector() != ""
	for _, e := range s.entries {
		if e.element != nil {
			if elements == page.MaxElements || !asked && s.model.InCrowd(e.element) {
				s.omit(e)
				continue
			}
			elements++
		}
		kept = append(kept, e)
	}
	s.entries = kept
}

func (s *sheet) omit(e entry) {
	if e.element != nil {
		s.observation.Omitted++
	}
	s.observation.OmittedText += int32(utf8.RuneCountInString(e.block.GetText()))
}

func (s *sheet) structure() *observerpb.ObserveResponse {
	var lists [removed + 1][]*saccadev1.Element
	var text []string
	for _, e := range s.entries {
		if e.element != nil {
			lists[e.change] = append(lists[e.change], e.element)
		} else if e.change != removed {
			text = append(text, e.block.GetText())
		}
	}
	s.observation.Elements, s.observation.Text = lists[none], strings.Join(text, "\n")
	room := 0
	if s.options.GetFull() && !s.options.GetDiff() && s.options.GetFind() == "" && s.options.GetMaxChars() == 0 {
		room = math.MaxInt
	}
	s.model.Describe(s.observation, room, lists[none], lists[added], lists[changed])
	response := &observerpb.ObserveResponse{Observation: s.observation}
	if s.options.GetDiff() {
		response.Difference = &saccadev1.Difference{Added: lists[added], Changed: lists[changed], Removed: lists[removed]}
	}
	return response
}
