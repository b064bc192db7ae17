package act

import (
	"cmp"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"

	"github.com/saccade-run/saccade/executor/internal/devtools"
	"github.com/saccade-run/saccade/executor/internal/locate"
	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const usualScroll = 500

var directions = map[saccadev1.Direction]point{
	saccadev1.Direction_DIRECTION_UP:    {0, -1},
	saccadev1.Direction_DIRECTION_DOWN:  {0, 1},
	saccadev1.Direction_DIRECTION_LEFT:  {-1, 0},
	saccadev1.Direction_DIRECTION_RIGHT: {1, 0},
}

// wheelTurn replaces the generated parameters, which leave out a delta of 0. The browser demands both.
type wheelTurn struct {
	Type   input.DispatchMouseEventType `json:"type"`
	X      float64                      `json:"x"`
	Y      float64                      `json:"y"`
	DeltaX float64                      `json:"deltaX"`
	DeltaY float64                      `json:"deltaY"`
}

var turnWheel = cdp.Command[wheelTurn, cdp.Empty]{Method: input.CommandDispatchMouseEvent}

// scroll moves the scrolling element itself, for a wheel would turn whatever lies under the pointer.
// The wheel is for pages in which nothing scrolls natively.
func (a *attempt) scroll(action *saccadev1.Scroll) error {
	amount, way := float64(cmp.Or(action.GetAmount(), usualScroll)), directions[action.GetDirection()]
	by := point{way.X * amount, way.Y * amount}
	scroll := func(t target) error {
		if err := a.begin(); err != nil {
			return err
		}
		var result struct {
			Moved  *int32 `json:"moved"`
			Middle point  `json:"middle"`
		}
		if err := a.byScript(t, "scroll", tab.Args{"by": by}, &result); err != nil {
			return err
		}
		if result.Moved != nil {
			a.receipt.Effects.Scrolled = *result.Moved
			return nil
		}
		at := result.Middle
		if t.ID != 0 {
			a.dispatched = false
			var err error
			if at, err = a.aim(t, true); err != nil {
				return err
			}
			a.dispatched = true
		}
		return a.acknowledged(devtools.Send(a.tab.Session(), turnWheel, wheelTurn{
			Type: input.DispatchMouseEventTypeMouseWheel, X: at.X, Y: at.Y, DeltaX: by.X, DeltaY: by.Y,
		}))
	}
	if action.GetTarget() != "" {
		return a.guarded(action.GetTarget(), anything, scroll)
	}
	return scroll(target{Match: locate.Match{Node: tab.Node{Document: a.tab.Main()}}, try: &try{}})
}
