package page

import saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"

// maxChain is deeper than any menu, and ends a chain of controls that claim to reveal each other.
const maxChain = 16

// Revealers follows hidden elements to the controls that reveal them.
type Revealers struct {
	elements []*saccadev1.Element
	byRef    map[string]int
}

// NewRevealers returns the revealers among the elements.
func NewRevealers(elements []*saccadev1.Element) *Revealers { return &Revealers{elements: elements} }

// Chain appends index i to chain, and then the indexes of the controls that reveal that element,
// innermost first. It reports whether the chain ends at a visible element.
func (r *Revealers) Chain(chain []int, i int) ([]int, bool) {
	for range maxChain {
		chain = append(chain, i)
		if !r.elements[i].GetHidden() {
			return chain, true
		}
		var known bool
		if i, known = r.index(r.elements[i].GetRevealedBy()); !known {
			break
		}
	}
	return chain, false
}

func (r *Revealers) index(ref string) (int, bool) {
	if r.byRef == nil {
		r.byRef = make(map[string]int, len(r.elements))
		for i, element := range r.elements {
			r.byRef[element.GetRef()] = i
		}
	}
	i, ok := r.byRef[ref]
	return i, ok
}

// Marked returns the elements whose mark is set, in their order.
func Marked(elements []*saccadev1.Element, marks []bool) []*saccadev1.Element {
	kept := make([]*saccadev1.Element, 0, len(elements))
	for i, element := range elements {
		if marks[i] {
			kept = append(kept, element)
		}
	}
	return kept
}
