package seek

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/mention"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const mostLabels = 80

// names gives the names on the way to the page; ok is false if that leads through a record, which no map holds.
func (s *Seeker) names() (way []string, ok bool) {
	for _, door := range s.Way() {
		if door.GetKind() != navigation && door.GetKind() != part {
			return nil, false
		}
		way = append(way, NameOf(door)+slices.Concat(door.GetStep().GetHover(), []string{""})[0])
	}
	return way, true
}

// chart notes the page for the site's map: the labels of its controls and columns, and nothing that they hold.
func (s *Seeker) chart() {
	way, ok := s.names()
	if !ok || s.page.GetHttpStatus() >= 400 {
		return
	}
	place := &saccadev1.Place{Way: way}
	add := func(label string) {
		if label != "" && len(label) <= 80 && len(place.GetLabels()) < mostLabels && !slices.Contains(place.GetLabels(), label) {
			place.Labels = append(place.Labels, label)
		}
	}
	for _, list := range s.page.GetLists() {
		for _, column := range list.GetColumns() {
			add(column)
		}
	}
	for _, e := range s.page.Visible(func(e *saccadev1.Element) bool {
		return !s.page.Navigates(e) && e.GetLandmark() != "banner" && s.Fresh(e)
	}) {
		// A row's box or button may be named after its record.
		if e.GetRecord().GetCount() < 2 && (ground.Control.Has(e) || ground.IsButton(e)) || e.GetRow() == "" && ground.Control.Has(e) {
			add(e.GetName())
		}
	}
	s.progress.Places = append(slices.DeleteFunc(s.progress.Places, func(p *saccadev1.Place) bool { return slices.Equal(p.GetWay(), way) }), place)
}

// charted says how much the map promises behind a door. A stale map costs a look, and no more.
func (s *Seeker) charted(name string, kind deciderv1.DoorKind, w *mention.Words, open mention.Set) (gain float64) {
	if kind != navigation && kind != part {
		return 0
	}
	for _, place := range s.known.GetPlaces() {
		if !slices.Contains(place.GetWay(), name) {
			continue
		}
		for _, label := range place.GetLabels() {
			if cover := w.Cover(label, open); cover.Most() {
				gain = max(gain, 4*w.Weight(cover.Terms)-float64(cover.Unsaid))
			}
		}
	}
	return gain
}
