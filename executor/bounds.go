package executor

import (
	"github.com/saccade-run/saccade/executor/internal/fence"
	"github.com/saccade-run/saccade/executor/internal/tab"
	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	"github.com/saccade-run/saccade/services/origins"
)

// bound puts a tab's session within an action's bounds, or ends the last action's.
func bound(t *tab.Tab, given *pb.Bounds) error {
	limits := t.Group().Fence()
	if given == nil {
		limits.Bound(nil)
		return nil
	}
	listed, err := origins.Parse(given.GetOrigins())
	if err != nil {
		return err
	}
	limits.Bound(&fence.Bounds{Sites: given.GetSites(), Origins: listed, MayLeave: given.GetMayLeave()})
	limits.AllowVisit(t.State().URL) // moving about where the tab already is leaves nothing
	return nil
}
