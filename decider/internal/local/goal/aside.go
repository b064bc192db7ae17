package goal

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
)

var (
	both        = lexicon.Get("both")
	consequence = lexicon.Get("consequence")
	contrast    = lexicon.Get("contrast")
	dash        = lexicon.Get("dash")
	former      = lexicon.Get("former")
	currently   = lexicon.Get("currently")
	reason      = lexicon.Get("reason")
)

// lookForAside cuts where an order meets words that are none: a reason, a question, a contrast or a
// parenthesis. It returns the next token to look at, or i if there is no such place.
func (s *splitter) lookForAside(i int) int {
	rest := s.whole.from(i)
	if len(rest.tokens) < 2 || !rest.tokens[0].Known() || i-s.from > maxClause {
		return i
	}
	head := s.whole.to(i).from(s.from)
	switch first := rest.tokens[0]; {
	case question.Starts(rest.tokens) && (rest.tokens[1].Capital() || rest.tokens[1].Han() || startsOrder(rest.tokens[1:])):
		if asked := s.trim(head); !asked.Empty() && s.polite {
			return s.cut(i, 1, stopped)
		} else if wh.Starts(asked.tokens) || exists.Starts(asked.tokens) {
			return s.cut(i+1, 0, stopped)
		}
	case first.Word == "(":
		return s.parenthesis(i)
	case consequence.Starts(rest.tokens):
		return s.afterReason(i)
	case contrast.Starts(rest.tokens):
		return s.skipContrast(i)
	case reason.Starts(rest.tokens):
		if why := rest.without(reason); isSubject(why) && (head.Empty() || first.Word != "as" && !s.endsInText(head)) {
			s.cut(i, len(rest.tokens)-len(why.tokens), listed)
			s.reason = true
			return s.from
		}
	case dash.Starts(rest.tokens) && !head.Empty():
		if after := rest.from(1); !s.endsInText(head) && isSubject(after) || isStatement(head) && startsOrder(after.tokens) {
			return s.cut(i, 1, stopped)
		}
	case colon.Starts(rest.tokens) && plainVerb.Starts(rest.tokens[1:]) && (len(head.tokens) > 2 && isSubject(head) || announces(head) || head.is(chatter)):
		s.reason = true // Let's tidy up: open Drafts
		return s.cut(i, 1, sequenced)
	}
	return i
}

// announces reports whether words only name what the steps after them are for: "add him", "create a user".
func announces(p Phrase) bool {
	object := p.without(command)
	return command.Starts(p.tokens) && len(p.names()) == 0 && (object.is(pronoun) || some.Starts(object.tokens) && object.from(1).without(fresh).is(thing))
}

func isSubject(p Phrase) bool { return subject.Starts(p.tokens) || wishes.Starts(p.tokens) }

// endsInText reports whether words end in an unquoted text, of which what follows may be more.
func (s *splitter) endsInText(head Phrase) bool {
	head = s.trim(head)
	readings := read(head)
	return len(readings) > 0 && readings[0].endsOpen(head)
}

// afterReason cuts at the "so" of "I moved, so open Address", and marks the sentence so far as a reason.
func (s *splitter) afterReason(i int) int {
	rest, head := s.whole.from(i), s.whole.to(i).from(s.from)
	if to.Starts(rest.tokens) {
		return i
	}
	if n, _ := because.Prefix(rest.tokens); n > 0 {
		// "So that its title becomes "X"" is no mere purpose.
		if end := s.clauseEnd(i); rest.tokens[1].Word == "that" && s.whole.tokens[end-1].Literal() && is.Index(s.whole.tokens[i:end]) > 0 {
			return s.cut(i, n, sequenced)
		}
		return i
	}
	n, _ := consequence.Prefix(rest.tokens)
	after := s.whole.to(s.clauseEnd(i + n)).from(i + n)
	if !startsClause(after, after) && !lead.Starts(after.tokens) && !preamble.Starts(after.tokens) && !after.is(resumes) || !head.Empty() && !isStatement(head) || head.Empty() && s.link == sequenced {
		return i
	}
	s.cut(i, n, sequenced)
	for j := len(s.segments) - 1; j >= 0 && !s.segments[j].reason; j-- {
		if s.segments[j].reason = true; s.segments[j].link != listed {
			break
		}
	}
	return s.from
}

// clauseEnd finds the next mark that may end a clause.
func (s *splitter) clauseEnd(i int) int {
	for last := min(len(s.whole.tokens), i+maxClause); i < last; i++ {
		if rest := s.whole.tokens[i:]; list.Starts(rest) || then.Starts(rest) || question.Starts(rest) {
			break
		}
	}
	return i
}

// skipContrast drops the "rather than Save" of a click, or of a value that takes another's place. Among
// boxes it would ask for an untick as well, so there it stays, and stops the clause.
func (s *splitter) skipContrast(i int) int {
	end := s.clauseEnd(i)
	head, other := s.trim(s.whole.to(i).from(s.from)), s.whole.to(end).from(i).without(contrast)
	readings := read(head)
	if len(readings) == 0 || len(other.tokens) > 5 || other.says(hedge) || into.Index(other.tokens) >= 0 {
		return i
	}
	if r := readings[0]; r.is(Click, Open, Press, Command, Submit) || r.is(Set, Fill, Choose) && !r.Target.Empty() && (!r.endsOpen(head) || len(r.Value.tokens) == 1 && (!r.Value.tokens[0].Capital() || !r.is(Fill) && len(other.tokens) == 1) || other.says(pronoun)) {
		return s.cut(i, end-i, listed)
	}
	return i
}

// parenthesis drops the "(not Save as)" after a name, and makes a clause of "(it's under Help)".
func (s *splitter) parenthesis(i int) int {
	rest, head := s.whole.from(i+1), s.whole.to(i).from(s.from)
	n := slices.IndexFunc(rest.tokens[:min(len(rest.tokens), maxDescribed)], func(t token) bool { return t.Word == ")" })
	if n < 2 || head.Empty() {
		return i
	}
	inside, after := rest.to(n), rest.from(n+1)
	readings := read(s.trim(head))
	closes := after.Empty() || s.clauseEnd(i+n+2) == i+n+2
	switch {
	case len(readings) == 0:
	case closes && (givesFormer(inside, readings[0]) || slices.ContainsFunc(byRules(inside), func(r Reading) bool { return r.is(noAction) })):
		return s.cut(i, n+2, listed)
	case s.endsInText(head):
	case saysOnlyHow(inside, readings[0]):
		return s.cut(i, n+2, listed)
	case inside.tokens[0].Text == "not" && readings[0].is(Click, Open, Command, Submit) && (inside.tokens[1].Capital() || inside.tokens[1].Literal() || definite.Starts(inside.tokens[1:])):
		return s.cut(i, n+2, listed)
	case closes && inside.tokens[0].Text == "not" && readings[0].is(Choose, Tick) && inside.isName(1): // as if after a comma
		s.whole.tokens[i+n+1] = s.whole.tokens[i+n+1].Respell(",")
		return s.cut(i, 1, listed)
	case closes && (isSubject(inside) || inside.is(chatter) || not.Starts(inside.tokens) && startsOrder(inside.without(not).tokens) || theOne.Starts(inside.tokens)):
		// The closing mark is blanked, so that what is inside is cut up like any other words.
		s.whole.tokens[i+n+1] = s.whole.tokens[i+n+1].Respell(",")
		return s.cut(i, 1, sequenced)
	}
	return i
}

// saysOnlyHow reports whether an aside names no more than the kind of control that an order works, as
// "(click the column header)" does.
func saysOnlyHow(aside Phrase, order Reading) bool {
	control := aside
	if how := byRules(aside); stated(how) {
		if control = how[0].Target; !how[0].is(order.Action) && (!how[0].is(Click) || !order.is(Open, Sort, Expand, Collapse, Tick, Untick, Choose)) {
			return false
		}
	}
	return definite.Starts(control.tokens) && control.from(1).is(role) && !control.last().Capital()
}

// givesFormer reports whether an aside only says which value an order replaces, as "(currently 30)" does.
// After words that are to be typed it may be more of them.
func givesFormer(aside Phrase, order Reading) bool {
	if !order.is(Set, Fill, Choose) || len(order.Value.tokens) != 1 {
		return false
	}
	_, counted := numberOf(order.Value.tokens)
	old := aside.without(former).without(subject).withoutLast(former)
	if len(old.tokens) != 1 || len(aside.tokens) == 1 || aside.tokens[0].Capital() {
		return false
	}
	return counted || order.Value.Quoted() || order.is(Choose) && !aside.says(not) || aside.says(currently)
}
