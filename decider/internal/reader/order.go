package reader

import (
	"slices"
	"strings"
)

// order is the verb that makes some words an order, and where it stands among them.
type order struct {
	act       act
	from, end int
	chinese   bool
}

func (o order) found() bool { return o.end > 0 }

func orderAt(s span, i int) order {
	a, length := verbAt(plainVerb(s[i:]))
	if length == 0 {
		return order{}
	}
	if length > 1 && s[i+1].Capital() && s[i+1].Text != strings.ToUpper(s[i+1].Text) { // "click On hold"
		if own, n := verbAt(plainVerb(s[i : i+1])); n > 0 && own.is(click, open, typeIn) {
			a, length = own, n
		}
	}
	return order{a, i, i + length, s[i].Han()}
}

func lengthOfVerb(s span) int {
	_, n := verbAt(s)
	return n
}

// withoutLead takes off "please" and "first", but not the start of "First name".
func (s span) withoutLead() span {
	for n := s.starts("lead"); n > 0 && n < len(s) && s.starts("fixed") == 0 && !slices.ContainsFunc(s[1:n], isName); n = s.starts("lead") {
		if n+1 < len(s) && (s[n].Word == "," || n > 1 && s[n:].starts("colon") > 0) {
			n++
		}
		s = s[n:]
	}
	return s
}

// orderOf finds the verb of an order: at its start, after a negation or a place, or anywhere in Chinese.
func orderOf(s span) order {
	rest := s.withoutLead().without("not", "ordering", "doer").withoutLead()
	if len(rest) == 0 || rest.ends("zh_leave") > 0 {
		return order{}
	}
	start := len(s) - len(rest)
	first := orderAt(s, start)
	if first.act.is(command, sortBy, create, ask, typeIn, answer) && !first.chinese && s[first.end:].starts("colon") > 0 {
		first = order{} // "Type: Bug"
	}
	if first.found() && !first.chinese && !rest[0].Capital() {
		return first
	}
	if o := chineseOrder(s, start); o.found() {
		return o
	}
	if first.found() && !first.chinese {
		return first
	}
	if rest.starts("locative") > 0 {
		return orderAfterPlace(s, start)
	}
	return order{}
}

// orderAfterPlace finds the verb of "under Posts click Add New".
func orderAfterPlace(s span, start int) order {
	for i := start + 1; i < len(s); i++ {
		a, length := verbAt(s[i:])
		if length == 0 || s[i].Capital() || s[i-1:].starts("article") > 0 {
			continue
		}
		before := s[:i].withoutLast("lead").last()
		if before.Word == "," || before.Word == ":" || s[i:].starts("sure_verb") > 0 || isName(before) && a != command {
			return order{a, i, i + length, false}
		}
	}
	return order{}
}
