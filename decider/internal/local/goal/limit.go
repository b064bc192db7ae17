package goal

import (
	"slices"
	"strconv"
	"strings"
)

// withLimit adds segments without their "both" and "only". After ticks, "only" and "nothing else" ask that
// no other box be ticked.
func withLimit(before, added, after []segment) []segment {
	s := &added[0]
	n, _ := verb.Prefix(s.tokens)
	switch {
	case s.ready != nil:
	case s.is(noMore) && len(before) > 0:
		return limited(before, s.Phrase)
	case n > 0 && both.Starts(s.tokens[n:]) && !s.tokens[n].Capital() && len(after) > 0 && after[0].link == listed && !verb.Starts(after[0].tokens):
		s.Phrase, s.hasPlain = Phrase{s.source, slices.Concat(s.tokens[:n], s.from(n).without(both).tokens)}, false
		if i := to.Index(after[0].tokens); i > 0 && !stated(s.readings()) { // "set both A and B to 1"
			s.Phrase, s.hasPlain = Phrase{s.source, slices.Concat(s.tokens, after[0].tokens[i:])}, false
		}
	case n > 0 && alone.Starts(s.tokens[n:]) && definite.Starts(s.tokens[n+1:]) && s.does(Untick, Clear, Click, Open):
		s.Phrase, s.hasPlain = Phrase{s.source, slices.Concat(s.tokens[:n], s.tokens[n+1:])}, false
	case len(s.tokens) > 1 && s.ends(alone) && !s.last().Capital() && (n > 0 && !s.likeliest().types() && (len(s.tokens) > n+1 || s.does(Command)) && !s.does(Choose, Filter) || n == 0 && len(before) > 0 && s.link == listed && before[len(before)-1].does(Tick, Choose)):
		only := s.from(len(s.tokens) - 1)
		s.Phrase, s.hasPlain = s.withoutLast(alone), false
		return limited(append(before, added...), only)
	}
	return append(before, added...)
}

// limited adds the check that nothing else is ticked, if the last order ticks.
func limited(orders []segment, words Phrase) []segment {
	i := len(orders) - 1
	for i > 0 && orders[i].link == listed && !stated(orders[i].readings()) {
		i--
	}
	if !orders[i].does(Tick, Choose) {
		return orders
	}
	return append(orders, segment{Phrase: words, ready: &Clause{Text: words.String(), Count: 1, Readings: []Reading{{Action: Keep, Detail: "others"}}}})
}

// several gives the orders that one stands for: "tick the first two rows" is two.
func several(s segment) []segment {
	if s.ready != nil || !s.does(Tick, Untick) {
		return byWayOf(s)
	}
	r := s.likeliest()
	words := r.Target.withoutArticle()
	if len(words.tokens) < 3 || words.tokens[0].Text != "first" {
		return []segment{s}
	}
	n, _ := numberOf(words.tokens[1:2])
	noun, plural := strings.CutSuffix(words.tokens[2].Text, "s")
	if n < 2 || n > 10 || !plural {
		return []segment{s}
	}
	if strings.HasSuffix(noun, "xe") {
		noun = noun[:len(noun)-1]
	}
	all := make([]segment, n)
	for i := range all {
		spellings := ordinal.Texts(strconv.Itoa(i + 1)) // the first in sorted order is "1st"
		r.Target = NewPhrase(strings.Join([]string{"the", slices.Min(spellings), noun, words.from(3).String()}, " "))
		all[i] = segment{Phrase: s.Phrase, link: s.link, ready: &Clause{Text: s.String(), Count: 1, Readings: []Reading{r}}}
	}
	return all
}
