package inputs

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

// Manner is how a click is made, as people write it. The zero value is a plain click.
type Manner struct {
	Double    bool
	Button    string
	Modifiers []string
	HoldMS    uint32
}

var modifierAliases = map[string]string{"CTRL": "CONTROL", "CMD": "META", "COMMAND": "META", "OPTION": "ALT"}

// Click returns the action that clicks an element in this manner.
func (m Manner) Click(target string) (*saccadev1.Action, error) {
	click := &saccadev1.Click{Target: target, Button: saccadev1.MouseButton(saccadev1.MouseButton_value["MOUSE_BUTTON_"+strings.ToUpper(m.Button)])}
	if m.Button != "" && click.GetButton() == saccadev1.MouseButton_MOUSE_BUTTON_UNSPECIFIED {
		return nil, fault.New(fault.InvalidArgument, "%.20q is not a mouse button", m.Button).WithHint("Give left, right or middle.")
	}
	for _, name := range strings.FieldsFunc(strings.Join(m.Modifiers, " "), func(r rune) bool { return strings.ContainsRune("+, ", r) }) {
		upper := strings.ToUpper(name)
		modifier := saccadev1.Modifier(saccadev1.Modifier_value["MODIFIER_"+cmp.Or(modifierAliases[upper], upper)])
		if modifier == saccadev1.Modifier_MODIFIER_UNSPECIFIED {
			return nil, fault.New(fault.InvalidArgument, "%.20q is not a modifier key", name).WithHint("Give Shift, Control, Alt or Meta.")
		}
		click.Modifiers = append(click.Modifiers, modifier)
	}
	slices.Sort(click.GetModifiers())
	click.Modifiers = slices.Compact(click.GetModifiers())
	if m.Double {
		click.Count = 2
	}
	if m.HoldMS > 0 {
		click.Hold = durationpb.New(time.Duration(m.HoldMS) * time.Millisecond)
	}
	return &saccadev1.Action{Kind: &saccadev1.Action_Click{Click: click}}, CheckClick(click)
}

// CheckClick refuses a click whose fields do not go together. click may be nil.
func CheckClick(click *saccadev1.Click) error {
	if click.GetCount() > 1 && (click.GetHold().AsDuration() > 0 || click.GetButton() > saccadev1.MouseButton_MOUSE_BUTTON_LEFT) {
		return fault.New(fault.InvalidArgument, "a double click is made with the left button, and is not held").WithHint("Make it a single click.")
	}
	return nil
}
