package goal

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
)

var (
	afterword    = lexicon.Get("afterword")
	alsoSets     = lexicon.Get("also_sets")
	setAfterword = lexicon.Get("set_afterword")
	whose        = lexicon.Get("whose")
)

// withoutAfterword takes off the words after a value that are no part of it: "(without quotes)", "for this ticket".
func withoutAfterword(p Phrase) Phrase {
	shorter, replaces := p.withoutLast(afterword), false
	if n := len(p.tokens); len(shorter.tokens) == n {
		shorter, replaces = p.withoutLast(setAfterword), true
		if n > 3 && p.from(n-1).is(thing) && p.tokens[n-2].Text == "this" && slices.Contains([]string{"for", "on"}, p.tokens[n-3].Text) {
			shorter = p.to(n - 3)
		}
	}
	if len(shorter.tokens) == len(p.tokens) || p.tokens[len(shorter.tokens)].Capital() || p.last().Capital() {
		return p
	}
	if readings := read(shorter); len(readings) > 0 && readings[0].types() && readings[0].Value.end() == shorter.end() &&
		(!replaces || readings[0].is(Set) && !readings[0].Guessed && !readings[0].Terse && !readings[0].Target.withoutArticle().is(note)) {
		return shorter
	}
	return p
}

// lookForSequel cuts where a value is followed by more to do, without "and": "set A to x plus the role to y",
// "set A to x - then save". It returns the next token to look at, or i.
func (s *splitter) lookForSequel(i int) int {
	rest := s.whole.from(i)
	if i == s.from || i-s.from > maxClause || len(rest.tokens) < 2 || rest.tokens[0].Capital() {
		return i
	}
	if after := rest.from(1); (dash.Starts(rest.tokens) || plus.Starts(rest.tokens)) && s.whole.tokens[i-1].To < rest.start() &&
		(after.tokens[0].Text == "then" || plus.Starts(rest.tokens) && after.is(submitting)) {
		return s.cut(i, 1, sequenced)
	}
	n, _ := alsoSets.Prefix(rest.tokens)
	if n == 0 || n == len(rest.tokens) {
		return i
	}
	label := rest.from(n).without(definite)
	if length, _ := fieldName.Prefix(label.tokens); length == 0 || !to.Starts(label.tokens[length:]) {
		return i
	}
	if readings := read(s.trim(s.whole.to(i).from(s.from))); len(readings) == 0 || !readings[0].is(Set) {
		return i
	}
	return s.cut(i, n, listed)
}

// lookForDetail cuts a field's value from the name of a new thing, in "add a user named Kim whose role is
// Editor" and "add a user named Kim (role Editor)". It returns the next token to look at, or i.
func (s *splitter) lookForDetail(i int) int {
	rest := s.whole.from(i)
	n, _ := whose.Prefix(rest.tokens)
	if n == 0 && rest.tokens[0].Word != "(" || i == s.from || i-s.from > maxClause {
		return i
	}
	if head := s.trim(s.whole.to(i).from(s.from)); !create.Starts(head.tokens) || called.Index(head.tokens) < 0 {
		return i
	}
	label, _ := fieldName.Prefix(rest.tokens[max(n, 1):])
	if label == 0 {
		return i
	}
	if n > 0 {
		return s.cut(i, n, listed)
	}
	end := slices.IndexFunc(rest.tokens, func(t token) bool { return t.Word == ")" })
	if end <= label+1 {
		return i
	}
	rest.tokens[end] = rest.tokens[end].Respell(",")
	return s.cut(i, 1, listed)
}
