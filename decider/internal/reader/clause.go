package reader

import (
	"slices"
	"strings"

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
	// joint is the words that part it from the one before.
	joint span
	// topic is what the remarks before it were about, and it what a pronoun stands for.
	topic, it span
	// remarks is all the goal's background, wherever that stands.
	remarks span
	negated bool
	times   int
	// unread clauses are not understood, and stop the goal before its first step.
	unread bool
}

// parser turns segments into clauses.
type parser struct {
	clauses            []clause
	topic, it, remarks span
	// orders is all of the goal that is no remark.
	orders span
}

// parse reads a goal, in English or Chinese, as clauses in the order of doing. given is the caller's texts.
func parse(text string, given []string) []clause {
	segments := reorder(joinWishes(split(withoutHeading(tokenize(text, given)))))
	var p parser
	remarks := make([]bool, len(segments))
	for i, s := range segments {
		if remarks[i] = isRemark(s.span) || i == 0 && announces(s, segments[1:]); !remarks[i] {
			p.orders = slices.Concat(p.orders, words(";"), s.span)
		}
	}
	for i, s := range segments {
		switch {
		case !remarks[i]:
			p.add(p.read(s))
		case !p.remark(s.span):
			p.add(clause{text: s.String(), unread: true})
		}
	}
	for i := range p.clauses {
		c := &p.clauses[i]
		c.remarks = p.remarks
		inquires := c.act == search && c.verb[0].Word == "look" && c.after.starts("inquiry") > 0 && !c.after[0].Literal()
		c.unread = c.unread || len(p.clauses) > 1 && (c.act == ask && c.verb.is("needs_reasoning") || inquires)
	}
	return p.clauses
}

// withoutHeading takes off words that only announce the steps: "Task:", 帮我报名：.
func withoutHeading(s span) span {
	if len(s) > 2 && s.starts("assent") > 0 && s[1:].starts("joint") > 0 { // "ok, so"
		return s[1:]
	}
	i, n := s.sentence().index("colon")
	if i > 0 && (s[:i].is("heading") || s.starts("zh_request") > 0 && !orderOf(s[:i]).act.is(typeIn, set, search, login, create)) {
		return s[i+n:]
	}
	return s
}

// joinWishes makes one order of a wish and the "take me there" after it: "Who edited this? Show me", "I need a PDF.
// Open the page for that".
func joinWishes(segments []segment) []segment {
	if len(segments) != 2 {
		return segments
	}
	wish, order := segments[0].span, segments[1].span
	names := slices.DeleteFunc(slices.Clone(wish[1:]), func(t token) bool { return !isName(t) })
	switch n := order.ends("for_that"); {
	case order.is("show_me") && wish.starts("asks_history") > 0:
		return []segment{{span: words("open the history")}}
	case n > 0 && orderOf(order).act == open && isRemark(wish) && len(names) == 1:
		return []segment{{span: slices.Concat(order[:len(order)-n], words(" called "), names)}}
	}
	return segments
}

// reorder does "Save after ticking Meal" and "before saving, tick Meal" in the right order. A question is answered
// after the steps that lead to its answer.
func reorder(segments []segment) []segment {
	for i := 0; i < len(segments); i++ {
		switch s := segments[i]; {
		case i > 0 && (s.joint.starts("earlier") > 0 && !s.joint[0].Han() || s.joint.starts("zh_before") > 0):
			segments[i-1], segments[i] = s, segments[i-1]
			for ; i+1 < len(segments) && segments[i+1].startsWithGerund(); i++ { // "after ticking Meal and choosing Large"
				segments[i], segments[i+1] = segments[i+1], segments[i]
			}
		case s.starts("later") > 0 && i+1 < len(segments):
			segments[i], segments[i+1] = segments[i+1], s
			i++
		}
	}
	if len(segments) > 1 && orderOf(segments[0].span).act == ask && orderOf(segments[1].span).act.is(open, search, locate) {
		return append(segments[1:], segments[0])
	}
	return segments
}

func (p *parser) read(whole segment) clause {
	c := clause{text: whole.String(), joint: whole.joint, times: 1, unread: len(whole.span) > maxClause, topic: p.topic, it: p.it}
	if len(p.topic) > 0 && p.topic[0].Word != ";" { // "there's a Refund link, click it"
		c.it = p.topic
	}
	p.topic = nil
	c.takeVerb(whole.span)
	if last := p.last(); c.act == noted && last != nil && last.act.is(click, open, tick, untick, choose, expand) && carriesOn(c.after) {
		c.act, c.negated = last.act, c.negated || last.negated // "open the Tutorial, then its first chapter"
	}
	if !c.act.is(typeIn, search) || c.after.hasLiteral() || c.after.has("into") || c.after.ends("courtesy") > 0 {
		if c.after = c.after.withoutLast("trail").trimmed(); c.after.is("trail") && !c.after[0].Capital() {
			c.after = nil
		}
	}
	c.after = withoutAsides(c.act, c.after)
	c.takeCount()
	if c.chinese() {
		c.takeObject()
	} else {
		c.before = c.before.without("locative")
	}
	c.takeParticle()
	c.unread = c.unread || needsThought(c) || c.act == open && c.after.pointsBack() && len(c.it)+len(c.topic) == 0 && len(p.clauses) == 0
	return c
}

// carriesOn reports whether words without a verb are only a name, and so can share the verb before them.
func carriesOn(s span) bool {
	return !s.has("gives") && !s.hasLiteral() && !s.is("key") && s.ends("ending") == 0 && s.starts("field_name") == 0
}

func (p *parser) last() *clause {
	if len(p.clauses) == 0 {
		return nil
	}
	return &p.clauses[len(p.clauses)-1]
}

// takeVerb parts a clause's words at its verb, and sees whether that is negated.
func (c *clause) takeVerb(s span) {
	s = s.withoutLead().without("ordering", "doer", "preamble")
	if n := s.starts("not"); n > 0 && n < len(s) && (!s[0].Capital() || lengthOfVerb(plainVerb(s[n:])) > 0) && !s[n].Joined {
		c.negated, s = true, s[n:].withoutLead()
	}
	o := orderOf(s)
	c.act, c.after = o.act, s[o.end:].trimmed()
	if !o.found() {
		if len(s) > 2 && !s[0].Han() && !s[0].Literal() && !isDatum(s[0]) && s.starts("function_word")+s.starts("turns_to") == 0 && s[1].Text == "the" && !s.has("colon") { // a verb of the site's own
			c.act, c.verb, c.after = command, s[:1], s[1:].trimmed()
		}
		return
	}
	c.before, c.verb = s[:o.from].trimmed().withoutLast("lead", "colon").trimmed(), plainVerb(s[o.from:])[:o.end-o.from]
	if n := c.before.ends("not"); n > 0 && o.chinese && !c.before[len(c.before)-n].Joined {
		c.negated, c.before = true, c.before[:len(c.before)-n]
	}
}

func (p *parser) add(c clause) {
	c.takeFromTopic()
	if last := p.last(); last != nil && last.onlyLocates(c) && !c.negated && c.act != locate { // "find order 1042 and click Refund"
		c.takeFound(last.after)
		c.text, c.unread = last.text+", "+c.text, c.unread || last.unread
		p.clauses = p.clauses[:len(p.clauses)-1]
	}
	if last := p.last(); last != nil && last.act == login && !c.negated && last.absorbs(c) {
		return
	}
	last := len(p.clauses) - 1
	if last >= 0 && c.act == open && c.after.ends("to_do_so") > 0 { // it only says where
		return
	}
	if last >= 0 && p.clauses[last].act == answer && !c.negated && c.after.has("reply_word") && c.after.last().Quoted { // "Reply to Ada. Send a reply saying ..."
		p.clauses[last].text, p.clauses[last].after = p.clauses[last].text+". "+c.text, slices.Concat(p.clauses[last].after, words(" saying "), c.after[len(c.after)-1:])
		return
	}
	if c.act == login {
		c.it = nil
	}
	if len(c.after) > 0 && !c.after.is("pronoun") && !c.negated && c.after.starts("possessive") == 0 {
		if p.it = c.after; c.act == scroll { // "scroll to Harvest and click it"
			p.it = c.after.without("direction", "toward")
		}
	}
	c.times = max(c.times, 1)
	p.clauses = append(p.clauses, c)
}

// onlyLocates reports whether a clause only says which record the next is about: "find order 7", "edit invoice 7".
func (c clause) onlyLocates(next clause) bool {
	edits := c.verb.is("edits") && !c.negated && len(c.after) > 0 && !c.after.is("pronoun") && !c.after.has("value_lead")
	return c.act == locate || edits && next.act.is(set, turnOn, turnOff, rename)
}

// takeFound makes what the clause before has found this one's object, or else its place.
func (c *clause) takeFound(found span) {
	switch n := c.after.ends("there"); {
	case c.after.is("pronoun") || len(c.after) == 0:
		c.it = found
	case n > 0 && n < len(c.after):
		c.before, c.after = found, c.after[:len(c.after)-n]
	default:
		c.before = slices.Concat(found, c.before)
	}
}

// takeCount takes off "twice" and "3 times".
func (c *clause) takeCount() {
	if !c.act.is(click, scroll, open, back, forward, command) {
		return
	}
	for i := range c.after {
		if _, tag := class("repeat").Whole(c.after[i:]); tag && (i > 0 || c.act.is(back, forward)) {
			_, count := class("repeat").Prefix(c.after[i:])
			c.times, c.after = int(count[0]-'0'), c.after[:i]
			return
		}
		if count, ok := phrase.Number(c.after[i : i+1]); ok && c.after[i+1:].starts("times") > 0 && (i+2 == len(c.after) || c.after[i].Han() && i == 0) {
			c.times, c.after = count, c.after.cut(i, i+2)
			return
		}
	}
}

// takeParticle reads the verbs whose sense comes with a later word: "turn Alerts off", "make sure Meal is ticked".
func (c *clause) takeParticle() {
	if !c.takeState("unticked", turnOff, untick) {
		c.takeState("ticked", turnOn, tick)
	}
	if i, n := c.after.index("should"); c.act == noted && i > 0 && i+n < len(c.after) && !slices.ContainsFunc(c.after[i+n:], func(t token) bool { return !isName(t) }) {
		c.act, c.after = set, slices.Concat(c.after[:i].without("article"), words(" to "), c.after[i+n:])
	}
	if i, n := c.after.index("to_make_it"); c.act == toggle && i > 0 {
		if state := c.after[i+n:]; state.is("is_on") {
			c.act, c.after = turnOn, c.after[:i]
		} else if state.is("is_off") {
			c.act, c.after = turnOff, c.after[:i]
		}
	}
	switch i, n := c.after.index("end_of"); {
	case c.act.is(create, typeIn, appendTo) && i > 0:
		c.act, c.after = appendTo, slices.Concat(c.after[:i], words(" into "), c.after[i+n:])
	case c.act == verify && c.after.is("zh_once_done"): // 改完确认一下
		c.act, c.after = accept, nil
	case c.after.has("by_clicking"):
		c.takeMeans()
	case c.act == open && c.after.ends("for_editing") > 0:
		c.act, c.before, c.after = click, c.after.withoutLast("for_editing"), words("edit")
	case c.act == open && c.verb.is("narrows") && c.after.without("definite").isNarrowed():
		at, length := c.after.index("narrowed_by")
		c.act, c.after = filter, c.after[at+length:]
	case c.verb.is("takes") && c.after.has("switched"): // "take the feature off my card"
		c.act = turnOff
	case c.act == keep && c.after.has("is") && c.after.ends("ending") == 0:
		c.act = set
	case c.act == keep && c.verb.is("command") && c.after.ends("ending")+c.after.starts("the_rest") == 0:
		c.act = command
	case c.negated && c.verb.is("touch") && !c.after.has("value_lead"):
		c.act, c.negated, c.after = keep, false, slices.Concat(c.after, words(" unchanged"))
	case c.act == noted && c.after.ends("zh_leave") > 0:
		c.act = keep
	}
}

// takeMeans reads "close the dialog by clicking x" and "remove Oslo by clicking its Delete button" as those clicks.
func (c *clause) takeMeans() {
	i, n := c.after.index("by_clicking")
	object, means := c.after[:i], c.after[i+n:]
	switch {
	case means.starts("possessive") > 0 && means[1:].is("own_part"):
		c.act, c.after = click, object
	case means.starts("possessive") > 0:
		c.act, c.before, c.after = click, object, means[1:]
	case len(object) == 0 || object.without("article").is("dialog"):
		c.act, c.after = click, means
	}
}

// isNarrowed reports whether words go from a plural to what its records are to have: "tickets with status Open".
func (s span) isNarrowed() bool {
	return len(s) > 3 && strings.HasSuffix(s[0].Text, "s") && !isName(s[0]) && s[1:].starts("narrowed_by") > 0
}

// takeState takes a state off the end, and makes the act that which brings it about.
func (c *clause) takeState(state string, turned, ticked act) bool {
	n := c.after.ends(state)
	object := c.after[:len(c.after)-n]
	switch {
	case n == 0 || len(object) == 0 || object.ends("to") > 0:
		return false
	case c.verb.is("switch") && !object.has("joint"):
		c.act, c.after = turned, object
	case c.act == keep || c.verb.is("get"):
		c.act, c.after = ticked, object.withoutLast("stays")
	default:
		return false
	}
	return true
}
