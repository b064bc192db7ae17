package goal

import (
	"slices"
	"strings"
)

// maxRun is the most segments that one value or one list is looked for in.
const maxRun = 12

// rejoin undoes the cuts that parted a clause from its place, or a value from its end.
func rejoin(segments []segment) []segment {
	joined := segments[:0]
	for i := 0; i < len(segments); i++ {
		s := segments[i]
		for s.ready == nil && len(s.tokens) <= maxClause {
			rest := segments[i+1 : min(len(segments), i+1+maxRun)]
			if end := slices.IndexFunc(rest, func(s segment) bool { return s.ready != nil }); end >= 0 {
				rest = rest[:end]
			}
			n := belonging(&s, rest)
			if n == 0 {
				break
			}
			for _, next := range rest[:n] {
				s.Phrase, s.hasPlain = s.through(next.Phrase), false
			}
			i += n
		}
		joined = append(joined, s)
	}
	return joined
}

// belonging counts the segments after one that are part of its clause.
func belonging(s *segment, rest []segment) int {
	if len(rest) == 0 {
		return 0
	}
	next := &rest[0]
	if next.link == stepped && at.Starts(s.tokens) && placeOnly(s) && (next.tokens[0].Capital() || !opener.Starts(next.tokens)) {
		s.Phrase, s.hasPlain = s.without(at), false // "in Settings > General, ..." is a path to follow
		return 0
	}
	readings := s.readings()
	switch {
	case s.reason || next.reason || wishes.Starts(s.tokens) && locate.Starts(s.tokens) || locative.Starts(s.tokens) && (s.says(exists) || purpose.Starts(s.tokens)):
		return 0
	case placeOnly(s) && (next.link == listed || next.link == stepped || locate.Starts(s.tokens) || s.ends(colon)):
		return 1
	case s.ends(colon) && len(readings) > 0 && s.withoutLast(colon).is(verb):
		return 1
	case next.link == listed && (placeOnly(next) && !locate.Starts(next.tokens) && (len(rest) == 1 || rest[1].link != listed) || called.Starts(next.tokens) && create.Starts(s.tokens)):
		return 1
	case next.link == listed && except.Starts(s.tokens) && !stated(readings):
		return 1
	case len(readings) == 0:
		return 0
	}
	r := readings[0]
	switch {
	case r.is(Name) && fieldName.Starts(s.tokens) && s.last().Capital() && !s.is(fieldName) && s.end() <= next.start() && strings.TrimSpace(s.gap(next.Phrase)) == "and" && isProse(next):
		return 1 // title Salt and pepper
	case next.link == listed && r.is(Click, Name) && r.Target.is(assent) && speaker.Starts(next.tokens):
		return 1 // click Yes, I am sure
	case next.link == listed && r.is(Sort) && next.is(order):
		return 1
	case next.link == listed && r.All && (except.Starts(next.tokens) || len(r.Except) > 0 && !opener.Starts(next.tokens) || strings.Contains(s.gap(next.Phrase), "but") && !opener.Starts(next.tokens)):
		return 1
	case !r.endsOpen(s.Phrase) && (!r.is(Fill) || !s.is(verb)) && !s.is(typeVerb):
		return 0
	}
	if n := untilField(r, rest); n > 0 {
		return n
	}
	if continuesValue(s, r, rest) {
		return 1
	}
	return 0
}

func placeOnly(s *segment) bool {
	return locative.Starts(s.tokens) && !slices.ContainsFunc(s.readings(), func(r Reading) bool { return !r.Guessed || !r.Scope.Empty() }) &&
		(colon.Index(s.tokens) < 0 || s.ends(colon))
}

// gap gives what is written between a phrase and a later one; "" if they were reordered, or one is our own wording.
func (p Phrase) gap(later Phrase) string {
	if p.source != later.source || p.end() > later.start() {
		return ""
	}
	return p.source[p.end():later.start()]
}

// untilField finds the end of "type Hello, world. Bye into Notes": the segment that names the field.
func untilField(r Reading, rest []segment) int {
	if !r.is(Fill, Append, Name) || !r.Target.Empty() && !r.is(Name) {
		return 0
	}
	for i := range rest {
		s := &rest[i]
		n, _ := opener.Prefix(s.tokens)
		// "... and paste into Notes" has a verb, but nothing for it to act on.
		if n > 0 && stated(s.readings()) && !into.Starts(s.tokens[n:]) || s.tokens[0].Literal() {
			return 0
		}
		if s.link == listed && into.Index(s.tokens) >= 0 && n == 0 || slices.ContainsFunc(s.tokens[:len(s.tokens)-1], func(t token) bool { return t.Word == "into" }) || into.Index(s.tokens) >= 0 && s.ends(role) {
			return i + 1
		}
	}
	return 0
}

// continuesValue decides whether the next segment is more of an unquoted value that ends a clause.
func continuesValue(s *segment, r Reading, rest []segment) bool {
	next := &rest[0]
	gap := strings.TrimSpace(s.gap(next.Phrase))
	if next.link == slashed {
		return true
	}
	if next.link != listed && next.link != stopped || next.hasLiteral() || r.is(Search) && isStatement(next.Phrase) {
		return false
	}
	// "Enter" may list labels and values, but all that follows a bare "type" is text.
	if r.is(Fill) && r.Target.Empty() && dictate.Starts(s.tokens) {
		return !startsOrder(next.tokens) && !locative.Starts(next.tokens)
	}
	if colon.Index(next.tokens) >= 0 {
		return false
	}
	// In a list with a label on each line, a value runs to the end of its line.
	if r.Guessed && ownsLine(s, rest) {
		return !stated(next.readings()) && !next.is(submitting)
	}
	if r.is(Search) && gap == "and" && next.is(command) && !next.is(submitting) {
		return true // search for plug and play
	}
	if next.link != listed || startsOrder(next.tokens) || lead.Starts(next.tokens) || fieldName.Starts(next.tokens) || locative.Starts(next.tokens) || stated(next.readings()) {
		return false
	}
	_, year := numberOf(next.tokens)
	comma := gap == "," || gap == "，" || gap == "、"
	switch {
	case year && comma:
		return true // March 3, 2026
	case r.is(Search):
		return len(next.tokens) <= 3 && verb.Index(next.tokens) < 0 && !possessive.Starts(next.tokens)
	case r.is(Create, rename):
		return !comma || len(next.tokens) == 1
	case next.says(to) && !r.Guessed || next.says(is) || slices.ContainsFunc(next.readings(), func(r Reading) bool { return r.is(Set) }):
		return false // another label and its value
	}
	// Bare words at the very end may be the button that sends the form, so something plainer must follow.
	sure := gap == "and" && isProse(next) && !r.Value.Empty() && r.Value.tokens[0].Capital() || r.is(Fill) && r.Target.Empty() && len(r.Value.tokens) == 1 || next.tokens[0].Han() || len(rest) > 1 && (startsOrder(rest[1].tokens) || colon.Index(rest[1].tokens) > 0 || len(rest[1].tokens) == 1)
	return sure && (!comma || len(next.tokens) == 1 || next.tokens[0].Han() || len(rest) > 1 && colon.Index(rest[1].tokens) > 0 && colon.Index(s.tokens) > 0)
}

// isProse reports whether a segment is plain words in lower case, with no verb, label or value among them.
func isProse(s *segment) bool {
	return !s.tokens[0].Capital() && !s.tokens[0].Han() && len(s.names()) == 0 && !opener.Starts(s.tokens) && !lastWord.Starts(s.tokens) && !fieldName.Starts(s.tokens) && !s.ends(switched) && !s.ends(role)
}

// ownsLine reports whether a segment starts a line of several, and no other label is on that line.
func ownsLine(s *segment, rest []segment) bool {
	if s.link != sequenced || !strings.Contains(strings.TrimSpace(s.source), "\n") {
		return false
	}
	for _, next := range rest {
		if next.link == sequenced {
			break
		}
		if colon.Index(next.tokens) >= 0 {
			return false
		}
	}
	return true
}
