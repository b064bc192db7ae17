package reader

import "slices"

// withoutAsides drops from an order what asks for nothing: a contrast, a former value, a reason or a purpose.
func withoutAsides(a act, s span) span {
	for i := 1; i < len(s); i++ {
		switch n := s[i:].bracketLength(); {
		case n > 2 && isBracketedAside(s[i:i+n]):
			return withoutAsides(a, s.cut(i, i+n))
		case n > 0:
			i += n - 1
		case !s[i].Capital() && !s[i].Literal() && isAside(a, s[:i], s[i:]):
			return s[:i].trimmed()
		}
	}
	return s
}

func isBracketedAside(s span) bool {
	inner := s[1 : len(s)-1]
	return s.is("afterword") || inner.starts("former") > 0 || isRemark(inner) || inner.has("currently")
}

// isAside reports whether the rest of a clause adds nothing to its first words.
func isAside(a act, first, rest span) bool {
	const longestContrast = 5
	listed := a.is(tick, untick, typeIn) // there a contrast may be an order, or a part of the text
	switch {
	case rest.is("afterword"), a == set && (rest.is("set_afterword") && first.ends("function_word") == 0 || rest.starts("for_this") > 0 && rest.without("for_this").is("thing")):
		return first.ends("gives") == 0
	case rest.starts("because") > 0:
		return !a.is(typeIn, search)
	case rest.starts("contrast") > 0, rest[0].Word == "," && rest[1:].starts("not") > 0 && len(rest) <= longestContrast:
		return !listed
	case rest[0].Han():
		return a == click && isGloss(first, rest)
	}
	aim := rest.without("purpose")
	purposeful := a.is(click, doubleClick, submit, tick, untick, accept, dismiss) && aim.starts("aim") > 0 || a == open && aim.starts("sight") > 0
	return purposeful && len(aim) < len(rest) && !slices.ContainsFunc(rest, isName) && !first.without("article").is("role") && first.ends("along") == 0
}

// needsThought reports whether a clause has a condition, a comparison or a sum. To do the plain half of it would be
// to do the wrong thing.
func needsThought(c clause) bool {
	s := slices.Concat(c.before, c.after)
	into := lastIndex(s, func(t token) bool { return t.Word == "into" })
	labelled := c.act == typeIn && !s.has("reckoning") && into > 0 && !s[into:].has("hedge") // any "if" is in the text
	if c.act.is(search, wait, verify, ask) || labelled || s.without("article").withoutLast("role").is("ranking") {
		return false
	}
	ranked, _ := s.index("ranking")
	switch {
	case isConditional(c.act, s), c.act.is(set, rename) && derivesValue(s), c.act == locate && s.starts("for_me") > 0:
		return true
	case ranked > 0 && s[ranked-1:].starts("definite") > 0 && !c.act.is(set, turnOn, turnOff), ranked >= 0 && s[ranked].Han():
		return true
	case c.act == typeIn:
		return s.starts("definite") > 0 && s[1:].starts("reckoning") > 0 || s.ends("reckoning") > 0 && s.last().Han()
	}
	return c.act.is(click, open, choose, command) && s.has("thought") && !s.has("boxes") && !s.isTitle() && !s.isPeriod()
}

// derivesValue reports whether what follows "to" says how to get a value, and is none: "to match the other".
func derivesValue(s span) bool {
	for i := range s {
		if s[i].Word == "to" && i+2 < len(s) && s[i+1:].starts("derives") > 0 && !s[i+1].Literal() && !s[i+1].Capital() {
			return true
		}
	}
	return false
}

func isConditional(a act, s span) bool {
	i, n := s.index("hedge")
	if s.starts("hedge") > 0 && a == noted {
		return true
	}
	if i < 0 || s[i:].starts("except") > 0 || a == scroll && s[i:].starts("until_seen") > 0 {
		return false
	}
	return s[i].Word != "until" || i+n == len(s) || !isName(s[i+n]) || !a.outcome() // "snooze until Monday"
}

// isTitle reports whether words are written as a title is, with a capital at their start and no other name.
func (s span) isTitle() bool {
	return len(s) > 2 && s[0].Capital() && !slices.ContainsFunc(s[1:], isName) && !s.has("within")
}

// isPeriod reports whether an "every" among the words is that of "every 3 days".
func (s span) isPeriod() bool {
	i, n := s.index("every")
	return i >= 0 && i+n < len(s) && isDatum(s[i+n])
}
