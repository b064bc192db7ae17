package reader

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	say "github.com/saccade-run/saccade/services/words"
)

// fixed reads the clauses whose steps follow from their words alone, or from a dialog that is open.
func (t *turn) fixed(c clause) (result Result, ok bool) {
	object := c.after.without("article")
	key, isKey := keyOf(object.sentenceUntilKey())
	switch dialog := t.Page.GetDialog(); {
	case dialog.GetKind() == "prompt" && c.act.is(typeIn, answer, fill, create, rename, set):
		return t.prompt(c), true
	case c.act.is(accept, dismiss) && (object.is("dialog") || len(object) == 0 && (dialog != nil || len(t.Page.Visible(t.Page.Layered)) > 0)):
		result = steps(&planStep{Dialog: string(c.act)})
	case c.act.is(accept, dismiss) && class("consent_noun").In(lexicon.KeyOf(object.String())) && class("consent_noun").In(lexicon.KeyOf(t.Page.GetText())):
		buttons := t.Page.Named(class(map[act]string{accept: "consent_given", dismiss: "consent_refused"}[c.act]), ground.Pressable)
		if len(buttons) == 0 {
			return result, false
		}
		result.Steps = []interpreter.Step{t.on(buttons[0], &planStep{Click: []string{""}})}
	case len(t.joinedName(c)) > 0:
		result = steps(&planStep{Click: []string{t.joinedName(c).String()}, In: c.before.String()})
		t.cursor.Uncommitted, t.cursor.Opened = false, false
		t.advance(c)
	case c.act.is(back, forward, reload):
		result = steps(&planStep{History: string(c.act)})
	case isKey && (c.act == click || c.act == noted && !t.names(object)):
		result = steps(&planStep{Press: key, In: object[len(object.sentenceUntilKey()):].without("at").String() + c.before.String()})
	case c.act == scroll:
		result = steps(scrolling(c))
	case c.act == search && (len(object) == 0 || object.is("generic")), t.sendsForm(c):
		result = steps(&planStep{Submit: true})
		result.Stop = t.unmetRemark(c)
		t.cursor.Uncommitted, t.cursor.Opened, t.cursor.Questions = false, false, mostQuestions
	case c.act == search:
		result = t.search(c)
	case c.act == sortBy && (c.after.has("means") || c.verb[0].Han() || c.verb[0].Word == "sort" && c.after.has("sorted_by")):
		result = steps(sorting(c))
	case c.act == filter:
		result = steps(t.filtering(c))
	case c.act == wait, c.act == verify:
		result = t.expectation(c)
	case c.act == login && len(credentials(c)) == 0 && len(c.after) > 0 && !c.after.is("login_place"):
		return result, false
	case c.act == login && (len(credentials(c)) > 0 || len(t.Texts) > 0 || !t.Trail.Unsent().Has(interpreter.Taken.Entered) && !c.verb.is("sign_up")):
		result = t.login(c)
	case c.act == upload:
		return Result{Stop: verdict.Stop(abstained, "For %s: a run is given no files. Use `saccade upload` in a named session.", say.Quote(c.text))}, true
	case c.act == keep && c.after.ends("unchanged") > 0, c.act == keep && c.after.starts("the_rest") > 0:
	case c.act.is(tick, untick, choose, clearOut, turnOn, turnOff) && (object.starts("every")+object.starts("nothing") > 0 || c.verb.is("zh_every") || counted(object) > 0) && !t.names(c.after):
		return t.boxes(c)
	default:
		return result, false
	}
	t.advance(c)
	return result, true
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

func (s span) sentenceUntilKey() span {
	if i, _ := s.index("at"); i > 0 {
		return s[:i]
	}
	return s
}

// keyOf reads a key or a chord: "Enter", "Ctrl+K", "the Home key".
func keyOf(s span) (string, bool) {
	called := s.ends("key_noun")
	if s = s[:len(s)-called].without("article"); len(s) == 0 || len(s) > 5 || s[0].Quoted && called == 0 && !strings.Contains(s[0].Text, "+") {
		return "", false
	}
	parts := strings.FieldsFunc(s.bare(), func(r rune) bool { return r == '+' || r == '-' })
	var chord []string
	for i, part := range parts {
		tokens := words(part)
		name, known := class("key").Whole(tokens)
		if i < len(parts)-1 {
			name, known = class("modifier").Whole(tokens)
		} else if !known && (called > 0 || i > 0) {
			if name, known = class("called_key").Whole(tokens); !known && len(tokens) == 1 && len(tokens[0].Word) == 1 {
				name, known = tokens[0].Word, true
			}
		}
		if chord = append(chord, name); !known {
			return "", false
		}
	}
	return strings.Join(chord, "+"), len(chord) > 0
}

func (t *turn) prompt(c clause) Result {
	value := c.after.without("article", "dialog", "to")
	if i, _ := value.index("into"); i > 0 {
		value = value[:i]
	}
	if i := slices.IndexFunc(slices.Concat(c.after), token.Literal); i >= 0 {
		value = c.after[lastIndex(c.after, token.Literal):][:1]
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

func lastIndex(s span, test func(token) bool) int {
	for i, t := range slices.Backward(s) {
		if test(t) {
			return i
		}
	}
	return -1
}

func scrolling(c clause) *planStep {
	s := slices.Concat(c.before, c.after)
	n, way := class("direction").Prefix(s)
	rest := s[n:]
	if to := max(rest.starts("toward"), rest.starts("until_seen"), rest.starts("zh_at")); to > 0 {
		if more, end := class("direction").Prefix(rest); more == len(rest) {
			return &planStep{Scroll: end}
		}
		return &planStep{Scroll: rest[to:].String()}
	}
	if m, last := class("direction").Suffix(s); n == 0 && m > 0 {
		way, rest = last, s[:len(s)-m]
	}
	return &planStep{Scroll: cmp.Or(way, "down"), In: rest.without("within").String()}
}

func (t *turn) search(c clause) Result {
	text, in := c.after.without("colon"), c.before
	if i := slices.IndexFunc(text, func(t token) bool { return t.Word == "for" }); i > 0 && !c.verb.has("into") && !text[:i].hasLiteral() && (text.starts("definite") > 0 || text[:i].is("site") || class("thing").Is(lexicon.KeyOf(text[:i].String())) && c.verb.last().Word != "for") {
		text = text[i+1:] // "search the wiki for Oslo"
	}
	if i, n := text.index("containing"); i > 0 && i+n < len(text) && class("thing").Is(lexicon.KeyOf(text[:i].String())) {
		text = text[i+n:] // "search for tickets mentioning Oslo"
	}
	for i := 1; i < len(text); i++ {
		if where := text[i:].without("at", "with"); len(where) < len(text)-i && (where.is("site") || where.has("role") && where.starts("definite") > 0 && (where.ends("role") > 0 || where.has("search")) || where.without("definite").is("place") && text[i-1].Literal()) {
			if text = text[:i]; !where.is("site") {
				in = where
			}
		}
	}
	if in.is("site") || in.ends("role") == 0 {
		in = nil
	}
	value := t.text(text, words("search"))
	if value == nil {
		return Result{Stop: verdict.Stop(saccadev1.Reason_REASON_NO_TEXT_SOURCE, "For %s: nothing says what to search for. Quote the text.", say.Quote(c.text))}
	}
	if next := t.clause(1); t.forbidsSaving() || next != nil && next.saves() {
		result := steps(&planStep{Set: []string{cmp.Or(in.String(), "search box")}, To: value})
		result.Steps[0].Note.Gesture = true
		return result
	}
	return steps(&planStep{Search: *value, In: in.String()})
}

func sorting(c clause) *planStep {
	s, step := slices.Concat(c.before, c.after), &planStep{}
	for i := range s {
		if n, order := class("order").Prefix(s[i:]); n > 0 {
			s, step.To = s.cut(i, i+n), &order
			break
		}
	}
	if i, n := s.index("sorted_by"); n > 0 {
		s = s[i+n:]
	}
	step.Sort = []string{span(slices.DeleteFunc(s, isMark)).String()}
	return step
}

// filtering reads "filter by Spring", "filter by status Closed" and "filter the list by Status = Open".
func (t *turn) filtering(c clause) *planStep {
	s := slices.Concat(c.before, c.after)
	if i, n := s.index("filtered_by"); n > 0 {
		s = s[i+n:]
	}
	for _, cut := range cuts(s, set) {
		if step := (&planStep{Filter: cut.value.bare(), In: cut.label.String()}); t.Try(steps(step).Steps[0]).Fit >= ground.Synonym {
			return step
		}
	}
	return &planStep{Filter: s.bare()}
}

// expectation reads "wait until Loading disappears", "verify that Total is 5" and "I should see Saved".
func (t *turn) expectation(c clause) Result {
	s := slices.Concat(c.before, c.after).without("shown_by")
	step := &planStep{Absent: c.verb.has("negation") || s.ends("goes") > 0 || s.starts("negation") > 0}
	s = s.without("negation").withoutLast("goes", "appears", "on_the_page")
	if i, n := s.index("holds"); i > 0 && i+n < len(s) {
		value := s[i+n:]
		step.Absent = value.starts("negation") > 0
		step.Expect, step.Is = []string{s[:i].String()}, new(value.without("negation").bare())
		if at, n := s[:i].index("within"); at > 0 && t.Try(steps(step).Steps[0]).Fit == ground.NoFit {
			step.Expect, step.In = []string{s[:at].String()}, s[at+n:i].String()
		}
		return steps(step)
	}
	if len(s) == 0 {
		return Result{} // a run waits for the page anyway
	}
	if i := slices.IndexFunc(s, token.Literal); i >= 0 && !slices.ContainsFunc(s.cut(i, i+1), isName) {
		s = s[i : i+1]
	}
	step.Expect = []string{s.bare()}
	return steps(step)
}
