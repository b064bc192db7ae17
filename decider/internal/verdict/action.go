package verdict

import saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"

// at gives an element's selector; "" for nil.
func at(element *saccadev1.Element) string {
	if element == nil {
		return ""
	}
	return "@" + element.GetRef()
}

// Click clicks an element.
func Click(element *saccadev1.Element) *saccadev1.Action {
	return &saccadev1.Action{Kind: &saccadev1.Action_Click{Click: &saccadev1.Click{Target: at(element)}}}
}

// DoubleClick clicks an element twice.
func DoubleClick(element *saccadev1.Element) *saccadev1.Action {
	action := Click(element)
	action.GetClick().Count = 2
	return action
}

// RightClick asks for an element's menu.
func RightClick(element *saccadev1.Element) *saccadev1.Action {
	action := Click(element)
	action.GetClick().Button = saccadev1.MouseButton_MOUSE_BUTTON_RIGHT
	return action
}

// Hover moves the pointer onto an element.
func Hover(element *saccadev1.Element) *saccadev1.Action {
	return &saccadev1.Action{Kind: &saccadev1.Action_Hover{Hover: &saccadev1.Hover{Target: at(element)}}}
}

// Fill replaces a field's value.
func Fill(field *saccadev1.Element, text string) *saccadev1.Action {
	return &saccadev1.Action{Kind: &saccadev1.Action_Fill{Fill: &saccadev1.Fill{Target: at(field), Text: text}}}
}

// Select chooses an option of a select. One that takes several keeps those that it has.
func Select(list *saccadev1.Element, label string) *saccadev1.Action {
	var labels []string
	for _, option := range list.GetOptions() {
		if list.GetInputType() == "select-multiple" && option.GetSelected() && option.GetLabel() != label {
			labels = append(labels, option.GetLabel())
		}
	}
	return &saccadev1.Action{Kind: &saccadev1.Action_Select{Select: &saccadev1.Select{Target: at(list), Options: append(labels, label)}}}
}

// Check ticks or unticks a control.
func Check(control *saccadev1.Element, checked bool) *saccadev1.Action {
	return &saccadev1.Action{Kind: &saccadev1.Action_Check{Check: &saccadev1.Check{Target: at(control), Checked: checked}}}
}

// Press presses a key in an element or, with nil, wherever the focus is.
func Press(key string, element *saccadev1.Element) *saccadev1.Action {
	return &saccadev1.Action{Kind: &saccadev1.Action_Press{Press: &saccadev1.Press{Key: key, Target: at(element)}}}
}

// Scroll scrolls the page. An amount of 0 is the usual one.
func Scroll(direction saccadev1.Direction, amount int32) *saccadev1.Action {
	return &saccadev1.Action{Kind: &saccadev1.Action_Scroll{Scroll: &saccadev1.Scroll{Direction: direction, Amount: amount}}}
}

// AnswerDialog answers the open dialog. text may be nil.
func AnswerDialog(accept bool, text *string) *saccadev1.Action {
	return &saccadev1.Action{Kind: &saccadev1.Action_AnswerDialog{AnswerDialog: &saccadev1.AnswerDialog{Accept: accept, Text: text}}}
}

// Append adds to the end of a field's text.
func Append(field *saccadev1.Element, text string) *saccadev1.Action {
	return &saccadev1.Action{Kind: &saccadev1.Action_Type{Type: &saccadev1.Type{Target: at(field), Text: text}}}
}

// Drag drags one element onto another.
func Drag(item, place *saccadev1.Element) *saccadev1.Action {
	return &saccadev1.Action{Kind: &saccadev1.Action_Drag{Drag: &saccadev1.Drag{Target: at(item), Destination: at(place)}}}
}

// Travel moves in the tab's history.
func Travel(move saccadev1.HistoryMove) *saccadev1.Action {
	return &saccadev1.Action{Kind: &saccadev1.Action_Navigate{Navigate: &saccadev1.Navigate{To: &saccadev1.Navigate_History{History: move}}}}
}
