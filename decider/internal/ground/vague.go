package ground

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/phrase"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// isVague reports whether a scope only names a part of a page, such as "the resulting list" or "the list of users".
func (p *Page) isVague(scope lexicon.Key) bool {
	rest := sideOf.Strip(vague.Strip(listNouns.Strip(scope)))
	if rest == "" || !listNouns.In(scope) || !things.Is(rest) {
		return rest == ""
	}
	// Where tables are themselves listed, "the users table" is a row. So the page has to say that it lists users.
	return p.subject().Contains(rest) || slices.ContainsFunc(p.lists(), func(l *list) bool { return p.holds(l, rest) > 0 })
}

// withoutPlace drops or rewords what a description says about where the thing is.
func (p *Page) withoutPlace(d phrase.Description) []looser {
	scope, name := lexicon.KeyOf(d.Scope), lexicon.KeyOf(d.Name)
	switch place := d.Place; {
	case d.Outer != "" && p.isVague(lexicon.KeyOf(d.Outer)):
		d.Outer = ""
		return []looser{{Description: d}}
	case scope == "" && place != "" && place != "dialog" && slices.Contains(p.landmarks, place):
		d.Place = ""
		return []looser{{d, func(e *saccadev1.Element) bool { return p.looksAt(e, place) }}}
	case scope == "":
		return nil
	case d.Relation == "beside" && d.Role == "" && openers.Is(name):
		d.Name, d.Role = "", "menu" // the other half of a split button
		return []looser{{Description: d}}
	case p.isVague(scope):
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
	subject := things.Is(scope) && whole.ScopeKind == "" && strings.TrimSpace(string(scope)) == whole.Scope
	region := whole.ScopeKind == "section" || whole.ScopeKind == "menu" || vague.Strip(scope) != scope
	if !actions.In(name) && whole.Ordinal == 0 && (subject || region && p.mentions(vague.Strip(scope))) {
		all = append(all, looser{d, func(e *saccadev1.Element) bool { return !p.inList(e) }})
	}
	// People call a side bar by what it is for, which the page seldom says.
	if purpose := sidebars.Strip(scope); purpose != scope && !actions.In(name) && p.unclaimed(purpose) {
		all = append(all, looser{d, func(e *saccadev1.Element) bool { return !p.inList(e) && p.looksAt(e, "navigation") }})
	}
	return all
}

func (p *Page) withoutVagueScope(d phrase.Description, scope lexicon.Key) []looser {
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
	case i < 0 && within && listNouns.In(scope) && d.Role != "tab":
		return []looser{{d, func(e *saccadev1.Element) bool {
			return e.GetRecord() != nil || e.GetRow() != "" || e.GetHref() != "" && e.GetLandmark() != "navigation"
		}}}
	}
	return []looser{{Description: d}}
}
