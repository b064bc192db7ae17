package act

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/executor/internal/danger"
	"github.com/saccade-run/saccade/executor/internal/tab"
)

func (a *attempt) judge() danger.Judge { return a.Policy.GetDangerousWords() }

// allow refuses, where the policy says so, a press or a key that would do something dangerous.
// how is "pointer", or what a key activates.
func (a *attempt) allow(t target, how string) error { return a.allowBy(t, "stakes", how) }

// allowBy is allow, with the method of the script that tells the stakes.
func (a *attempt) allowBy(t target, method, how string) error {
	if !a.Policy.GetGuardDangerous() || how == "" {
		return nil
	}
	var stakes danger.Stakes
	if err := a.call(t, method, tab.Args{"key": how}, &stakes); err != nil {
		return err
	}
	if stakes.Choice != nil {
		return a.allowChoice(t, *stakes.Choice)
	}
	return a.refuseIf(a.judge().Press(how, stakes))
}

// allowChoice refuses a dangerous option that may act at once. Any other is judged when its form is sent.
func (a *attempt) allowChoice(t target, choice danger.Choice) error {
	choice.Of = t.Element.GetName()
	refusal := a.refuseIf(a.judge().Choice(choice))
	if refusal == nil || t.Element.GetInputType() == "" { // a script draws it, and so hears of it
		return refusal
	}
	for level := 0; ; level++ {
		kinds, ok, err := t.Document.ListensTo(a.ctx, "ancestor", t.args(tab.Args{"level": level}))
		if err != nil || !ok {
			return err
		}
		if slices.Contains(kinds, "change") || slices.Contains(kinds, "input") || level == 0 && slices.Contains(kinds, "click") {
			return refusal
		}
	}
}

// refuseIf turns a judge's objection into a refusal, unless the guard is off or a person has overruled it.
func (a *attempt) refuseIf(objection string) error {
	if objection == "" || !a.Policy.GetGuardDangerous() || strings.HasSuffix(a.Policy.GetApproved(), ": "+objection) {
		return nil
	}
	return &tab.Refusal{Reason: "dangerous_action", Detail: objection}
}
