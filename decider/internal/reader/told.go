package reader

import "slices"

// told reads a statement that says what a thing should be, where the remarks before it say which thing:
// "That payment never got a category. It should count as Food".
func (p *parser) told(s span) (clause, bool) {
	i, n := s.index("should_become")
	if i < 0 || !s[:i].is("pronoun") || len(s) == i+n || len(p.topic) == 0 || len(p.orders) > 0 {
		return clause{}, false
	}
	c := clause{act: set, after: slices.Concat(s[:i], words("to"), s[i+n:].withoutLast("trail")), topic: p.topic}
	p.topic = nil
	return c, true
}

// takeFromTopic gives "correct it" and "change it to 5" their object from the last remark that has a name, and the
// value that a later one attests. All of that remark needs an account, but for its complaint.
func (c *clause) takeFromTopic() {
	n := c.after.starts("pronoun")
	if c.act != set || n == 0 || len(c.it) > 0 || n < len(c.after) && c.after[n:].starts("value_lead") == 0 {
		return
	}
	value := c.after[n:]
	for rest := c.topic; len(rest) > 0; {
		from := len(rest) - 1
		for from > 0 && rest[from].Word != ";" {
			from--
		}
		remark := rest[from:].without("joint")
		rest = rest[:from]
		if i, n := remark.index("attests"); len(value) == 0 && i >= 0 && len(remark) == i+n+1 && (remark.last().Literal() || isDatum(remark.last())) {
			value = slices.Concat(words("to"), remark[i+n:])
		} else if object := withoutComplaint(remark.without("article")); len(value) > 0 && slices.ContainsFunc(object, isName) {
			c.after, c.topic = slices.Concat(object, value), rest
			return
		}
	}
}

func withoutComplaint(s span) (kept span) {
	for i := 0; i < len(s); i++ {
		if n := s[i:].starts("faults"); n > 0 && !isName(s[i]) {
			i += n - 1
		} else {
			kept = append(kept, s[i])
		}
	}
	return kept
}
