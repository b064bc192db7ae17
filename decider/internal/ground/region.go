package ground

import (
	"cmp"
	"slices"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/phrase"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var (
	surfaceWords = lexicon.Get("surface")
	pictureWords = lexicon.Get("picture")
	middleWords  = lexicon.Get("middle")
	articles     = lexicon.Get("article")
)

// NamedRegion returns the one drawn region that is described as a whole, or by its middle; nil if none is.
func NamedRegion(regions []*saccadev1.Element, descriptions []phrase.Description) *saccadev1.Element {
	for _, d := range descriptions {
		said := lexicon.KeyOf(d.Name)
		if d.Scope != "" && middleWords.Is(said) {
			said = lexicon.KeyOf(d.Scope)
		} else if d.Scope != "" || d.Role != "" || d.Place != "" {
			continue
		}
		named := slices.DeleteFunc(slices.Clone(regions), func(region *saccadev1.Element) bool { return !namesRegion(said, region) })
		switch {
		case d.Ordinal > 0 && d.Ordinal <= len(named):
			return named[d.Ordinal-1]
		case d.Ordinal < 0 && len(named) > 0, d.Ordinal == 0 && len(named) == 1:
			return named[len(named)-1]
		}
	}
	return nil
}

func namesRegion(said lexicon.Key, region *saccadev1.Element) bool {
	name := lexicon.KeyOf(region.GetName())
	bare := pictureWords.Strip(said)
	switch {
	case said.Len() == 0:
		return false
	case bare.Len() == 0: // "the canvas" is any; "the map" is one that is called a map
		return surfaceWords.Is(said) || name.Contains(said)
	case !pictureWords.In(said): // without a noun, a heading's words may mean anything under it
		return said.Equal(name) && region.GetName() != region.GetSection()
	}
	return bare.Equal(pictureWords.Strip(name)) || bare.Equal(pictureWords.Strip(lexicon.KeyOf(region.GetHint())))
}

// RankRegions orders regions by how likely they are to show what is described: those whose names share
// its words first, then those in view, then the larger.
func RankRegions(regions []*saccadev1.Element, description string) []*saccadev1.Element {
	wanted := articles.Strip(lexicon.KeyOf(description)).Words()
	merit := func(region *saccadev1.Element) int {
		about, n := lexicon.KeyOf(region.GetName()+" "+region.GetSection()+" "+region.GetHint()), 0
		for _, word := range wanted {
			if about.Contains(word) {
				n += 2
			}
		}
		if region.GetInViewport() {
			n++
		}
		return n
	}
	area := func(region *saccadev1.Element) int64 {
		return int64(region.GetBox().GetWidth()) * int64(region.GetBox().GetHeight())
	}
	return slices.SortedStableFunc(slices.Values(regions), func(a, b *saccadev1.Element) int {
		return cmp.Or(merit(b)-merit(a), cmp.Compare(area(b), area(a)))
	})
}
