package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/cmd/internal/output"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// Map gives the result of a run that looked around: its places, as a tree with their labels.
func Map(run *saccadev1.Run) output.Result {
	site := run.GetMap()
	object := output.With("success", run.GetSuccess()).With("reason", words.Enum(run.GetReason())).With("runId", run.GetId())
	if run.GetDetail() != "" {
		object = object.With("detail", run.GetDetail())
	}
	return output.Result{
		Text: strings.Join(branch(cmp.Or(site.GetOrigin(), "this page"), site.GetPlaces(), 0), "\n"), Unmet: !run.GetSuccess(),
		JSON: object.With("origin", site.GetOrigin()).With("places", output.List(site.GetPlaces(), func(place *saccadev1.Place) output.Object {
			return output.Fields(place).And(output.With("way", []any{}).With("labels", []any{}))
		})),
	}
}

// branch returns the lines of places whose ways agree up to a depth, under the name that they have there.
func branch(name string, places []*saccadev1.Place, depth int) []string {
	lines := []string{strings.Repeat("  ", depth) + name}
	var names []string
	below := map[string][]*saccadev1.Place{}
	for _, place := range places {
		if way := place.GetWay(); len(way) > depth {
			if below[way[depth]] = append(below[way[depth]], place); !slices.Contains(names, way[depth]) {
				names = append(names, way[depth])
			}
		} else if len(place.GetLabels()) > 0 {
			lines[0] += ": " + strings.Join(place.GetLabels(), ", ")
		}
	}
	for _, name := range names {
		lines = append(lines, branch(name, below[name], depth+1)...)
	}
	return lines
}
