package ground

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var (
	changesMeaning = lexicon.Get("changes_meaning")
	generic        = lexicon.Get("generic")
	scopeNoun      = lexicon.Get("scope_noun")
	chineseObject  = lexicon.Get("zh_object")
)

// wanted is a description with its keys.
type wanted struct {
	goal.Description
	name, scope lexicon.Key
	synonyms    []lexicon.Key
}

func newWanted(d goal.Description) *wanted {
	w := &wanted{Description: d, name: lexicon.KeyOf(d.Name), scope: lexicon.KeyOf(d.Scope)}
	if !d.Quoted {
		w.synonyms = lexicon.Synonyms(w.name)
	}
	return w
}

func (p *Page) fit(it item, w *wanted, q *Query) Fit {
	switch {
	case w.name == "" && plays(it.Element, w.Role):
		return Unnamed
	case w.name == "":
		return NoFit
	case it.name.Equal(w.name):
		return Exact
	case it.short.Equal(w.name):
		return Short
	case slices.ContainsFunc(w.synonyms, func(s lexicon.Key) bool { return it.name.Equal(s) || it.short.Equal(s) }):
		return Synonym
	case hinted(it, w):
		return Hinted
	case p.fitsInContext(it, w, q):
		return InContext
	case partial(it, w.name, w.Quoted):
		return Partial
	case Field.Has(it.Element) && slices.ContainsFunc(w.synonyms, func(s lexicon.Key) bool { return it.name.EndsWith(s) && partial(it, s, false) }):
		return Partial
	}
	return NoFit
}

// hinted trusts a hint only on a field, or where there is no name in words to contradict it.
func hinted(it item, w *wanted) bool {
	if !Control.Has(it.Element) && len(it.name) > 6 {
		return false
	}
	for _, hint := range []string{it.GetPlaceholder(), it.GetHint()} {
		if key := lexicon.KeyOf(hint); key.Equal(w.name) || slices.ContainsFunc(w.synonyms, key.Equal) {
			return true
		}
	}
	return it.GetInputType() == "password" && it.name == "" && w.name == " password "
}

// fitsInContext reports whether the description is the element's name and words from around it.
func (p *Page) fitsInContext(it item, w *wanted, q *Query) bool {
	if w.Quoted || !w.name.StartsWith(it.name) && !w.name.EndsWith(it.name) || it.GetHref() != "" && !q.Command {
		return false
	}
	rest := w.name.Without(it.name)
	if q.Command {
		if rest = chineseObject.Strip(rest); generic.Is(rest) {
			return it.GetRow() == ""
		}
		rest = scopeNoun.Strip(rest)
	}
	own, _ := p.surrounds(it, rest)
	return own
}

// partial reports whether a longer name still names the thing described. "Extra large" is not "large",
// "Save as draft" is not "save", and "Version 2" is not "version".
func partial(it item, name lexicon.Key, quoted bool) bool {
	if !it.name.Contains(name) {
		return false
	}
	extra := it.name.Without(name)
	if it.short.Contains(name) {
		extra = it.short.Without(name)
	}
	switch {
	case it.GetRole() == "checkbox" && it.name.Len() >= 4 && extra.Len() >= 3:
		return !negation.In(extra) // a sentence, such as "I agree to the terms"
	case changesMeaning.In(extra) || strings.ContainsAny(string(extra), "0123456789"):
		return false
	case Field.Has(it.Element) || List.Has(it.Element) && it.GetRole() != "button":
		return true
	case quoted || Choice.Has(it.Element):
		return false
	case it.GetHref() != "":
		return extra.Len() <= name.Len()
	}
	return it.name.StartsWith(name) && extra.Len() <= 2
}

var negation = lexicon.Get("not")

// surrounds reports whether all the words stand around an element: own if some are in its row, section
// or menu, and loosely if they are only the page's title or a menu just opened.
func (p *Page) surrounds(it item, scope lexicon.Key) (own, loosely bool) {
	around := it.GetRow() + " ; " + it.GetSection()
	for _, control := range p.Revealers(it.Element) {
		around += " ; " + control.GetName()
	}
	near := lexicon.KeyOf(around)
	if near.Contains(scope) {
		return true, false
	}
	if p.title.Contains(scope) || slices.ContainsFunc(p.Opened, func(name string) bool { return lexicon.KeyOf(name).Equal(scope) }) {
		return false, true
	}
	// In "order 1042", the title may supply the kind, but the row has to supply the rest in one piece.
	words := scope.Words()
	for i := 1; i < len(words); i++ {
		head := join(words[:i])
		rest := join(words[i:])
		if row := lexicon.KeyOf(it.GetRow()); row.Contains(rest) && p.namesKind(it, head) || row.Contains(head) && p.namesKind(it, rest) {
			return true, false
		}
	}
	return false, false
}

func (p *Page) namesKind(it item, kind lexicon.Key) bool {
	return p.title.Contains(kind) || lexicon.KeyOf(it.GetSection()).Contains(kind)
}

func join(words []lexicon.Key) lexicon.Key {
	joined := words[0]
	for _, word := range words[1:] {
		joined += word[1:]
	}
	return joined
}

// Option finds a native select's option. It gives nil unless one fits better than all others.
func Option(list *saccadev1.Element, label string) (*saccadev1.Option, Fit) {
	key := lexicon.KeyOf(label)
	var best *saccadev1.Option
	bestFit, tied := NoFit, false
	for _, option := range list.GetOptions() {
		fit := NoFit
		switch {
		case option.GetLabel() == label:
			return option, Exact
		case lexicon.KeyOf(option.GetLabel()).Equal(key):
			fit = Exact
		case lexicon.KeyOf(shorten(option.GetLabel())).Equal(key):
			fit = Short
		}
		if fit > bestFit {
			best, bestFit, tied = option, fit, false
		} else if fit == bestFit {
			tied = true
		}
	}
	if tied {
		return nil, NoFit
	}
	return best, bestFit
}
