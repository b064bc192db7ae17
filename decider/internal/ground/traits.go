package ground

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// InDialog reports whether an element is in a dialog.
func InDialog(e *saccadev1.Element) bool { return e.GetLandmark() == "dialog" }

// InContent reports whether an element is outside the parts that every page of a site has.
func InContent(e *saccadev1.Element) bool {
	return slices.Contains([]string{"", "main", "dialog"}, e.GetLandmark())
}

// IsButton reports whether an element is a button.
func IsButton(e *saccadev1.Element) bool { return e.GetRole() == "button" }

// IsBox reports whether an element is a checkbox or a switch.
func IsBox(e *saccadev1.Element) bool { return hasRole(e, "checkbox", "switch") }

// IsOption reports whether an element is an item of a list box or a menu.
func IsOption(e *saccadev1.Element) bool {
	return e.GetRole() == "option" || strings.HasPrefix(e.GetRole(), "menuitem")
}

// IsClosed reports whether an element opens something, and that is shut.
func IsClosed(e *saccadev1.Element) bool { return e != nil && e.Expanded != nil && !e.GetExpanded() }

// IsMultiline reports whether an element is a text area or an editor.
func IsMultiline(e *saccadev1.Element) bool {
	return e.GetEditable() && (e.GetInputType() == "textarea" || e.GetInputType() == "" && e.GetRole() == "textbox") && !IsSearchField(e)
}

// Pressable reports whether a click is all that an element takes.
func Pressable(e *saccadev1.Element) bool {
	return !TakesValue(e) && !Toggle.Has(e) && !e.GetDisabled()
}

// TakesValue reports whether an element is there to be given a text, a number or an option.
func TakesValue(e *saccadev1.Element) bool {
	return Field.Has(e) || len(e.GetOptions()) > 0 || hasRole(e, "slider", "combobox")
}

// Level reports whether two elements stand on one line.
func Level(a, b *saccadev1.Element) bool { return level(a.GetBox(), b.GetBox()) }

// Called reports whether an element's name is a phrase of the class or, lacking a name, its hint has one.
func Called(class *lexicon.Class, e *saccadev1.Element) bool {
	if e.GetName() == "" {
		return class.In(lexicon.KeyOf(e.GetHint()))
	}
	return class.Is(lexicon.KeyOf(e.GetName()))
}

// Bare gives a name without its numbering, its counts and its asides, which change while the thing stays.
func Bare(name string) string { return takeApart(name).bare }

// OneOf is the match of a list of equally good elements.
func OneOf(elements []*saccadev1.Element, fit Fit) Match {
	switch len(elements) {
	case 0:
		return Match{}
	case 1:
		return Match{Element: elements[0], Fit: fit}
	}
	return Match{Tied: elements, Fit: fit}
}

// Distinct keeps one of each set of elements that do the same thing.
func Distinct(elements []*saccadev1.Element) (kept []*saccadev1.Element) {
	for _, e := range elements {
		// A row that can be clicked has its title inside it, and may only seem clickable beside that.
		twin := slices.IndexFunc(kept, func(k *saccadev1.Element) bool {
			return sameThing(k, e) || k.GetName() == e.GetName() && InOneRecord(k, e) && Pressable(k) && Pressable(e) && k.GetRow() == e.GetRow()
		})
		if twin < 0 {
			kept = append(kept, e)
		} else if k := kept[twin]; k.GetHidden() || !e.GetHidden() && InOneRecord(k, e) && e.GetBox().GetWidth() < k.GetBox().GetWidth()/2 {
			kept[twin] = e
		}
	}
	return kept
}
