package model

import (
	"slices"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const (
	// fewestInCrowd is how many marks make a drawing a chart, and samples how many of them are still listed.
	fewestInCrowd = 12
	samples       = 3
	// narrowest is the width from which a mark has room for its own name.
	narrowest = 60
	// smallestSeat is the size from which named marks that are all alike are a plan's seats or rooms, and no data.
	smallestSeat = 20
)

// findCrowds marks the bars and dots of each chart, but for the first few.
func (p *Page) findCrowds(elements []*saccadev1.Element) map[*saccadev1.Element]bool {
	marks := map[int32][]*saccadev1.Element{}
	for _, e := range elements {
		if p.Area(e.GetArea()).GetKind() == "drawing" && e.GetHref() == "" && (e.GetName() == "" || e.GetBox().GetWidth() < narrowest) {
			marks[e.GetArea()] = append(marks[e.GetArea()], e)
		}
	}
	crowd := map[*saccadev1.Element]bool{}
	for _, drawn := range marks {
		if isPlan(drawn) {
			continue
		}
		for i := samples; i < len(drawn) && len(drawn) >= fewestInCrowd; i++ {
			crowd[drawn[i]] = true
		}
	}
	return crowd
}

func isPlan(marks []*saccadev1.Element) bool {
	first := marks[0].GetBox()
	return min(first.GetWidth(), first.GetHeight()) >= smallestSeat && !slices.ContainsFunc(marks, func(e *saccadev1.Element) bool {
		return e.GetName() == "" || e.GetBox().GetWidth() != first.GetWidth() || e.GetBox().GetHeight() != first.GetHeight()
	})
}

// InCrowd reports whether an element is one of a chart's many marks, which a reader gets only by asking.
func (p *Page) InCrowd(e *saccadev1.Element) bool { return p.crowd[e] }
