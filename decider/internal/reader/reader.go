// Package reader turns plain words into a plan's steps, with no model. A small grammar only cuts a goal into clauses
// and finds their verbs and values. What the other words mean is settled against the page in hand, and a clause is
// read only if the page accounts for all of them.
package reader

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/seek"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	say "github.com/saccade-run/saccade/services/words"
)

const abstained = saccadev1.Reason_REASON_ABSTAINED

type planStep = saccadev1.PlanStep

// Goal is some plain words, cut into clauses.
type Goal struct {
	clauses []clause
}

// Parse cuts words up. texts is the caller's.
func Parse(text string, texts []*saccadev1.Text) Goal {
	var given []string
	for _, text := range texts {
		given = append(given, text.GetValue())
	}
	return Goal{parse(text, given)}
}

// Rest gives the words that are still to be read.
func (g Goal) Rest(cursor *deciderv1.Cursor) string {
	var texts []string
	for _, c := range g.clauses[min(int(cursor.GetClause()), len(g.clauses)):] {
		texts = append(texts, c.text)
	}
	return strings.Join(texts, "; ")
}

// Result is what the next words come to on a page. With no field set, they are all read and done.
type Result struct {
	// Steps come next in the plan.
	Steps []interpreter.Step
	// Stop ends the reading.
	Stop *verdict.Answer
	// Want says what to look for elsewhere, and Lacks what to report if that is nowhere.
	Want  *seek.Want
	Lacks interpreter.Move
	// Clause is the words in hand.
	Clause string
	// Unrepeatable says why the steps would not do another time.
	Unrepeatable string
}

func (r Result) empty() bool { return len(r.Steps) == 0 && r.Stop == nil && r.Want == nil }

// turn is the reading of a goal on one page.
type turn struct {
	Goal
	*interpreter.Run
	seeker *seek.Seeker
	cursor *deciderv1.Cursor
}

// Next reads on from a cursor, and moves it past the words that it gives steps for.
func (g Goal) Next(run *interpreter.Run, seeker *seek.Seeker, cursor *deciderv1.Cursor) Result {
	if i := slices.IndexFunc(g.clauses, func(c clause) bool { return c.unread }); i >= 0 {
		return Result{Stop: notUnderstood(g.clauses[i].text)}
	}
	if !slices.ContainsFunc(g.clauses, func(c clause) bool { return !c.negated }) {
		return Result{Stop: verdict.Stop(abstained, "The goal names nothing to do. Say what to click, change or create.")}
	}
	t := &turn{g, run, seeker, cursor}
	for {
		from := proto.CloneOf(cursor)
		result := t.followUp()
		if c := t.clause(0); result.empty() && c == nil {
			if result = t.commit(); result.empty() {
				return Result{Stop: t.doubt()}
			}
		} else if result.empty() {
			result = t.read(*c)
			result.Clause = c.text
		}
		for _, step := range result.Steps {
			step.Note.Cursor, step.Note.Words = from, t.textAt(from)
		}
		if !result.empty() {
			return result
		}
	}
}

func (t *turn) textAt(cursor *deciderv1.Cursor) string {
	return t.clauses[min(int(cursor.GetClause()), len(t.clauses)-1)].text
}

func notUnderstood(text string) *verdict.Answer {
	return verdict.Stop(abstained, "The built-in decider does not understand %s. Say what to do, by the names that the site uses.", say.Quote(text))
}

// clause gives the order that comes so many after the one in hand; nil past the last.
func (t *turn) clause(ahead int) *clause {
	for i := int(t.cursor.GetClause()); i < len(t.clauses); i++ {
		if !t.clauses[i].negated {
			if ahead == 0 {
				return &t.clauses[i]
			}
			ahead--
		}
	}
	return nil
}

// followsEdit reports whether the clause in hand is yet to begin, and it and all before it only set values.
func (t *turn) followsEdit() bool {
	at := int(t.cursor.GetClause())
	return at > 0 && len(t.cursor.GetAccounted()) == 0 && !slices.ContainsFunc(t.clauses[:min(at+1, len(t.clauses))], func(c clause) bool { return c.act != set })
}

// read takes the next words of a clause: as they stand if they name something on the page, and else by what they mean.
func (t *turn) read(c clause) Result {
	for t.clauses[t.cursor.GetClause()].negated {
		t.cursor.Clause++
	}
	if result, ok := t.fixed(c); ok {
		return t.after(c, result)
	}
	before := proto.CloneOf(t.cursor)
	exact := t.exact(c)
	// The title of a page that looking has reached is no way to it, and a click may edit it.
	reached := c.act == open && ground.IsCell(exact.move.Element) && t.newLinker(c).arrived()
	if len(t.cursor.GetAccounted()) == 0 && exact.firm(c, t.seeker.Away()) && !reached {
		return t.after(c, t.take(c, exact))
	}
	linked := t.link(c)
	if stop := t.overrule(c, exact, linked); stop != nil {
		return Result{Stop: stop}
	}
	if linked.Want != nil && exact.move.Fit > ground.NoFit && len(t.cursor.GetAccounted()) == 0 && !t.seeker.Away() && (!c.act.outcome() || t.seeker.Over()) {
		proto.Reset(t.cursor)
		proto.Merge(t.cursor, before)
		return t.after(c, t.take(c, exact))
	}
	if linked.Want != nil && exact.move.Lacks != "" && !c.act.outcome() {
		linked.Lacks = exact.move
	}
	return t.after(c, linked, before)
}

// after commits what has been entered before the run goes on to anything else. was is the cursor before the result.
func (t *turn) after(c clause, result Result, was ...*deciderv1.Cursor) Result {
	if len(result.Steps) > 0 && t.cursor.GetUncommitted() && t.seeker.Editing() {
		t.cursor.Opened = true
	}
	leaves := result.Want != nil && c.act.outcome() && t.cursor.GetTaken() == 0 && len(t.cursor.GetAccounted()) == 0 && !t.cursor.GetOpened()
	if len(result.Steps) > 0 && len(was) > 0 && c.act == create && len(result.Steps[0].GetClick()) > 0 && was[0].GetUncommitted() && !was[0].GetOpened() {
		leaves = true
		proto.Reset(t.cursor)
		proto.Merge(t.cursor, was[0])
	}
	if leaves && t.cursor.GetUncommitted() && !slices.ContainsFunc(t.clauses[t.cursor.GetClause():], clause.saves) {
		if commit := t.commit(); !commit.empty() {
			return commit
		}
	}
	return result
}

// advance moves the cursor past the clause in hand, once that has been done as often as it says.
func (t *turn) advance(c clause) {
	if t.cursor.Times++; int(t.cursor.GetTimes()) >= c.times {
		t.cursor.Clause, t.cursor.Times = t.cursor.GetClause()+1, 0
	}
	t.cursor.Taken, t.cursor.Accounted = 0, nil
}

func steps(all ...*planStep) (result Result) {
	for _, step := range all {
		result.Steps = append(result.Steps, interpreter.Step{PlanStep: step, Note: &deciderv1.StepNote{}})
	}
	return result
}

// on gives a step the element that it was read for.
func (t *turn) on(e *saccadev1.Element, step *planStep) interpreter.Step {
	*interpreter.Names(step) = []string{strings.TrimSpace(e.GetName() + " " + map[bool]string{true: e.GetRole()}[e.GetName() == ""])}
	step.In = ""
	return interpreter.Step{PlanStep: step, Note: &deciderv1.StepNote{Ref: e.GetRef()}}
}

// Guess gives the step that the words at a cursor are likely to give, without a page; nil at the end.
func (g Goal) Guess(cursor *deciderv1.Cursor, skip int) *planStep {
	c := (&turn{Goal: g, cursor: cursor}).clause(skip)
	if c == nil {
		return nil
	}
	object := c.after[min(int(cursor.GetTaken())*(1-min(skip, 1)), len(c.after)):].trimmed()
	if ends := object.partEnds(c.act); len(ends) > 0 {
		object = object[:ends[0]]
	}
	key, isKey := keyOf(object)
	switch {
	case c.act == click && isKey:
		return &planStep{Press: key}
	case c.act.is(submit, login):
		return &planStep{Submit: true}
	case c.act == filter:
		return &planStep{Filter: object.String()}
	case c.act == command:
		return &planStep{Click: []string{slices.Concat(c.verb, object).String()}}
	case c.act.is(click, open, choose, noted, hover):
		return &planStep{Click: []string{object.String()}}
	}
	return &planStep{Set: []string{object.String()}}
}
