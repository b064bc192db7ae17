package interpreter

import (
	"slices"
	"strings"
	"unicode"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

var yes, no, negation, asksAgain = lexicon.Get("yes"), lexicon.Get("no"), lexicon.Get("not"), lexicon.Get("asks_again")

// answerDialog answers a JavaScript dialog as the step says. Unasked, it only clears an alert away, for that has
// no other answer.
func answerDialog(r *Run, s Step) Move {
	dialog := r.Page.GetDialog()
	switch {
	case s.GetDialog() != "":
		return certain(verdict.AnswerDialog(s.GetDialog() == "accept", s.To))
	case s.GetSubmit() && dialog.GetKind() != "alert", s.GetPress() == "Enter", len(s.GetClick()) > 0 && describes(yes, s.wanted()):
		return certain(verdict.AnswerDialog(true, nil))
	case s.GetPress() == "Escape", len(s.GetClick()) > 0 && describes(no, s.wanted()):
		return certain(verdict.AnswerDialog(false, nil))
	case dialog.GetKind() == "alert":
		return Move{Fit: ground.Exact, Action: verdict.AnswerDialog(true, nil), Stage: uncover}
	}
	return stop(abstained, `a %s dialog asks %s, and nothing says how to answer. Add "accept the dialog" or "dismiss the dialog".`, dialog.GetKind(), words.Quote(dialog.GetMessage()))
}

// answerInPage answers a dialog that the page draws itself.
func answerInPage(r *Run, s Step) Move {
	buttons := r.agreeing()
	if s.GetDialog() == "dismiss" {
		buttons = r.Page.Closers()
		buttons = buttons[:min(len(buttons), 1)] // every way to decline comes to the same
	}
	if s.To != nil {
		buttons = nil
	}
	return r.on(ground.OneOf(buttons, ground.Synonym), absent("an open dialog", ground.Anything), func(button *saccadev1.Element) Move {
		if s.GetDialog() == "accept" && r.Trail.Unsent().Has(Taken.Entered) {
			return r.send(button)
		}
		return Move{Action: verdict.Click(button)}
	})
}

// agreeing lists the buttons that say yes to what the page asks, in a dialog or on a page of its own: by a word
// for yes, by repeating the control that was just used, or by being the dialog's commit button.
func (r *Run) agreeing() []*saccadev1.Element {
	last, _ := r.Trail.Latest(Taken.Took)
	asking := r.Page.Visible(r.Page.Layered)
	if len(asking) == 0 && last.Left() {
		asking = r.Page.Visible(func(e *saccadev1.Element) bool {
			return ground.InContent(e) && e.GetRecord().GetCount() < 2 && (ground.IsButton(e) || ground.Called(yes, e))
		})
	} else if len(asking) == 0 { // a question in the place of the button
		asking = r.Page.Visible(func(e *saccadev1.Element) bool { return ground.Called(yes, e) && ground.Level(e, last.GetTarget()) })
	}
	asking = only(asking, func(e *saccadev1.Element) bool {
		name := lexicon.KeyOf(e.GetName())
		return ground.Pressable(e) && name != "" && !no.Is(name) && (!no.Is(name.Words()[0]) || name.Len() > 1 && repeatsVerb(last, e.GetName())) && !negation.In(name)
	})
	if plain := only(asking, func(e *saccadev1.Element) bool {
		name := lexicon.KeyOf(e.GetName())
		return yes.Is(name) || yes.Is(name.Words()[0]) || repeatsVerb(last, e.GetName())
	}); len(plain) > 0 {
		if buttons := only(plain, ground.IsButton); len(buttons) > 0 { // the question itself may seem clickable
			return buttons
		}
		return plain
	}
	return only(asking, func(e *saccadev1.Element) bool {
		return ground.InDialog(e) && len(asking) == 1 && len(r.Page.Closers()) > 0 || slices.ContainsFunc(r.Page.AreasOf(e), func(a *saccadev1.Area) bool { return a.GetCommit() == e.GetRef() && a.GetLayer() > 0 })
	})
}

// repeatsVerb reports whether a text has the first word of the control that an action used, or one like it.
func repeatsVerb(t Taken, text string) bool {
	name := t.GetTarget().GetName()
	if !strings.ContainsFunc(name, unicode.IsLetter) {
		name = t.GetTarget().GetHint()
	}
	said := lexicon.Roots(name).Words()
	return len(said) > 0 && slices.ContainsFunc(append(lexicon.Akin(said[0]), said[0]), lexicon.Roots(text).Contains)
}

// Question lists the buttons that say yes, if the last action has had the page ask whether it was meant, and
// nothing more. A form that wants a text asks for more.
func (r *Run) Question() []*saccadev1.Element {
	last, _ := r.Trail.Latest(Taken.Took)
	buttons := r.agreeing()
	if len(buttons) == 0 || !last.Completes() || last.Entered() || buttons[0].GetRef() == last.GetTarget().GetRef() {
		return nil
	}
	if len(last.Effects().GetWrites()) > 0 && r.Page.Layered(last.GetTarget()) && !ground.Called(yes, buttons[0]) && !asksAgain.In(lexicon.KeyOf(r.Page.GetText())) {
		return nil // what a form has made may open in its place
	}
	if !r.Page.Layered(buttons[0]) {
		// A page of its own says what it is for.
		if fields := r.Page.Visible(func(e *saccadev1.Element) bool {
			return e.GetEditable() && e.GetForm() == buttons[0].GetForm() && !ground.IsSearchField(e)
		}); len(fields) > 0 || last.Stage == Send && !ground.Called(yes, buttons[0]) && !lexicon.Roots(last.GetTarget().GetName()).Contains(lexicon.Roots(buttons[0].GetName()).Words()[0]) ||
			!asksAgain.In(lexicon.KeyOf(r.Page.GetText())) && !slices.ContainsFunc(r.Page.GetHeadings(), func(h string) bool { return repeatsVerb(last, h) }) ||
			last.Stage == Send && last.GetTarget().GetName() == buttons[0].GetName() && !asksAgain.In(lexicon.KeyOf(r.Page.GetText())) {
			return nil
		}
		return buttons
	}
	opened := slices.ContainsFunc(last.Effects().GetChanges(), func(c *saccadev1.Change) bool { return c.GetKind() == "opened" && c.GetWhat() != "toast" })
	if r.Page.Layered(last.GetTarget()) && !opened && !asksAgain.In(lexicon.KeyOf(r.Page.GetText())) || !ground.InDialog(buttons[0]) && len(r.Page.Closers()) == 0 ||
		len(r.Page.Visible(func(e *saccadev1.Element) bool {
			return r.Page.Layered(e) && e.GetEditable() && !e.GetFilled() && e.GetRequired()
		})) > 0 {
		return nil
	}
	return buttons
}

// AsksIfMeant reports whether a JavaScript dialog asks "Are you sure?" about the last action. A longer question
// that lacks the action's verb is about something else, which nobody has agreed to.
func (r *Run) AsksIfMeant() bool {
	const bareQuestion = 8 // words
	last, _ := r.Trail.Latest(Taken.Took)
	dialog := r.Page.GetDialog()
	asked := lexicon.KeyOf(dialog.GetMessage())
	return dialog.GetKind() == "confirm" && (repeatsVerb(last, dialog.GetMessage()) || asksAgain.In(asked) && asked.Len() <= bareQuestion)
}
