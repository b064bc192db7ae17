package interpreter

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
	"github.com/saccade-run/saccade/services/words"
)

var sendWords, withholds, commitVerbs = lexicon.Get("sends_form"), lexicon.Get("withholds"), lexicon.Get("commits")

func soundsLikeSending(e *saccadev1.Element) bool {
	name := lexicon.KeyOf(e.GetName())
	acts := ground.IsButton(e) || ground.Pressable(e) && !effect.LeadsAway(e) && e.GetRole() != "tab" && commitVerbs.Is(name)
	return acts && e.Expanded == nil && name != "" && (sendWords.Is(name) || commitVerbs.Is(name.Words()[0]) || sendsNew(e, name)) && !withholds.In(name)
}

var issues = lexicon.Get("issues")

// sendsNew reports whether a form's button is one such as "Post topic".
func sendsNew(e *saccadev1.Element, name lexicon.Key) bool {
	return e.GetForm() != 0 && e.GetInputType() == "submit" && name.Len() == 2 && issues.Is(name.Words()[0])
}

// Commits reports whether pressing an element saves or sends what has been entered.
func Commits(e *saccadev1.Element) bool {
	return (soundsLikeSending(e) || e.GetDefaultButton() && e.GetLandmark() != "search") && !ground.Called(passesOn, e)
}

var passesOn, keptBack = lexicon.Get("passes_on"), lexicon.Get("kept_back")

// submit presses the button that commits the open dialog, or the form that was edited.
func submit(r *Run, _ Step) Move {
	last, entered := r.Trail.Unsent().Latest(Taken.Entered)
	if last.GetAction().GetFill() != nil && ground.IsSearchField(last.GetTarget()) {
		return sendField(r, r.lastField())
	}
	if entered && last.Left() && last.GetAction().GetSelect() != nil && len(r.Senders(r.Current(last))) == 0 {
		return done // the choice has sent its form by itself
	}
	buttons := r.Question()
	if entered && r.Current(last) != nil || len(buttons) == 0 {
		buttons = r.Senders(r.Edited())
	}
	if len(buttons) > 0 {
		return r.on(r.settle(ground.OneOf(buttons, ground.Exact), false), Move{}, r.send)
	}
	// Enter would press the default button, which may be the very one that was ruled out.
	field := r.lastField()
	if field != nil && field.GetInputType() != "textarea" && !slices.ContainsFunc(slices.Concat(r.Page.GetElements(), r.Page.GetCovered()), func(e *saccadev1.Element) bool {
		return e.GetDefaultButton() && e.GetForm() == field.GetForm() && withholds.In(lexicon.KeyOf(e.GetName()))
	}) {
		return sendField(r, field)
	}
	return absent("a button that sends the form", ground.Anything)
}

// Edited gives the control that was last set and not yet sent, whether or not that took an action; nil if none was.
func (r *Run) Edited() *saccadev1.Element {
	last, _ := r.Trail.Unsent().Latest(Taken.Entered)
	if now := r.Current(last); now != nil && !ground.IsOption(now) {
		return now
	}
	for i := r.GetPosition() - 1; i >= 0 && len(r.GetPlan().GetSteps()[i].GetSet()) > 0; i-- {
		if e := r.locate(Step{r.Bound(r.GetPlan().GetSteps()[i]), r.GetNotes()[i]}, func() ground.Match { return ground.Match{} }).Element; e != nil {
			return e
		}
	}
	return nil
}

// send presses a form's button, once the form is seen to hold all that it was given.
func (r *Run) send(button *saccadev1.Element) Move {
	if own, filled := button.GetForm(), r.form(); own != 0 && filled != 0 && own != filled && r.awaitsItsForm() {
		return stop(abstained, "%s sends another form than the one that was filled in. Name the section of each field.", ground.Label(button))
	}
	if m, lost := r.restore(); lost {
		return m
	}
	return Move{Action: verdict.Click(button), Stage: Send}
}

// awaitsItsForm reports whether a value would be lost if another form were sent. Scripts gather the ticks of
// rows from anywhere, and a filter that has narrowed its list has done its work.
func (r *Run) awaitsItsForm() bool {
	return r.Trail.Unsent().Has(func(t Taken) bool {
		target := t.GetTarget()
		picksRow := ground.IsBox(target) && target.GetRecord().GetCount() > 1
		return t.Entered() && !picksRow && !t.Left() && (!ground.IsSearchField(target) || !t.Effects().GetContentChanged())
	})
}

// Senders lists the buttons that could send a control's form or, with nil, any form but a search.
func (r *Run) Senders(control *saccadev1.Element) []*saccadev1.Element {
	for _, area := range r.Page.AreasOf(control) {
		if button := r.Page.ByRef(area.GetCommit()); button != nil && !button.GetHidden() && !withholds.In(lexicon.KeyOf(button.GetName())) &&
			(soundsLikeSending(button) || !button.GetDefaultButton()) && !ground.Called(passesOn, button) {
			return []*saccadev1.Element{button}
		}
	}
	searches := r.Page.Visible(ground.IsSearchField)
	belongs := func(e *saccadev1.Element) bool {
		if control == nil {
			return !slices.ContainsFunc(searches, func(s *saccadev1.Element) bool { return s.GetForm() != 0 && s.GetForm() == e.GetForm() })
		}
		// A dialog's buttons often stand outside its form, and so does the Save of a page of settings.
		saves := e.GetForm() == 0 && (ground.InDialog(e) || commitVerbs.In(lexicon.KeyOf(e.GetName())))
		ownRow := control.GetForm() != 0 || e.GetRecord().GetCount() < 2 || ground.InOneRecord(e, control)
		return ground.InDialog(e) == ground.InDialog(control) && (e.GetForm() == control.GetForm() || saves) && ownRow && !r.Page.Navigates(e)
	}
	own := r.Page.Visible(func(e *saccadev1.Element) bool {
		return e.GetDefaultButton() && belongs(e) && !withholds.In(lexicon.KeyOf(e.GetName()))
	})
	// A long form's default button may be a small one on the way, such as "Upload", with "Save" at its end.
	others := r.Page.Visible(func(e *saccadev1.Element) bool {
		return belongs(e) && soundsLikeSending(e) && (e.GetLandmark() != "banner" || Commits(e))
	})
	saves := only(others, func(e *saccadev1.Element) bool { return commitVerbs.In(lexicon.KeyOf(e.GetName())) })
	if whole := only(saves, func(e *saccadev1.Element) bool { return !keptBack.In(lexicon.KeyOf(e.GetName())) }); len(whole) > 0 || len(own) > 0 {
		saves = whole
	}
	switch {
	case len(own) > 1 || len(own) == 1 && (Commits(own[0]) && soundsLikeSending(own[0]) || len(saves) == 0):
		return own
	case len(saves) > 0:
		others = saves
	}
	// Of several Saves on a page without forms, a control's own is the next below it.
	if i := slices.Index(r.Page.GetElements(), control); i >= 0 && control.GetForm() == 0 && len(others) != 1 && control.GetRow() == "" {
		if next := slices.IndexFunc(r.Page.GetElements()[i:], func(e *saccadev1.Element) bool {
			return !e.GetHidden() && soundsLikeSending(e) && commitVerbs.Is(lexicon.KeyOf(e.GetName()).Words()[0]) && e.GetRecord().GetCount() <= 2 && ground.InDialog(e) == ground.InDialog(control)
		}); next >= 0 && !slices.ContainsFunc(others, func(e *saccadev1.Element) bool {
			return e.GetSection() == r.Page.GetElements()[i+next].GetSection() && e != r.Page.GetElements()[i+next]
		}) {
			return r.Page.GetElements()[i+next : i+next+1]
		}
	}
	return slices.CompactFunc(others, func(a, b *saccadev1.Element) bool {
		return a.GetName() == b.GetName() && a.GetRow() == b.GetRow() && (a.GetForm() != 0 || a.GetSection() == b.GetSection())
	})
}

// sendField presses Enter in a field or, if the page ignores that, the field's button.
func sendField(r *Run, field *saccadev1.Element) Move {
	if field == nil {
		return absent("the field that was typed into", ground.Field)
	}
	if len(r.tried(Send, nil)) == 0 {
		if m, lost := r.restore(); lost {
			return m
		}
		return Move{Fit: ground.Exact, Action: verdict.Press("Enter", field), Element: field, Stage: Send}
	}
	typed, _ := r.Trail.Latest(Taken.Entered)
	button := ground.OneOf(r.Senders(field), ground.Exact).Element
	if button == nil && ground.IsSearchField(field) {
		button = searchControl(r)
	}
	if button != nil && ground.IsButton(button) {
		return r.on(ground.Match{Element: button, Fit: ground.Exact}, Move{}, r.send)
	}
	if ground.IsSearchField(field) && typed.Effects().GetContentChanged() && !field.GetExpanded() {
		return done // the page searches as one types
	}
	return stop(abstained, "the page did nothing on Enter in %s.", words.Element(field))
}
