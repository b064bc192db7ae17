package act

import (
	"cmp"
	"strings"

	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/origins"
	"github.com/saccade-run/saccade/services/words"
)

// bar turns what the fence has against an action into its refusal.
func (a *attempt) bar(blocked *saccadev1.Blocked, kind saccadev1.BlockedKind) error {
	if blocked == nil {
		return nil
	}
	a.barred = blocked
	a.tab.Group().Fence().Note(blocked, kind)
	return &tab.Refusal{Reason: words.Enum(blocked.GetRule()), Detail: blocked.GetDetail()}
}

func (a *attempt) mayVisit(address string) error {
	return a.bar(a.tab.Group().Fence().Visit(address), saccadev1.BlockedKind_BLOCKED_KIND_PAGE)
}

// withinBounds refuses what an element shows to be out of the action's bounds. Where else a press leads is known
// only from the request, which then waits for the fence.
func (a *attempt) withinBounds(t target) error {
	if a.Policy.GetBounds() == nil {
		return nil
	}
	switch a.Action.GetKind().(type) {
	case *saccadev1.Action_Hover, *saccadev1.Action_Scroll, *saccadev1.Action_Check:
		return nil
	case *saccadev1.Action_Click:
		if !t.Document.IsMain() || a.Action.GetClick().GetButton() == saccadev1.MouseButton_MOUSE_BUTTON_RIGHT {
			return nil // a frame's link may only load that frame
		}
		return a.mayVisit(t.Element.GetHref())
	}
	return cmp.Or(a.mayEnterIn(t.Document), a.mayOpenAside(t))
}

func (a *attempt) mayEnterIn(d *tab.Document) error {
	origin, err := a.originOf(d)
	if err != nil {
		return err
	}
	limits, kind := a.tab.Group().Fence(), saccadev1.BlockedKind_BLOCKED_KIND_FRAME
	if d.IsMain() {
		kind = saccadev1.BlockedKind_BLOCKED_KIND_PAGE
	}
	if origins.Scheme(origin) != "" {
		return a.bar(limits.Entry(origin), kind)
	}
	// A sandbox has taken its origin away. One that has no address of its own was written by its parent.
	if address := d.URL(); strings.HasPrefix(address, "http") || d.IsMain() {
		return a.bar(limits.Entry(strings.TrimPrefix(address, "blob:")), kind)
	}
	return a.mayEnterIn(d.Parent())
}
