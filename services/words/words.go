// Package words puts the contracts' enums, elements and actions into the words that people and models
// read, so that every door says the same.
package words

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"google.golang.org/protobuf/reflect/protoreflect"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/secrets"
)

// Enum gives a value's short name, such as "check_passed" for REASON_CHECK_PASSED; "" for the zero.
func Enum(value protoreflect.Enum) string {
	values := value.Descriptor().Values()
	known := values.ByNumber(value.Number())
	if known == nil || value.Number() == 0 {
		return ""
	}
	prefix := strings.TrimSuffix(string(values.ByNumber(0).Name()), "UNSPECIFIED")
	return strings.ToLower(strings.TrimPrefix(string(known.Name()), prefix))
}

// Quote quotes page text on one line. Control characters are escaped, so that it cannot drive a
// terminal; everything else, joined emoji included, stays as it is.
func Quote(text string) string {
	var b strings.Builder
	b.WriteByte('"')
	for _, r := range text {
		if r == '"' || r == '\\' || unicode.IsControl(r) {
			escaped := strconv.Quote(string(r))
			b.WriteString(escaped[1 : len(escaped)-1])
		} else {
			b.WriteRune(r)
		}
	}
	b.WriteByte('"')
	return b.String()
}

// Support says where an answer comes from.
func Support(support *saccadev1.Support) string {
	return Quote(support.GetWords()) + " at " + support.GetUrl()
}

// Element names an element, such as `button "Save"`.
func Element(element *saccadev1.Element) string {
	switch {
	case element.GetName() != "":
		return element.GetRole() + " " + Quote(element.GetName())
	case element.GetHint() != "":
		return element.GetRole() + " (" + Quote(element.GetHint()) + ")"
	}
	return element.GetRole()
}

// Target returns the selector of the element that an action works on; "" if it has none.
func Target(action *saccadev1.Action) string {
	message := action.ProtoReflect()
	field := message.WhichOneof(message.Descriptor().Oneofs().ByName("kind"))
	if field == nil {
		return ""
	}
	if aimed, ok := message.Get(field).Message().Interface().(interface{ GetTarget() string }); ok {
		return aimed.GetTarget()
	}
	return ""
}

// Action describes an action, such as `fill textbox "Name" with "Ada"`. target may be nil. What goes
// into a sensitive field is not shown.
func Action(action *saccadev1.Action, target *saccadev1.Element) string {
	on := Target(action)
	if target != nil {
		on = Element(target)
	}
	shown := func(text string) string {
		if name := action.GetFill().GetSecret(); name != "" {
			return "the secret " + Quote(name)
		}
		if target.GetInputType() == "password" {
			return "a password"
		}
		if target.GetSensitive() {
			return "a secret"
		}
		return Quote(text)
	}
	switch kind := action.GetKind().(type) {
	case *saccadev1.Action_Click:
		return click(kind.Click, on)
	case *saccadev1.Action_Hover:
		return "hover over " + on
	case *saccadev1.Action_Fill:
		return fmt.Sprintf("fill %s with %s", on, shown(kind.Fill.GetText()))
	case *saccadev1.Action_Type:
		return fmt.Sprintf("type %s into %s", shown(kind.Type.GetText()), on)
	case *saccadev1.Action_Select:
		return fmt.Sprintf("select %s in %s", Quote(strings.Join(kind.Select.GetOptions(), ", ")), on)
	case *saccadev1.Action_Check:
		return either(kind.Check.GetChecked(), "check ", "uncheck ") + on
	case *saccadev1.Action_Press:
		return "press " + kind.Press.GetKey() + either(on != "", " in "+on, "")
	case *saccadev1.Action_Scroll:
		return "scroll " + Enum(kind.Scroll.GetDirection()) + either(on != "", " in "+on, "")
	case *saccadev1.Action_Drag:
		return fmt.Sprintf("drag %s to %s", on, kind.Drag.GetDestination())
	case *saccadev1.Action_Upload:
		files := kind.Upload.GetFiles()
		return "upload " + either(len(files) > 0, Quote(strings.Join(files, ", "))+" ", "") + "to " + on
	case *saccadev1.Action_AnswerDialog:
		return either(kind.AnswerDialog.GetAccept(), "accept", "dismiss") + " the dialog"
	case *saccadev1.Action_Navigate:
		return either(kind.Navigate.GetUrl() != "", "open "+secrets.WithoutTokens(kind.Navigate.GetUrl()), Enum(kind.Navigate.GetHistory()))
	case *saccadev1.Action_SwitchTab:
		return fmt.Sprintf("switch to tab %d", kind.SwitchTab.GetNumber())
	case *saccadev1.Action_CloseTab:
		return either(kind.CloseTab.GetNumber() > 0, fmt.Sprintf("close tab %d", kind.CloseTab.GetNumber()), "close the tab")
	}
	return "do nothing"
}

// click says all that tells one click from another, for a run knows its moves by their words.
func click(click *saccadev1.Click, on string) string {
	verb := either(click.GetCount() > 1, "double-click", "click")
	if click.GetButton() > saccadev1.MouseButton_MOUSE_BUTTON_LEFT {
		verb = Enum(click.GetButton()) + "-" + verb
	}
	if at := click.GetPosition(); at != nil {
		on = fmt.Sprintf("%s at %.0f%%, %.0f%%", on, 100*at.GetX(), 100*at.GetY())
	}
	if label := click.GetLabel(); label != "" {
		on += " for " + Quote(label)
	}
	for i, modifier := range click.GetModifiers() {
		name := Enum(modifier)
		on += either(i == 0, " with ", "+") + strings.ToUpper(name[:min(1, len(name))]) + name[min(1, len(name)):]
	}
	if hold := click.GetHold().AsDuration(); hold > 0 {
		on += fmt.Sprintf(", held for %d ms", hold.Milliseconds())
	}
	return verb + " " + on
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
