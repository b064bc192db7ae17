package local

import (
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/ground"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// settleClick settles ties that a person would not see. A row's box often borrows the name of the link
// beside it, and a site's menu is meant before a lone namesake in the content.
func settleClick(found ground.Match) ground.Match {
	if len(found.Tied) != 2 || found.Tied[0].GetName() != found.Tied[1].GetName() {
		return found
	}
	for i, e := range found.Tied {
		other := found.Tied[1-i]
		borrowed := isBox(other) && pressable(e) && other.GetRow() != "" && level(e, other)
		inMenu := leadsAway(e) && leadsAway(other) && e.GetLandmark() == "navigation" && other.GetLandmark() != "navigation" && destination(e) == destination(other)
		if borrowed || inMenu {
			return ground.Match{Element: e, Fit: found.Fit}
		}
	}
	return found
}

// destination gives a link's address without its later parameters, which tend only to say where one came from.
func destination(link *saccadev1.Element) string {
	address, _, _ := strings.Cut(link.GetHref(), "&")
	return address
}
