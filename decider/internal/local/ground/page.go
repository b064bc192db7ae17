// Package ground finds the element that a description means. Each candidate is scored by named
// features; a near miss is no candidate, and a tie between different things is no match.
package ground

import (
	"regexp"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// Page is an observation, ready for matching.
type Page struct {
	*saccadev1.Observation
	// Opened names the menus that the clause in hand has opened. The page no longer says what is in them.
	Opened []string

	items []item
	title lexicon.Key
}

// item is an element with the keys of its name.
type item struct {
	*saccadev1.Element
	name lexicon.Key
	// short is the name without numbering, a count or an explanation; "" if it has none of those.
	short lexicon.Key
}

// NewPage prepares an observation.
func NewPage(observation *saccadev1.Observation) *Page {
	p := &Page{Observation: observation, title: lexicon.KeyOf(observation.GetTitle())}
	p.items = make([]item, len(observation.GetElements()))
	for i, element := range observation.GetElements() {
		p.items[i] = newItem(element)
	}
	return p
}

func newItem(element *saccadev1.Element) item {
	it := item{Element: element, name: lexicon.KeyOf(element.GetName())}
	if short := shorten(element.GetName()); short != element.GetName() {
		it.short = lexicon.KeyOf(short)
	}
	return it
}

var numbering = regexp.MustCompile(`^(\d+(\.\d+)*[.)、]|\d+(\.\d+)+\s|Chapter \d+[.:]?)\s*`)

// shorten gives the heart of a name such as "5. Lists", "Inbox (3)" or "csv — Reading tables".
func shorten(name string) string {
	if name != "" && (name[0] >= '0' && name[0] <= '9' || strings.HasPrefix(name, "Chapter ")) {
		name = name[len(numbering.FindString(name)):]
	}
	for _, mark := range []string{" — ", " – ", " - ", " | ", ": ", " (", " [", "（", "："} {
		if i := strings.Index(name, mark); i > 0 {
			name = name[:i]
		}
	}
	return name
}

// ByRef returns an element, or nil if the page no longer has it.
func (p *Page) ByRef(ref string) *saccadev1.Element {
	if i := slices.IndexFunc(p.items, func(it item) bool { return it.GetRef() == ref }); i >= 0 {
		return p.items[i].Element
	}
	return nil
}

// Visible lists the visible elements that pass a test.
func (p *Page) Visible(test func(*saccadev1.Element) bool) []*saccadev1.Element {
	var found []*saccadev1.Element
	for _, it := range p.items {
		if !it.GetHidden() && test(it.Element) {
			found = append(found, it.Element)
		}
	}
	return found
}

// Revealers lists the controls between the reader and a hidden element, the innermost first.
func (p *Page) Revealers(element *saccadev1.Element) []*saccadev1.Element {
	var chain []*saccadev1.Element
	for element.GetHidden() {
		if element = p.ByRef(element.GetRevealedBy()); element == nil || slices.Contains(chain, element) {
			break
		}
		chain = append(chain, element)
	}
	return chain
}

// IsAbout reports whether the page's first heading is that name.
func (p *Page) IsAbout(name string) bool {
	if len(p.GetHeadings()) == 0 {
		return false
	}
	heading, key := p.GetHeadings()[0], lexicon.KeyOf(name)
	return key.Equal(lexicon.KeyOf(heading)) || key.Equal(lexicon.KeyOf(numbering.ReplaceAllString(heading, "")))
}

// Nearest names the few elements of a kind that are most like the text, for a person to read.
func (p *Page) Nearest(text string, kind Kind) []string {
	wanted := lexicon.KeyOf(text).Words()
	type near struct {
		element *saccadev1.Element
		shared  int
	}
	var all []near
	for _, it := range p.items {
		if !kind.Has(it.Element) || it.name == "" {
			continue
		}
		n := near{element: it.Element}
		for _, word := range wanted {
			if it.name.Contains(word) {
				n.shared += 2
			} else if len(word) > 5 && strings.Contains(string(it.name), string(word[:5])) {
				n.shared++
			}
		}
		all = append(all, n)
	}
	slices.SortStableFunc(all, func(a, b near) int { return b.shared - a.shared })
	var names []string
	for _, n := range all {
		if name := Label(n.element); !slices.Contains(names, name) {
			names = append(names, name)
		}
		if len(names) == 4 {
			break
		}
	}
	return names
}

// Label names an element for a person, with its row or section.
func Label(element *saccadev1.Element) string {
	label := words.Element(element)
	if row := []rune(element.GetRow()); len(row) > 0 {
		return label + " in row " + words.Quote(string(row[:min(len(row), 40)]))
	}
	if section := element.GetSection(); section != "" {
		return label + " under " + words.Quote(section)
	}
	return label
}
