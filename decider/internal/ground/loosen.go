package ground

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/phrase"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var (
	vague    = lexicon.Get("name_vague")
	actions  = lexicon.Get("name_action")
	aspects  = lexicon.Get("name_aspect")
	looks    = lexicon.Get("name_looks")
	roles    = lexicon.Get("role")
	openers  = lexicon.Get("name_opener")
	sidebars = lexicon.Get("name_sidebar")
	sideOf   = lexicon.Get("name_side")
)

// looser is a description without words that a page need not bear out, and what has to hold in their place.
type looser struct {
	phrase.Description
	holds func(*saccadev1.Element) bool
}

// loosely looks again, without the words that only say what kind of thing is meant or roughly where it is.
// In return the name has to be the element's own, not a part of it.
func (p *Page) loosely(q Query) ([]Candidate, Fit) {
	var tried []phrase.Description
	for _, d := range q.Descriptions {
		for _, l := range p.loosenings(d, &q) {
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

func (p *Page) loosenings(d phrase.Description, q *Query) []looser {
	all := p.withoutPlace(d)
	if q.Command {
		return all
	}
	if first, rest, ok := strings.Cut(d.Name, " "); ok && !d.Quoted && first == strings.ToLower(first) && looks.Is(lexicon.KeyOf(first)) {
		plain := d
		plain.Name = rest
		all = append(all, looser{Description: plain})
	}
	for _, l := range append([]looser{{Description: d}}, all...) {
		for _, bare := range p.withoutKind(l.Description, q.Kind) {
			if first, second := l.holds, bare.holds; first != nil {
				bare.holds = func(e *saccadev1.Element) bool { return first(e) && second(e) }
			}
			all = append(all, bare)
		}
	}
	return all
}

// withoutKind drops the noun of "the sailing tag" or "user ada". The rest has to name a record or a link, and
// no action: "Delete" is not "delete account".
func (p *Page) withoutKind(d phrase.Description, kind Kind) []looser {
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
		// One thing is called by a singular. Only boxes are ticked several at a time.
		if kind != Toggle && strings.HasSuffix(cut.noun, "s") && !strings.HasSuffix(string(noun), "s ") {
			continue
		}
		known := things.Is(noun) || kind == Toggle && roles.Is(noun)
		var lists []int32
		for _, l := range p.lists() {
			if p.isKindOf(l, noun) || known && p.holds(l, noun) > 0 {
				lists = append(lists, l.elements[0].GetRecord().GetList())
			}
		}
		if known && cut.head || len(lists) > 0 {
			all = append(all, looser{d, func(e *saccadev1.Element) bool {
				named := slices.Contains(lists, e.GetRecord().GetList()) || known && cut.head && (e.GetHref() != "" || e.GetRow() != "" || kind == Toggle)
				return named && !p.repeats(e) && (kind != Anything || !Control.Has(e))
			}})
		}
	}
	return all
}
