package replay

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// description is an element without its ref. All of it has to match.
type description struct {
	Role      string `json:"role"`
	InputType string `json:"inputType,omitempty"`
	Landmark  string `json:"landmark,omitempty"`
	Name      string `json:"name,omitempty"`
	// Hint names an element that has no name.
	Hint    string `json:"hint,omitempty"`
	Section string `json:"section,omitempty"`
	Row     string `json:"row,omitempty"`
	// ByValue says that a var's value alone singled the row out, so its other cells are the record's own.
	ByValue bool `json:"byValue,omitempty"`
	// Link is a sketch of its address, and ExactLink a digest of it where nothing else told it from another.
	Link      string `json:"link,omitempty"`
	ExactLink string `json:"exactLink,omitempty"`
	// Counted says that a count at the end of its name or section may differ.
	Counted bool `json:"counted,omitempty"`
	// State is that of a control which a click toggles, since the same click would undo another.
	State string `json:"state,omitempty"`
	// Among is a digest of the elements of its kind, if it may have been chosen by comparing them.
	Among string `json:"among,omitempty"`
}

// describe reports false if the description does not single the element out on its own page.
func (in inputs) describe(e *saccadev1.Element, page *saccadev1.Observation, toggles bool) (*description, bool) {
	d := &description{
		Role: e.GetRole(), InputType: e.GetInputType(), Landmark: e.GetLandmark(),
		Name: in.abstract(e.GetName()), Hint: in.abstract(hint(e)), Section: in.abstract(e.GetSection()), Row: in.abstract(e.GetRow()),
	}
	if toggles {
		d.State = state(e)
	}
	if !e.GetEditable() && ranking().MatchString(in.goal) {
		d.Among = in.among(e, page)
	}
	if e.GetHref() != "" && !strings.Contains(d.words(), slotOpen) {
		d.Link = in.sketch(readable(e.GetHref()))
	}
	in.allowCounts(d, e, page)
	d.ByValue = strings.Contains(d.Row, slotOpen) && len(in.holders(d, in.namesakes(d, page))) == 1
	found, _ := in.find(d, page)
	if found == nil && e.GetHref() != "" {
		d.ExactLink = digest(in.abstract(e.GetHref()))
		found, _ = in.find(d, page)
	}
	return d, found != nil && sameThing(found, e)
}

func (d *description) words() string {
	return strings.Join([]string{d.Name, d.Hint, d.Section, d.Row}, "\n")
}

// find returns the one element that a description fits, or else says why there is none.
func (in inputs) find(d *description, page *saccadev1.Observation) (*saccadev1.Element, string) {
	namesakes, row := in.namesakes(d, page), in.wording(d.Row)
	found := slices.DeleteFunc(slices.Clone(namesakes), func(e *saccadev1.Element) bool { return steady(e.GetRow()) != row })
	if len(found) == 0 && d.ByValue {
		if holders := in.holders(d, namesakes); len(holders) == 1 && in.sameColumns(d.Row, holders[0].GetRow()) {
			found = holders
		}
	}
	found = slices.DeleteFunc(found, func(e *saccadev1.Element) bool {
		return d.Link != "" && !in.fits(d.Link, readable(e.GetHref())) || d.ExactLink != "" && d.ExactLink != digest(in.abstract(e.GetHref()))
	})
	var problem string
	switch {
	case len(found) == 0:
		problem = "is not on the page"
	case slices.ContainsFunc(found, func(e *saccadev1.Element) bool { return !sameThing(e, found[0]) }):
		problem = fmt.Sprintf("is on the page %d times", len(found))
	case found[0].GetDisabled():
		problem = "is disabled"
	case d.State != "" && d.State != state(found[0]):
		problem = "is not in the state that it was clicked in"
	case d.Among != "" && d.Among != in.among(found[0], page):
		problem = "has other neighbours now, and the goal may choose among them"
	default:
		return found[0], ""
	}
	name := words.Element(&saccadev1.Element{Role: d.Role, Name: in.shown(d.Name), Hint: in.shown(d.Hint)})
	if d.Row != "" {
		name += " in row " + words.Quote(in.shown(d.Row))
	}
	return nil, name + " " + problem
}

// namesakes returns the visible elements that fit a description in all but their row and address.
func (in inputs) namesakes(d *description, page *saccadev1.Observation) []*saccadev1.Element {
	name, hinted, section := in.wording(d.Name), in.wording(d.Hint), in.wording(d.Section)
	var found []*saccadev1.Element
	for _, e := range page.GetElements() {
		if !e.GetHidden() && e.GetRole() == d.Role && e.GetInputType() == d.InputType && e.GetLandmark() == d.Landmark &&
			d.same(e.GetName(), name) && steady(hint(e)) == hinted && d.same(e.GetSection(), section) {
			found = append(found, e)
		}
	}
	return found
}

// holders returns the elements whose row holds every value that the described row held.
func (in inputs) holders(d *description, elements []*saccadev1.Element) []*saccadev1.Element {
	slots := slot().FindAllString(d.Row, -1)
	return slices.DeleteFunc(slices.Clone(elements), func(e *saccadev1.Element) bool {
		row := in.abstract(e.GetRow())
		return slices.ContainsFunc(slots, func(s string) bool { return !strings.Contains(row, s) })
	})
}

// sameColumns reports whether a row is built like a stored one, word for word. The values stand in the
// same places, and what the goal mentions has not changed. A word beside a value must not either, since
// it may be part of a longer name.
func (in inputs) sameColumns(stored, row string) bool {
	then, now := strings.Fields(steady(stored)), strings.Fields(steady(in.abstract(row)))
	if len(then) != len(now) {
		return false
	}
	goal := strings.ToLower(in.goal)
	isSlot := func(i int) bool { return i >= 0 && i < len(then) && strings.HasPrefix(then[i], slotOpen) }
	for i, was := range then {
		bare := strings.TrimFunc(was, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		mentioned := bare != "" && values{{"word", bare}}.abstract(goal, false) != goal
		switch kind := kindOf(was); {
		case was == now[i]:
		case kind != kindOf(now[i]), mentioned, kind == "word" && (isSlot(i) || isSlot(i-1) || isSlot(i+1)):
			return false
		}
	}
	return true
}

func kindOf(w string) string {
	switch {
	case strings.Contains(w, "@"):
		return "address"
	case strings.ContainsFunc(w, unicode.IsDigit):
		return "number"
	}
	return "word"
}

func (in inputs) among(e *saccadev1.Element, page *saccadev1.Observation) string {
	var peers []string
	for _, peer := range page.GetElements() {
		if !peer.GetHidden() && peer.GetRole() == e.GetRole() && peer.GetLandmark() == e.GetLandmark() {
			peers = append(peers, steady(peer.GetName()), steady(peer.GetRow()), steady(peer.GetSection()))
		}
	}
	return digest(peers)
}

// wording gives a stored text as a page would have it in this run.
func (in inputs) wording(stored string) string { return steady(in.all().expand(stored)) }

// steady drops the case and the age from a target's words. Its other numbers say which record it is.
func steady(text string) string {
	text = strings.ToLower(text)
	if strings.Contains(text, "ago") || strings.Contains(text, "now") || strings.ContainsAny(text, "前刚") {
		if rest := age().ReplaceAllString(text, ""); strings.ContainsFunc(rest, unicode.IsLetter) {
			return rest
		}
	}
	return text
}

// sameThing is true also of two links to one address.
func sameThing(a, b *saccadev1.Element) bool {
	href := a.GetHref()
	return a.GetRef() == b.GetRef() || href == b.GetHref() && strings.HasPrefix(href, "http") && !strings.HasSuffix(href, "#")
}

func hint(e *saccadev1.Element) string {
	if e.GetName() != "" {
		return ""
	}
	return strings.TrimSpace(e.GetPlaceholder() + " " + e.GetHint())
}

func state(e *saccadev1.Element) string {
	if e.Checked == nil && e.Expanded == nil {
		return fmt.Sprint(e.GetSelected() && e.GetHref() == "")
	}
	return fmt.Sprint(e.GetChecked(), e.GetExpanded())
}
