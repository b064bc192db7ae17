package goal

import (
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
)

// link is how a segment hangs on the one before it. Of two links in a row, the lower counts.
type link int

const (
	// sequenced segments are surely apart: "then", a semicolon, a new line.
	sequenced link = iota
	// preceding segments are written after the one that they come before: "save after ticking Meal".
	preceding
	// stopped segments follow a full stop.
	stopped
	// stepped segments follow an arrow, and slashed ones a slash or an arrow with no spaces around it.
	stepped
	slashed
	// listed segments follow "and" or a comma, which may also be part of a name.
	listed
)

// segment is the stretch of a goal that makes one clause.
type segment struct {
	Phrase
	link link
	// deferred segments are written before the ones that they come after: "before saving, tick Meal".
	deferred bool
	// spoken is the segment before its courtesies were trimmed.
	spoken Phrase
	// reason segments come before "so" or after "because".
	reason bool
	// topic is what a remark before the segment was about, and where is the place that one after it gave.
	topic, where Phrase
	// ready is the clause of a segment that needs no reading.
	ready *Clause
	// plain caches read(Phrase).
	plain    []Reading
	hasPlain bool
}

func (s *segment) readings() []Reading {
	if !s.hasPlain {
		s.plain, s.hasPlain = read(s.Phrase), true
	}
	return s.plain
}

// splitter cuts a goal at every word that may part two clauses. rejoin undoes the wrong cuts.
type splitter struct {
	whole    Phrase
	segments []segment
	// from, and the fields that a segment has too, describe the segment in hand.
	from         int
	link         link
	deferred     bool
	reason       bool
	topic, where Phrase
	// polite says that a courtesy has been seen, after which a question mark asks nothing.
	polite bool
	// items counts the bullets and numbers so far.
	items int
}

func split(whole Phrase) []segment {
	s := splitter{whole: whole}
	for i := 0; i < len(whole.tokens); {
		i = max(i+1, s.look(i))
	}
	s.cut(len(whole.tokens), 0, sequenced)
	return s.segments
}

// look cuts at a token if it parts two clauses, and returns the next one to look at.
func (s *splitter) look(i int) int {
	rest := s.whole.tokens[i:]
	if i == s.from || s.nextItem(rest) {
		if n := marker(s.whole, i); n > 0 {
			s.items++
			return s.cut(i, n, sequenced)
		}
	}
	// With a capital in mid-sentence, the "Go" of "tick Rust, Go and Zig" is a name.
	item := (i > s.from || s.link == listed) && rest[0].Capital() && len(rest) > 1 && rest[1].Word == "and"
	if i == s.from && !item {
		if n, _ := lead.Prefix(rest); n > 1 && !joint.Starts(rest) {
			return i + n
		}
	}
	if next := s.lookForAside(i); next > i {
		return next
	}
	if rest[0].Word == "(" && sameFor.Starts(rest[1:]) {
		return s.cut(i, 1, sequenced)
	}
	if next := s.lookForDetail(i); next > i {
		return next
	}
	if next := s.lookForSequel(i); next > i {
		return next
	}
	if !rest[0].Known() {
		return i
	}
	if n, _ := unbroken.Prefix(rest); n > 0 && !item {
		return i + n
	}
	if next := s.lookForOrder(i); next > i {
		return next
	}
	if n, _ := then.Prefix(rest); n > 0 {
		return s.cut(i, n, sequenced)
	}
	if n, _ := list.Prefix(rest); n > 0 {
		if rest[0].Word == "." && len(rest) > 3 && rest[1].Word == "(" && rest[3].Word == ")" && rest[2].Word >= "a" {
			return i // a short label with its unit: "Max. (kg)"
		}
		if rest[0].Word == "." || rest[0].Word == "!" {
			return s.cut(i, n, stopped)
		}
		return s.cut(i, n, listed)
	}
	if i == s.from {
		if arrow.Starts(rest) {
			return s.cut(i, 1, stepped)
		}
		return i
	}
	n, _ := joint.Prefix(rest)
	switch before := s.whole.to(i).from(s.from); {
	case arrow.Starts(rest) && before.end() < rest[0].From:
		return s.cut(i, 1, stepped)
	case arrow.Starts(rest), rest[0].Word == "/":
		return s.cut(i, 1, slashed)
	case colon.Starts(rest) && before.last().Quoted && len(before.tokens) > 2 && !locative.Starts(s.trim(before).tokens) && plainVerb.Starts(rest[1:]):
		return s.cut(i, 1, sequenced) // Edit on "Oslo": set Seat to Aisle
	case colon.Starts(rest) && len(rest) > 2 && len(before.tokens) == 2 && fresh.Starts(before.tokens) && before.from(1).is(thing) && (plainVerb.Starts(rest[1:]) || fieldName.Starts(rest[1:])):
		s.cut(i, 1, sequenced) // New issue: subject Leak
		s.segments[len(s.segments)-1].ready = &Clause{Text: before.String(), Count: 1, Readings: []Reading{{Action: Create, Target: before.from(1)}}}
		return s.from
	case nor.Starts(rest) && not.Starts(s.trim(before).tokens):
		return s.cut(i, 1, listed)
	case n > 0 && not.Starts(rest) && startsOrder(rest[n:]):
		s.cut(i, 0, listed) // "without" belongs to the clause that it negates
	case n > 0 && (opener.Starts(rest[n:]) || zhAfter.Starts(rest) && (list.Starts(rest[n:]) || joint.Starts(rest[n:]))):
		return s.cut(i, n, listed)
	case len(before.tokens) > 1 && startsTail(s.whole.tokens, i) && (rest[0].Han() || !before.ends(glue)) && (rest[0].Han() || !before.hasHan()), rest[0].Word == "with" && startsDetails(s.trim(before), rest):
		s.cut(i, 0, listed)
	}
	return i
}

// nextItem finds the "2" of "1) open Users 2) click Invite", in a list that is all on one line.
func (s *splitter) nextItem(rest []lexicon.Token) bool {
	if s.items == 0 {
		return false
	}
	n, _ := numberOf(rest[:1])
	return n == s.items+1 && !strings.Contains(strings.TrimSpace(s.whole.source), "\n")
}

// cut ends the segment in hand at a separator of n tokens, and returns where the next starts.
func (s *splitter) cut(at, n int, next link) int {
	if part := s.trim(s.whole.to(at).from(s.from)); !part.Empty() {
		s.segments = append(s.segments, segment{Phrase: part, spoken: s.whole.to(at).from(s.from), link: s.link, deferred: s.deferred, reason: s.reason, topic: s.topic, where: s.where})
		s.link, s.deferred, s.reason, s.topic, s.where = next, false, false, Phrase{}, Phrase{}
	}
	s.from, s.link = at+n, min(s.link, next)
	return s.from
}

// startsTail finds the last verb of "输入 Jev 回车", which nothing parts from the value.
func startsTail(tokens []lexicon.Token, i int) bool {
	n, _ := tail.Prefix(tokens[i:])
	rest := tokens[i+n:]
	return n > 0 && !tokens[i-1].Han() && !arrow.Starts(tokens[i-1:]) && !verb.Starts(tokens[i-1:]) && (len(rest) == 0 || list.Starts(rest) || then.Starts(rest))
}

// startsDetails finds the "with" of "create a user named Ada with role Editor".
func startsDetails(before Phrase, rest []lexicon.Token) bool {
	n, _ := create.Prefix(before.tokens)
	if n == 0 || called.Starts(rest) {
		return false
	}
	if called.Index(before.tokens) < 0 {
		return indefinite.Starts(before.tokens[n:])
	}
	label := Phrase{before.source, rest[1:]}.without(article)
	return before.last().Literal() || fieldName.Starts(label.tokens) || len(label.tokens) > 1 && !label.tokens[0].Capital() && label.tokens[1].Literal()
}
