package plans

import (
	"fmt"
	"slices"
	"strconv"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/lazy"
)

var (
	tabForm   = lazy.Regexp(`^(?:(close)|(?:(close) +)?([1-9]\d{0,3}))$`)
	pointForm = lazy.Regexp(`^(\d+(?:\.\d+)?) ?%,? *(\d+(?:\.\d+)?) ?%$`)
)

// Click gives the action of a `click` step on a target.
func Click(step *saccadev1.PlanStep, target string) (*saccadev1.Action, error) {
	manner := inputs.Manner{Double: step.GetCount() > 1, Modifiers: step.GetModifier(), HoldMS: uint32(max(step.GetHold(), 0))}
	if step.GetButton() != "left" {
		manner.Button = step.GetButton()
	}
	action, err := manner.Click(target)
	if err == nil {
		action.GetClick().Position = point(step.GetAt())
	}
	return action, err
}

// point reads "25%, 50%"; nil for anything else.
func point(text string) *saccadev1.Position {
	parts := pointForm().FindStringSubmatch(text)
	if parts == nil {
		return nil
	}
	x, _ := strconv.ParseFloat(parts[1], 64) // both are numbers
	y, _ := strconv.ParseFloat(parts[2], 64)
	if max(x, y) > 100 {
		return nil
	}
	return &saccadev1.Position{X: x / 100, Y: y / 100}
}

// Tab gives the action of a `tab` step; nil if it has none.
func Tab(step *saccadev1.PlanStep) *saccadev1.Action {
	parts := tabForm().FindStringSubmatch(step.GetTab())
	if parts == nil {
		return nil
	}
	number, _ := strconv.ParseInt(parts[3], 10, 32) // without one, the current tab
	if parts[1]+parts[2] != "" {
		return &saccadev1.Action{Kind: &saccadev1.Action_CloseTab{CloseTab: &saccadev1.CloseTab{Number: int32(number)}}}
	}
	return &saccadev1.Action{Kind: &saccadev1.Action_SwitchTab{SwitchTab: &saccadev1.SwitchTab{Number: int32(number)}}}
}

// checkGesture checks what a step has in common with a single command's arguments.
func checkGesture(step *saccadev1.PlanStep, kind string) *problem {
	switch several := slices.Concat(step.GetOptions(), step.GetFiles()); {
	case min(step.GetHold(), step.GetDelay(), step.GetAmount()) < 0:
		return &problem{kind, fmt.Sprintf("`%s` has a number below 0", kind), "Give `hold` and `delay` in milliseconds, and `amount` in pixels."}
	case step.GetAmount() > 0 && !slices.Contains([]string{"up", "down", "left", "right"}, step.GetScroll()):
		return &problem{"amount", "`amount` has no direction", "Give `scroll` one of up, down, left, right."}
	case step.GetAt() != "" && point(step.GetAt()) == nil:
		return &problem{"at", fmt.Sprintf("`at` cannot be %.40q", step.GetAt()), "Say how far across and how far down, as in `at: 25%, 50%`."}
	case kind == "tab" && Tab(step) == nil:
		return &problem{kind, fmt.Sprintf("`tab` cannot be %.40q", step.GetTab()), "Give a browser tab's number from 1, `close`, or both, as in `tab: close 2`. For a tab within a page, use `go`."}
	case step.To != nil && len(several) > 0:
		return &problem{"to", "the step has both `to` and a list", "Put all the values in the list."}
	case slices.Contains(several, ""):
		return &problem{kind, "the step's list has a blank", "Take it out."}
	case kind == "upload" && step.GetTo() == "" && len(several) == 0:
		return &problem{kind, "`upload` has no `to`", "Name the control after `upload`, and add `to: FILE` on the next line."}
	}
	if _, err := Click(step, ""); err != nil {
		return &problem{kind, fault.From(err).Message, fault.From(err).Hint}
	}
	return nil
}

// MovesTabs reports whether a plan has a `tab` step.
func MovesTabs(plan *saccadev1.Plan) bool {
	return slices.ContainsFunc(All(plan), func(step *saccadev1.PlanStep) bool { return step.GetTab() != "" })
}
