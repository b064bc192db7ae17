package reader

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/phrase"
)

// maxClause is the most words in a clause that is read.
const maxClause = 120

// clause is one order.
type clause struct {
	// text is the clause as it was written.
	text string
	act  act
	// before is where to act, or in Chinese the label, and after is the rest.
	before, verb, after span
	// topic is what the remarks before it were about, and it what a pronoun stands for.
	topic, it span
	negated   bool
	times     int
	// unread clauses are not understood, and stop the goal before its first step.
	unread bool
}

// parser turns segments into clauses.
type parser struct {
	clauses   []clause
	topic, it span
}

// parse reads a goal, in English or Chinese, as clauses in the order of doing. given is the caller's texts.
func parse(text string, given []string) []clause {
	segments := reorder(split(tokenize(text, given)))
	var p parser
	var orders span
	for _, s := range segments {
		if !isRemark(s.span) {
			orders = slices.Concat(orders, words(";"), s.span)
		}
	}
	for _, s := range segments {
		switch {
		case !isRemark(s.span):
			p.add(p.read(s.span))
		case !p.remark(s.span, orders):
			p.add(clause{text: s.String(), unread: true})
		}
	}
	return p.clauses
}

// reorder does "Save after ticking Meal" and "before saving, tick Meal" in the right order.
func reorder(segments []segment) []segment {
	for i := 0; i < len(segments); i++ {
		switch s := segments[i]; {
		case i > 0 && (s.joint.starts("earlier") > 0 && !s.joint[0].Han() || s.joint.starts("zh_before") > 0):
			segments[i-1], segments[i] = s, segments[i-1]
		case s.starts("later") > 0 && i+1 < len(segments):
			segments[i], segments[i+1] = segments[i+1], s
			i++
		}
	}
	return segments
}

func (p *parser) read(s span) clause {
	c := clause{text: s.String(), times: 1, unread: len(s) > maxClause, topic: p.topic, it: p.it}
	if len(p.topic) > 0 && p.topic[0].Word != ";" { // "there's a Refund link, click it"
		c.it = p.topic
	}
	p.topic = nil
	s = s.without("lead", "ordering", "doer", "preamble")
	if n := s.starts("not"); n > 0 && n < len(s) && (!s[0].Capital() || lengthOfVerb(plainVerb(s[n:])) > 0) {
		c.negated, s = true, s[n:].without("lead")
	}
	s = plainVerb(s)
	from, a, length := findVerb(s)
	c.act, c.before, c.verb, c.after = a, s[:from].trimmed().withoutLast("lead", "zh_all"), s[from:from+length], s[from+length:].trimmed()
	if n := c.before.ends("not"); n > 0 && c.before.last().Han() {
		c.negated, c.before = true, c.before[:len(c.before)-n]
	}
	if last := len(p.clauses) - 1; a == noted && last >= 0 && p.clauses[last].act.is(click, open, tick, untick, choose, expand) && !s.has("colon") && !s.hasLiteral() {
		c.act, c.negated = p.clauses[last].act, c.negated || p.clauses[last].negated // "open the Tutorial, then its first chapter"
	}
	if !c.act.is(typeIn, search) || c.after.hasLiteral() || c.after.has("into") {
		if c.after = c.after.withoutLast("trail"); c.after.is("trail") {
			c.after = nil
		}
	}
	c.after = withoutAsides(c.act, c.after)
	c.takeCount()
	c.takeObject()
	c.takeParticle()
	c.unread = c.unread || needsThought(c)
	return c
}

func (p *parser) add(c clause) {
	last := len(p.clauses) - 1
	if last >= 0 && p.clauses[last].onlyLocates(c) && !c.negated { // "find order 1042 and click Refund"
		if found := p.clauses[last].after; c.after.is("pronoun") {
			c.it = found
		} else {
			c.before = slices.Concat(found, c.before)
		}
		c.text, p.clauses = p.clauses[last].text+", "+c.text, p.clauses[:last]
	}
	if last >= 0 && len(p.clauses) > last && p.clauses[last].act == login && !c.negated {
		// The box is on the login form wherever the goal mentions it, and that form is sent only once.
		if c.act.is(tick, turnOn) && class("stays_in").Index(c.after) >= 0 {
			p.clauses[last].it = c.after
			return
		}
		if object := c.after.without("article").withoutLast("role"); len(p.clauses[last].after) > 0 && (c.act == submit || c.act == click && (object.is("login") || object.is("key"))) {
			return
		}
	}
	if c.act == login {
		c.it = nil
	}
	if len(c.after) > 0 && !c.after.is("pronoun") && !c.negated && c.after.starts("possessive") == 0 {
		p.it = c.after
	}
	c.times = max(c.times, 1)
	p.clauses = append(p.clauses, c)
}

// onlyLocates reports whether a clause only says which record the next is about: "find order 7", "edit invoice 7".
func (c clause) onlyLocates(next clause) bool {
	return c.act == locate || c.verb.is("edits") && !c.negated && len(c.after) > 0 && !c.after.is("pronoun") && !c.after.has("value_lead") && next.act.is(set, turnOn, turnOff, rename)
}

// takeCount takes off "twice" and "3 times".
func (c *clause) takeCount() {
	for i := range c.after {
		n, length := 0, 0
		if _, tag := class("repeat").Prefix(c.after[i:]); tag != "" && i > 0 && i == len(c.after)-1 {
			n, length = int(tag[0]-'0'), 1
		} else if count, ok := phrase.Number(c.after[i : i+1]); ok && c.after[i+1:].starts("times") > 0 && (i+2 == len(c.after) || c.after[i].Han()) {
			n, length = count, 2
		}
		if n > 0 && c.act.is(click, scroll, open, back, forward, command) {
			c.times, c.after = n, c.after.cut(i, i+length)
			return
		}
	}
}

// takeObject puts a Chinese clause into the order of an English one, in which what is acted on follows the verb.
func (c *clause) takeObject() {
	if len(c.before) == 0 || !c.verb[0].Han() {
		c.before = c.before.without("locative")
		return
	}
	object := c.before.starts("zh_object") > 0
	c.before = c.before.without("zh_object", "zh_at", "zh_for", "with").withoutLast("zh_inside", "zh_tick_mark", "joint")
	if len(c.after) > 0 && c.after[0].Han() && c.act.is(typeIn, drag) {
		c.after = c.after.withoutLast("zh_inside")
	}
	switch {
	case len(c.after) == 0 || c.after.is("zh_into"):
		c.before, c.after = nil, c.before
	case object && (c.verb.is("zh_put") || c.act == drag):
		c.before, c.after = nil, slices.Concat(c.before, words(" into "), c.after)
	case c.act == appendTo:
		c.before = c.before.withoutLast("zh_end")
	case c.act == rename:
		c.before, c.after = nil, slices.Concat(c.before, words(" to "), c.after)
	}
}

// takeParticle reads the verbs whose sense comes with a later word: "turn Alerts off", "make sure Meal is ticked".
func (c *clause) takeParticle() {
	for _, state := range []struct {
		name   string
		turned act
		ticked act
	}{{"unticked", turnOff, untick}, {"ticked", turnOn, tick}} {
		n := c.after.ends(state.name)
		switch {
		case n == 0 || n == len(c.after) || c.after[:len(c.after)-n].ends("to") > 0:
		case c.verb.is("switch") && !c.after[:len(c.after)-n].has("joint"):
			c.act, c.after = state.turned, c.after[:len(c.after)-n]
		case c.act == keep || c.verb.is("get"):
			c.act, c.after = state.ticked, c.after[:len(c.after)-n].withoutLast("stays")
		}
	}
	switch i, n := c.after.index("end_of"); {
	case c.act.is(create, typeIn) && i > 0:
		c.act, c.after = appendTo, slices.Concat(c.after[:i], words(" into "), c.after[i+n:])
	case c.verb.is("takes") && c.after.has("switched"): // "take the feature off my card"
		c.act = turnOff
	case c.act == keep && c.after.has("is") && c.after.ends("ending") == 0:
		c.act = set
	case c.act == keep && c.verb.is("command") && c.after.ends("ending")+c.after.starts("the_rest") == 0:
		c.act = command
	case c.negated && c.verb.is("touch"):
		c.act, c.negated, c.after = keep, false, slices.Concat(c.after, words(" unchanged"))
	case c.act == noted && c.after.ends("ending") > 0 && c.after.last().Han():
		c.act = keep
	}
}
