package words

import (
	"fmt"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Area names a part of a page, such as `dialog "Delete invoice"`.
func Area(area *saccadev1.Area) string { return called(area.GetKind(), area.GetName()) }

func called(what, name string) string {
	return strings.TrimSpace(what + either(name != "", " "+Quote(name), ""))
}

// Change says what happened on a page, such as `dialog "Delete invoice" opened`.
func Change(change *saccadev1.Change) string {
	what, name := change.GetWhat(), change.GetName()
	switch kind := change.GetKind(); {
	case kind == "set" && what == "combobox":
		return either(name != "", Quote(name), what) + " is now " + Quote(change.GetValue())
	case kind == "set":
		return called(what, name) + " is now " + change.GetValue()
	case kind == "shown":
		return "the page now shows " + Quote(name)
	case kind == "gone":
		return Quote(name) + " is gone"
	case kind == "replaced":
		return fmt.Sprintf("the list now has %d %s", change.GetCount(), either(change.GetCount() == 1, what, what+"s"))
	case change.GetCount() > 1:
		return fmt.Sprintf("%d %ss %s", change.GetCount(), what, kind)
	case what == "row":
		return "row " + kind + either(name != "", ": "+Quote(name), "")
	}
	return called(what, name) + " " + change.GetKind()
}

// tick says what state a control is in after an action.
func tick(target *saccadev1.Element, checked bool) string {
	state := either(checked, "checked", "unchecked")
	if target.GetRole() == "switch" || target.GetRole() == "button" {
		state = either(checked, "on", "off")
	}
	if target != nil && target.Checked != nil && target.GetChecked() != checked && target.GetName() != "" {
		return Quote(target.GetName()) + " is now " + state
	}
	return "is " + state
}
