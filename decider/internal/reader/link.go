package reader

import (
	"cmp"
	"slices"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/mention"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// closeRival is the least lead in merit by which one reading beats another.
const closeRival = 0.25

// linker holds a clause's words against a page, whatever their order.
type linker struct {
	*turn
	c clause
	w *mention.Words
	// verb and object are the clause's own. aside is the words that only confirm, and spare those that need no account.
	verb, object, aside, spare terms
	values                     []value
	// free is the words that no step has used, and open those of them that need an account.
	free, open terms
	// place is what the page as a whole accounts for, and opened what the record that was opened on it does.
	place, opened terms
	// identified says that the page is about a record that the words name.
	identified bool
}

// reading is an element that a clause may be about.
type reading struct {
	element *saccadev1.Element
	step    *planStep
	// own is the terms that it is called by or given, and around those that say where it is.
	own, around terms
	// gives is the terms of its value.
	gives terms
	merit float64
}

func (r reading) all() terms { return r.own.With(r.around) }

func (l *linker) marks() bool { return marks(l.c.verb, l.c.after) }

// best picks the reading with the most merit, and lists its close rivals with it if it has any.
func best(readings []reading) (top reading, tied []*saccadev1.Element) {
	if len(readings) == 0 {
		return top, nil
	}
	top = slices.MaxFunc(readings, func(a, b reading) int { return cmp.Compare(a.merit, b.merit) })
	for _, r := range readings {
		rival := r.merit > top.merit-closeRival && (r.own.Meets(top.own) || r.own.Empty())
		if rival && (r.element == top.element && r.step.GetTo() != top.step.GetTo() && r.gives == top.gives || !slices.Contains(tied, r.element)) {
			tied = append(tied, r.element)
		}
	}
	if len(tied) > 0 && (len(tied) == 1 || tied[0] != tied[len(tied)-1] && len(ground.Distinct(tied)) == 1) {
		return top, nil
	}
	return top, tied
}

// link reads a clause by what its words mean on the page.
func (t *turn) link(c clause) Result {
	l := t.newLinker(c)
	switch {
	case t.Page.GetDialog() != nil:
		return steps(&planStep{Expect: []string{c.text}})
	case c.act == ask:
		return l.question()
	case l.open.Without(l.place).Empty() && len(t.cursor.GetAccounted()) > 0 && !t.seeker.Away():
		return l.finish(Result{})
	case c.act.is(open, locate, expand) && l.arrived(), l.openedToEdit():
		return l.finish(Result{Steps: []interpreter.Step{}})
	}
	if hit := l.firstHit(); hit != nil {
		return l.press(reading{element: hit, step: &planStep{Go: []string{""}}}, true)
	}
	settings, tied := l.settings()
	var given terms
	merit := 0.0
	for _, r := range settings {
		given, merit = given.With(r.own, r.around.Without(l.firm().And(l.w.Names))), merit+r.merit
	}
	whole, partial := l.commands()
	top, rivals := l.best(whole)
	left := l.unexplained(given.With(l.place))
	sender := l.sender(settings, left)
	if sender == nil && left.Within(l.verb) && len(settings) > 0 && l.onlyGives(settings[0]) {
		left = terms{}
	}
	complete := len(settings) > 0 && (left.Empty() || sender != nil)
	if top.element == nil && !complete {
		if result, ok := l.inPlace(); ok {
			return result
		}
	}
	switch opener, openers := best(partial); {
	case top.element != nil && (!complete || c.act == command && top.merit >= merit || top.merit > merit+1):
		// A record's page may offer "Lock topic" both above and below it.
		twice := l.place.Meets(l.w.Names) && l.w.In(top.element.GetName()).Meets(l.object.And(l.w.Kinds)) && !slices.ContainsFunc(rivals, func(e *saccadev1.Element) bool {
			return e.GetName() != top.element.GetName() || e.GetRecord().GetCount() > 1
		})
		if len(rivals) > 0 && !twice {
			return Result{Stop: t.Tied(rivals)}
		}
		return l.press(top, true)
	case complete && len(tied) > 0:
		return Result{Stop: t.Tied(tied)}
	case t.cursor.GetOpened() && t.followsEdit() && !complete && left.Meets(l.object.And(l.w.Names)) && t.cursor.GetUncommitted(): // it is another record's turn
		if saved := t.commit(); !saved.empty() {
			return saved
		}
	case complete, len(settings) > 0 && t.cursor.GetOpened() && len(tied) == 0:
		return l.enter(settings, complete && sender == nil)
	case len(settings) == 0 && sender != nil:
		return l.press(reading{element: sender, step: &planStep{Click: []string{""}}}, true)
	case opener.element != nil && len(openers) == 0 && (len(settings) == 0 || !slices.Contains(l.Senders(settings[0].element), opener.element)):
		if want := l.want(); !t.seeker.Over() && !t.cursor.GetOpened() && l.namesMore(opener) {
			want.Second = true
			return Result{Want: want, Lacks: l.lacks()}
		}
		return l.press(opener, false)
	}
	if l.readByOpening() {
		return l.finish(Result{})
	}
	return Result{Want: l.want(), Lacks: l.lacks(given)}
}

// namesMore reports whether words that an opener leaves may name a better place for it: a record of another kind,
// or a list of its own.
func (l *linker) namesMore(opener reading) bool {
	left := l.open.Without(opener.all(), l.firm())
	return slices.ContainsFunc(l.Page.Visible(l.Page.Navigates), func(e *saccadev1.Element) bool {
		cover := l.w.Cover(ground.Bare(e.GetName()), l.w.Content().Without(l.verb))
		return cover.Whole() && cover.Terms.Meets(left) && !e.GetSelected() && (!l.identified || span(l.w.Tokens[:cover.Terms.First()]).withoutLast("article").ends("container_lead") > 0)
	}) || !l.identified && slices.ContainsFunc(l.w.Groups(left), func(name terms) bool {
		before := span(l.w.Tokens[:name.First()])
		return before.withoutLast("article", "kind_word").ends("container_lead") > 0 || l.w.Tokens[min(name.First()+name.Len(), len(l.w.Tokens)-1)].Word == "'s"
	})
}

// press takes a reading's button. If that is not all, the rest of the words are for what it opens.
func (l *linker) press(r reading, last bool) Result {
	result := Result{Steps: []interpreter.Step{l.on(r.element, r.step)}}
	sends := last && l.cursor.GetUncommitted() && (interpreter.Commits(r.element) || slices.Contains(l.Senders(l.Edited()), r.element))
	if sends {
		l.cursor.Uncommitted, l.cursor.Opened = false, false
	}
	if !last {
		l.cursor.Opened = true
		done := r.all()
		if i, _ := span(l.w.Tokens).index("with"); i > 0 && l.c.act == create { // these are the form's labels
			done = done.Without(mention.Span(i, len(l.w.Tokens)).Without(l.w.Names, l.w.Kinds))
		}
		l.account(done.With(l.verb))
		for i := range l.w.In(l.facts()...).And(l.w.Kinds).Without(l.makings()).All() {
			if l.identified && !l.w.Tokens[min(i+1, len(l.w.Tokens)-1)].Literal() && !l.w.Tokens[max(i-1, 0)].Literal() {
				l.account(mention.One(i))
			}
		}
		return result
	}
	if l.c.act.outcome() || l.c.act.is(answer, noted) {
		l.cursor.Questions = mostQuestions
		l.cursor.Opened = l.cursor.GetOpened() || l.c.act == create && !sends || class("edits").Is(lexicon.KeyOf(l.c.verb.String()))
	}
	return l.finish(result)
}

// enter takes the first of some settings, or all of them where that is the whole clause.
func (l *linker) enter(settings []reading, all bool) (result Result) {
	slices.SortStableFunc(settings, func(a, b reading) int {
		return slices.Index(l.Page.GetElements(), a.element) - slices.Index(l.Page.GetElements(), b.element)
	})
	l.cursor.Uncommitted = l.cursor.GetUncommitted() || !l.c.act.givesValue() || l.c.act.outcome()
	for _, r := range settings {
		result.Steps = append(result.Steps, l.on(r.element, r.step))
		if l.account(r.all()); !all && !r.element.GetEditable() { // a choice may bring other fields
			break
		}
	}
	if all {
		l.cursor.Opened = l.cursor.GetOpened() || l.c.act.is(create, answer) // what is new has to be sent
		return l.finish(result)
	}
	return result
}

func (l *linker) finish(result Result) Result {
	l.advance(l.c)
	return result
}
