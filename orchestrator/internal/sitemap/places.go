package sitemap

import (
	"slices"
	"strings"
	"unicode/utf8"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/orchestrator/internal/redact"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// A map goes with every question to a decider, so it stays small.
const (
	maxPlaces = 300
	maxLabels = 200
	// maxName is in characters, and maxSize in bytes.
	maxName = 120
	maxSize = 256 << 10
)

// Of returns the map of some places, within the bounds and without any name that has had a secret in it.
func Of(origin string, places []*saccadev1.Place) *saccadev1.SiteMap {
	unfit := func(name string) bool { return utf8.RuneCountInString(name) > maxName || redact.Touched(name) }
	var fit []*saccadev1.Place
	for _, place := range places {
		if !slices.ContainsFunc(place.GetWay(), unfit) {
			labels := slices.DeleteFunc(slices.Clone(place.GetLabels()), unfit)
			fit = append(fit, &saccadev1.Place{Way: slices.Clone(place.GetWay()), Labels: labels[:min(len(labels), maxLabels)]})
		}
	}
	return merge(&saccadev1.SiteMap{Origin: origin}, fit)
}

// merge returns a map with newer places first. Those that were seen longest ago are the first to go.
func merge(old *saccadev1.SiteMap, newer []*saccadev1.Place) *saccadev1.SiteMap {
	key := func(place *saccadev1.Place) string { return strings.Join(place.GetWay(), "\x00") }
	latest := map[string]*saccadev1.Place{}
	for _, place := range slices.Concat(old.GetPlaces(), newer) {
		latest[key(place)] = place
	}
	merged, size := &saccadev1.SiteMap{Origin: old.GetOrigin()}, 0
	for _, place := range slices.Concat(newer, old.GetPlaces()) {
		way := key(place)
		if place = latest[way]; place == nil {
			continue
		}
		delete(latest, way)
		if size += proto.Size(place); size > maxSize || len(merged.GetPlaces()) == maxPlaces {
			break
		}
		merged.Places = append(merged.Places, place)
	}
	return merged
}
