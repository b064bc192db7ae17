package local

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func inDialog(e *saccadev1.Element) bool   { return e.GetLandmark() == "dialog" }
func isButton(e *saccadev1.Element) bool   { return e.GetRole() == "button" }
func isSlider(e *saccadev1.Element) bool   { return e.GetRole() == "slider" }
func isPassword(e *saccadev1.Element) bool { return e.GetInputType() == "password" }

func isOption(e *saccadev1.Element) bool {
	return e.GetRole() == "option" || strings.HasPrefix(e.GetRole(), "menuitem")
}

// pressable reports whether a click is all that an element takes.
func pressable(e *saccadev1.Element) bool { return !ground.Control.Has(e) && !e.GetDisabled() }

// takesValue reports whether an element is there to be given a text, a number or an option.
func takesValue(e *saccadev1.Element) bool {
	return ground.Field.Has(e) || isSlider(e) || len(e.GetOptions()) > 0 || e.GetRole() == "combobox"
}

func isClosed(e *saccadev1.Element) bool { return e != nil && e.Expanded != nil && !e.GetExpanded() }

// inContent reports whether an element is outside the parts that every page of a site has.
func inContent(e *saccadev1.Element) bool {
	return slices.Contains([]string{"", "main", "dialog"}, e.GetLandmark())
}

// hangsFrom reports whether an element lies where a list that the control opens would: above or below it.
func hangsFrom(control, e *saccadev1.Element) bool {
	const slack, reach = 40, 450
	a, b := control.GetBox(), e.GetBox()
	return e.GetRef() != control.GetRef() && b.GetX() < a.GetX()+a.GetWidth()+slack && b.GetX()+b.GetWidth() > a.GetX()-slack &&
		max(a.GetY()-b.GetY(), b.GetY()-a.GetY()) < reach
}

// encloses reports whether one element lies on another: its middle is within the other's box.
func encloses(outer, inner *saccadev1.Element) bool {
	a, b := outer.GetBox(), inner.GetBox()
	x, y := b.GetX()+b.GetWidth()/2-a.GetX(), b.GetY()+b.GetHeight()/2-a.GetY()
	return outer != inner && 0 < x && x < a.GetWidth() && 0 < y && y < a.GetHeight()
}

// pageOf makes a page of some elements, so that a search can be kept to them.
func (p *planner) pageOf(elements []*saccadev1.Element) *ground.Page {
	page := ground.NewPage(&saccadev1.Observation{
		Url: p.page.GetUrl(), Title: p.page.GetTitle(), Headings: p.page.GetHeadings(), HttpStatus: p.page.GetHttpStatus(),
		Viewport: p.page.GetViewport(), Elements: elements,
	})
	page.Opened = p.page.Opened
	return page
}

// among makes a page of the visible elements that pass a test.
func (p *planner) among(test func(*saccadev1.Element) bool) *ground.Page {
	return p.pageOf(p.page.Visible(test))
}

// named lists the visible elements that pass a test, and are called by a phrase of the class.
func (p *planner) named(class *lexicon.Class, test func(*saccadev1.Element) bool) []*saccadev1.Element {
	return p.page.Visible(func(e *saccadev1.Element) bool { return test(e) && called(class, e) })
}

// called reports whether an element's name is a phrase of the class or, lacking a name, its hint has one.
func called(class *lexicon.Class, e *saccadev1.Element) bool {
	if e.GetName() == "" {
		return class.In(lexicon.KeyOf(e.GetHint()))
	}
	return class.Is(lexicon.KeyOf(e.GetName()))
}

// reveals reports whether the page knows of hidden elements that a control would show.
func (p *planner) reveals(control *saccadev1.Element) bool {
	return slices.ContainsFunc(p.page.GetElements(), func(e *saccadev1.Element) bool { return e.GetRevealedBy() == control.GetRef() })
}

// labels names the first few elements, for a person.
func labels(elements []*saccadev1.Element) string {
	var names []string
	for _, element := range elements[:min(len(elements), 4)] {
		names = append(names, ground.Label(element))
	}
	if len(names) == 0 {
		return "nothing"
	}
	return strings.Join(names, ", ")
}
