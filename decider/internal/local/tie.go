package local

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
)

// settleClick settles ties that a person would not see. A row's box often borrows the name of the link
// beside it, a site's menu is meant before a namesake in the content, and a long form repeats its button.
func (p *planner) settleClick(found ground.Match, r goal.Reading) ground.Match {
	if len(found.Tied) < 2 {
		return found
	}
	tied := slices.DeleteFunc(slices.Clone(found.Tied), func(box *saccadev1.Element) bool {
		return isBox(box) && box.GetRow() != "" && len(found.Tied) <= 4 && slices.ContainsFunc(found.Tied, func(e *saccadev1.Element) bool {
			return pressable(e) && e.GetName() == box.GetName() && level(e, box)
		})
	})
	if len(tied) == 1 {
		return oneOf(tied, found.Fit)
	}
	if shown := slices.DeleteFunc(slices.Clone(tied), (*saccadev1.Element).GetHidden); len(shown) == 1 && effect.LeadsAway(shown[0]) && shown[0].GetRow() == "" {
		return oneOf(shown, found.Fit)
	}
	if meant := p.namedBefore(tied); meant != nil {
		return ground.Match{Element: meant, Fit: ground.Short}
	}
	if stops := slices.DeleteFunc(slices.Clone(tied), func(e *saccadev1.Element) bool { return !p.onTheWay(e) }); len(stops) == 1 {
		return oneOf(stops, found.Fit)
	}
	if button := p.nearestSender(tied); button != nil {
		return ground.Match{Element: button, Fit: found.Fit}
	}
	inMenu := slices.DeleteFunc(slices.Clone(tied), func(e *saccadev1.Element) bool { return !effect.LeadsAway(e) || e.GetLandmark() != "navigation" })
	goesThere := r.Action == goal.Open || slices.ContainsFunc(r.Descriptions(), func(d goal.Description) bool { return d.Role == "tab" }) ||
		r.Action == goal.Name && p.at+1 < len(p.clauses) && p.history.unsent().count(step.entered) == 0
	if len(inMenu) == 1 && (goesThere && len(tied) <= 3 || len(tied) == 2 && destination(tied[0]) == destination(tied[1])) {
		return oneOf(inMenu, found.Fit)
	}
	if own := outsideRecords(tied); own != nil && r.Action != goal.Command && r.Scope.Empty() {
		return ground.Match{Element: own, Fit: found.Fit}
	}
	if child := p.nestedUnderLast(tied); child != nil {
		return ground.Match{Element: child, Fit: found.Fit}
	}
	return found
}

var pointsBack = lexicon.Get("points_back")

// namedBefore picks what "that button" stands for: the one whose name the clause before has spelled out.
func (p *planner) namedBefore(tied []*saccadev1.Element) *saccadev1.Element {
	if p.at == 0 || !pointsBack.In(lexicon.KeyOf(p.clauses[p.at].Text)) {
		return nil
	}
	return oneOf(slices.DeleteFunc(slices.Clone(tied), func(e *saccadev1.Element) bool {
		return e.GetName() == "" || !strings.Contains(p.clauses[p.at-1].Text, e.GetName())
	}), ground.Short).Element
}

// nearestSender picks, of one form's buttons of one name, that beside or else below the last value; nil
// if they are not such.
func (p *planner) nearestSender(buttons []*saccadev1.Element) *saccadev1.Element {
	last, entered := p.history.unsent().latest(step.entered)
	if !entered {
		return nil
	}
	control := p.current(last)
	if control == nil || slices.ContainsFunc(buttons, func(e *saccadev1.Element) bool {
		return e.GetName() != buttons[0].GetName() || e.GetHidden() || e.GetForm() != control.GetForm() || e.GetInputType() != "submit" && !soundsLikeSending(e)
	}) {
		return nil
	}
	beside := slices.DeleteFunc(slices.Clone(buttons), func(e *saccadev1.Element) bool { return !level(e, control) })
	switch {
	case isBox(control) && (len(beside) > 0 || len(buttons) > 2): // each record may have its own
		return nil
	case len(beside) == 1:
		return beside[0]
	case len(beside) > 1 || control.GetForm() == 0:
		return nil
	}
	var below *saccadev1.Element
	for _, e := range buttons {
		if y := e.GetBox().GetY(); y > control.GetBox().GetY() && (below == nil || y < below.GetBox().GetY()) {
			below = e
		}
	}
	return below
}

// nestedUnderLast picks the link that a tree shows indented under the one just followed; nil if there is not just one.
func (p *planner) nestedUnderLast(tied []*saccadev1.Element) *saccadev1.Element {
	const indent = 60
	last, ok := p.history.latest(step.completes)
	if !ok || !effect.LeadsAway(last.GetTarget()) || slices.ContainsFunc(tied, func(e *saccadev1.Element) bool { return !effect.LeadsAway(e) }) {
		return nil
	}
	parent := last.GetTarget()
	if len(p.page.Visible(func(e *saccadev1.Element) bool {
		return e.GetName() == parent.GetName() && e.GetBox().GetX() == parent.GetBox().GetX()
	})) == 0 {
		return nil
	}
	return oneOf(slices.DeleteFunc(slices.Clone(tied), func(e *saccadev1.Element) bool {
		dx := e.GetBox().GetX() - parent.GetBox().GetX()
		return dx <= 0 || dx > indent || e.GetBox().GetY() <= parent.GetBox().GetY() || e.GetLandmark() != parent.GetLandmark()
	}), ground.Short).Element
}

// firstBlank picks the first of fields that nothing tells apart, where a form offers to take several records at once.
func firstBlank(tied []*saccadev1.Element) *saccadev1.Element {
	if len(tied) == 0 || slices.ContainsFunc(tied, func(e *saccadev1.Element) bool {
		first := tied[0]
		return !e.GetEditable() || e.GetFilled() || e.GetRow() == "" || e.GetForm() == 0 || e != first && level(e, first) ||
			e.GetName() != first.GetName() || e.GetRow() != first.GetRow() || e.GetSection() != first.GetSection() || e.GetForm() != first.GetForm()
	}) {
		return nil
	}
	return tied[0]
}

// destination gives a link's address without its later parameters, which tend only to say where one came from.
func destination(link *saccadev1.Element) string {
	address, _, _ := strings.Cut(link.GetHref(), "&")
	return address
}

// outsideRecords picks the page's own link from among the namesakes that each record of a list has. Whoever
// means one of those names the record.
func outsideRecords(tied []*saccadev1.Element) *saccadev1.Element {
	if len(tied) < 3 || !effect.LeadsAway(tied[0]) || withholds.In(lexicon.KeyOf(tied[0].GetName())) {
		return nil
	}
	list := tied[1].GetRecord().GetList()
	if list == 0 || tied[0].GetRecord().GetList() == list || tied[0].GetRecord() != nil && tied[0].GetRow() != "" ||
		slices.ContainsFunc(tied[1:], func(e *saccadev1.Element) bool { return e.GetRecord().GetList() != list }) {
		return nil
	}
	return tied[0]
}
