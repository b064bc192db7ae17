package ground

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var unwritten, offersSearch, headsResults = lexicon.Get("unwritten"), lexicon.Get("offers_search"), lexicon.Get("heads_results")

// DeadEnd reports whether an element bears the name of something without leading to it: it says that there is no such
// page, or only repeats what is in the search box, in an offer to create that or to search for it.
func (p *Page) DeadEnd(e *saccadev1.Element) bool {
	if e.GetHref() != "" && e.GetHint() != "" && unwritten.In(lexicon.KeyOf(e.GetHint())) {
		return true
	}
	return Pressable(e) && slices.ContainsFunc(p.searched(), func(query string) bool {
		lead, rest, repeats := strings.Cut(strings.ToLower(e.GetName()), query)
		return repeats && (offersSearch.Starts(lexicon.Tokenize(lead, nil)) || lead+rest == "" && p.onlyQuotes(e.GetName()))
	})
}

// echoesSearch reports whether a heading only says what has been searched for, which the page is not thereby about.
func (p *Page) echoesSearch(heading string) bool {
	return slices.ContainsFunc(p.searched(), func(query string) bool {
		lead, rest, repeats := strings.Cut(strings.ToLower(heading), query)
		return repeats && headsResults.In(lexicon.KeyOf(lead+" "+rest))
	})
}

func (p *Page) searched() []string {
	if p.queries == nil {
		p.queries = []string{}
		for _, box := range p.Visible(func(box *saccadev1.Element) bool { return box.GetValue() != "" && IsSearchField(box) }) {
			p.queries = append(p.queries, strings.ToLower(box.GetValue()))
		}
	}
	return p.queries
}

func (p *Page) onlyQuotes(name string) bool {
	times := strings.Count(p.GetText(), name)
	return times > 0 && slices.ContainsFunc([]string{`"`, "“", "«", "「"}, func(mark string) bool { return strings.Count(p.GetText(), mark+name) == times })
}

// WithoutEchoes gives the page as a search is to see it: without dead ends, and without its own words as a title.
func (p *Page) WithoutEchoes() *Page {
	if !slices.ContainsFunc(p.GetElements(), p.DeadEnd) && !p.echoesSearch(p.GetTitle()) && !slices.ContainsFunc(p.GetHeadings(), p.echoesSearch) {
		return p
	}
	rest := proto.CloneOf(p.Observation)
	rest.Elements, rest.Headings = slices.DeleteFunc(rest.Elements, p.DeadEnd), slices.DeleteFunc(rest.Headings, p.echoesSearch)
	if p.echoesSearch(rest.GetTitle()) {
		rest.Title = ""
	}
	for _, e := range rest.GetElements() {
		if p.echoesSearch(e.GetSection()) {
			e.Section = ""
		}
	}
	return NewPage(rest)
}
