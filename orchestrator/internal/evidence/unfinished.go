package evidence

import (
	"cmp"
	"slices"
	"strings"

	recordpb "github.com/saccade-run/saccade/proto/saccade/orchestrator/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
	"github.com/saccade-run/saccade/services/words"
)

// question is what a page asks, and the buttons that it has put up for the answer.
type question struct {
	text    string
	buttons []*saccadev1.Element
}

// question returns what a move has had the page ask; nil if it asks nothing.
func (m *move) question() *question {
	if dialog := m.after.GetDialog(); dialog != nil && dialog.GetKind() != "alert" {
		return &question{text: dialog.GetMessage()}
	}
	if m.before == nil {
		return nil
	}
	known := map[string]bool{}
	for _, e := range shown(m.before, isButton) {
		known[e.GetRef()] = true
	}
	q := &question{buttons: shown(m.after, func(e *saccadev1.Element) bool { return isButton(e) && !known[e.GetRef()] })}
	verb, _, _ := strings.Cut(strings.ToLower(m.last().GetTarget().GetName()), " ")
	has := func(is func(name string) bool) bool {
		return slices.ContainsFunc(q.buttons, func(e *saccadev1.Element) bool { return is(e.GetName()) })
	}
	yes := has(func(name string) bool {
		return agrees().MatchString(name) || verb != "" && strings.HasPrefix(strings.ToLower(name)+" ", verb+" ")
	})
	no, layered := has(declines().MatchString), slices.ContainsFunc(q.buttons, inDialog)
	lines := m.newLines()
	asks := slices.IndexFunc(lines, func(line string) bool { return strings.ContainsAny(line, "?？") && !isRow(line) && !isPassage(line) })
	sure := slices.IndexFunc(lines, func(line string) bool {
		return asksAgain().MatchString(line) && (layered || strings.ContainsAny(line, "?？"))
	})
	switch {
	case len(q.buttons) == 0 || slices.ContainsFunc(lines, consent().MatchString) && sure < 0 && !yes:
	case sure >= 0 && (yes || no):
		q.text = lines[sure]
		return q
	case m.wrote() || m.left() && !layered || m.loaded(): // what comes after that is another matter
	case asks >= 0 && len(q.buttons) > 1 && (no || layered && yes) && (layered || len(lines) <= fewLines):
		q.text = lines[asks]
		return q
	case no && len(q.buttons) > 1 && (layered || yes && len(q.buttons) == 2):
		q.text = cmp.Or(append(lines, q.buttons[0].GetName())...)
		return q
	}
	return nil
}

// stillOpen reports whether a page has the buttons of a question.
func (q *question) stillOpen(page *saccadev1.Observation) bool {
	if len(q.buttons) == 0 {
		return page.GetDialog() != nil && page.GetDialog().GetMessage() == q.text
	}
	return !slices.ContainsFunc(q.buttons, func(button *saccadev1.Element) bool { return !stands(button, page) })
}

func stands(element *saccadev1.Element, page *saccadev1.Observation) bool {
	same := func(e *saccadev1.Element) bool { return e.GetRef() == element.GetRef() && !e.GetHidden() }
	return slices.ContainsFunc(page.GetElements(), same) || slices.ContainsFunc(page.GetCovered(), same)
}

func (d *Dossier) openQuestion(latitude *recordpb.Latitude) *Objection {
	for i, m := range slices.Backward(d.moves) {
		if m.wrote() && m.commands() && i < len(d.moves)-1 || i < len(d.moves)-1 && d.moves[i+1].commands() {
			return nil // it has been answered, even if its dialog stays
		}
		q := m.question()
		if q == nil || !q.stillOpen(d.page) {
			continue
		}
		// Whoever fills a form in and presses Save has asked for more than the press.
		saving := commitsForm(m.last()) && slices.ContainsFunc(d.moves[:i+1], func(earlier *move) bool { return slices.ContainsFunc(earlier.steps, Edits) })
		if latitude.GetQuestion() && !saving {
			return nil
		}
		objection := object(saccadev1.ObjectionKind_OBJECTION_KIND_OPEN_QUESTION, "after the step to %s, the page waits for an answer to %s", named(m.last()), words.Quote(q.text))
		objection.Mendable = true
		return objection
	}
	return nil
}

// commitsForm reports whether a step was the usual way to save or send what has been entered.
func commitsForm(step *saccadev1.Step) bool {
	target := step.GetTarget()
	return Commands(step) && (step.GetAction().GetClick() == nil || target.GetDefaultButton() || commits().MatchString(target.GetName()) || concludes().MatchString(target.GetName()))
}

// saves reports whether a move ended at a button that is called Save, or the like.
func (m *move) saves() bool {
	name := m.last().GetTarget().GetName()
	return m.commands() && commits().MatchString(name) && !mayQuery().MatchString(name)
}

func (m *move) concludesDialog() bool {
	target := m.last().GetTarget()
	return m.commands() && inDialog(target) && concludes().MatchString(target.GetName())
}

// commitButton finds the button that would save a field's value; nil if the page has none.
func commitButton(field *saccadev1.Element, page *saccadev1.Observation) *saccadev1.Element {
	if now := shown(page, func(e *saccadev1.Element) bool { return e.GetRef() == field.GetRef() }); len(now) > 0 {
		field = now[0] // forms are numbered anew in each observation
	}
	buttons := shown(page, func(e *saccadev1.Element) bool {
		name, own := e.GetName(), e.GetForm() == field.GetForm()
		saves := commits().MatchString(name) || inDialog(e) && concludes().MatchString(name) || e.GetDefaultButton() && own && !declines().MatchString(name)
		acts := isButton(e) || e.GetRole() == "link" && !effect.LeadsAway(e)
		return acts && saves && inDialog(e) == inDialog(field) && (own || e.GetForm() == 0 && (inDialog(e) || !e.GetDisabled())) &&
			(field.GetForm() != 0 || e.GetRecord().GetCount() < 2 || e.GetRecord().GetPosition() == field.GetRecord().GetPosition())
	})
	if i := slices.IndexFunc(buttons, func(e *saccadev1.Element) bool { return commits().MatchString(e.GetName()) }); i >= 0 {
		return buttons[i] // and not a Preview that comes first
	}
	return cmp.Or(buttons...)
}

func (d *Dossier) uncommittedEdit(latitude *recordpb.Latitude) *Objection {
	if latitude.GetEdits() {
		return nil
	}
	for i, m := range d.moves {
		for j, step := range m.steps {
			if !Edits(step) || effect.Searches(step.GetTarget()) || effectsOf(step).GetHttpStatus() != 0 || slices.ContainsFunc(m.steps[j+1:], commitsForm) {
				continue
			}
			button := commitButton(step.GetTarget(), cmp.Or(m.after, m.before))
			if button == nil || slices.ContainsFunc(d.moves[i:], func(later *move) bool { return later.commits(step.GetTarget(), button) }) {
				continue
			}
			objection := object(saccadev1.ObjectionKind_OBJECTION_KIND_UNCOMMITTED_EDIT, "the step to %s is not saved until %s is pressed", named(step), words.Element(button))
			objection.Mendable = true
			return objection
		}
	}
	return nil
}

// commits reports whether a move has done what the button of a field's form would.
func (m *move) commits(field, button *saccadev1.Element) bool {
	acknowledged := slices.ContainsFunc(m.newMessages(), func(message *saccadev1.Message) bool {
		text := message.GetText()
		return goodNews().MatchString(text) && !refusal().MatchString(text) && !draft().MatchString(text)
	})
	if !m.commands() {
		// Beside a form's own button, an edit's write only checks the value, or keeps a draft.
		return acknowledged || m.wrote() && (button.GetForm() == 0 || !commits().MatchString(button.GetName()) && m.last().GetAction().GetFill() == nil || m.loaded() || !stands(button, m.after))
	}
	last := m.last()
	pressed := last.GetTarget()
	inSight := len(shown(m.before, func(e *saccadev1.Element) bool {
		return e.GetRole() == field.GetRole() && e.GetName() == field.GetName()
	})) > 0
	own := formOf(button, m.before)
	switch {
	case pressed.GetRef() == button.GetRef():
		return true
	case declines().MatchString(pressed.GetName()), button.GetForm() != 0 && pressed.GetForm() != 0 && pressed.GetForm() != own && (own != 0 || !inSight):
		return false
	case commitsForm(last) || m.wrote() || acknowledged || m.after == nil:
		return true
	}
	// The form has gone, and not for a tab that is outside it.
	return !stands(button, m.after) && !goesBack().MatchString(pressed.GetName()) && (button.GetForm() == 0 || pressed.GetForm() != 0)
}

// formOf gives the number that a page has for an element's form; 0 for none.
func formOf(element *saccadev1.Element, page *saccadev1.Observation) int32 {
	i := slices.IndexFunc(page.GetElements(), func(e *saccadev1.Element) bool { return e.GetRef() == element.GetRef() })
	if i < 0 {
		return 0
	}
	return page.GetElements()[i].GetForm()
}

// stillSaving objects to a page that says it is saving, where no write tells how that went.
func (d *Dossier) stillSaving() *Objection {
	if len(d.moves) == 0 {
		return nil
	}
	m := d.moves[len(d.moves)-1]
	lines := m.newLines()
	at := slices.IndexFunc(lines, saving().MatchString)
	if !m.saves() || m.wrote() || at < 0 {
		return nil
	}
	objection := object(saccadev1.ObjectionKind_OBJECTION_KIND_WRITE_UNANSWERED, "after the step to %s, the page still says %s", named(m.last()), words.Quote(lines[at]))
	objection.Passing = true
	return objection
}
