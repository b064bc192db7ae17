package ground

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Kind is the elements that an action can work on.
type Kind int

// The kinds.
const (
	// Anything can be clicked.
	Anything Kind = iota
	// Field takes text.
	Field
	// Toggle can be ticked.
	Toggle
	// List offers options, natively or by opening.
	List
	// Control holds a value: a Field, a Toggle or a List.
	Control
	// Choice is an option of a list or a group.
	Choice
)

// Has reports whether an element is of the kind.
func (k Kind) Has(e *saccadev1.Element) bool {
	if e == nil {
		return k == Anything
	}
	switch k {
	case Field:
		return e.GetEditable() || e.GetReadOnly() || hasRole(e, "textbox", "searchbox")
	case Toggle:
		return e.Checked != nil || hasRole(e, "checkbox", "radio", "switch")
	case List:
		return len(e.GetOptions()) > 0 || hasRole(e, "combobox", "listbox") || e.Expanded != nil && hasRole(e, "button", "clickable")
	case Control:
		return Field.Has(e) || Toggle.Has(e) || List.Has(e)
	case Choice:
		return Toggle.Has(e) || hasRole(e, "option", "menuitem", "treeitem")
	}
	return true
}

func hasRole(e *saccadev1.Element, roles ...string) bool { return slices.Contains(roles, e.GetRole()) }

// plays reports whether an element is what a role noun of the lexicon says.
func plays(e *saccadev1.Element, role string) bool {
	switch role {
	case "field":
		return Field.Has(e)
	case "area":
		return e.GetInputType() == "textarea" || e.GetEditable() && e.GetInputType() == ""
	case "search":
		return IsSearchField(e)
	case "checkbox":
		return Toggle.Has(e) && !hasRole(e, "radio", "button")
	case "list":
		return List.Has(e)
	case "option":
		return Choice.Has(e)
	case "slider":
		return e.GetRole() == "slider" || e.GetInputType() == "range"
	case "file":
		return e.GetInputType() == "file"
	case "icon", "image":
		return !Control.Has(e) && !strings.ContainsFunc(e.GetName(), unicode.IsLetter) || e.GetRole() == "img"
	case "menu":
		return e.Expanded != nil && !Field.Has(e) || e.GetOpensOnHover()
	case "heading":
		return e.GetName() != "" && e.GetName() == e.GetSection() && !Field.Has(e)
	}
	return e.GetRole() == role
}

// isRole reports whether a role noun is one that the observation can bear out. A "page" or an "icon" may be anything.
func isRole(role string) bool {
	return slices.Contains([]string{"link", "button", "tab", "field", "area", "search", "checkbox", "radio", "list", "slider", "file"}, role)
}

// roleAgreement allows for people's calling a thing by its looks: a link may look like a button or a tab.
func roleAgreement(e *saccadev1.Element, role string) Feature {
	switch {
	case plays(e, role), e.GetRole() == "clickable" && (role == "button" || role == "link"): // it states no role of its own
		return namedRole
	case Control.Has(e) && e.GetRole() != "button" && e.GetRole() != "clickable":
		if role == "link" || role == "tab" || role == "button" && !Toggle.Has(e) {
			return otherRole
		}
	case role == "checkbox" && hasRole(e, "button", "clickable"): // a toggle that does not say so
	case role != "link" && role != "button" && role != "tab" && role != "list":
		return otherRole
	}
	return similarRole
}

var searchWords = sync.OnceValue(func() []lexicon.Key {
	return append(lexicon.Synonyms(lexicon.KeyOf("search")), lexicon.KeyOf("search"))
})

// IsSearchField reports whether an element is a field for searching.
func IsSearchField(e *saccadev1.Element) bool {
	if !Field.Has(e) || e.GetInputType() == "textarea" && e.GetRole() == "textbox" {
		return false
	}
	if e.GetRole() == "searchbox" || e.GetInputType() == "search" || e.GetLandmark() == "search" {
		return true
	}
	return slices.ContainsFunc(searchWords(), lexicon.KeyOf(e.GetName()+" "+e.GetPlaceholder()+" "+e.GetHint()).Contains)
}
