package ground

import (
	"strings"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// item is an element and what has been worked out about it. Most elements share no word with a
// description, so keys are made only when they are first needed.
type item struct {
	*saccadev1.Element
	// sign covers all its words, and nameSign those of its name.
	sign, nameSign signature
	// rowSign is made when first needed.
	rowSign signature
	// pictorial elements show no words, as an icon or a bare field does.
	pictorial bool
	// control says that it holds a value. It is set with rowSign.
	control bool
	*keys
}

// keys are those of a name and of its parts. A part that the name lacks is "".
type keys struct {
	name, bare, head, tail lexicon.Key
	// number is a numbering in words, as "Chapter 5" is, and titled is the numbering with the head.
	number, titled lexicon.Key
}

func (p *Page) prepare(it *item) {
	if it.keys == nil {
		it.keys = p.keysOf(it.GetName())
	}
}

func (p *Page) keysOf(name string) *keys {
	k := p.named[name]
	if k == nil {
		k = keysOf(name)
		p.named[name] = k
	}
	return k
}

func keysOf(name string) *keys {
	k, p := &keys{name: lexicon.KeyOf(withoutRepeat(name))}, takeApart(name)
	if p.bare != name {
		k.bare = lexicon.KeyOf(p.bare)
	}
	if p.tail != "" {
		k.head, k.tail = lexicon.KeyOf(p.head), lexicon.KeyOf(p.tail)
	}
	if strings.Contains(p.number, " ") {
		k.number = lexicon.KeyOf(p.number)
	}
	if p.number != "" && p.tail != "" {
		k.titled = lexicon.KeyOf(p.number + " " + p.head)
	}
	return k
}

// heart is the name without numbering, counts and asides.
func (k *keys) heart() lexicon.Key {
	if k.bare != "" {
		return k.bare
	}
	return k.name
}

// standsFor gives "delete" for an element whose hint says "trash".
func (p *Page) standsFor(it *item) []lexicon.Key {
	meanings, known := p.meanings[it.GetHint()]
	if !known {
		shown := p.key(it.GetHint())
		for _, word := range shown.Words() {
			if pictured := lexicon.Icons(word); len(pictured) > 0 && !changesMeaning.In(shown.Without(word)) {
				meanings = append(meanings, pictured...)
			}
		}
		p.meanings[it.GetHint()] = meanings
	}
	return meanings
}

// borrowsAction reports whether an item is a row's box that goes by the action after it, such as "Edit".
func (p *Page) borrowsAction(i int) bool {
	box := &p.items[i]
	if box.GetRole() != "checkbox" || box.GetRow() == "" || i+1 == len(p.items) {
		return false
	}
	next := &p.items[i+1]
	return !Control.Has(next.Element) && next.GetName() != "" && strings.HasPrefix(box.GetName(), next.GetName()) && actions.Is(p.key(withoutRepeat(next.GetName())))
}

// holdsItsTitle reports whether an item is a row whose title is a control of its own, and so is what its name means.
func (p *Page) holdsItsTitle(i int) bool {
	row := p.items[i].Element
	for _, next := range p.GetElements()[i+1:] {
		if row.GetRole() != "clickable" && row.GetRole() != "row" || !InOneRecord(row, next) {
			break
		}
		if next.GetName() == row.GetName() && !Control.Has(next) {
			return true
		}
	}
	return false
}

// drawn gives the keys of the words drawn on an element, which are its name's unless it has a caption.
func (p *Page) drawn(it *item) *keys {
	if it.GetCaption() == "" {
		return it.keys
	}
	return p.keysOf(it.GetCaption())
}
