package ground

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
)

var (
	changesMeaning = lexicon.Get("changes_meaning")
	generic        = lexicon.Get("generic")
	scopeNoun      = lexicon.Get("scope_noun")
	chineseObject  = lexicon.Get("zh_object")
	negation       = lexicon.Get("not")
	glue           = lexicon.Get("name_glue")
	directed       = lexicon.Get("name_directed")
	filler         = lexicon.Get("name_filler")
	linkVerbs      = lexicon.Get("name_link_verb")
	linkNouns      = lexicon.Get("name_link_noun")
	sequels        = lexicon.Get("name_sequel")
	particles      = lexicon.Get("name_particle")
	otherFields    = lexicon.Get("name_other_field")
	wrappers       = lexicon.Get("name_wrapper")
	onlyPictures   = lexicon.Get("only_picture")
	things         = lexicon.Get("thing")
	fieldNames     = lexicon.Get("name_of_field")
)

// agreement says in which way an element's name agrees with the description; noAgreement for a near miss.
func (p *Page) agreement(it *item, w *wanted, q *Query) Feature {
	if w.name == "" {
		return when(plays(it.Element, w.Role), byRole)
	}
	if !it.sign.hasAny(w.needles) || !w.spelling.in(it.GetName(), it.GetPlaceholder(), it.GetHint(), it.GetCaption(), prompt(it.Element)) {
		switch {
		case it.pictorial:
			return when(it.isIcon() && slices.ContainsFunc(p.standsFor(it), w.isCalled) || isBarePassword(it, w), hint)
		case len(it.GetName()) < len(w.Name)+4 && it.nameSign.mostlyIn(&w.whole):
			p.prepare(it)
			return when(p.fitsInContext(it, w, q), inContext)
		}
		return noAgreement
	}
	p.prepare(it)
	switch {
	case it.name.Equal(w.name) || it.GetName() == w.Name:
		return exactName
	case it.bare.Equal(w.name) || it.number.Equal(w.name) || it.titled.Equal(w.name) || p.drawn(it).heart().Equal(w.name):
		return bareName
	case w.scope != "" && it.heart().Contains(w.scope) && w.isNameIn(it.heart()):
		return bareName // "Block @mira", for "Block" in the row of @mira
	case it.head.Equal(w.name), w.Start && it.name.StartsWith(w.name):
		return headOfName
	case slices.ContainsFunc(w.synonyms, func(s lexicon.Key) bool {
		return it.name.Equal(s) || it.bare.Equal(s) || p.drawn(it).name.Equal(s) || it.head.Equal(s) && Field.Has(it.Element)
	}):
		return when(Field.Has(it.Element) || !fieldNames.Is(w.name) && !fieldNames.Is(it.heart()), synonym)
	case w.tellsLooks() && slices.ContainsFunc(w.pictured, it.name.Equal):
		return synonym
	case p.hinted(it, w) || p.pictures(it, w):
		return hint
	case slices.ContainsFunc(w.variants, it.heart().Equal):
		return wordSynonym
	case p.fitsInContext(it, w, q) || wrapsScope(it, w):
		return inContext
	case it.tail.Equal(w.name) && it.GetHref() != "":
		return tailOfName
	case it.heart().Contains(w.name):
		return p.partial(it, w.name, w.Quoted)
	case Field.Has(it.Element) && slices.ContainsFunc(w.synonyms, func(s lexicon.Key) bool {
		return it.heart().EndsWith(s) && p.partial(it, s, false) != noAgreement
	}):
		return partOfLabel
	}
	return reworded(it, w)
}

// wrapsScope reports whether a name is a sentence for screen readers around its row's name, as "Move Oslo
// to the archive" is for "Archive" in the row of Oslo.
func wrapsScope(it *item, w *wanted) bool {
	if w.scope == "" || Control.Has(it.Element) {
		return false
	}
	if !it.heart().Contains(w.scope) { // "Approve this comment"
		return it.heart().StartsWith(w.name) && strings.Contains(it.GetName(), " this ") && things.Is(it.heart().Without(w.name))
	}
	rest := it.heart().Without(w.scope)
	extra := rest.Without(w.name)
	return extra != rest && wrappers.Strip(extra) == ""
}

func when(holds bool, agreement Feature) Feature {
	if holds {
		return agreement
	}
	return noAgreement
}

// hinted trusts a hint only on a control, or where there is no name in words to contradict it.
func (p *Page) hinted(it *item, w *wanted) bool {
	if !Control.Has(it.Element) && len(it.name) > 6 {
		return false
	}
	for _, text := range []string{it.GetPlaceholder(), withoutAsides(it.GetHint()), prompt(it.Element)} {
		if text == "" {
			continue
		}
		if key := p.key(text); key.Equal(w.name) || slices.ContainsFunc(w.synonyms, key.Equal) {
			return true
		}
	}
	return isBarePassword(it, w)
}

func isBarePassword(it *item, w *wanted) bool {
	return it.GetInputType() == "password" && it.GetName() == "" && w.name == " password "
}

// tellsLooks reports whether a name can only be that of a picture: "the trash icon", "the hamburger menu", "+".
func (w *wanted) tellsLooks() bool {
	return w.Role == "icon" || !strings.ContainsFunc(w.Name, lexicon.IsWordly) || onlyPictures.Is(w.name)
}

// pictures reports whether the element is an icon of what is described.
func (p *Page) pictures(it *item, w *wanted) bool {
	if !it.isIcon() {
		return false
	}
	shown := p.key(it.GetHint())
	shows := func(name lexicon.Key) bool { return shown.Contains(name) && !changesMeaning.In(shown.Without(name)) }
	return shows(w.name) || slices.ContainsFunc(w.synonyms, shows) || slices.ContainsFunc(w.pictured, shows) ||
		slices.ContainsFunc(p.standsFor(it), w.isCalled)
}

func (it *item) isIcon() bool {
	return it.pictorial && it.GetHint() != "" && !Field.Has(it.Element) && it.GetRole() != "combobox" && !isNumber(it.GetName())
}

// fitsInContext reports whether the description is the element's name and words from around it.
func (p *Page) fitsInContext(it *item, w *wanted, q *Query) bool {
	name := it.heart()
	if w.Quoted || !w.name.StartsWith(name) && (q.Command || !w.name.EndsWith(name)) {
		return false
	}
	rest := w.name.Without(name)
	if it.GetHref() != "" && !q.Command {
		// "Teapot history" is the link in the teapot's row, but "Teapot lid" is no link called "Teapot".
		return w.name.EndsWith(name) && p.rowWith(it, rest).Contains(rest) && p.repeats(it.Element) && !p.key(it.GetRow()).Contains(w.name)
	}
	if q.Command {
		if rest = chineseObject.Strip(rest); generic.Is(rest) || things.Is(rest) && strings.Contains(w.Name, " this ") {
			return it.GetRow() == ""
		}
		rest = scopeNoun.Strip(rest)
	}
	// A row that has the whole description has a neighbour of that name.
	return p.surrounds(it, rest) == closely && (q.Command || !p.key(it.GetRow()).Contains(w.name))
}
