package goal

import (
	"slices"
	"strings"
)

// lookForOrder cuts at "before" and "after", if an order follows.
func (s *splitter) lookForOrder(i int) int {
	rest := s.whole.tokens[i:]
	if n, _ := zhBefore.Prefix(rest); n > 0 && i > s.from {
		if head := s.trim(s.whole.to(i).from(s.from)).without(zhAt); verb.Starts(head.tokens) {
			s.from, s.deferred = i-len(head.tokens), true
			return s.cut(i, n, listed)
		}
	}
	n, _ := ordering.Prefix(rest)
	if n == 0 {
		return i
	}
	subject, _ := doer.Prefix(rest[n:])
	if n += subject; n == len(rest) {
		return i
	}
	if _, inflected := plainForm(rest[n]); !inflected && (subject == 0 && rest[0].Word != "but" || !verb.Starts(rest[n:])) {
		return i
	}
	if means.Starts(rest) && !strings.HasSuffix(rest[n].Word, "ing") { // "sort by updated" is no order to update
		return i
	}
	if s.inText(i, i+n) {
		return i
	}
	opens := s.trim(s.whole.to(i).from(s.from)).Empty() && s.link != listed || i > 0 && i == s.from && rest[0].Word != "but" && s.whole.tokens[i-1].Word == "and"
	switch {
	case means.Starts(rest):
		// "Close the dialog by clicking X" is done by the click, unless the first part spells something out.
		head := s.trim(s.whole.to(i).from(s.from))
		if readings := read(head); len(readings) == 0 || readings[0].types() || head.hasLiteral() || head.says(hedge) {
			return i
		}
		s.from = i + n
		// "By clicking its name" is about what the first part named.
		if r := read(head)[0]; r.is(Open, Click, Expand, Collapse) {
			s.topic = r.Target
		} else if names := head.from(1).names(); r.is(Command, Name) && len(names) == 1 && !s.whole.to(s.clauseEnd(i)).from(i).mentions(names[0].tokens[0]) {
			s.topic, s.where = names[0], names[0]
		}
	case earlier.Starts(rest) && !opens:
		s.cut(i, n, listed)
		s.link = preceding
	default:
		s.cut(i, n, sequenced)
		s.deferred = opens && !earlier.Starts(rest)
	}
	if plain, ok := plainForm(rest[n]); ok {
		rest[n] = plain
	}
	return i + n
}

// inText reports whether an ordering word, with its verb at a later token, is likelier part of a text:
// "Title: Before saving", "set Title to Life after saving".
func (s *splitter) inText(at, verbAt int) bool {
	head, after := s.trim(s.whole.to(at).from(s.from)), s.whole.tokens[verbAt+1:]
	if head.Empty() {
		return false
	}
	readings := read(head)
	lone := len(after) == 0 || list.Starts(after) || then.Starts(after)
	return head.ends(colon) || lone && earlier.Starts(s.whole.tokens[at:]) && len(readings) > 0 && readings[0].endsOpen(head)
}

// reorder puts segments in the order in which they are to be done.
func reorder(segments []segment) []segment {
	for i := 0; i < len(segments); i++ {
		end := i + 1
		switch s := &segments[i]; {
		case s.deferred:
			for end < len(segments) && (end == i+1 || segments[end].link >= stepped) {
				end++
			}
			s.link = sequenced
			rotate(segments[i:end], 1)
		case s.link == preceding && i > 0:
			for end < len(segments) && segments[end].link >= stepped && (segments[end].tokens[0].Respelled || !opener.Starts(segments[end].tokens)) {
				end++
			}
			// The clause that is put off keeps its whole path or list.
			from := i - 1
			for from > 0 && segments[from].link >= stepped && !opener.Starts(segments[from].tokens) {
				from--
			}
			s.link, segments[from].link = sequenced, sequenced
			rotate(segments[from:end], i-from)
		}
		i = end - 1
	}
	return segments
}

// rotate moves the first n segments to the end.
func rotate(segments []segment, n int) {
	slices.Reverse(segments[:n])
	slices.Reverse(segments[n:])
	slices.Reverse(segments)
}
