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

// commands finds the buttons that the words ask for. whole ones account for every word. The others open a form or a
// menu, which is to take the words that they leave.
func (l *linker) commands() (whole, partial []reading) {
	if l.c.act.is(typeIn, fill, clearOut, appendTo, keep, toggle, drag, focus, collapse) {
		return nil, nil
	}
	for _, e := range l.Page.GetElements() {
		if l.c.act.is(set, rename) && seek.EditsOther(e, l.w) || !ground.Pressable(e) && (!ground.IsButton(e) || e.GetDisabled()) && (l.c.act != click || !ground.Toggle.Has(e)) {
			continue
		}
		r, ok := l.command(e)
		if !ok {
			continue
		}
		if r, ok = l.placed(r); !ok || l.seeker.Away() && !r.all().Without(l.verb).Meets(l.w.Needed().With(l.w.Kinds)) {
			continue
		}
		switch left := l.unexplained(r.all()); {
		case l.c.act == create && slices.ContainsFunc(slices.Concat(whole, partial), func(other reading) bool { // an empty list repeats its New
			return other.element.GetName() == e.GetName() && other.element.GetSection() == e.GetSection() && e.GetRecord().GetCount() < 2
		}):
		case left.Empty() && l.firm().And(l.free).And(l.w.Content()).Without(l.w.Idle).Within(r.own):
			whole = append(whole, r)
		case l.opens(r, l.open.Without(r.all())):
			partial = append(partial, r)
		}
	}
	return whole, partial
}

var shortcut = lazy.Regexp(`\s*[(\[](?:(?i:cmd|ctrl|alt|shift|⌘|⇧)\+?)*[^\s()]?[)\]]$`)

// command reads words as a button's name, all of which they have to say.
func (l *linker) command(e *saccadev1.Element) (reading, bool) {
	name := shortcut().ReplaceAllString(cmp.Or(e.GetName(), e.GetHint()), "")
	icon := !strings.ContainsFunc(e.GetName(), lexicon.IsWordly)
	among := l.free.Without(l.formerTerms())
	step := &planStep{Click: []string{""}}
	if l.c.act.is(click, doubleClick, rightClick, hover, open, choose, noted, expand, locate) {
		cover := l.w.Cover(ground.Bare(name), among.Without(l.verb))
		step = map[act]*planStep{doubleClick: {Click: step.Click, Count: 2}, rightClick: {Click: step.Click, Button: "right"}, hover: {Hover: step.Click}, open: {Go: step.Click}}[l.c.act]
		// Alone, a name has been tried as it stands.
		told := l.open.Without(cover.Terms) != terms{} || cover.Said > 1
		return reading{element: e, step: cmp.Or(step, &planStep{Click: []string{""}}), own: cover.Terms, merit: cover.Merit()},
			cover.Whole() && cover.Terms.Meets(l.w.Needed()) && told && (l.c.act != open || !seek.Commanding(e)) && (l.c.act != noted || seek.Commanding(e))
	}
	if e.GetRole() == "tab" || l.Page.Navigates(e) && l.c.act != create && !class("account_item").Is(lexicon.KeyOf(name)) || e.GetSelected() {
		return reading{}, false
	}
	s := slices.DeleteFunc(words(name), isMark)
	if icon {
		s = slices.DeleteFunc(words(strings.Join(pictured(e), " ")), isMark)
	}
	light := s.starts("marks")
	cover := l.w.Cover(s[light:].String(), among)
	if icon && cover.Said > 0 {
		cover.Unsaid = 0
	}
	// A button may say once more what it applies to: "Revoke access", "Delete Oslo".
	if cover.Unsaid > 0 && len(s) > 1 {
		rest := mention.New(s)
		cover.Unsaid = rest.Needed().Without(mention.Span(0, light), rest.In(span(l.w.Tokens).String()), rest.In(l.Page.Cells(e)...).Without(mention.One(0))).Len()
	}
	r := reading{element: e, step: step, own: cover.Terms, merit: cover.Merit()}
	on, stands := polarityOf(s.String())
	switch first := l.w.In(s[:min(len(s), 1)].String()); {
	case l.c.act.is(turnOn, turnOff) && stands && !ground.Toggle.Has(e):
		rest := l.w.Cover(withoutPolarity(s.String()), among)
		r.own, r.merit = rest.Terms.With(l.verb), 3+max(rest.Merit(), 0)
		return r, on == (l.c.act == turnOn) && s.starts("state") == 0 && (withoutPolarity(s.String()) == "" || rest.Whole() || mention.Of(withoutPolarity(s.String())).Needed().Empty())
	case l.c.act.is(turnOn, turnOff) && icon && class("flips").In(lexicon.KeyOf(e.GetHint())) && !ground.Toggle.Has(e):
		// Its row tells the state that it does not.
		row := lexicon.KeyOf(strings.Join(l.Page.Cells(e), " ; "))
		r.own, r.merit = l.verb, 2
		return r, class("is_on").In(row) != class("is_off").In(row) && class("is_on").In(row) == (l.c.act == turnOff)
	case l.addsToAnother(e):
		return r, false
	case l.c.act == create && (s.starts("makes_new") > 0 || strings.HasPrefix(strings.TrimSpace(name), "+")):
		// "New" is for the kind of thing that it names, or that its page is about.
		noun := s[s.starts("makes_new"):]
		own, made := l.w.Cover(noun.String(), among.Without(l.verb, l.firm())), l.made()
		r.own, r.merit = own.Terms.With(l.verb), 3+own.Merit()+2*float64(own.Terms.And(l.object).Len())
		bare := mention.New(noun).Content().Without(mention.New(noun).Idle).Empty() || noun.is("any_record")
		return r, own.Most() && own.Terms.Meets(made) || noun.is("money") && isMoney(l.w.Text(l.object)) ||
			bare && l.place.With(l.w.In(e.GetSection(), e.GetHint(), e.GetRow(), standsFor(s))).Has(made.Without(l.w.Names, l.w.Idle, l.w.Glue).Last())
	case l.c.act.is(set, rename) && s.is("alters") && !l.firm().Empty():
		r.own, r.merit = l.verb, 2
		return r, len(l.Page.Cells(e)) > 0 && !e.GetDefaultButton()
	case !cover.Whole() && (cover.Said == 0 || cover.Unsaid > 0 || cover.Alters):
		return r, false
	case l.c.verb.is("moves") && !l.verb.Meets(cover.Terms) && seek.Commanding(e) && ground.IsButton(e): // "move it to Trash"
		r.own = r.own.With(l.verb)
		return r, span(l.w.Tokens[:cover.Terms.First()]).withoutLast("article").ends("towards") > 0
	case l.verb.Meets(cover.Terms):
		r.own = r.own.With(l.verb)
		if l.c.act == create && !ground.IsButton(e) && !cover.Terms.Meets(l.object.Without(l.w.Idle)) {
			return r, false
		}
		return r, ground.IsButton(e) || e.GetRole() != "clickable" || first.Meets(l.verb) || light > 0
	case l.marks() || l.c.act == set || l.c.verb.is("puts_on"):
		// "Mark as read" is done by a button that says so, and not by a link to the read ones.
		r.own = r.own.With(l.verb)
		return r, (light > 0 || seek.Commanding(e) || ground.OpensMenu(e) && ground.IsButton(e) || l.c.verb.is("puts_on") && ground.IsButton(e)) && !l.w.In(s.String()).And(l.formerTerms()).Meets(l.w.Needed()) &&
			(l.firm().Empty() || cover.Terms.Meets(l.firm()) || l.c.verb.is("puts_on"))
	}
	return r, false
}

// addsToAnother reports whether "add a label to it" is about a record that neither the page nor a button is.
func (l *linker) addsToAnother(e *saccadev1.Element) bool {
	record := l.w.Names.And(l.spare)
	return l.c.act == create && l.c.after.ends("pronoun") > 0 && l.c.after.withoutLast("pronoun").ends("towards") > 0 &&
		!record.Empty() && !l.identified && !l.Page.Layered(e) && !l.w.In(l.Page.Cells(e)...).Meets(record)
}

// made gives the words for what is to be created: the object, and what follows "as a new".
func (l *linker) made() terms {
	if i, n := span(l.w.Tokens).index("as_new"); n > 0 {
		return l.object.With(mention.One(i + n))
	}
	return l.object
}

// standsFor gives what a button makes though it does not say so.
func standsFor(name span) string {
	if name.is("composes") {
		return "message"
	}
	return ""
}

// pictured gives the words for what an icon does.
func pictured(e *saccadev1.Element) []string {
	said := []string{e.GetHint()}
	for _, word := range lexicon.KeyOf(e.GetHint() + " " + e.GetName()).Words() {
		for _, meaning := range lexicon.Icons(word) {
			said = append(said, string(meaning))
		}
	}
	return said
}

// opens reports whether a button may be pressed though it leaves some words. It has to be of a kind that asks for
// more, and they have to be what it could ask for.
func (l *linker) opens(r reading, left terms) bool {
	name := slices.DeleteFunc(words(r.element.GetName()), isMark)
	asks := l.c.act.is(create, rename, answer) || name.starts("asks_more")+name.starts("alters") > 0 || r.element.Expanded != nil || strings.HasSuffix(r.element.GetName(), "…") || strings.HasSuffix(r.element.GetName(), "...")
	again := l.Trail.Has(func(t interpreter.Taken) bool { return t.Completes() && t.GetTarget().GetName() == r.element.GetName() }) && len(l.cursor.GetAccounted()) > 0
	// A form's own button would send it without the rest.
	sends := (r.element.GetDefaultButton() || l.cursor.GetOpened() && interpreter.Commits(r.element) && !strings.HasPrefix(r.element.GetName(), "+")) && !l.Page.Navigates(r.element)
	if !asks || again || sends || left.Meets(l.verb) {
		return false
	}
	if l.c.act == create {
		return true
	}
	if l.c.act.is(set, rename) && !l.identified && !r.all().Without(l.verb).Meets(l.w.Content()) && !l.c.after.has("pronoun") && l.object.Without(l.w.Glue).Len() > 1 {
		return false // nothing says that it is this that is to change
	}
	// The record has to be known first. All else is a value, or the label of one.
	var forValues terms
	for _, v := range l.values {
		i := v.terms.First()
		if l.c.act == answer && v.lead == loose && !l.w.Tokens[i].Literal() && left.Meets(v.terms) { // it is whom to answer
			return false
		}
		if before := span(l.w.Tokens[:i]).withoutLast("article"); v.lead != loose || before.ends("brings_value") > 0 || isDatum(l.w.Tokens[i]) && !l.w.Tokens[i].Capital() || l.c.verb.is("puts_on") && l.object.Meets(v.terms) {
			end := len(l.w.Tokens)
			if l.object.Meets(v.terms) && l.c.verb.is("puts_on") {
				end = v.terms.With(v.tail).Last() + 1
			}
			forValues = forValues.With(mention.Span(i-3, end))
		}
	}
	if i, _ := span(l.w.Tokens).index("brings_value"); i > 0 && l.w.Names.And(mention.Span(0, i)).Meets(r.all()) {
		forValues = forValues.With(mention.Span(i, len(l.w.Tokens)))
	}
	if i, _ := span(l.w.Tokens).index("towards"); i > 0 && l.c.verb.is("asks_more") {
		forValues = forValues.With(mention.Span(i, l.open.Without(l.w.Names).Last()+1).Without(l.w.Names))
	}
	if l.c.act.is(set, rename) && r.around.Without(l.place).Meets(l.w.Needed()) { // the form may have a longer label than its row
		forValues = forValues.With(l.w.All().Without(l.w.Names))
	}
	return left.Within(forValues)
}
