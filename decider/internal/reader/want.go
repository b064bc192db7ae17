package reader

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/saccade-run/saccade/decider/internal/calendar"
	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/mention"
	"github.com/saccade-run/saccade/decider/internal/seek"
)

// want says what to look for.
func (l *linker) want() *seek.Want {
	want := &seek.Want{Words: l.w, Open: l.w.Content().And(l.free).Without(l.firm(), l.place.And(l.w.Names), l.verb.And(l.spare)), Verb: l.verb}
	if undone, ok := strings.CutPrefix(strings.ToLower(l.c.verb.String()), "un"); ok {
		want.Undoes = undone
	} else if l.c.verb.is("restores") {
		want.Undoes = strings.Join(class("put_away").Texts(""), " ")
	}
	if i, n := span(l.w.Tokens).index("subject_lead"); n > 0 { // every page of the site is one
		want.Open = want.Open.Without(mention.Span(i, i+n))
	}
	want.Records = want.Open.Without(l.verb)
	if !l.object.Meets(l.w.Names) && l.isPart() { // a row that says "paid" is no likelier to have "the payment"
		want.Records = want.Records.Without(l.object.And(l.w.Kinds))
	}
	want.Edits = l.c.act.givesValue() || l.c.act.is(rename, ask) || l.c.act == create && l.w.Names.Meets(l.place.With(l.opened)) || l.marks() && l.identified
	want.Commands, want.Marks = l.c.act.is(command, create, rename, accept, dismiss), l.marks()
	if want.Commands && !l.firm().Empty() {
		want.Open = want.Open.With(l.firm().Without(l.w.Names))
	}
	for _, name := range l.w.Groups(want.Records) {
		before := span(l.w.Tokens[:name.First()]).withoutLast("article")
		author := before.ends("author_lead") > 0 && l.object.Meets(l.w.Names) && span(l.w.Tokens[:name.First()]).has("authored")
		_, dated := calendar.Day(l.w.Text(name) + " 2000")
		if author || dated || l.c.act == create && before.withoutLast("kind_word", "article").ends("container_lead")+before.withoutLast("kind_word").ends("whose_lead") == 0 {
			want.Confirms = want.Confirms.With(name)
		}
	}
	if l.c.act == create {
		want.Confirms = want.Confirms.With(l.object, l.verb)
	}
	want.Query = l.query(want.Records.Without(l.opened))
	// A gesture on what every page has is meant for this one, and a form in hand is not left.
	object := l.c.after[l.cursor.GetTaken():].without("article").withoutLast("role")
	want.Near = l.cursor.GetOpened() && (len(l.cursor.GetAccounted()) > 0 || l.Trail.Unsent().Has(interpreter.Taken.Entered)) || l.unsaved() ||
		!l.c.act.outcome() && len(l.c.before) == 0 && (l.c.act != ask || len(l.c.topic) == 0) && (object.is("command") || object.is("last_word") || object.is("yes") || l.w.Needed().And(l.open).Empty())
	want.Named = !l.c.act.outcome() && !l.c.act.is(open, ask, locate) && len(l.Trail) > 0 || l.open.Without(l.verb).Empty() && !l.w.Kinds.Meets(l.free)
	return want
}

// query picks the name that is likeliest to find the record: one that is like a key, or one that says whose or where
// it is, or else the first.
func (l *linker) query(among terms) string {
	rank := func(name terms) int {
		text, before := l.w.Text(name), span(l.w.Tokens[:name.First()]).withoutLast("article", "kind_word")
		letters, digits := strings.ContainsFunc(text, unicode.IsLetter), strings.ContainsFunc(text, unicode.IsDigit)
		given := l.c.act == create || l.c.verb.is("puts_on")
		switch {
		case l.labels(name) || l.c.act == create && l.object.Meets(name) || isMoney(text) || l.aside.Meets(name) || given && before.ends("container_lead")+before.ends("whose_lead") == 0:
			return 0
		case letters && digits && name.Len() == 1 && !l.w.Tokens[name.First()].Literal() || strings.HasPrefix(text, "#"):
			return 3
		case !letters && len(text) < 3:
			return 0
		case !l.object.Meets(name) && before.ends("container_lead")+before.ends("whose_lead") > 0 && (before.ends("author_lead") == 0 || !span(l.w.Tokens[:name.First()]).has("authored")):
			return 2
		}
		return 1
	}
	names := slices.DeleteFunc(l.w.Groups(among), func(name terms) bool { return rank(name) == 0 })
	if i, n := span(l.w.Tokens).index("subject_lead"); len(names) == 0 && n > 0 && l.c.act.is(open, locate) { // "the docs on loops"
		return l.w.Text(among.And(mention.Span(i+n, len(l.w.Tokens))))
	}
	if len(names) == 0 {
		return ""
	}
	return l.w.Text(slices.MaxFunc(names, func(a, b terms) int { return cmp.Compare(rank(a), rank(b)) }))
}

// labels reports whether a name is called a control, and so is no record.
func (l *linker) labels(name terms) bool {
	after := span(l.w.Tokens[min(name.First()+name.Len(), len(l.w.Tokens)):])
	before := span(l.w.Tokens[:name.First()]).withoutLast("article")
	return after.starts("role") > 0 && after.starts("kind_word") == 0 && l.c.act != click && l.c.act != open || class("settings_place").In(lexicon.KeyOf(l.w.Text(name))) || before.ends("with") > 0 && l.c.act != command
}

// unsaved reports whether leaving the page would lose something that was entered.
func (l *linker) unsaved() bool {
	last, entered := l.Trail.Unsent().Latest(interpreter.Taken.Entered)
	return entered && !ground.IsSearchField(last.GetTarget()) && l.Current(last) != nil && (len(l.Senders(l.Current(last))) > 0 || last.GetTarget().GetEditable())
}
