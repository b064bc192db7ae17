package ground

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// liesAt reports whether an element in no landmark is where a side panel or a top bar would be.
func (p *Page) liesAt(e *saccadev1.Element, place string) bool {
	return e.GetLandmark() == "" && (place == "banner" || place == "navigation") && p.looksAt(e, place)
}

// looksAt reports whether an element is drawn where a place or a side of the page is, whatever the markup says.
func (p *Page) looksAt(e *saccadev1.Element, place string) bool {
	const barHeight = 120
	box, view := e.GetBox(), p.GetViewport()
	if box == nil || e.GetHidden() {
		return false
	}
	y, width := box.GetY()+view.GetAbove(), view.GetWidth()
	switch place {
	case "banner":
		return y < barHeight
	case "navigation":
		return y < barHeight || box.GetX()+box.GetWidth() < width/4 || box.GetX() > width*3/4
	case "contentinfo":
		return box.GetY() > view.GetHeight()+view.GetBelow()-2*barHeight
	case "top":
		return y < view.GetHeight()/2
	case "bottom":
		return box.GetY() > view.GetHeight()/2
	case "left":
		return box.GetX() < width/3
	case "right":
		return box.GetX()+box.GetWidth() > width*2/3
	}
	return e.GetLandmark() == ""
}

// captioned reports whether a scope is plain text shortly before a control's label, as the caption of a
// panel is when the page does not mark it as a heading.
func (p *Page) captioned(c *Candidate, w *wanted, a *anchors) bool {
	const within = 240 // letters
	if c.Fit < Short || !Control.Has(c.Element) || c.Element.GetRole() == "button" || w.ScopeKind == "row" || w.Relation == "beside" || len(a.named) > 0 {
		return false
	}
	if p.text == "" {
		p.text = p.key(p.GetText())
	}
	_, after, found := strings.Cut(string(p.text), string(w.scope))
	if !found || !strings.Contains(" "+after[:min(len(after), within)], string(c.item.heart())) || p.repeats(c.Element) {
		return false
	}
	return !slices.ContainsFunc(p.GetElements(), func(e *saccadev1.Element) bool {
		return p.key(e.GetSection()).Contains(w.scope) || e.GetRow() != c.Element.GetRow() && c.Element.GetRow() != "" && p.key(e.GetRow()).Contains(w.scope)
	})
}

// besideControl reports whether an element is the neighbour of a control that a scope describes, as "+"
// is of "the party size field".
func (p *Page) besideControl(it *item, w *wanted, a *anchors) bool {
	if w.ScopeKind != "" || it.GetRecord().GetCount() > 1 && it.GetRow() != "" {
		return false
	}
	if a.controls == nil {
		a.controls = []*item{}
		words, tokens := w.scope, lexicon.Tokenize(w.Scope, nil)
		if n, _ := roles.Suffix(tokens); n > 0 && n < len(tokens) && words.Len() > n {
			words = join(words.Words()[:words.Len()-n])
		}
		sign := needle(words)
		for i := range p.items {
			if other := &p.items[i]; other.sign.has(&sign) && !other.GetHidden() && len(a.controls) < 4 &&
				(Control.Has(other.Element) && p.key(other.GetName()).Contains(words) || w.Relation != "" && p.key(other.GetName()).Equal(words)) {
				a.controls = append(a.controls, other)
			}
		}
	}
	return slices.ContainsFunc(a.controls, func(other *item) bool { return other != it && neighbours(it, other, w.Relation) })
}

// mentions reports whether words are on the page only as plain text.
func (p *Page) mentions(words lexicon.Key) bool {
	if p.text == "" {
		p.text = p.key(p.GetText())
	}
	return p.text.Contains(words) && p.unclaimed(words)
}

// unclaimed reports whether words name no element, section or record.
func (p *Page) unclaimed(words lexicon.Key) bool {
	return len(p.anchorsOf(words).named) == 0 && !slices.ContainsFunc(p.GetElements(), func(e *saccadev1.Element) bool {
		return p.key(e.GetSection()).Contains(words) || e.GetRecord().GetCount() > 1 && p.key(e.GetRow()).Contains(words)
	})
}
