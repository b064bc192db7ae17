package interpreter

import (
	"cmp"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/phrase"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// farthest is a distance beyond the end of any pane.
const farthest = 1 << 20

var directions = map[string]saccadev1.Direction{
	"down": saccadev1.Direction_DIRECTION_DOWN, "bottom": saccadev1.Direction_DIRECTION_DOWN,
	"up": saccadev1.Direction_DIRECTION_UP, "top": saccadev1.Direction_DIRECTION_UP,
	"left": saccadev1.Direction_DIRECTION_LEFT, "right": saccadev1.Direction_DIRECTION_RIGHT,
}

func scrollAt(e *saccadev1.Element, direction saccadev1.Direction, amount int32) *saccadev1.Action {
	action := verdict.Scroll(direction, amount)
	action.GetScroll().Target = "@" + e.GetRef()
	return action
}

func scroll(r *Run, s Step) Move {
	direction, known := directions[s.GetScroll()]
	amount, toEnd := map[string]int32{"bottom": r.Page.GetViewport().GetBelow(), "top": r.Page.GetViewport().GetAbove()}[s.GetScroll()]
	amount = cmp.Or(s.GetAmount(), amount)
	switch {
	case !known:
		return scrollTo(r, s.GetScroll())
	case s.GetIn() == "" && toEnd && amount == 0:
		return done
	case s.GetIn() == "":
		return certain(verdict.Scroll(direction, amount))
	case toEnd:
		amount = farthest
	}
	return r.on(findOrSection(r, s.GetIn()), absent(s.GetIn(), ground.Anything), func(pane *saccadev1.Element) Move {
		return Move{Action: scrollAt(pane, direction, amount)}
	})
}

// findOrSection finds an element or, for the name of a section, the first element in it.
func findOrSection(r *Run, name string) ground.Match {
	wanted := phrase.Describe("", name)
	for _, d := range wanted {
		key := lexicon.KeyOf(d.Name)
		if in := r.Page.Visible(func(e *saccadev1.Element) bool { return key.Equal(lexicon.KeyOf(e.GetSection())) }); len(in) > 0 && d.Scope == "" {
			return ground.OneOf(in[:1], ground.Short)
		}
	}
	return r.Page.Find(ground.Query{Descriptions: wanted})
}

func scrollTo(r *Run, name string) Move {
	return r.on(findOrSection(r, name), absent(name, ground.Anything), func(e *saccadev1.Element) Move {
		switch by := e.GetBox().GetY() - r.Page.GetViewport().GetHeight()/3; {
		case e.GetInViewport():
			return Move{}
		case len(r.tried(approach, nil)) >= maxTries:
			return stop(actionFailed, "scrolling did not bring %s into view.", ground.Label(e))
		case by < 0:
			return Move{Action: scrollAt(e, directions["up"], -by), Stage: approach}
		default:
			return Move{Action: scrollAt(e, directions["down"], by), Stage: approach}
		}
	})
}
