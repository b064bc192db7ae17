package ground

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var unwritten, offersSearch = lexicon.Get("unwritten"), lexicon.Get("offers_search")

// DeadEnd reports whether an element bears the name of something without leading to it: it says that there is no such
// page, or only repeats what is in the search box, in an offer to create that or to search for it.
func (p *Page) DeadEnd(e *saccadev1.Element) bool {
	if p.queries == nil {
		p.queries = []string{}
		for _, box := range p.Visible(func(box *saccadev1.Element) bool { return box.GetValue() != "" && IsSearchField(box) }) {
			p.queries = append(p.queries, strings.ToLower(box.GetValue()))
		}
	}
	if e.GetHref() != "" && e.GetHint() != "" && unwritten.In(lexicon.KeyOf(e.GetHint())) {
		return true
	}
	return Pressable(e) && slices.ContainsFunc(p.queries, func(query string) bool {
		lead, rest, repeats := strings.Cut(strings.ToLower(e.GetName()), query)
		return repeats && (offersSearch.Starts(lexicon.Tokenize(lead, nil)) || lead+rest == "" && p.onlyQuotes(e.GetName()))
	})
}

func (p *Page) onlyQuotes(name string) bool {
	times := strings.Count(p.GetText(), name)
	return times > 0 && slices.ContainsFunc([]string{`"`, "“", "«", "「"}, func(mark string) bool { return strings.Count(p.GetText(), mark+name) == times })
}

// WithoutDeadEnds gives the page as a search is to see it.
func (p *Page) WithoutDeadEnds() *Page {
	if !slices.ContainsFunc(p.GetElements(), p.DeadEnd) {
		return p
	}
	rest := proto.CloneOf(p.Observation)
	rest.Elements = slices.DeleteFunc(rest.Elements, p.DeadEnd)
	return NewPage(rest)
}
