package loop

import (
	"slices"

	"github.com/saccade-run/saccade/orchestrator/internal/sitemap"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// settleMap adds the places that the run has seen to its site's map. A whole look round takes the map's place.
func (l *Loop) settleMap(end *ending) {
	seen := sitemap.Of(l.Site.Origin, l.planning.GetPlaces())
	if l.Spec.GetLookAround() {
		l.Run.Map = seen
	}
	strayed := l.strayed || slices.ContainsFunc(l.Run.GetHistory(), func(step *saccadev1.Step) bool { return l.Site.Elsewhere(step.GetUrl()) })
	switch {
	case strayed: // nothing says which of the places are another site's
	case l.Spec.GetLookAround() && end.succeeded():
		l.Site.Replace(seen)
	default:
		l.Site.Add(seen)
	}
}
