package reader

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
)

// fixed reads the clauses whose steps follow from their words alone, or from a dialog that is open.
func (t *turn) fixed(c clause) (result Result, ok bool) {
	object := c.after.without("article")
	key, joined, consent := t.pressing(c), t.joinedName(c), t.consent(c)
	switch {
	case t.Page.GetDialog().GetKind() == "prompt" && c.act.is(typeIn, answer, fill, create, rename, set):
		return t.prompt(c), true
	case t.answersDialog(c):
		result = steps(&planStep{Dialog: string(c.act)})
	case len(consent) > 0:
		result.Steps = consent
	case len(joined) > 0:
		result = steps(&planStep{Click: []string{joined.String()}, In: c.before.String()})
		t.cursor.Uncommitted, t.cursor.Opened = false, false
		t.advance(c)
	case c.act.is(back, forward, reload):
		result = steps(&planStep{History: string(c.act)})
	case key != nil:
		result = steps(key)
	case c.act == scroll:
		result = steps(scrolling(c))
	case c.act == search && (len(object) == 0 || object.is("generic")), t.sendsForm(c):
		result = steps(&planStep{Submit: true})
		result.Stop = t.unmetRemark(c)
		t.cursor.Uncommitted, t.cursor.Opened, t.cursor.Questions = false, false, mostQuestions
	case c.act == search:
		result = t.search(c)
	case c.act == sortBy && (c.after.has("means") || c.chinese() || c.verb[0].Word == "sort" && c.after.has("sorted_by")):
		result = steps(sorting(c))
	case c.act == filter:
		result = steps(t.filtering(c))
	case c.act.is(wait, verify):
		result = t.expectation(c)
	case t.logsIn(c):
		result = t.login(c)
	case c.act == upload:
		result = t.upload(c)
	case c.act == keep && c.after.ends("unchanged")+c.after.starts("the_rest") > 0: // there is nothing to do
	case c.takesManyBoxes() && !t.names(c.after):
		return t.boxes(c)
	default:
		return result, false
	}
	t.advance(c)
	return result, true
}

func (t *turn) answersDialog(c clause) bool {
	object := c.after.without("article")
	return c.act.is(accept, dismiss) && (object.is("dialog") || len(object) == 0 && (t.Page.GetDialog() != nil || len(t.Page.Visible(t.Page.Layered)) > 0))
}

// consent gives the step for "accept the cookies" or "reject the cookies", whatever the banner calls its buttons.
func (t *turn) consent(c clause) []interpreter.Step {
	noun, side := class("consent_noun"), class("consent_refused")
	if !c.act.is(accept, dismiss) || !noun.In(lexicon.KeyOf(c.after.String())) || !noun.In(lexicon.KeyOf(t.Page.GetText())) {
		return nil
	}
	if c.act == accept {
		side = class("consent_given")
	}
	if buttons := t.Page.Named(side, ground.Pressable); len(buttons) > 0 {
		return []interpreter.Step{t.on(buttons[0], &planStep{Click: []string{""}})}
	}
	return nil
}

// sendsForm reports whether a clause only asks for the form in hand to be sent, whatever its button is called.
func (t *turn) sendsForm(c clause) bool {
	object := c.after.without("article")
	entered := t.Edited() != nil || t.Trail.Unsent().Has(interpreter.Taken.Entered)
	bare := len(object) == 0 || object.is("form_noun") || object.is("pronoun") || entered && (object.is("kind_word") || c.act == submit && len(object) <= 3 && !slices.ContainsFunc(object, isName))
	return c.saves() && !c.act.is(click, login) && bare && (entered || c.act == submit) && len(c.before) == 0 && !t.names(slices.Concat(c.verb, c.after)) && !t.names(c.verb)
}

// joinedName gives the words of a clause and the next if the page has them as one name: "Save and add another".
func (t *turn) joinedName(c clause) span {
	next := t.clause(1)
	if next == nil || !c.act.is(click, command, submit) || t.cursor.GetTaken() > 0 || !next.joint.is("and") || next.act == click {
		return nil
	}
	name := slices.Concat(c.after, next.joint, next.before, next.verb, next.after)
	if c.act != click {
		name = slices.Concat(c.verb, name)
	}
	if t.Try(steps(&planStep{Click: []string{name.String()}}).Steps[0]).Fit < ground.Short {
		return nil
	}
	return name
}

// names reports whether words are the very name of something on the page.
func (t *turn) names(s span) bool {
	return len(s) > 0 && t.Try(steps(&planStep{Click: []string{s.String()}}).Steps[0]).Fit >= ground.Synonym
}

// prompt answers a JavaScript prompt, and takes along the clause that only says to accept it.
func (t *turn) prompt(c clause) Result {
	value := c.after.without("article", "dialog", "to")
	if i, _ := value.index("into"); i > 0 {
		value = value[:i]
	}
	if i := lastIndex(c.after, token.Literal); i >= 0 {
		value = c.after[i : i+1]
	} else if i, n := c.after.index("value_lead"); i >= 0 && c.act.outcome() {
		value = c.after[i+n:]
	}
	step := &planStep{Dialog: "accept", To: t.text(value, nil)}
	t.advance(c)
	if next := t.clause(0); next != nil && next.answers() && (next.act != click || next.after.is("yes") || next.after.is("no")) {
		if next.act == dismiss || next.after.is("no") {
			step.Dialog = "dismiss"
		}
		t.advance(*next)
	}
	return steps(step)
}
