package interpreter

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// Setback stops the run if its last action went wrong in a way that trying again cannot mend.
func (r *Run) Setback() *verdict.Answer {
	failed := r.Trail.Since(Taken.Took)
	if len(failed) == 0 {
		return nil
	}
	last := failed[len(failed)-1]
	// A refused action has not happened, and filling twice is the same as filling once, unless the form sends itself.
	answered := last.Effects().GetRequests() > 0 || len(last.Effects().GetMessages()) > 0
	if (last.GetReceipt().GetOutcome() == saccadev1.Outcome_OUTCOME_REFUSED || last.GetAction().GetFill() != nil && !answered) && len(failed) < maxTries {
		return nil
	}
	return verdict.Final(verdict.Stop(actionFailed, "The step to %s ended as %s.", last, words.Receipt(last.GetReceipt())))
}

// restore enters once more a value that the page dropped when it drew the form again. If it is dropped a second
// time, the move is a stop.
func (r *Run) restore() (m Move, lost bool) {
	// A later click or key may rightly have cleared a field, as "Add" does.
	standing := r.Trail.Since(func(t Taken) bool { return t.Completes() && !t.Entered() || t.Left() })
	for i, t := range standing {
		now := r.Current(t)
		if !t.Entered() || kept(t, now) || standing[i+1:].Has(func(later Taken) bool {
			return later.Entered() && (r.Current(later) == now || later.For == t.For || later.GetTarget().GetRole() == "radio" && now.GetRole() == "radio")
		}) {
			continue
		}
		if t.Stage == part || t.GetAction().GetFill() == nil && t.GetAction().GetSelect() == nil {
			return Move{Fit: ground.Exact, Stop: verdict.Final(verdict.Stop(actionFailed, "The step to %s was delivered, but the page no longer shows it.", t))}, true
		}
		again := verdict.Fill(now, t.GetAction().GetFill().GetText())
		if options := t.GetAction().GetSelect().GetOptions(); len(options) > 0 {
			again = selection(now, options)
		}
		return Move{Fit: ground.Exact, Action: again, Element: now, Stage: part}, true
	}
	// A step that needed no action may need one now.
	for i := r.GetPosition() - 1; i >= 0 && len(r.GetPlan().GetSteps()[i].GetSet()) > 0; i-- {
		step := Step{r.Bound(r.GetPlan().GetSteps()[i]), r.GetNotes()[i]}
		m := set(r, step)
		if m.Plain() && step.GetFound() != nil && m.Element.GetRole() != "radio" && !r.Trail.Has(func(t Taken) bool { return t.For == i || t.For > i && r.Current(t) == m.Element }) {
			m.Stage = part
			return m, true
		}
	}
	return Move{}, false
}

// kept reports whether a control still has what an action gave it. One that has gone was read back at the time.
func kept(t Taken, now *saccadev1.Element) bool {
	switch action := t.GetAction(); {
	case now == nil, action.GetClick() != nil, action.GetUpload() != nil, t.Stage == typing && !ground.IsSearchField(now):
		return true
	case action.GetFill() != nil && t.Effects() != nil && t.Effects().Value != nil && t.Effects().GetValue() == "" && action.GetFill().GetText() != "":
		return true // its form sent itself
	case action.GetCheck() != nil:
		return now.Checked == nil || now.GetChecked() == action.GetCheck().GetChecked()
	case action.GetSelect() != nil:
		// A drawn list may mark its choice with a tick in the label, or show a code for one that it has saved.
		coded := len(t.Effects().GetWrites()) > 0 && now.GetValue() != t.GetTarget().GetValue() && !slices.ContainsFunc(now.GetOptions(), (*saccadev1.Option).GetSelected)
		return coded || slices.ContainsFunc(action.GetSelect().GetOptions(), func(label string) bool {
			return lexicon.KeyOf(now.GetValue()).Contains(lexicon.KeyOf(label)) || len(now.GetOptions()) == 0 ||
				slices.ContainsFunc(now.GetOptions(), func(o *saccadev1.Option) bool {
					return o.GetSelected() && lexicon.KeyOf(o.GetLabel()) == lexicon.KeyOf(label)
				})
		})
	}
	// A page may reformat or shorten what it shows of a text, but not drop it.
	return (now.GetFilled() || now.GetValue() != "") == (t.GetAction().GetFill().GetText()+t.GetAction().GetType().GetText() != "")
}

// Audit says what is left to do or to doubt once every step is done. It has no fit if nothing is.
func (r *Run) Audit() Move {
	if m, lost := r.restore(); lost {
		return m
	}
	for _, t := range r.Trail {
		if t.Idle() {
			return Unproven("The step to %s changed nothing on the page, so nothing shows that it worked. Give a check such as --until-text.", t)
		}
	}
	return Move{}
}

// Idle reports whether the action was a click or a drag that should have changed something, and did not.
func (t Taken) Idle() bool {
	return t.Completes() && (t.GetAction().GetClick() != nil || t.GetAction().GetDrag() != nil) && !t.stirred() && !needsNoEffect(t)
}

// Unproven stops a run whose steps are all done and show no effect. A check may yet show one, and another
// decider could only repeat them.
func Unproven(format string, args ...any) Move {
	m := stop(abstained, format, args...)
	m.Stop.GetStop().Unproven, m.Stop.GetStop().Final = true, true
	return m
}

var selectsAll = lexicon.Get("selects_all")

// needsNoEffect reports whether a click could be right and still change nothing.
func needsNoEffect(t Taken) bool {
	target := t.GetTarget()
	return ground.Field.Has(target) || len(target.GetOptions()) > 0 || target.GetSelected() || target.GetOpensOnHover() || ground.Called(selectsAll, target) ||
		target.GetRole() == "radio" && target.GetChecked() || target.GetHref() != "" && target.GetHref() == t.GetUrl()
}
