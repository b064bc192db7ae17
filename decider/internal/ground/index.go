package ground

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// trace is where a scope's first or last word is on the page. It is worked out once, since every way to
// read a goal asks about the same few scopes.
type trace struct {
	ends []signature
	// items may have one of the words in their rows or names.
	items []*item
	// found says that one of the words is really in a row, a name, a section or the title.
	found bool
}

func (p *Page) traceOf(scope lexicon.Key) *trace {
	if t := p.traces[scope]; t != nil {
		return t
	}
	p.signRows()
	words := scope.Words()
	ends := []lexicon.Key{words[0], words[len(words)-1]}
	has := func(text string) bool { return slices.ContainsFunc(ends, p.key(text).Contains) }
	t := &trace{ends: needlesOf(ends), found: slices.ContainsFunc(ends, p.title.Contains) || slices.ContainsFunc(p.sections, has)}
	letters := spellingOf(ends)
	for i := range p.items {
		it := &p.items[i]
		if inRow, inName := it.rowSign.hasAny(t.ends), it.sign.hasAny(t.ends); (inRow || inName) && letters.in(it.GetRow(), it.GetName(), it.GetCaption()) {
			t.items = append(t.items, it)
			t.found = t.found || inRow && has(it.GetRow()) || inName && (has(it.GetName()) || has(it.GetCaption()) || scope.Equal(p.key(it.GetName())))
		}
	}
	p.traces[scope] = t
	return t
}

// signRows signs each row once. Neighbours mostly share theirs.
func (p *Page) signRows() {
	if p.traces != nil {
		return
	}
	p.traces = map[lexicon.Key]*trace{}
	before, seen := &item{}, map[string]bool{"": true}
	for i := range p.items {
		it := &p.items[i]
		if it.GetRow() == before.GetRow() {
			it.rowSign = before.rowSign
		} else {
			it.rowSign.add(it.GetRow())
		}
		it.control = Control.Has(it.Element)
		if section := it.GetSection(); section != before.GetSection() && !seen[section] {
			p.sections, seen[section] = append(p.sections, section), true
		}
		before = it
	}
}

// rowWith gives the key of an element's row, or "" if the row surely has neither end of the scope. That
// spares a long table the stemming of every row.
func (p *Page) rowWith(it *item, scope lexicon.Key) lexicon.Key {
	if it.GetRow() == "" || scope == "" {
		return ""
	}
	if t := p.traceOf(scope); !t.found || !it.rowSign.hasAny(t.ends) {
		return ""
	}
	return p.key(it.GetRow())
}

// InRow lists the visible elements whose row or name has the words.
func (p *Page) InRow(words string) []*saccadev1.Element {
	scope := lexicon.KeyOf(words)
	if scope == "" {
		return nil
	}
	sign := needle(scope)
	var found []*saccadev1.Element
	for _, it := range p.traceOf(scope).items {
		if !it.GetHidden() && (it.rowSign.has(&sign) && p.key(it.GetRow()).Contains(scope) || it.nameSign.has(&sign) && p.key(it.GetName()).Contains(scope)) {
			found = append(found, it.Element)
		}
	}
	return found
}
