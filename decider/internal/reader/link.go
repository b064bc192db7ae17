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
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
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

func (t *turn) mentions(c clause) *mention.Words {
	all := slices.Concat(c.before, c.verb, c.after, c.topic)
	if c.after.has("pronoun") && c.act.outcome() {
		all = append(all, c.it...)
	}
	for i := 1; i < len(all); i++ {
		if (all[i-1].Word == "." || all[i-1].Word == ";" && i > len(all)-len(c.topic)) && !all[i].Literal() && !isDatum(all[i]) && all[i].Known() { // a sentence's first word
			all[i] = all[i].Respell(all[i].Word)
		}
	}
	return mention.New(all)
}

// unquoteLabels makes plain words of a quotation that is called a switch or an option. People quote those from memory.
func (s span) unquoteLabels() (plain span) {
	for i, t := range s {
		if t.Quoted && s[i+1:].starts("control_word") > 0 && (i == 0 || s[:i].withoutLast("article").ends("value_lead") == 0) {
			plain = append(plain, words(strings.ToLower(t.Text))...)
		} else {
			plain = append(plain, t)
		}
	}
	return plain
}

func (t *turn) newLinker(c clause) *linker {
	if t.cursor.GetTaken() == 0 && c.act.is(set, turnOn, turnOff) {
		c.after = c.after.unquoteLabels()
	}
	l := &linker{turn: t, c: c, w: t.mentions(c)}
	s, first := span(l.w.Tokens), len(c.before)+len(c.verb)
	end := min(first+len(c.after), len(s))
	l.verb = mention.Span(len(c.before), first)
	l.w.Names = l.w.Names.Without(l.verb, mention.One(end+1))
	l.values = valuesOf(c.act, s, len(c.before), min(first, end), end)
	l.free = l.w.All().Without(mention.Span(first, first+int(t.cursor.GetTaken())))
	for _, i := range t.cursor.GetAccounted() {
		l.free = l.free.Without(mention.One(int(i)))
	}
	depth, inObject := 0, true
	for i := first; i < end; i++ {
		if depth += map[string]int{"(": 1, ")": -1}[s[i].Word]; depth > 0 {
			l.aside = l.aside.With(mention.One(i))
		}
		if depth > 0 || s[i].Word == ")" {
			continue
		}
		if inObject = inObject && (i == first || s[i:].starts("ends_object") == 0 || s[i].Capital()); inObject {
			l.object = l.object.With(mention.One(i))
		}
	}
	l.spare = mention.Span(end, len(s)).With(l.aside.Without(l.w.Names), l.remarks(first, end))
	if c.act.outcome() && c.after.has("pronoun") && !l.w.Names.Meets(l.object) { // the names are what "it" stands for
		l.spare = l.spare.Without(mention.Span(end, end+len(c.topic)).And(l.w.Names))
	}
	for _, v := range l.values {
		if v.lead == former {
			l.spare = l.spare.With(v.terms)
		}
		if next := lastOf(v.terms) + 1; v.lead == becomes && l.aside.Has(next) { // it says the value once more
			l.spare = l.spare.With(l.aside.And(mention.Span(next, next+s[next:].bracketLength())))
		}
	}
	if !c.act.is(command, accept, dismiss, submit, create, rename, answer, sortBy) || l.marks() || t.cursor.GetOpened() && c.act != command {
		l.spare = l.spare.With(l.verb)
	} else {
		l.w.Glue, l.w.Idle, l.w.Kinds = l.w.Glue.Without(l.verb), l.w.Idle.Without(l.verb), l.w.Kinds.Without(l.verb)
	}
	if i, n := s[:end].index("settings_place"); c.act == open && n > 0 {
		l.w.Idle, l.w.Kinds = l.w.Idle.Without(mention.Span(i, i+n)), l.w.Kinds.Without(mention.Span(i, i+n))
	}
	for _, v := range l.values {
		if v.lead == called {
			l.w.Kinds, l.w.Idle = l.w.Kinds.Without(v.terms), l.w.Idle.Without(v.terms)
		}
	}
	l.open = l.w.Needed().With(l.telling()).And(l.free).Without(l.spare)
	l.locate()
	return l
}

// remarks gives the words that say why, and those that only describe a record which a name singles out.
func (l *linker) remarks(first, end int) (remarks terms) {
	s := span(l.w.Tokens[:end])
	for i := first; i < end; i++ {
		if n := s[i:].starts("describes"); n > 0 && !s[i].Capital() && !l.w.Names.Empty() && !l.firm().Has(i) {
			remarks = remarks.With(mention.Span(i, i+n))
		}
		if rest := plainVerb(s[i+1:]); s[i].Word == "by" && len(rest) > 0 && rest[0].Respelled { // "by turning off"
			if a, n := verbAt(rest); a == l.c.act || a.is(click, tick, untick, toggle, choose) {
				remarks = remarks.With(mention.Span(i, i+1+n))
			}
		}
		if keyed := s[min(i+2, end):].without("function_word"); l.object.Has(i) && !l.w.Names.Has(i) && l.w.Kinds.Has(i+1) && len(keyed) > 0 && isDatum(keyed[0]) && l.c.act != create {
			remarks = remarks.With(mention.One(i)) // "the credit card ending in 6221"
		}
		if rest := s[i+1:].without("manner"); s[i].Word == "to" && i > first+1 && l.c.act != set && !slices.ContainsFunc(rest, isName) {
			if _, n := verbAt(rest); n > 0 && (rest[n-1:].starts("article") > 0 || rest[n:].starts("article")+rest[n:].starts("pronoun")+rest[n:].starts("possessive") > 0) {
				return remarks.With(mention.Span(i, end))
			}
		}
	}
	return remarks
}

func (l *linker) marks() bool { return marks(l.c.verb, l.c.after) }

// telling gives the words for kinds of records that have to be accounted for after all: those that the site has a
// place for, and the object's where it is a part of another record, as in "the comment on invoice 7".
func (l *linker) telling() (kinds terms) {
	for _, e := range slices.Concat(l.Page.GetElements(), l.Page.GetCovered()) {
		if !l.Page.Navigates(e) || e.GetHidden() {
			continue
		}
		if cover := l.w.Cover(ground.Bare(e.GetName()), l.w.Content().Without(l.verb)); cover.Whole() && cover.Akin == 0 && !seek.Commanding(e) {
			kinds = kinds.With(cover.Terms.And(l.w.Kinds))
		}
	}
	others := l.w.Kinds.Without(l.object, l.aside, l.spare)
	if l.c.act == command && !others.Empty() && l.w.Names.Meets(l.free) && (!l.object.Meets(l.w.Names) || l.w.Names.Without(l.object, l.aside).Meets(mention.Span(others.First(), len(l.w.Tokens)))) {
		kinds = kinds.With(l.object.And(l.w.Kinds))
	}
	return kinds
}

// locate works out what the page accounts for by being the one that it is.
func (l *linker) locate() {
	way, subject := l.seeker.Way(), l.Page.Subject()
	texts := append(slices.Clone(subject), l.Page.GetTitle())
	// The site's settings may open over any page, which has then nothing to do with them.
	over := len(way) > 0 && slices.ContainsFunc(l.Page.GetAreas(), func(area *saccadev1.Area) bool {
		return area.GetLayer() > 0 && class("settings_place").Is(lexicon.KeyOf(area.GetName()))
	})
	if over {
		subject = subject[:min(len(subject), 1)]
		texts = slices.Clone(subject)
	}
	l.identified = slices.ContainsFunc(l.w.Groups(l.w.All().Without(l.firm())), func(name terms) bool {
		return name.Within(l.w.In(subject...)) && !class("settings_place").In(lexicon.KeyOf(l.w.Text(name)))
	})
	for _, e := range l.Page.Visible(func(e *saccadev1.Element) bool {
		return e.GetSelected() && (e.GetRole() == "tab" || l.Page.Navigates(e)) && (!over || l.Page.Layered(e))
	}) {
		texts = append(texts, e.GetName())
	}
	for i, door := range way {
		said := l.w.Fitting(ground.Bare(seek.NameOf(door))).With(l.w.In(door.GetRecord()))
		if door.GetKind() == deciderv1.DoorKind_DOOR_KIND_MORE {
			continue
		}
		if door.GetKind() == deciderv1.DoorKind_DOOR_KIND_RECORD || door.GetKind() == deciderv1.DoorKind_DOOR_KIND_EDIT {
			l.identified = l.identified || said.Meets(l.w.Needed())
		}
		// What was on the page before a record was opened there is not that record's.
		if i == len(way)-1 && door.GetKind() != deciderv1.DoorKind_DOOR_KIND_UNSPECIFIED && door.GetStep().GetFound().GetRole() != "tab" {
			l.opened = said
		} else {
			l.place = l.place.With(said)
		}
	}
	// An earlier clause may have opened it.
	for _, taken := range l.Trail.Since(func(t interpreter.Taken) bool { return t.Stage == interpreter.Send }) {
		if taken.Completes() && !taken.Entered() && !l.seeker.Away() {
			l.opened = l.opened.With(l.w.In(taken.GetTarget().GetName()))
		}
	}
	l.place = l.place.With(l.w.Fitting(texts...), l.user()).Without(l.verb, l.firm())
	l.opened = l.opened.Without(l.verb, l.firm())
}

// user gives the name in "Ada's settings", if the top of the page shows that it is she who is logged in.
func (l *linker) user() (name terms) {
	const top = 8 // lines
	lines := strings.SplitN(l.Page.GetText(), "\n", top+1)
	lines = slices.DeleteFunc(lines[:min(len(lines), top)], func(line string) bool { return strings.Contains(line, " | ") || len(strings.Fields(line)) > 5 })
	inSettings := class("settings_place").In(lexicon.KeyOf(strings.Join(l.Page.Subject(), " ")))
	for _, group := range l.w.Groups(l.w.All()) {
		if next := lastOf(group) + 1; inSettings && next < len(l.w.Tokens) && l.w.Tokens[next].Word == "'s" && group.Within(l.w.In(lines...)) {
			return group
		}
	}
	return name
}

// firm gives the terms that can only be values.
func (l *linker) firm() (all terms) {
	for _, v := range l.values {
		if v.lead == becomes && !slices.ContainsFunc(l.values, func(inner value) bool {
			return inner.lead == becomes && inner.terms != v.terms && inner.terms.Within(v.terms)
		}) || v.lead == called && l.c.act == create {
			all = all.With(v.terms)
		}
	}
	return all
}

// placed completes a reading with what stands around its element. It fails for a row that the words do not single out.
func (l *linker) placed(r reading) (reading, bool) {
	e, among := r.element, l.free.Without(r.gives, l.verb)
	texts := []string{e.GetSection(), e.GetDescription(), e.GetColumn(), e.GetPlaceholder(), l.Page.Heading(e), hintWords(e)}
	for _, area := range l.Page.AreasOf(e) {
		texts = append(texts, area.GetName())
	}
	for _, opener := range l.Page.Revealers(e) {
		texts = append(texts, opener.GetName())
	}
	_, list := l.Page.RowOf(e)
	cells := l.Page.Cells(e)
	near := l.w.In(append(texts, list.GetName(), e.GetName())...).And(among)
	inRow, merit, named := l.w.Row(cells, among.Without(r.own))
	if len(cells) == 0 || !named && (!l.repeats(e) || l.c.act == create && e.GetRecord().GetCount() < 2) {
		merit = l.w.Weight(inRow) / 2
	} else if !named && !near.Without(r.own).Meets(l.w.Needed()) && (l.opened.Empty() || !l.seeker.Fresh(e) || l.w.Names.And(l.open).Without(l.opened, l.place, r.own) != terms{}) {
		return r, false
	}
	// The × of a tag takes away the tag, and not the record that the page is about.
	chip := l.repeats(e) || class("puts_away").In(lexicon.KeyOf(e.GetHint()))
	if l.c.verb.is("takes_away") && len(cells) > 0 && !named && chip && !near.With(inRow).Without(r.own, l.place).Meets(l.object) {
		return r, false
	}
	// In "the 'Work' label", a row that only bears that name is not the label.
	if name, kind := l.object.And(l.w.Names).And(inRow), l.object.And(l.w.Kinds); !name.Empty() && l.w.Tokens[name.First()].Literal() && !kind.Empty() &&
		!l.w.In(cells[0]).Meets(name) && !kind.Meets(near.With(l.place, r.own)) {
		return r, false
	}
	// A section's name is a record's too, and as easily missed.
	if _, _, whole := l.w.Row([]string{e.GetSection()}, among); !whole {
		for _, name := range l.w.Groups(l.w.In(e.GetSection()).And(among)) {
			if l.w.Tokens[name.First()].Literal() && !l.w.In(e.GetName(), e.GetDescription()).Meets(name) {
				near = near.Without(name)
			}
		}
	}
	if l.splits(r, near.With(inRow)) {
		return r, false
	}
	r.around = near.With(inRow, l.place)
	// The record that was opened may still stand in its list, beside this one.
	beside := slices.ContainsFunc(list.GetRows(), func(other *saccadev1.Row) bool {
		name := l.opened.And(l.w.Names).Without(inRow)
		return !name.Empty() && name.Within(l.w.In(other.GetFields()...).With(l.w.In(other.GetTitle())))
	})
	if l.seeker.Fresh(e) && !beside {
		r.around = r.around.With(l.opened)
	}
	r.merit += merit + l.w.Weight(near.Without(r.own, inRow)) + 0.3*l.w.Weight(r.around.Without(r.own, near, inRow))
	if section := l.w.Cover(e.GetSection(), among); section.Whole() {
		r.merit += 0.5
	}
	if l.Page.Layered(e) {
		r.merit++
	}
	if e.GetHidden() {
		r.merit -= 0.5
	}
	return r, true
}

// splits reports whether a reading has a name only by half, and something else in the place of the rest: "Auto Archive"
// is not "Auto Reminders". Nor does a command leave out what it is to be done to.
func (l *linker) splits(r reading, near terms) bool {
	label := l.w.Cover(withoutPolarity(withoutBrackets(r.element.GetName())), l.w.All())
	has := r.own.With(near, l.w.In(l.Page.Subject()...))
	for i := range r.own.Without(r.gives, l.verb).And(label.Terms).All() {
		for _, next := range []int{i - 1, i + 1} {
			if label.Unsaid > 0 && l.open.With(l.w.Kinds).Has(next) && l.place.Has(next) && !has.Has(next) {
				return true
			}
		}
	}
	name := l.w.Groups(l.object)
	if l.c.act == create && len(name) > 0 && name[0].Meets(r.own) && !name[0].Within(r.own) && len(r.step.GetClick()) > 0 && !l.cursor.GetOpened() {
		return true
	}
	head := lastOf(l.object)
	return l.c.verb.is("takes_away") && l.open.Without(l.w.Names, l.w.Kinds).Has(head) && !has.Has(head) && !l.opened.Has(head)
}

// repeats reports whether other rows have an element of the same name.
func (l *linker) repeats(e *saccadev1.Element) bool {
	return slices.ContainsFunc(l.Page.GetElements(), func(other *saccadev1.Element) bool {
		return other.GetName() == e.GetName() && other.GetRole() == e.GetRole() && other.GetRow() != e.GetRow() && other.GetHidden() == e.GetHidden() && (e.GetHref() == "" || e.GetHref() != other.GetHref())
	})
}

// unexplained gives the words that are left once some are accounted for. On the page of a record that the words
// name, those that only say more about it need merely be true of it.
func (l *linker) unexplained(done terms) terms {
	left := l.open.Without(done)
	if l.cursor.GetOpened() { // a form may say in passing what is the user's own
		left = left.Without(l.owned().And(l.w.In(l.facts()...)))
	}
	if !l.identified || left.Empty() {
		return left
	}
	confirming := left.Without(l.verb, l.firm(), l.w.Kinds)
	if !l.object.And(l.w.Names).Meets(done) && l.c.act != set {
		confirming = confirming.Without(l.object)
	}
	for _, v := range l.values {
		if i := v.terms.First(); l.c.act == create || !l.aside.Meets(v.terms) && !l.object.Meets(v.terms) && !span(l.w.Tokens[:i]).ownedBy() {
			confirming = confirming.Without(v.terms)
		}
	}
	if i, _ := span(l.w.Tokens).index("towards"); i > 0 && l.c.verb.is("asks_more") {
		confirming = confirming.Without(mention.Span(i, len(l.w.Tokens)).Without(l.w.Names))
	}
	if l.c.act != command {
		confirming = confirming.And(l.aside.With(l.w.Names))
	}
	// One of several rows that have commands of their own is more than a fact.
	for _, record := range l.w.Records(l.Page, confirming.And(l.w.Names)) {
		if record.List.GetCount() > 1 && slices.ContainsFunc(record.Controls, ground.IsButton) && l.w.Cover(record.Cells[0], record.Has).Whole() {
			confirming = confirming.Without(record.Has)
		}
	}
	return left.Without(confirming.And(l.w.In(l.facts()...)))
}

// owned gives the plain words that end a clause after "my" or "your".
func (l *linker) owned() terms {
	s := span(l.w.Tokens)
	for i := len(s) - 1; i > lastOf(l.object) && (i == len(s)-1 || !l.w.Glue.Has(i+1)); i-- {
		if s[i:].starts("own_lead") > 0 {
			return mention.Span(i, len(s)).Without(l.w.Names)
		}
	}
	return terms{}
}

// ownedBy reports whether words end in a way that brings in whose a record is.
func (s span) ownedBy() bool { return s.withoutLast("article", "kind_word").ends("whose_lead") > 0 }

func (l *linker) facts() []string {
	facts := strings.Split(l.Page.GetText(), "\n")
	for _, e := range l.Page.GetElements() {
		facts = append(facts, e.GetValue())
	}
	return facts
}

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
	case c.act.is(open, locate, expand) && l.arrived():
		return l.finish(Result{Steps: []interpreter.Step{}})
	}
	settings, tied := l.settings()
	var given terms
	merit := 0.0
	for _, r := range settings {
		given, merit = given.With(r.own, r.around.Without(l.firm().And(l.w.Names))), merit+r.merit
	}
	whole, partial := l.commands()
	top, rivals := best(whole)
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
			return Result{Stop: interpreter.Ambiguous(rivals)}
		}
		return l.press(top, true)
	case complete && len(tied) > 0:
		return Result{Stop: interpreter.Ambiguous(tied)}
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

// readByOpening reports whether "mark it as read" has been done by the look that opened the record, which the site has
// taken note of.
func (l *linker) readByOpening() bool {
	return l.marks() && class("is_read").Is(lexicon.KeyOf(l.w.Text(l.firm()))) && l.opened.Meets(l.w.Names) && l.seeker.Noted() && l.unexplained(l.firm().With(l.place, l.opened)).Empty()
}

// arrived reports whether looking has itself led to the place that the words name.
func (l *linker) arrived() bool {
	way := l.seeker.Way()
	if len(way) == 0 || l.Page.GetHttpStatus() >= 400 {
		return false
	}
	// Plain words only describe a place, and need not say all of its name.
	last := way[len(way)-1]
	described := !l.open.Meets(l.w.Names) && l.w.In(seek.NameOf(last), last.GetRecord()).Meets(l.open) && !l.seeker.Rivalled(l.w, l.open)
	if last.GetKind() == deciderv1.DoorKind_DOOR_KIND_MORE || !last.GetNamed() && !described || len(last.GetStep().GetGo()) == 0 {
		return false
	}
	var said terms
	for _, door := range way {
		said = said.With(l.w.In(seek.NameOf(door), door.GetRecord()))
	}
	return l.open.Meets(said) && l.open.Without(said, l.place).Empty() && !l.Page.InArea(firstVisible(l.Page), "menu")
}

func firstVisible(page *ground.Page) *saccadev1.Element {
	return cmp.Or(page.Visible(func(e *saccadev1.Element) bool { return page.InArea(e, "menu") })...)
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
		for i := range l.w.In(l.facts()...).And(l.w.Kinds).All() {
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

func (l *linker) account(done terms) {
	for i := range done.And(l.free).All() {
		l.cursor.Accounted = append(l.cursor.Accounted, int32(i))
	}
	l.free = l.free.Without(done)
}

func (l *linker) finish(result Result) Result {
	l.advance(l.c)
	return result
}

func (l *linker) lacks(given ...terms) interpreter.Move {
	left := l.unexplained(l.place.With(l.opened).With(given...))
	if left.Empty() {
		left = l.w.Content().And(l.free)
	}
	return interpreter.Move{Lacks: l.w.Text(left)}
}
