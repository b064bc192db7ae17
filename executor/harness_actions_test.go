package executor_test

import saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"

func navigate(url string) *saccadev1.Action {
	return &saccadev1.Action{Kind: &saccadev1.Action_Navigate{Navigate: &saccadev1.Navigate{To: &saccadev1.Navigate_Url{Url: url}}}}
}

func click(target string) *saccadev1.Action {
	return &saccadev1.Action{Kind: &saccadev1.Action_Click{Click: &saccadev1.Click{Target: target}}}
}

func hover(target string) *saccadev1.Action {
	return &saccadev1.Action{Kind: &saccadev1.Action_Hover{Hover: &saccadev1.Hover{Target: target}}}
}

func fill(target, text string) *saccadev1.Action {
	return &saccadev1.Action{Kind: &saccadev1.Action_Fill{Fill: &saccadev1.Fill{Target: target, Text: text}}}
}

func typeText(target, text string) *saccadev1.Action {
	return &saccadev1.Action{Kind: &saccadev1.Action_Type{Type: &saccadev1.Type{Target: target, Text: text}}}
}

func choose(target string, options ...string) *saccadev1.Action {
	return &saccadev1.Action{Kind: &saccadev1.Action_Select{Select: &saccadev1.Select{Target: target, Options: options}}}
}

func check(target string, checked bool) *saccadev1.Action {
	return &saccadev1.Action{Kind: &saccadev1.Action_Check{Check: &saccadev1.Check{Target: target, Checked: checked}}}
}

func press(key, target string) *saccadev1.Action {
	return &saccadev1.Action{Kind: &saccadev1.Action_Press{Press: &saccadev1.Press{Key: key, Target: target}}}
}

func scrollDown(target string) *saccadev1.Action {
	return &saccadev1.Action{Kind: &saccadev1.Action_Scroll{Scroll: &saccadev1.Scroll{Direction: saccadev1.Direction_DIRECTION_DOWN, Target: target}}}
}

func answer(accept bool) *saccadev1.Action {
	return &saccadev1.Action{Kind: &saccadev1.Action_AnswerDialog{AnswerDialog: &saccadev1.AnswerDialog{Accept: accept}}}
}
