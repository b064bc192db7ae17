package interpreter

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/ground"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// The stages.
const (
	Do       = deciderv1.Stage_STAGE_UNSPECIFIED
	Send     = deciderv1.Stage_STAGE_SEND
	Look     = deciderv1.Stage_STAGE_LOOK
	reveal   = deciderv1.Stage_STAGE_REVEAL
	typing   = deciderv1.Stage_STAGE_TYPE
	uncover  = deciderv1.Stage_STAGE_UNCOVER
	approach = deciderv1.Stage_STAGE_APPROACH
	part     = deciderv1.Stage_STAGE_PART
)

// Taken is an action that was tried, and what it was for.
type Taken struct {
	*saccadev1.Step
	// For is the index of its step in the plan.
	For   int32
	Stage deciderv1.Stage
}

func (t Taken) String() string { return words.Action(t.GetAction(), t.GetTarget()) }

// Took reports whether the action arrived, and the control accepted it.
func (t Taken) Took() bool {
	return t.GetReceipt().GetOutcome() == saccadev1.Outcome_OUTCOME_DELIVERED && !t.GetReceipt().GetFailed()
}

// Effects is what the action changed.
func (t Taken) Effects() *saccadev1.Effects { return t.GetReceipt().GetEffects() }

// Left reports whether the action led to another page.
func (t Taken) Left() bool { return t.Effects().GetNavigated() || t.Effects().GetNewTab() }

// stirred reports whether the page reacted in any way.
func (t Taken) stirred() bool {
	e := t.Effects()
	return e.GetChanged() || t.Left() || e.GetRequests()+int32(len(e.GetWrites())+len(e.GetMessages())) > 0 || e.GetDialog() != nil || len(e.GetDownloads()) > 0
}

// Completes reports whether the action carried its step out. An Enter that the page ignored has not sent anything.
func (t Taken) Completes() bool {
	return t.Took() && (t.Stage == Do || t.Stage == Send && (t.stirred() || t.GetAction().GetPress() == nil))
}

// Entered reports whether the action gave a control a value.
func (t Taken) Entered() bool {
	return t.Took() && t.Stage != approach && (enters(t.GetAction()) || t.GetAction().GetUpload() != nil || t.GetAction().GetClick() != nil && t.GetTarget().GetRole() == "option")
}

func enters(a *saccadev1.Action) bool {
	return a.GetFill() != nil || a.GetType() != nil || a.GetSelect() != nil || a.GetCheck() != nil
}

// Trail is the actions so far, without those that only looked.
type Trail []Taken

// Latest returns the last action that passes a test.
func (trail Trail) Latest(test func(Taken) bool) (Taken, bool) {
	for _, t := range slices.Backward(trail) {
		if test(t) {
			return t, true
		}
	}
	return Taken{}, false
}

// Has reports whether an action passes a test.
func (trail Trail) Has(test func(Taken) bool) bool { return slices.ContainsFunc(trail, test) }

// Since returns the actions after the last that passes a test.
func (trail Trail) Since(test func(Taken) bool) Trail {
	for i, t := range slices.Backward(trail) {
		if test(t) {
			return trail[i+1:]
		}
	}
	return trail
}

// Unsent returns the actions since a form was last sent or a page left.
func (trail Trail) Unsent() Trail {
	return trail.Since(func(t Taken) bool {
		return t.Left() && !t.Entered() || t.Stage == Send && t.Completes() || t.Stage == part && t.GetAction().GetPress() != nil
	})
}

// tried lists the actions of a stage that the step in hand has taken: on a control or, with nil, on any.
func (r *Run) tried(stage deciderv1.Stage, control *saccadev1.Element) (taken Trail) {
	for _, t := range r.Trail {
		was := t.GetTarget()
		same := control == nil || was.GetRef() == control.GetRef() || r.Page.ByRef(was.GetRef()) == nil && was.GetName() == control.GetName() && was.GetRow() == control.GetRow()
		if t.For == r.GetPosition() && t.Stage == stage && t.Took() && same {
			taken = append(taken, t)
		}
	}
	return taken
}

// Current finds an action's element on the page now. A script may have put another field in its place,
// which is then known by its text, or by having the focus and the same purpose.
func (r *Run) Current(t Taken) *saccadev1.Element {
	was := t.GetTarget()
	if same := r.Page.ByRef(was.GetRef()); same != nil || was == nil {
		return same
	}
	alike := r.Page.Visible(func(e *saccadev1.Element) bool {
		return e.GetEditable() == was.GetEditable() && e.GetName() == was.GetName() && e.GetRow() == was.GetRow() && ground.Control.Has(e) ||
			ground.IsSearchField(was) && ground.IsSearchField(e)
	})
	text := t.GetAction().GetFill().GetText()
	if i := slices.IndexFunc(alike, func(e *saccadev1.Element) bool { return text != "" && e.GetValue() == text || e.GetFocused() }); i >= 0 {
		return alike[i]
	}
	return ground.OneOf(alike, ground.Exact).Element
}

// lastField finds the field that was last typed into and not yet sent; nil if there is none.
func (r *Run) lastField() *saccadev1.Element {
	typed, _ := r.Trail.Unsent().Latest(func(t Taken) bool { return t.Took() && t.GetAction().GetFill() != nil })
	return r.Current(typed)
}

// form gives the form of the control that last got a value; 0 if there is none.
func (r *Run) form() int32 {
	last, _ := r.Trail.Unsent().Latest(Taken.Entered)
	return r.Current(last).GetForm()
}
