// Package ground finds the element that a description means. Rules pick the candidates, and a near
// miss is none. A fitted model gives each a probability, and a tie between different things is no match.
package ground

import (
	"slices"
	"strings"
	"unicode"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// Page is an observation, ready for matching.
type Page struct {
	*saccadev1.Observation
	// Opened names the menus that the clause in hand has opened. The page no longer says what is in them.
	Opened []string

	items     []item
	title     lexicon.Key
	landmarks []string
	// These are filled when first needed.
	byRef    map[string]*saccadev1.Element
	meanings map[string][]lexicon.Key
	traces   map[lexicon.Key]*trace
	sections []string
	listed   []*list
	text     lexicon.Key
	repeated map[string]bool
	keyed    map[string]lexicon.Key
	named    map[string]*keys
	queries  []string
	buttons  map[[2]int32][]string
}

// NewPage prepares an observation, which must not change afterwards.
func NewPage(observation *saccadev1.Observation) *Page {
	p := &Page{Observation: observation, title: lexicon.KeyOf(observation.GetTitle()), keyed: map[string]lexicon.Key{}, named: map[string]*keys{}}
	p.meanings = map[string][]lexicon.Key{}
	p.items = make([]item, len(observation.GetElements()))
	for i, element := range observation.GetElements() {
		it := &p.items[i]
		it.Element, it.pictorial = element, !strings.ContainsFunc(element.GetName(), unicode.IsLetter)
		it.nameSign.add(element.GetName())
		it.sign = it.nameSign
		it.sign.add(element.GetPlaceholder())
		it.sign.add(element.GetHint())
		it.sign.add(element.GetCaption())
		it.sign.add(prompt(element))
		if !slices.Contains(p.landmarks, element.GetLandmark()) {
			p.landmarks = append(p.landmarks, element.GetLandmark())
		}
	}
	return p
}

// key is lexicon.KeyOf for texts that many elements share, such as a section's name.
func (p *Page) key(text string) lexicon.Key {
	key, ok := p.keyed[text]
	if !ok {
		key = lexicon.KeyOf(text)
		p.keyed[text] = key
	}
	return key
}

// ByRef returns an element, or nil if the page no longer has it.
func (p *Page) ByRef(ref string) *saccadev1.Element {
	if p.byRef == nil {
		p.byRef = make(map[string]*saccadev1.Element, len(p.items))
		for _, element := range p.GetElements() {
			p.byRef[element.GetRef()] = element
		}
	}
	return p.byRef[ref]
}

// Visible lists the visible elements that pass a test.
func (p *Page) Visible(test func(*saccadev1.Element) bool) []*saccadev1.Element {
	var found []*saccadev1.Element
	for _, element := range p.GetElements() {
		if !element.GetHidden() && test(element) {
			found = append(found, element)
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
	heading, key := keysOf(p.GetHeadings()[0]), lexicon.KeyOf(name)
	return key.Equal(heading.name) || key.Equal(heading.bare)
}

// Nearest names the few elements of a kind that are most like the text, for a person to read.
func (p *Page) Nearest(text string, kind Kind) []string {
	wanted := lexicon.KeyOf(text).Words()
	starts := make([]signature, len(wanted))
	for i, word := range wanted {
		starts[i] = needle(word[:min(len(word), 5)])
	}
	// byShared ranks elements by the words that they share with the text, and then puts the page's content first.
	byShared := make([][]*saccadev1.Element, 4*len(wanted)+2)
	read := make([]int, len(wanted)+1)
	for i := range p.items {
		it, shared := &p.items[i], 0
		if !kind.Has(it.Element) || it.GetName() == "" {
			continue
		}
		likely := 0
		for j := range starts {
			if it.sign.has(&starts[j]) {
				likely++
			}
		}
		// Four names are wanted, so a few dozen of equal promise are enough to read.
		if read[likely]++; likely > 0 && read[likely] <= 64 {
			p.prepare(it)
			for _, word := range wanted {
				if it.name.Contains(word) {
					shared += 2
				} else if len(word) > 5 && strings.Contains(string(it.name), string(word[:5])) {
					shared++
				}
			}
		}
		if shared *= 2; it.GetLandmark() == "main" || it.GetLandmark() == "dialog" {
			shared++
		}
		if len(byShared[shared]) < 256 {
			byShared[shared] = append(byShared[shared], it.Element)
		}
	}
	var names []string
	for _, elements := range slices.Backward(byShared) {
		for _, element := range elements {
			if name := Label(element); !slices.Contains(names, name) {
				if names = append(names, name); len(names) == 4 {
					return names
				}
			}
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
