package reader

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/mention"
	"github.com/saccade-run/saccade/decider/internal/seek"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/lazy"
)

// settings finds the controls that the words give values to, each with the words that it accounts for. tied lists
// the rivals of one that has any.
func (l *linker) settings() (chosen []reading, tied []*saccadev1.Element) {
	if !l.c.act.givesValue() && !l.c.act.outcome() && l.c.act != answer && !l.c.verb.is("turns_to") {
		return nil, nil
	}
	var all []reading
	inLayer := l.cursor.GetOpened() && len(l.Page.Visible(ground.InDialog)) > 0
	for _, e := range l.Page.GetElements() {
		if e.GetDisabled() || e.GetReadOnly() && e.GetRole() != "combobox" || inLayer && !l.Page.Layered(e) || ground.IsSearchField(e) && e.GetRole() != "combobox" && !l.picks(e) {
			continue
		}
		var found []reading
		switch {
		case len(e.GetOptions()) > 0:
			found = l.options(e)
		case ground.TakesValue(e) && len(l.cursor.GetAccounted()) > 0 && l.Trail.Unsent().Has(func(t interpreter.Taken) bool { return t.Entered() && l.Current(t) == e }): // it has its value
		case ground.TakesValue(e):
			found = l.texts(e)
		case e.GetRole() == "radio":
			found = l.choice(e, e.GetName(), tickStep("", "", true))
		case ground.Toggle.Has(e):
			found = l.toggle(e)
		case (ground.IsOption(e) || l.Page.Layered(e) && ground.Pressable(e) && !seek.Commanding(e) && !interpreter.Commits(e)) && !e.GetHidden() && l.cursor.GetOpened(), l.c.act == set && ground.Pressable(e) && !seek.Commanding(e) && !l.Page.Navigates(e) && e.GetRole() != "tab" && e.GetRecord().GetCount() < 2:
			found = slices.DeleteFunc(l.choice(e, e.GetName(), &planStep{Click: []string{""}}), func(r reading) bool { return r.own == r.gives && !l.cursor.GetOpened() })
		}
		for _, r := range found {
			if r, ok := l.placed(r); ok {
				all = append(all, r)
			}
		}
	}
	var done, given terms
	for {
		all = slices.DeleteFunc(all, func(r reading) bool {
			left := l.open.With(l.w.Kinds.And(l.free)).Without(done)
			if len(chosen) > 0 || len(l.cursor.GetAccounted()) > 0 {
				left = l.open.Without(done, l.place)
			}
			return !cmp.Or(r.gives, r.own).Meets(left.With(l.firm().And(l.free).Without(given))) && (len(chosen) > 0 && r.gives.Meets(l.free) || !r.own.Meets(left)) || r.gives.Meets(given) ||
				slices.ContainsFunc(chosen, func(c reading) bool { return c.element == r.element || !l.together(c, r) })
		})
		top, rivals := l.best(all)
		if top.element == nil {
			return chosen, tied
		}
		if len(tied) == 0 {
			tied = rivals
		}
		// What stands around one control may be another's value.
		for _, v := range l.values {
			figure := isDatum(l.w.Tokens[v.terms.First()]) && !top.own.Has(v.terms.First()) // only its unit is the control's
			if v.terms != top.gives && l.cursor.GetOpened() && !l.place.With(l.opened).Meets(v.terms) && (figure || !top.own.Meets(v.terms)) {
				top.around = top.around.Without(v.terms)
			}
		}
		chosen, done, given = append(chosen, top), done.With(top.all()), given.With(top.gives)
	}
}

// together reports whether two controls may get values from one clause.
func (l *linker) together(first, second reading) bool {
	a, b := first.element, second.element
	if own, other := second.own.Without(first.own), first.own.Without(l.verb); first.gives.Empty() && second.gives.Empty() && !own.Empty() && !other.Empty() &&
		!span(l.w.Tokens[min(own.First(), other.First()):max(own.Last(), other.Last())]).has("joint") { // one name is one switch's
		return false
	}
	sameGroup := a.GetRole() == "radio" && b.GetRole() == "radio" && a.GetSection() == b.GetSection() && a.GetHint() == b.GetHint() && a.GetRow() == b.GetRow()
	return !sameGroup && l.Page.Layered(a) == l.Page.Layered(b)
}

// label holds the texts that a control goes by against some terms, and gives the one that fits best.
func (l *linker) label(e *saccadev1.Element, among terms) (label mention.Cover) {
	names := []string{e.GetName(), e.GetColumn()}
	if !strings.ContainsFunc(e.GetName(), lexicon.IsWordly) || e.GetName() == e.GetPlaceholder() && e.GetName() != e.GetColumn() {
		names = append(names, hintWords(e), e.GetSection(), e.GetRow())
	}
	for i, name := range append(names, e.GetPlaceholder()) {
		for _, own := range []string{name, withoutBrackets(name)} {
			if cover := l.w.Cover(own, among); cover.Said > 0 && (label.Said == 0 || cover.Merit() > label.Merit()+float64(min(i, 1))) {
				label = cover
			}
		}
	}
	return label
}

var hump = lazy.Regexp(`([a-z])([A-Z])`)

func hintWords(e *saccadev1.Element) string { return hump().ReplaceAllString(e.GetHint(), "$1 $2") }

func withoutBrackets(label string) string {
	head, _, _ := strings.Cut(label, " (")
	return head
}

func (l *linker) options(list *saccadev1.Element) (found []reading) {
	if class("action_list").In(lexicon.KeyOf(list.GetName())) && l.label(list, l.free).Said == 0 { // its options are no states
		return nil
	}
	for _, option := range list.GetOptions() {
		if !option.GetDisabled() {
			found = append(found, l.choice(list, option.GetLabel(), &planStep{Set: []string{""}, To: new(option.GetLabel())})...)
		}
	}
	return found
}

// choice reads words as an option of a list or a group: by naming it, or by asking for the state that it stands for.
func (l *linker) choice(e *saccadev1.Element, option string, step *planStep) []reading {
	among := l.free.Without(l.verb, l.spare.And(l.formerTerms()))
	group := func(but terms) mention.Cover {
		cover := l.label(e, among.Without(but))
		if len(e.GetOptions()) == 0 || cover.Said == 0 {
			cover = l.w.Cover(cmp.Or(e.GetSection(), e.GetRow(), e.GetColumn()), among.Without(but))
		}
		return cover
	}
	if on, stands := polarityOf(option); stands {
		own := l.w.Cover(withoutPolarity(option), among)
		label := group(own.Terms)
		if wanted, said, ok := l.polarity(own.Terms.With(label.Terms)); ok && (own.Most() || own.Unsaid == 0 || withoutPolarity(option) == "") && (own.Said > 0 || label.Most()) {
			if wanted != on {
				return nil
			}
			return []reading{{element: e, step: step, own: own.Terms.With(label.Terms, said), merit: own.Merit() + max(label.Merit(), 0)/float64(1+min(own.Said, 1))}}
		}
	}
	firm := l.firm().And(l.free)
	if l.c.act.is(set, rename) && !firm.Empty() && (!l.cursor.GetOpened() || l.followsEdit()) {
		among = firm.With(l.aside.Without(l.spare))
	}
	// A name that has led to the form may be wanted in it too, by a label that is still unaccounted for.
	if l.cursor.GetOpened() && !l.followsEdit() && l.label(e, l.open).Most() && len(e.GetOptions()) > 0 {
		among = among.With(l.w.Names.Without(l.firm()))
	}
	var found []reading
	for _, scope := range l.scopesFor(option, among) {
		scope = scope.Without(l.strayFigures(option, scope))
		cover := l.w.Cover(option, scope)
		// "Chase 6742" is enough for "Chase checking ••6742", and so is a long option's telling word.
		part := slices.ContainsFunc(l.values, func(v value) bool {
			need := v.terms.And(l.w.Needed())
			return v.lead != former && !need.Empty() && need.Within(cover.Terms) && (v.lead == becomes || l.cursor.GetOpened()) && !cover.Alters
		})
		if !cover.Whole() && !l.w.Cover(withoutBrackets(option), scope).Whole() && !part || cover.Terms.Empty() || l.c.act == turnOff {
			continue
		}
		among = l.free.Without(l.verb)
		label := group(cover.Terms)
		if label.Alters {
			label = mention.Cover{}
		}
		// "Mark it as spam" is not about any list that has that option.
		foreign := l.c.act == command && len(e.GetOptions()) > 0 && !l.cursor.GetOpened() && !mention.Of(e.GetName()).Needed().Empty() && !l.w.In(e.GetName()).Meets(l.verb) && !class("classifier").In(lexicon.KeyOf(e.GetName()))
		// Nor is "the Spring Fair label" an option of any list that only starts with those words.
		if kind := mention.One(cover.Terms.Last() + 1).And(l.w.Kinds); !cover.Whole() && !kind.Empty() && !l.w.In(e.GetSection(), e.GetDescription()).Meets(kind) {
			foreign = true
		}
		if label.Said == 0 && (!cover.Terms.Meets(l.w.Needed()) || foreign) {
			continue
		}
		r := reading{element: e, step: step, gives: cover.Terms, own: cover.Terms.With(label.Terms), merit: 0.8*cover.Merit() + max(label.Merit(), 0)}
		if cover.Terms.Meets(firm) {
			r.merit++
		}
		found = append(found, r)
	}
	return found
}

// strayFigures gives the numbers that an option has only in brackets, and that stand far from its other words: the
// 10 of "10 hours" is not that of "GST (10%)".
func (l *linker) strayFigures(option string, among terms) (stray terms) {
	const near = 3
	head := l.w.In(withoutBrackets(option)).And(among).And(l.w.Needed())
	for i := range l.w.In(option).And(among).Without(head).All() {
		if isDatum(l.w.Tokens[i]) && !head.Empty() && !head.Meets(mention.Span(max(i-near, 0), i+near+1)) {
			stray = stray.With(mention.One(i))
		}
	}
	return stray
}

// scopesFor gives the terms that an option is held against: each value that speaks of it alone, and all together.
func (l *linker) scopesFor(option string, among terms) (scopes []terms) {
	said := l.w.In(option).And(among)
	if said.Empty() {
		return nil
	}
	for _, v := range l.values {
		if v.terms.Meets(said) && v.terms.And(among) != among {
			scopes = append(scopes, v.terms.And(among))
		}
	}
	return append(scopes, among)
}

func (l *linker) formerTerms() (all terms) {
	for _, v := range l.values {
		if v.lead == former {
			all = all.With(v.terms)
		}
	}
	return all
}

// onlyGives reports whether the verb says no more than that a control gets its value: "move it to Done", "add a
// comment that says Yes".
func (l *linker) onlyGives(r reading) bool {
	field := r.element
	if l.c.act == create {
		return field.GetEditable() && !field.GetFilled() && l.w.In(field.GetName(), field.GetPlaceholder()).Meets(l.object.Without(l.w.Names)) && (l.clause(1) != nil && l.clause(1).saves() || l.identified)
	}
	return !r.gives.Empty() && (l.w.In(field.GetName()).Meets(l.verb) && field.GetRole() != "radio" || !field.GetEditable() && (l.c.verb.is("puts_on") || l.c.verb.is("moves")) && !field.GetHidden() && !seek.Everywhere(r.step.GetTo()))
}

// sender finds the button that accounts for the last words of a clause, once its values are entered: the "Add" of
// "add the tag Travel", or "Save as draft".
func (l *linker) sender(settings []reading, left terms) *saccadev1.Element {
	field := l.Edited()
	if len(settings) > 0 {
		field = settings[0].element
	}
	if left.Empty() || field == nil || len(settings) == 0 && len(l.cursor.GetAccounted()) == 0 {
		return nil
	}
	var found []reading
	for _, e := range l.Page.Visible(func(e *saccadev1.Element) bool {
		near := e.GetForm() == field.GetForm() && (e.GetForm() != 0 || e.GetSection() == field.GetSection()) || l.Page.Layered(e) && l.Page.Layered(field)
		return ground.Pressable(e) && !l.Page.Navigates(e) && near && (ground.IsButton(e) || interpreter.Commits(e)) && (e.GetRecord().GetCount() < 2 || ground.InOneRecord(e, field))
	}) {
		cover := l.w.Cover(e.GetName(), l.w.Content())
		makes := l.c.act.is(create, answer) && left.Within(l.verb.With(cover.Terms)) && interpreter.Commits(e) && !field.GetFilled() && l.w.In(e.GetName(), e.GetSection(), field.GetName(), field.GetPlaceholder()).Meets(l.object.Without(l.w.Names))
		if left.Within(cover.Terms) && cover.Most() || makes {
			found = append(found, reading{element: e, own: l.verb, merit: cover.Merit()})
		}
	}
	if top, rivals := best(found); len(rivals) == 0 {
		return top.element
	}
	return nil
}
