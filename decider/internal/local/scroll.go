package local

import (
	"cmp"
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const (
	// longList is the fewest rows of a list that may have more to come.
	longList = 6
	// farthest is a distance beyond the end of any pane.
	farthest = 1 << 20
)

var directions = map[string]saccadev1.Direction{
	"down": saccadev1.Direction_DIRECTION_DOWN, "bottom": saccadev1.Direction_DIRECTION_DOWN,
	"up": saccadev1.Direction_DIRECTION_UP, "top": saccadev1.Direction_DIRECTION_UP,
	"left": saccadev1.Direction_DIRECTION_LEFT, "right": saccadev1.Direction_DIRECTION_RIGHT,
}

func scrollAt(element *saccadev1.Element, direction saccadev1.Direction, amount int32) *saccadev1.Action {
	action := verdict.Scroll(direction, amount)
	action.GetScroll().Target = "@" + element.GetRef()
	return action
}

func (p *planner) scroll(r goal.Reading) move {
	direction := directions[cmp.Or(r.Detail, "down")]
	amount, toEnd := map[string]int32{"bottom": p.page.GetViewport().GetBelow(), "top": p.page.GetViewport().GetAbove()}[r.Detail]
	if r.Target.Empty() {
		if toEnd && amount == 0 {
			return move{fit: ground.Exact}
		}
		return certain(verdict.Scroll(direction, amount))
	}
	if toEnd {
		amount = farthest
	}
	found := p.findOrSection(r)
	if found.Fit == ground.NoFit {
		return p.absent(r.Target.Bare(), ground.Anything)
	}
	return p.on(found, func(pane *saccadev1.Element) move { return move{action: scrollAt(pane, direction, amount)} })
}

// findOrSection finds an element or, for the name of a section, the first element in it.
func (p *planner) findOrSection(r goal.Reading) ground.Match {
	for _, d := range r.Descriptions() {
		name := lexicon.KeyOf(d.Name)
		if in := p.page.Visible(func(e *saccadev1.Element) bool { return name.Equal(lexicon.KeyOf(e.GetSection())) }); len(in) > 0 && d.Scope == "" {
			return ground.Match{Element: in[0], Fit: ground.Short}
		}
	}
	return p.page.Find(ground.Query{Descriptions: r.Descriptions()})
}

func (p *planner) scrollTo(r goal.Reading) move {
	found := p.findOrSection(r)
	if found.Fit == ground.NoFit {
		return p.absent(r.Target.Bare(), ground.Anything)
	}
	return p.on(found, func(e *saccadev1.Element) move {
		by := e.GetBox().GetY() - p.page.GetViewport().GetHeight()/3
		switch {
		case e.GetInViewport():
			return move{}
		case p.tried(looking) >= maxTries:
			return move{stop: p.stop(actionFailed, "scrolling did not bring %s into view.", ground.Label(e))}
		case by < 0:
			return move{action: scrollAt(e, directions["up"], -by), stage: looking}
		}
		return move{action: scrollAt(e, directions["down"], by), stage: looking}
	})
}

// scrollList brings the last row of a list to the top, for as long as that makes the page draw more rows.
func (p *planner) scrollList(wanted []goal.Description, test func(*saccadev1.Element) bool) move {
	last, ok := p.history.latest(func(s step) bool { return s.first == p.at && s.stage == looking })
	if ok && (last.effects().GetScrolled() == 0 || !last.effects().GetContentChanged() && last.effects().GetRequests() == 0) {
		return move{}
	}
	for _, rows := range columns(p.page.Visible(test)) {
		top := slices.IndexFunc(rows, (*saccadev1.Element).GetInViewport)
		end := rows[len(rows)-1]
		if len(rows) < longList || top < 0 || end.GetInViewport() && p.page.GetViewport().GetBelow() == 0 && !isOption(end) || !resembles(rows, wanted) {
			continue
		}
		by := end.GetBox().GetY() - rows[top].GetBox().GetY()
		return move{action: scrollAt(rows[top], directions["down"], by), element: rows[top], stage: looking}
	}
	return move{}
}

// columns groups the elements of one role that stand one under another, the longest group first.
func columns(elements []*saccadev1.Element) [][]*saccadev1.Element {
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

// resembles reports whether what is wanted could be one more of these rows: they are a script's items, or
// share a word with it.
func resembles(rows []*saccadev1.Element, wanted []goal.Description) bool {
	if role := rows[0].GetRole(); role == "option" || role == "clickable" && rows[0].GetName() != "" || role == "row" || role == "treeitem" {
		return true
	}
	first, last := lexicon.KeyOf(rows[0].GetName()), lexicon.KeyOf(rows[len(rows)-1].GetName())
	return slices.ContainsFunc(wanted, func(d goal.Description) bool {
		return slices.ContainsFunc(lexicon.KeyOf(d.Name).Words(), func(word lexicon.Key) bool { return first.Contains(word) && last.Contains(word) })
	})
}
