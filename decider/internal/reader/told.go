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

// takeFromTopic gives "correct it" and "change it to 5" the names, and the value, that the remarks before have.
// Their other words may say which of the record's values is meant.
func (c *clause) takeFromTopic() {
	n := c.after.starts("pronoun")
	if c.act != set || n == 0 || len(c.it) > 0 || len(c.topic) == 0 || n < len(c.after) && c.after[n:].starts("value_lead") == 0 {
		return
	}
	value, topic := c.after[n:], c.topic
	if i, n := topic.index("attests"); len(value) == 0 {
		if i < 0 || len(topic) != i+n+1 || !topic.last().Literal() && !isDatum(topic.last()) {
			return
		}
		value, topic = slices.Concat(words("to"), topic[i+n:]), topic[:i]
	}
	var names, rest span
	for i, t := range topic {
		if isName(t) && (i > 0 && topic[i-1].Word != ";" || !t.Known()) {
			names = append(names, t)
		} else {
			rest = append(rest, t)
		}
	}
	if len(names) > 0 {
		c.after, c.topic = slices.Concat(names, value), rest
	}
}
