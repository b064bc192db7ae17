// Package view shapes a capture for a decider: only what it may choose from, ranked to fit a budget,
// in document order.
package view

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/saccade-run/saccade/observer/internal/barrier"
	"github.com/saccade-run/saccade/observer/internal/model"
	"github.com/saccade-run/saccade/observer/internal/page"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	observerpb "github.com/saccade-run/saccade/proto/saccade/observer/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/relevance"
)

const (
	defaultMaxText = 6000
	maxCovered     = 300
)

// Shape returns what a decider is shown of a capture.
func Shape(capture *executorpb.Capture, wanted *observerpb.DeciderView) *saccadev1.Observation {
	observation := page.Describe(capture)
	found := barrier.Find(capture)
	observation.Barrier = found.Barrier

	built := model.Build(capture)
	offered, covered := offer(capture.GetElements(), found)
	reachable, goal := len(offered), relevance.New(wanted.GetGoal())
	offered = slices.DeleteFunc(offered, func(e *saccadev1.Element) bool {
		return built.InCrowd(e) && !goal.Mentions(e.GetName())
	})
	observation.Covered = fitElements(covered, wanted.GetGoal(), maxCovered)
	observation.Elements = fitElements(offered, wanted.GetGoal(), cmp.Or(int(wanted.GetMaxElements()), page.MaxElements))
	observation.Omitted = int32(reachable - len(observation.Elements))
	// A drawing on a page that tests for robots may be the test.
	if found.Barrier != saccadev1.Barrier_BARRIER_CHALLENGE {
		observation.Regions = slices.DeleteFunc(slices.Clone(capture.GetRegions()), (*saccadev1.Element).GetCovered)
	}

	room := cmp.Or(int(wanted.GetMaxText()), defaultMaxText)
	text, omitted := fitText(capture.GetBlocks(), wanted.GetGoal(), room)
	observation.Text, observation.OmittedText = text, int32(omitted)
	built.Describe(observation, room, observation.GetElements(), observation.GetCovered())
	return observation
}

// offer keeps the elements that can be reached, at once or through the controls that reveal them,
// and sets aside those that could be but for a cover.
func offer(elements []*saccadev1.Element, found barrier.Finding) (offered, covered []*saccadev1.Element) {
	revealers := page.NewRevealers(elements)
	keep := make([]bool, len(elements))
	var chain []int
	for i := range elements {
		var complete bool
		chain, complete = revealers.Chain(chain[:0], i)
		first := elements[chain[len(chain)-1]]
		if !complete || found.InChallenge(first) {
			continue
		}
		if keep[i] = !first.GetCovered() || first.GetClearsOnScroll(); !keep[i] {
			covered = append(covered, elements[i])
		}
	}
	return page.Marked(elements, keep), covered
}

func fitElements(elements []*saccadev1.Element, goal string, budget int) []*saccadev1.Element {
	if len(elements) <= budget {
		return elements
	}
	index := relevance.New(goal)
	var context []string
	for _, e := range elements {
		context = append(context[:0], e.GetPlaceholder(), e.GetHint(), e.GetValue(), e.GetRow(), e.GetSection(), e.GetDescription(), e.GetColumn())
		for _, option := range e.GetOptions() {
			context = append(context, option.GetLabel())
		}
		index.Add(e.GetName(), context...)
	}
	atHand := func(i int) bool {
		e := elements[i]
		return !e.GetHidden() && (e.GetInViewport() || e.GetFocused() || e.GetEditable() || e.GetDefaultButton())
	}
	revealers := page.NewRevealers(elements)
	keep := make([]bool, len(elements))
	var chain []int
	spend(index.Scores(), atHand, budget, func(i, room int) int {
		chain, _ = revealers.Chain(chain[:0], i)
		chain = slices.DeleteFunc(chain, func(link int) bool { return keep[link] })
		if len(chain) > room {
			return 0
		}
		for _, link := range chain {
			keep[link] = true
		}
		return len(chain)
	})
	return page.Marked(elements, keep)
}

// fitText returns the blocks that fit, one a line, and how many of their characters it left out.
func fitText(blocks []*executorpb.TextBlock, goal string, budget int) (text string, omitted int) {
	sizes, total := make([]int, len(blocks)), 0
	for i, block := range blocks {
		sizes[i] = utf8.RuneCountInString(block.GetText())
		total += sizes[i] + 1
	}
	kept := sizes
	if budget++; total > budget { // the last line needs no line break
		kept = shareOut(blocks, sizes, goal, budget)
	}
	lines := make([]string, 0, len(blocks))
	for i, block := range blocks {
		if omitted += sizes[i] - kept[i]; kept[i] > 0 {
			lines = append(lines, page.Prefix(block.GetText(), kept[i]))
		}
	}
	return strings.Join(lines, "\n"), omitted
}

// shareOut returns how many characters of each block to keep.
func shareOut(blocks []*executorpb.TextBlock, sizes []int, goal string, budget int) []int {
	// A shorter start of a block says too little to be worth its room.
	const shortestCut = 80
	index := relevance.New(goal)
	for _, block := range blocks {
		index.Add(block.GetText())
	}
	kept := make([]int, len(blocks))
	spend(index.Scores(), func(i int) bool { return blocks[i].GetInViewport() }, budget, func(i, room int) int {
		size := min(sizes[i], room-1)
		if kept[i] > 0 || size <= 0 || size < min(sizes[i], shortestCut) {
			return 0
		}
		kept[i] = size
		return size + 1
	})
	return kept
}

// spend gives up to half of a budget to the best matches of the goal, then serves what is at hand, then
// the rest, so that neither a crowded viewport nor a common word starves the other. take returns how
// much of the room a piece used: none if it does not fit, or is taken already.
func spend(scores []float64, atHand func(int) bool, budget int, take func(i, room int) int) {
	order := make([]int, len(scores))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), a-b) })
	left := budget
	pass := func(reserve int, eligible func(int) bool) {
		for _, i := range order {
			if left > reserve && eligible(i) {
				left -= take(i, left)
			}
		}
	}
	pass(budget/2, func(i int) bool { return scores[i] > 0 })
	pass(0, atHand)
	pass(0, func(int) bool { return true })
}
