package goal

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
)

// link is how a segment hangs on the one before it.
type link int

const (
	// sequenced segments are surely apart: "then", a semicolon.
	sequenced link = iota
	// listed segments follow "and" or a comma, which may also be part of a name.
	listed
)

// segment is the stretch of a goal that makes one clause.
type segment struct {
	Phrase
	link link
}

func split(whole Phrase) []segment {
	var segments []segment
	from, how := 0, sequenced
	cut := func(to, next int, nextLink link) {
		if part := trim(whole.to(to).from(from)); !part.Empty() && !numbering(part, whole.tokens[to:]) {
			segments = append(segments, segment{part, how})
			how = nextLink
		}
		from, how = next, min(how, nextLink)
	}
	for i := 0; i < len(whole.tokens); i = max(i+1, from) {
		rest := whole.tokens[i:]
		if rest[0].Literal() {
			continue
		}
		if n, _ := lead.Prefix(rest); n > 1 && i == from && !joint.Starts(rest) {
			i += n - 1 // nothing is parted by the "and" of "go ahead and", or the 后 of 最后
		} else if n, _ := then.Prefix(rest); n > 0 {
			cut(i, i+n, sequenced)
		} else if n, _ := list.Prefix(rest); n > 0 {
			cut(i, i+n, listed)
		} else if n, _ := joint.Prefix(rest); n > 0 && i > from && opener.Starts(rest[n:]) {
			if not.Starts(rest) {
				n = 0 // "without" belongs to the clause that it negates
			}
			cut(i, i+n, listed)
		} else if i > from+1 && startsTail(whole.tokens, i) {
			cut(i, i, listed)
		}
	}
	cut(len(whole.tokens), 0, sequenced)
	return moveLogins(rejoin(segments))
}

// numbering reports whether a part is the "2" of a list item that starts "2. click".
func numbering(part Phrase, rest []lexicon.Token) bool {
	_, isNumber := numberOf(part.tokens)
	return isNumber && len(rest) > 1 && (rest[0].Word == "." || rest[0].Word == "、") && opener.Starts(rest[1:])
}

// startsTail finds the last verb of "输入 Jev 回车", which nothing parts from the value.
func startsTail(tokens []lexicon.Token, i int) bool {
	n, _ := tail.Prefix(tokens[i:])
	rest := tokens[i+n:]
	return n > 0 && tokens[i].Han() && !tokens[i-1].Han() && (len(rest) == 0 || list.Starts(rest) || then.Starts(rest))
}

// trim drops the courtesies around a clause.
func trim(p Phrase) Phrase {
	for {
		n, _ := lead.Prefix(p.tokens)
		rest := p.from(n)
		// "First" leads "first click Save", but not "first name: Ada".
		if n == 0 || !rest.Empty() && !opener.Starts(rest.tokens) && !startsClause(p, rest) {
			break
		}
		if rest.Empty() && !p.tokens[0].Han() && p.tokens[0].Word == "next" {
			break
		}
		p = rest
	}
	if n, _ := preamble.Prefix(p.tokens); n > 0 {
		if p = p.from(n); !p.Empty() && (p.tokens[0].Word == ":" || p.tokens[0].Word == "：") {
			p = p.from(1)
		}
	}
	if n, _ := trail.Suffix(p.tokens); n > 0 && !p.tokens[len(p.tokens)-1].Literal() {
		p = p.to(len(p.tokens) - n)
	}
	if n := len(p.tokens); n > 0 && (p.tokens[n-1].Word == "?" || p.tokens[n-1].Word == "？") {
		p = p.to(n - 1)
	}
	return p
}

func startsClause(p, rest Phrase) bool {
	_, placed := locative.longest(rest.tokens)
	return placed || with.Starts(rest.tokens) || p.tokens[0].Han() && !rest.tokens[0].Han()
}

// rejoin undoes the cuts that parted a clause from its place, or a value from its end.
func rejoin(segments []segment) []segment {
	var joined []segment
	for i, s := range segments {
		if n := len(joined); n > 0 && s.link == listed && belongTogether(joined[n-1].Phrase, s.Phrase, i == len(segments)-1) {
			joined[n-1].Phrase = joined[n-1].through(s.Phrase)
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

func belongTogether(first, second Phrase, last bool) bool {
	switch {
	case placeOnly(first), placeOnly(second) && last:
		return true
	case opener.Starts(second.tokens) || first.tokens[len(first.tokens)-1].Literal() || second.tokens[0].Literal():
		return false
	case search.Starts(first.tokens):
		return len(second.tokens) <= 3 && verb.Index(second.tokens) < 0 // search for salt and pepper
	}
	readings := read(first) // type salt and pepper into Notes
	return len(readings) == 1 && readings[0].Action == Fill && readings[0].Target.Empty()
}

func placeOnly(p Phrase) bool {
	_, placed := locative.longest(p.tokens)
	return placed && !slices.ContainsFunc(read(p), func(r Reading) bool { return !r.Guessed })
}

// moveLogins turns "log in with A and B" into "with A", "B", "log in".
func moveLogins(segments []segment) []segment {
	for i := 0; i < len(segments); i++ {
		s := segments[i]
		n, _ := login.Prefix(s.tokens)
		if _, ok := credentials.longest(s.tokens[n:]); n == 0 || !ok {
			continue
		}
		end := i + 1
		for end < len(segments) && segments[end].link == listed && !opener.Starts(segments[end].tokens) {
			end++
		}
		parts := []segment{{s.from(n), s.link}}
		if cut := with.Index(s.tokens[n+1:]); cut > 0 { // as Ada with password x
			parts = []segment{{s.to(n + 1 + cut).from(n), s.link}, {s.from(n + 1 + cut), sequenced}}
		}
		parts = append(parts, segments[i+1:end]...)
		if end == len(segments) || !sendsLogin(segments[end].Phrase) {
			parts = append(parts, segment{s.to(n), sequenced})
		}
		segments = slices.Replace(segments, i, end, parts...)
	}
	return segments
}

// sendsLogin reports whether a clause after the credentials sends them itself.
func sendsLogin(p Phrase) bool {
	if n, _ := not.Prefix(p.tokens); n > 0 {
		p = p.from(n)
	}
	return sendsOrForbids(Clause{Readings: read(p)})
}
