package ground

import (
	"slices"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// liesAt reports whether an element in no landmark is where a side panel or a top bar would be.
func (p *Page) liesAt(e *saccadev1.Element, place string) bool {
	const barHeight = 120
	box, view := e.GetBox(), p.GetViewport()
	if e.GetLandmark() != "" || box == nil {
		return false
	}
	atTop := box.GetY()+view.GetAbove() < barHeight
	return place == "banner" && atTop || place == "navigation" && (atTop || box.GetX()+box.GetWidth() < view.GetWidth()/4 || box.GetX() > view.GetWidth()*3/4)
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
	if !found || !strings.Contains(" "+after[:min(len(after), within)], string(c.item.heart())) || p.repeats(c.item) {
		return false
	}
	return !slices.ContainsFunc(p.GetElements(), func(e *saccadev1.Element) bool {
		return p.key(e.GetSection()).Contains(w.scope) || e.GetRow() != c.Element.GetRow() && c.Element.GetRow() != "" && p.key(e.GetRow()).Contains(w.scope)
	})
}
