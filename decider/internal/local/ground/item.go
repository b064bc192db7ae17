package ground

import (
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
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
	*keys
}

// keys are those of a name and of its parts. A part that the name lacks is "".
type keys struct {
	name, bare, head, tail lexicon.Key
	// number is a numbering in words, as "Chapter 5" is, and titled is the numbering with the head.
	number, titled lexicon.Key
}

func (p *Page) prepare(it *item) {
	if it.keys != nil {
		return
	}
	if it.keys = p.named[it.GetName()]; it.keys == nil {
		it.keys = keysOf(it.GetName())
		p.named[it.GetName()] = it.keys
	}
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
