package interpreter

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
)

func only(elements []*saccadev1.Element, test func(*saccadev1.Element) bool) []*saccadev1.Element {
	return slices.DeleteFunc(slices.Clone(elements), func(e *saccadev1.Element) bool { return !test(e) })
}

// settle settles ties that a person would not see. A row's box often borrows the name of the link beside it, a
// site's menu is meant before a namesake in the content, and a long form repeats its button.
func (r *Run) settle(found ground.Match, goes bool) ground.Match {
	if len(found.Tied) < 2 {
		return found
	}
	tied := ground.Distinct(only(found.Tied[:min(len(found.Tied), 64)], func(box *saccadev1.Element) bool {
		return !ground.IsBox(box) || box.GetRow() == "" || !slices.ContainsFunc(found.Tied, func(e *saccadev1.Element) bool {
			return ground.Pressable(e) && e.GetName() == box.GetName() && ground.Level(e, box)
		})
	}))
	destination := func(link *saccadev1.Element) string { // later parameters tend only to say where one came from
		address, _, _ := strings.Cut(link.GetHref(), "&")
		return address
	}
	inMenu := only(tied, r.Page.Navigates)
	if !goes && (len(tied) != 2 || tied[0].GetHref() == "" || destination(tied[0]) != destination(tied[1])) {
		inMenu = nil
	}
	shown := only(tied, func(e *saccadev1.Element) bool { return !e.GetHidden() })
	if len(shown) == 1 && (!effect.LeadsAway(shown[0]) || shown[0].GetRow() != "") {
		shown = nil
	}
	for _, meant := range [][]*saccadev1.Element{tied, shown, only(tied, r.onTheWay), r.nearestSender(tied), inMenu, r.nestedUnderLast(tied)} {
		if len(meant) == 1 {
			return ground.OneOf(meant, found.Fit)
		}
	}
	return found
}

// nearestSender picks, of one form's buttons of one name, that beside or else below the last value.
func (r *Run) nearestSender(buttons []*saccadev1.Element) []*saccadev1.Element {
	last, _ := r.Trail.Unsent().Latest(Taken.Entered)
	control := r.Current(last)
	if control == nil || slices.ContainsFunc(buttons, func(e *saccadev1.Element) bool {
		return e.GetName() != buttons[0].GetName() || e.GetHidden() || e.GetInputType() != "submit" && !soundsLikeSending(e)
	}) {
		return nil
	}
	own := only(buttons, func(e *saccadev1.Element) bool { return e.GetForm() == control.GetForm() })
	beside := only(own, func(e *saccadev1.Element) bool { return ground.Level(e, control) })
	switch {
	case len(own) == 1 && control.GetForm() != 0:
		return own
	case ground.IsBox(control) && (len(beside) > 0 || len(own) > 2): // each record may have its own
		return nil
	case len(beside) > 0 || control.GetForm() == 0:
		return beside
	}
	below := only(own, func(e *saccadev1.Element) bool { return e.GetBox().GetY() > control.GetBox().GetY() })
	return below[:min(len(below), 1)]
}

// nestedUnderLast picks the links that a tree shows indented under the one just followed.
func (r *Run) nestedUnderLast(tied []*saccadev1.Element) []*saccadev1.Element {
	const indent = 60
	last, _ := r.Trail.Latest(Taken.Completes)
	parent := last.GetTarget()
	if !effect.LeadsAway(parent) || len(r.Page.Visible(func(e *saccadev1.Element) bool {
		return e.GetName() == parent.GetName() && e.GetBox().GetX() == parent.GetBox().GetX()
	})) == 0 {
		return nil
	}
	return only(tied, func(e *saccadev1.Element) bool {
		dx := e.GetBox().GetX() - parent.GetBox().GetX()
		return effect.LeadsAway(e) && dx > 0 && dx <= indent && e.GetBox().GetY() > parent.GetBox().GetY() && e.GetLandmark() == parent.GetLandmark()
	})
}
