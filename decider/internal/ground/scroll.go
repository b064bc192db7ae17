package ground

import (
	"slices"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// longList is the fewest rows of a list that may have more to come.
const longList = 6

// ScrollList gives the action that brings a long list's last row to its top, which may make the page draw more
// rows; nil if there is no such list.
func (p *Page) ScrollList(test func(*saccadev1.Element) bool) *saccadev1.Action {
	for _, rows := range Columns(p.Visible(test)) {
		top, end := slices.IndexFunc(rows, (*saccadev1.Element).GetInViewport), rows[len(rows)-1]
		if len(rows) < longList || top < 0 || end.GetInViewport() && p.GetViewport().GetBelow() == 0 && !IsOption(end) {
			continue
		}
		scroll := &saccadev1.Scroll{Direction: saccadev1.Direction_DIRECTION_DOWN, Amount: end.GetBox().GetY() - rows[top].GetBox().GetY(), Target: "@" + rows[top].GetRef()}
		return &saccadev1.Action{Kind: &saccadev1.Action_Scroll{Scroll: scroll}}
	}
	return nil
}

// Columns groups the elements of one role that stand one under another, the longest group first.
func Columns(elements []*saccadev1.Element) [][]*saccadev1.Element {
	type column struct {
		role string
		x    int32
	}
	var groups [][]*saccadev1.Element
	index := map[column]int{}
	for _, e := range elements {
		key := column{e.GetRole(), e.GetBox().GetX()}
		if i, known := index[key]; !known {
			index[key], groups = len(groups), append(groups, []*saccadev1.Element{e})
		} else if e.GetBox().GetY() > groups[i][len(groups[i])-1].GetBox().GetY() {
			groups[i] = append(groups[i], e)
		}
	}
	slices.SortStableFunc(groups, func(a, b []*saccadev1.Element) int { return len(b) - len(a) })
	return groups
}
