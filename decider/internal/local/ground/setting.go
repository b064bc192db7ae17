package ground

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var prepositions = lexicon.Get("within")

// FindInSetting finds the one element whose whole name a target has, where every other word of the target and
// the scope is idle or is said by the element's section, its hint or the page's subject; nil if there is none.
func (p *Page) FindInSetting(target, scope string, kind Kind, idle *lexicon.Class) *saccadev1.Element {
	var all signature
	all.add(target)
	said := lexicon.KeyOf(target)
	var found *saccadev1.Element
	for i := range p.items {
		it := &p.items[i]
		if it.pictorial || !all.has(&it.nameSign) || it.GetHidden() || !kind.Has(it.Element) {
			continue
		}
		name := p.key(it.GetName())
		head, tail, ok := strings.Cut(string(said), string(name))
		if name == "" || !ok || idle.Is(name) {
			continue
		}
		before, after := lexicon.KeyOf(head), lexicon.KeyOf(tail)
		// A name after "in" is the place, and one before a further noun is a part of a longer name.
		if prepositions.In(before) || after != "" && !idle.Is(after.Words()[0]) || changesMeaning.In(before) || actions.In(before) {
			continue
		}
		around := p.key(it.GetSection() + " " + it.GetHint())
		if !p.inList(it.Element) || Control.Has(it.Element) && !Toggle.Has(it.Element) {
			around += p.subject()
		}
		rest := slices.Concat(before.Words(), after.Words(), lexicon.KeyOf(scope).Words())
		if slices.ContainsFunc(rest, func(word lexicon.Key) bool {
			return !idle.Is(word) && !around.Contains(word) || word == " row " || word == " dialog "
		}) {
			continue
		}
		if found != nil && !sameThing(found, it.Element) {
			return nil
		}
		found = cmp.Or(found, it.Element)
	}
	return found
}
