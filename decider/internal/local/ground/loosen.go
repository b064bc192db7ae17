package ground

import (
	"slices"
	"strings"
	"sync"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var (
	vague   = lexicon.Get("name_vague")
	actions = lexicon.Get("name_action")
	aspects = lexicon.Get("name_aspect")
	looks   = lexicon.Get("name_looks")
	roles   = lexicon.Get("role")
	sideOf  = lexicon.Get("name_side")
)

// looser is a description without words that a page need not bear out, and what has to hold in their place.
type looser struct {
	goal.Description
	holds func(*saccadev1.Element) bool
}

// loosely looks again, without the words that only say what kind of thing is meant or roughly where it is.
// In return the name has to be the element's own, not a part of it.
func (p *Page) loosely(q Query) ([]Candidate, Fit) {
	var tried []goal.Description
	for _, d := range q.Descriptions {
		for _, l := range p.loosenings(d, q.Command) {
			if l.holds == nil && (slices.Contains(tried, l.Description) || slices.Contains(q.Descriptions, l.Description)) {
				continue
			}
			tried = append(tried, l.Description)
			strict := q
			if strict.only = l.holds; l.Name != "" {
				strict.Least = max(q.Least, Short)
			}
			if found, fit := p.candidates(newWanted(l.Description), &strict); fit > NoFit {
				return found, fit
			}
		}
	}
	return nil, NoFit
}

func (p *Page) loosenings(d goal.Description, command bool) []looser {
	all := p.withoutPlace(d)
	if command {
		return all
	}
	if first, rest, ok := strings.Cut(d.Name, " "); ok && !d.Quoted && first == strings.ToLower(first) && looks.Is(lexicon.KeyOf(first)) {
		plain := d
		plain.Name = rest
		all = append(all, looser{Description: plain})
	}
	for _, l := range append([]looser{{Description: d}}, all...) {
		for _, bare := range p.withoutKind(l.Description) {
			if first, second := l.holds, bare.holds; first != nil {
				bare.holds = func(e *saccadev1.Element) bool { return first(e) && second(e) }
			}
			all = append(all, bare)
		}
	}
	return all
}

// isVague reports whether a scope only names a part of a page, such as "the resulting list" or "the list of users".
func isVague(scope lexicon.Key) bool {
	rest := sideOf.Strip(vague.Strip(listNouns.Strip(scope)))
	return rest == "" || listNouns.In(scope) && things.Is(rest)
}

// withoutPlace drops or rewords what a description says about where the thing is.
func (p *Page) withoutPlace(d goal.Description) []looser {
	scope, name := lexicon.KeyOf(d.Scope), lexicon.KeyOf(d.Name)
	switch place := d.Place; {
	case d.Outer != "" && isVague(lexicon.KeyOf(d.Outer)):
		d.Outer = ""
		return []looser{{Description: d}}
	case scope == "" && place != "" && place != "dialog" && slices.Contains(p.landmarks, place):
		d.Place = ""
		return []looser{{d, func(e *saccadev1.Element) bool { return p.looksAt(e, place) }}}
	case scope == "":
		return nil
	case isVague(scope):
		return p.withoutVagueScope(d, scope)
	case d.Ordinal == 0 && d.Relation == "" && (name == "" && (d.Role == "link" || d.Role == "any") || d.Role == "" && aspects.Is(name)):
		d.Name, d.Role, d.Scope, d.ScopeKind = d.Scope, "", "", "" // "the heading of the Price column", "the value of Town"
		return []looser{{Description: d}}
	case d.ScopeKind == "row" || name == "":
		return nil
	}
	var all []looser
	whole := d
	d.Scope, d.ScopeKind, d.Relation = "", "", ""
	if others := lexicon.Synonyms(scope); len(others) > 0 {
		all = append(all, looser{d, func(e *saccadev1.Element) bool { return slices.ContainsFunc(others, p.key(e.GetSection()).Equal) }})
	}
	// An action may be that of another record. Any other name that stands alone needs less to vouch for its place:
	// that it is the page's own subject, as in "the project's Files tab", or a caption in plain text.
	if !actions.In(name) && whole.Ordinal == 0 {
		vouched := sync.OnceValue(func() bool {
			return things.Is(scope) && whole.Scope == strings.ToLower(whole.Scope) || p.mentions(vague.Strip(scope))
		})
		all = append(all, looser{d, func(e *saccadev1.Element) bool { return !p.inList(e) && vouched() }})
	}
	return all
}

func (p *Page) withoutVagueScope(d goal.Description, scope lexicon.Key) []looser {
	// With its noun taken off, what is left of "the Main panel" may be a name. The whole is tried too.
	if d.ScopeKind != "" || d.Name == "" && d.Role != "area" && d.Role != "search" {
		return nil
	}
	within := d.Relation == ""
	d.Scope, d.Relation = "", ""
	tokens := lexicon.Tokenize(string(scope), nil)
	switch i := sideOf.Index(tokens); {
	case i >= 0 && !listNouns.In(scope):
		_, side := sideOf.Prefix(tokens[i:])
		return []looser{{d, func(e *saccadev1.Element) bool { return p.looksAt(e, side) }}}
	case i < 0 && within && listNouns.In(scope):
		return []looser{{d, func(e *saccadev1.Element) bool {
			return e.GetRecord() != nil || e.GetRow() != "" || e.GetHref() != "" && e.GetLandmark() != "navigation"
		}}}
	}
	return []looser{{Description: d}}
}

// withoutKind drops the noun of "the sailing tag" or "user ada". The rest has to name a record or a link, and
// no action: "Delete" is not "delete account".
func (p *Page) withoutKind(d goal.Description) []looser {
	words := strings.Fields(d.Name)
	if d.Quoted || len(words) < 2 || d.Ordinal != 0 || d.Role != "" && d.Role != "link" && d.Role != "checkbox" {
		return nil
	}
	var all []looser
	for _, cut := range []struct {
		noun string
		name []string
		head bool
	}{{words[len(words)-1], words[:len(words)-1], true}, {words[0], words[1:], false}} {
		d.Name = strings.Join(cut.name, " ")
		noun, name := lexicon.KeyOf(cut.noun), lexicon.KeyOf(d.Name)
		// A capital makes the noun a part of the name.
		if cut.noun != strings.ToLower(cut.noun) || name == "" || noun == " one " || changesMeaning.In(noun) || changesMeaning.Is(name) || actions.In(name.Words()[0]) {
			continue
		}
		known := things.Is(noun)
		var lists []int32
		for _, l := range p.lists() {
			if p.isKindOf(l, noun) || known && p.holds(l, noun) > 0 {
				lists = append(lists, l.elements[0].GetRecord().GetList())
			}
		}
		if known && cut.head || len(lists) > 0 {
			all = append(all, looser{d, func(e *saccadev1.Element) bool {
				return slices.Contains(lists, e.GetRecord().GetList()) || known && cut.head && (e.GetHref() != "" || e.GetRecord() != nil || e.GetRow() != "")
			}})
		}
	}
	return all
}
