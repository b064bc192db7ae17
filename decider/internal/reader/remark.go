package reader

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/mention"
)

// isRemark reports whether words are a statement or a courtesy, and no order.
func isRemark(s span) bool {
	if s = s.without("lead"); s.is("chatter") || s.is("trail") || s.is("lead") || s.is("preamble") {
		return true
	}
	if _, end := orderIn(s); end > 0 {
		return false
	}
	i, _ := s.index("finite")
	return s.starts("subject")+s.starts("exists")+s.starts("whenever")+s.starts("reason") > 0 || i > 0 && !s[:i].has("colon") && !s[:i].has("joint") || s.ends("foreseen") > 0
}

// remark deals with a statement. It returns the clauses that it stands for, and whether it is understood. What is
// only background becomes the topic of the order after it.
func (p *parser) remark(s span, orders span) (understood bool) {
	s = s.without("lead", "reason")
	finite, n := s.index("finite")
	said := mention.New(s)
	switch should, length := s.index("should"); {
	case s.is("chatter") || s.is("trail") || s.is("lead") || s.is("preamble"):
	case s.starts("whenever") > 0 && s.ends("foreseen") > 0 && slices.ContainsFunc(s, isName):
		p.add(clause{text: s.String(), act: wait, after: s.without("whenever").withoutLast("foreseen")})
	case s.starts("deferring") > 0 && s.ends("myself") > 0:
		c := p.read(s.without("deferring").withoutLast("myself"))
		c.text, c.negated = s.String(), true
		p.add(c)
	case s.has("forbidden"):
		p.add(clause{text: s.String(), act: submit, negated: true, verb: s[len(s)-1:]})
	case s.starts("exists") > 0 && slices.ContainsFunc(s, isName):
		p.topic = s.without("exists")
	case s.starts("lies") > 0 && s.without("lies").starts("lies_in") > 0 && len(p.clauses) > 0:
		last := &p.clauses[len(p.clauses)-1]
		last.topic = slices.Concat(last.topic, s.without("lies", "lies_in"))
	case should > 0 && !s[:should].is("pronoun") && !s[should:].is("foreseen") && (len(orders) == 0 || s[should+length:].hasLiteral() || s[should+length:].is("state") || s[should:].starts("is") > 0):
		value := s[should+length:].without("get")
		if on, isState := stateOf(value.sentenceUntil("at")); isState {
			p.add(clause{text: s.String(), act: map[bool]act{true: turnOn, false: turnOff}[on], after: s[:should], topic: p.topic})
		} else {
			p.add(clause{text: s.String(), act: set, after: slices.Concat(s[:should], words("to"), value.withoutLast("trail")), topic: p.topic})
		}
	case s.starts("unwanted") > 0 && len(orders) == 0:
		p.add(clause{text: s.String(), act: turnOff, after: s.without("unwanted").withoutLast("trail")})
	case s.starts("wishes") > 0 && len(orders) == 0:
		p.add(clause{text: s.String(), act: turnOn, after: s.without("wishes")})
	case s.starts("wishes") > 0 && !said.In(orders.String()).Meets(said.Content()), // nothing shows that the steps fulfil it
		s.starts("copula") > 0 && s.without("copula").starts("some") > 0, // it may be what a form is to say
		s.starts("subject") > 0 && s.has("singles_out"), s.has("obliges") && !s.has("foreseen") && s.starts("wishes")+s.starts("unwanted") == 0,
		finite > 0 && s[:finite].without("article").is("field_name") && isName(s.last()) && n > 0:
		return false
	default:
		p.topic = slices.Concat(p.topic, words(";"), s)
	}
	return true
}

// sentenceUntil gives the words before the first phrase of a class that follows one.
func (s span) sentenceUntil(name string) span {
	for i := 2; i < len(s); i++ {
		if s[i:].starts(name) > 0 {
			return s[:i]
		}
	}
	return s
}

func stateOf(s span) (on, ok bool) {
	tag, ok := class("state").Whole(s)
	return tag == "on", ok
}

// withoutAsides drops from an order what asks for nothing: a contrast, a former value, a reason or a purpose.
func withoutAsides(a act, s span) span {
	for i := 1; i < len(s); i++ {
		rest := s[i:]
		end := slices.IndexFunc(rest, func(t token) bool { return t.Word == ")" || t.Word == "）" })
		switch opens := s[i].Word == "(" || s[i].Word == "（"; {
		case opens && end > 0 && (rest[1:].starts("former") > 0 || rest[:end+1].is("afterword") || isRemark(rest[1:end]) || rest[1:end].has("currently")):
			return withoutAsides(a, s.cut(i, i+end+1))
		case opens && end > 0:
			i += end
		case s[i].Capital() || s[i].Literal():
		case rest.is("afterword") && (isName(s[i-1]) || s[i-1].Word == ","), rest.starts("because") > 0 && !a.is(typeIn, search),
			rest.starts("contrast") > 0 && !a.is(tick, untick, typeIn), s[i].Word == "," && rest[1:].starts("not") > 0 && len(rest) <= 4 && !a.is(tick, untick, typeIn),
			a.is(click, doubleClick, submit, tick, untick, accept, dismiss) && rest.starts("purpose") > 0 && rest.without("purpose").starts("aim") > 0 && !slices.ContainsFunc(rest, isName):
			return s[:i].trimmed()
		}
	}
	return s
}

// needsThought reports whether a clause has a condition, a comparison or a sum. To do the plain half of it would be
// to do the wrong thing.
func needsThought(c clause) bool {
	s := slices.Concat(c.before, c.after)
	if c.act.is(search, wait, verify, ask) || c.act == typeIn && !s.has("reckoning") && s.has("into") && !s[len(s)-min(4, len(s)):].has("hedge") || s.without("article").withoutLast("role").is("ranking") {
		return false
	}
	if i, n := s.index("hedge"); i >= 0 && (s[i].Word != "until" || i+n == len(s) || !isName(s[i+n]) || !c.act.outcome()) && s[i:].starts("except") == 0 {
		return true
	}
	i, _ := s.index("ranking")
	return i > 0 && s[i-1:].starts("definite") > 0 && !c.act.is(set, turnOn, turnOff) || i >= 0 && s[i].Han() || c.act.is(typeIn) && s.starts("definite") > 0 && s[1:].starts("reckoning") > 0 ||
		c.act.is(click, open, choose, command) && s.has("thought") && !s.has("boxes")
}
