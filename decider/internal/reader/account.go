package reader

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/mention"
	"github.com/saccade-run/saccade/decider/internal/seek"
)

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
		if next := v.terms.Last() + 1; v.lead == becomes && l.aside.Has(next) { // it says the value once more, unless it brings a figure
			if n := s[next:].bracketLength(); !s[next:next+n].hasFigure() || v.terms.Meets(l.w.Names) {
				l.spare = l.spare.With(l.aside.And(mention.Span(next, next+n)))
			}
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

// telling gives the words for kinds of records that have to be accounted for after all: those that the site has a
// place for, and the object's where it is a part of another record or the order is for all of them.
func (l *linker) telling() (kinds terms) {
	for _, e := range slices.Concat(l.Page.GetElements(), l.Page.GetCovered()) {
		if !l.Page.Navigates(e) || e.GetHidden() {
			continue
		}
		if cover := l.w.Cover(ground.Bare(e.GetName()), l.w.Content().Without(l.verb)); cover.Whole() && cover.Akin == 0 && !seek.Commanding(e) {
			kinds = kinds.With(cover.Terms.And(l.w.Kinds))
		}
	}
	if l.isPart() || l.c.act == command && l.c.after.starts("every") > 0 {
		kinds = kinds.With(l.object.And(l.w.Kinds))
	}
	for i := range l.w.Kinds.All() { // "alerts for comments" are not all alerts
		if i > 0 && l.c.act.is(turnOn, turnOff) && l.w.Tokens[i-1].Word == "for" {
			kinds = kinds.With(mention.One(i))
		}
	}
	if !l.c.verb.is("takes_away") || l.w.Names.Meets(l.free) {
		return kinds
	}
	for _, e := range l.Page.Visible(ground.Pressable) { // with no name, only its section tells one Remove from another
		if cover := l.w.Cover(e.GetSection(), l.object); cover.Whole() && cover.Akin == 0 {
			kinds = kinds.With(cover.Terms.And(l.w.Kinds))
		}
	}
	return kinds
}

// isPart reports whether a command's object is a part of another record: "the comment on invoice 7".
func (l *linker) isPart() bool {
	others := l.w.Kinds.Without(l.object, l.aside, l.spare)
	return l.c.act == command && !others.Empty() && l.w.Names.Meets(l.free) &&
		(!l.object.Meets(l.w.Names) || l.w.Names.Without(l.object, l.aside).Meets(mention.Span(others.First(), len(l.w.Tokens))))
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
	// A name is true of the page only as a whole.
	facts := l.facts()
	for _, name := range l.w.Groups(confirming) {
		if !slices.ContainsFunc(facts, func(fact string) bool { return name.Within(l.w.In(fact)) }) {
			confirming = confirming.Without(name)
		}
	}
	return left.Without(confirming.And(l.w.In(facts...)))
}

// owned gives the plain words that end a clause after "my" or "your".
func (l *linker) owned() terms {
	s := span(l.w.Tokens)
	for i := len(s) - 1; i > l.object.Last() && (i == len(s)-1 || !l.w.Glue.Has(i+1)); i-- {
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

func (l *linker) account(done terms) {
	for i := range done.And(l.free).All() {
		l.cursor.Accounted = append(l.cursor.Accounted, int32(i))
	}
	l.free = l.free.Without(done)
}

func (l *linker) lacks(given ...terms) interpreter.Move {
	left := l.unexplained(l.place.With(l.opened).With(given...))
	if left.Empty() {
		left = l.w.Content().And(l.free)
	}
	return interpreter.Move{Lacks: l.w.Text(left)}
}
