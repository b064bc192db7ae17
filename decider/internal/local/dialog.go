package local

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

var (
	yesWords    = lexicon.Get("yes")
	noWords     = lexicon.Get("no")
	dialogNouns = lexicon.Get("dialog")
)

// answerDialog answers a JavaScript dialog as the next clause says. Unasked, it clears an alert away,
// for that has no other answer, and confirms only the very outcome that the goal asked for.
func (p *planner) answerDialog() *verdict.Answer {
	dialog := p.page.GetDialog()
	if p.at < len(p.clauses) {
		if text, ok := p.promptText(); ok && dialog.GetKind() == "prompt" {
			m := certain(verdict.AnswerDialog(true, &text))
			if p.at+1 < len(p.clauses) {
				accept, answers := dialogAnswer(p.clauses[p.at+1])
				m.action = verdict.AnswerDialog(accept || !answers, &text)
				if answers {
					m.extra = 1
				}
			}
			return p.act(m)
		}
		if accept, ok := dialogAnswer(p.clauses[p.at]); ok {
			return p.act(certain(verdict.AnswerDialog(accept, nil)))
		}
	}
	if last, ok := p.commanded(); ok && dialog.GetKind() == "confirm" &&
		(repeatsVerb(last, dialog.GetMessage()) || asksIfMeant(last, dialog.GetMessage())) {
		p.at = last.first
		return p.act(move{action: verdict.AnswerDialog(true, nil), stage: confirming})
	}
	if dialog.GetKind() != "alert" {
		return verdict.Stop(abstained, "A %s dialog asks %s, and the goal does not say how to answer. Add \"accept the dialog\" or \"dismiss the dialog\".",
			dialog.GetKind(), words.Quote(dialog.GetMessage()))
	}
	p.at = min(p.at, len(p.clauses)-1)
	return p.act(move{action: verdict.AnswerDialog(true, nil), stage: clearing})
}

func (p *planner) promptText() (string, bool) {
	if p.clauses[p.at].Negated {
		return "", false
	}
	asked := lexicon.KeyOf(p.page.GetDialog().GetMessage())
	for _, r := range p.clauses[p.at].Readings {
		meant := r.Target.Empty() || slices.ContainsFunc(r.Descriptions(), func(d goal.Description) bool {
			name := lexicon.KeyOf(d.Name)
			return dialogNouns.Is(name) || asked.Contains(name)
		})
		if meant && (r.Action == goal.Prompt || r.Action == goal.Fill) {
			return p.text(r)
		}
	}
	return "", false
}

// dialogAnswer reads a clause as an answer to a dialog: "accept it", "click Cancel", "don't confirm".
func dialogAnswer(clause goal.Clause) (accept, ok bool) {
	for _, r := range clause.Readings {
		names := func(class *lexicon.Class) bool {
			return slices.ContainsFunc(append(r.Descriptions(), r.Value.Descriptions()...), func(d goal.Description) bool {
				return r.Action != goal.Fill && r.Extra == 0 && class.Is(lexicon.KeyOf(d.Name))
			})
		}
		switch {
		case r.Action == goal.Accept || r.Detail == "Enter" || names(yesWords):
			return !clause.Negated, true
		case r.Action == goal.Dismiss || r.Detail == "Escape" || names(noWords):
			return false, !clause.Negated
		}
	}
	return false, false
}

// answerInPage answers a dialog that the page draws itself.
func (p *planner) answerInPage(r goal.Reading) move {
	if r.Action == goal.Prompt {
		return p.absent("a prompt", ground.Field)
	}
	buttons := p.agreeing()
	if r.Action == goal.Dismiss {
		within := func(e *saccadev1.Element) bool { return inDialog(e) && pressable(e) }
		buttons = append(p.named(noWords, within), p.named(putsAway, within)...)
		buttons = buttons[:min(len(buttons), 1)] // every way to decline comes to the same
	}
	if len(buttons) == 0 {
		return p.absent("an open dialog", ground.Anything)
	}
	return p.on(oneOf(buttons, ground.Synonym), func(button *saccadev1.Element) move {
		if r.Action == goal.Accept && p.history.unsent().count(step.entered) > 0 {
			return send(button)
		}
		return move{action: verdict.Click(button)}
	})
}
