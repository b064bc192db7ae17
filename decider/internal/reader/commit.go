package reader

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/phrase"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
	say "github.com/saccade-run/saccade/services/words"
)

// mostQuestions is how often a page may ask whether one command was meant.
const mostQuestions = 2

// saves reports whether a clause is about sending the form in hand.
func (c clause) saves() bool {
	object := c.after.without("article").withoutLast("role")
	return c.act.is(submit, login) || c.act.is(command, accept, set, create) && class("commits").Is(lexicon.KeyOf(c.verb.String())) || c.act == create && (len(object) == 0 || object.is("generic")) ||
		c.act == click && (object.is("sends") || class("commits").In(lexicon.KeyOf(object.String())) || object.is("key"))
}

// answers reports whether a clause says how to answer a dialog.
func (c clause) answers() bool {
	object := c.after.without("article").withoutLast("role")
	return c.act.is(accept, dismiss, answer) && (len(object) == 0 || object.starts("dialog") > 0) || c.act == click
}

// forbidsSaving reports whether the goal rules the sending of a form out.
func (g Goal) forbidsSaving() bool {
	return slices.ContainsFunc(g.clauses, func(c clause) bool { return c.negated && (c.saves() || c.act == accept) })
}

// commit presses the button that saves what an outcome has entered, if the page has one.
func (t *turn) commit() Result {
	if !t.cursor.GetUncommitted() {
		return Result{}
	}
	opened := t.cursor.GetOpened()
	t.cursor.Uncommitted, t.cursor.Opened = false, false
	edited, entered := t.Edited(), t.Trail.Unsent().Has(interpreter.Taken.Entered)
	last, _ := t.Trail.Latest(interpreter.Taken.Took)
	if t.forbidsSaving() || !entered && !opened || last.Left() && last.Entered() {
		return Result{}
	}
	buttons := t.Senders(edited)
	if edited == nil && !opened || edited != nil && ground.IsSearchField(edited) {
		buttons = nil
	}
	// Outside a form that was opened for it, only a button that says that it saves is taken to.
	buttons = slices.DeleteFunc(buttons, func(e *saccadev1.Element) bool {
		own := e.GetForm() != 0 && e.GetForm() == edited.GetForm() || t.Page.Layered(e)
		return !opened && !class("commits").In(lexicon.KeyOf(e.GetName())) && (!own || !interpreter.Commits(e) && !t.Page.Layered(e))
	})
	sought := slices.ContainsFunc(t.GetPlan().GetSteps(), func(step *planStep) bool { return len(step.GetGo()) > 0 })
	inPlace := edited.GetEditable() && (opened && (!ground.IsMultiline(edited) || len(last.Effects().GetWrites()) == 0) || !ground.IsMultiline(edited) && sought && len(last.Effects().GetWrites()) == 0) && last.GetAction().GetFill() != nil
	if len(buttons) == 0 && !inPlace {
		return Result{}
	}
	t.cursor.Questions = mostQuestions
	return steps(&planStep{Submit: true})
}

// followUp answers the question that a command has raised, and sees that the command has left nothing hanging.
func (t *turn) followUp() Result {
	next := t.clause(0)
	if t.cursor.GetQuestions() == 0 || t.Page.GetDialog().GetKind() == "alert" {
		return Result{}
	}
	t.cursor.Questions--
	buttons := t.Question()
	if next != nil && next.answers() || t.forbidsSaving() {
		t.cursor.Questions = 0
		return Result{}
	}
	// A dialog that the next clause has values for is no mere question.
	form := len(t.Page.Visible(func(e *saccadev1.Element) bool {
		return t.Page.Layered(e) && ground.Control.Has(e) && !ground.IsButton(e)
	})) > 0
	if t.AsksIfMeant() || len(buttons) > 0 && (next == nil || !form || !next.act.givesValue()) {
		return steps(&planStep{Submit: true})
	}
	t.cursor.Questions = 0
	last, _ := t.Trail.Latest(interpreter.Taken.Took)
	opened := slices.ContainsFunc(last.Effects().GetChanges(), func(c *saccadev1.Change) bool { return c.GetKind() == "opened" && c.GetWhat() != "toast" })
	asksMore := len(t.Page.Visible(func(e *saccadev1.Element) bool {
		return t.Page.Layered(e) && interpreter.Commits(e) || t.Page.InArea(e, "menu")
	})) > 0
	silent := len(last.Effects().GetWrites())+len(last.Effects().GetMessages()) == 0
	switch {
	case next != nil:
		t.cursor.Opened = t.cursor.GetOpened() || opened && form
	case last.Stage != interpreter.Send && (opened && asksMore || silent && last.Left() && effect.LeadsAway(last.GetTarget()) && !class("account_item").In(lexicon.KeyOf(last.GetTarget().GetName()))):
		return Result{Stop: verdict.Stop(abstained, "After the step to %s, the page waits for more. Say in the goal what to do there.", last)}
	case last.Stage == interpreter.Send && silent && t.Page.Layered(last.GetTarget()) && t.Page.ByRef(last.GetTarget().GetRef()) != nil && !t.Page.ByRef(last.GetTarget().GetRef()).GetHidden() && !last.Effects().GetContentChanged():
		return Result{Stop: interpreter.Unproven("After the step to %s, its dialog is still open.", last).Stop}
	}
	return Result{}
}

// Prohibits reports whether the goal forbids anything.
func (g Goal) Prohibits() bool {
	return slices.ContainsFunc(g.clauses, func(c clause) bool { return c.negated })
}

// Forbids gives the clause that rules an action out; "" if none does.
func (g Goal) Forbids(page *ground.Page, action *saccadev1.Action, e *saccadev1.Element) string {
	if e == nil || action.GetCheck() != nil && !action.GetCheck().GetChecked() || e.GetRole() == "tab" || effect.LeadsAway(e) && !ground.IsButton(e) && !class("command").Is(lexicon.KeyOf(e.GetName())) {
		return ""
	}
	sends := action.GetClick() != nil && interpreter.Commits(e) || action.GetPress().GetKey() == "Enter" && !ground.IsSearchField(e)
	name := lexicon.Roots(e.GetName())
	for _, c := range g.clauses {
		if !c.negated {
			continue
		}
		// "Save it as a draft, and don't send it" means two buttons.
		ordered := slices.ContainsFunc(g.clauses, func(own clause) bool {
			return !own.negated && own.act == command && own.after.has("kept_back") && name.Contains(lexicon.Roots(own.verb.String()))
		}) || class("kept_back").In(lexicon.KeyOf(e.GetName()))
		if c.saves() && sends && !ordered || c.act.outcome() && action.GetClick() != nil && name.Contains(lexicon.Roots(c.verb.String())) && (len(c.after) == 0 || c.after.is("pronoun") || c.after.is("generic")) {
			return c.text
		}
		object, names := c.after, []string{slices.Concat(c.verb, c.after).String(), c.after.String()}
		for ends := object.partEnds(c.act); len(ends) > 0 && len(object) > 0; ends = object.partEnds(c.act) {
			names, object = append(names, object[:ends[0]].String()), object[ends[0]:].trimmed().without("nor")
		}
		if slices.ContainsFunc(names, func(name string) bool {
			option, _ := interpreter.Option(e, name)
			return name != "" && (page.Find(ground.Query{Descriptions: phrase.Describe("", name), Least: ground.Synonym}).Element == e ||
				option != nil && slices.Contains(action.GetSelect().GetOptions(), option.GetLabel()))
		}) {
			return c.text
		}
	}
	return ""
}

// Against is the stop for an action that a clause forbids.
func Against(clause string, action *saccadev1.Action, e *saccadev1.Element) *verdict.Answer {
	return verdict.Final(verdict.Stop(abstained, "To %s would go against %s.", say.Action(action, e), say.Quote(clause)))
}
