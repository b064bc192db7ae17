package goal

import "slices"

// served reports whether the steps that follow a wish are offered as the way to fulfil it.
func served(s *segment, wish Phrase, after []segment) bool {
	if wish.tokens[0].Word == "to" && len(wish.tokens) > 1 {
		wish = wish.from(1)
	}
	spelled := s.fills() || plainVerb.Starts(s.tokens) && !wishSight.Starts(s.tokens) || s.does(Search, Login) || dropsLiteral(s, after)
	switch {
	case spelled && !inquiry.Starts(s.tokens):
		return false
	case s.reason, pronoun.Starts(wish.tokens) && len(wish.tokens) > 2 && wish.tokens[1].Word == "for" && len(wish.names()) == 0:
		return true
	case wishSight.Starts(wish.tokens) && !s.does(Open):
		// What is only looked at changes nothing, so no step can be missing.
		return len(after) == 0 && len(wish.names()) == 0 || slices.ContainsFunc(after, namesTarget)
	case len(after) == 0 || after[0].link != stopped || !slices.ContainsFunc(after, namesTarget) && !pointsBack(after):
		return false
	}
	said := func(t token) bool { return slices.ContainsFunc(after, func(a segment) bool { return a.mentions(t) }) }
	last := &after[len(after)-1]
	switch {
	case last.sends() && slices.ContainsFunc(after, func(a segment) bool { return a.fills() }):
		// A deed may be what the form is for, but "I want express shipping" is one more of its fields.
		deed := s.spoken.says(purpose) || heralds.Starts(s.spoken.tokens) || verb.Starts(wish.tokens) || unnamed.Starts(wish.tokens)
		return deed && !s.does(Open) && !command.Starts(wish.tokens) || create.Starts(wish.tokens) || said(wish.last()) || verb.Starts(wish.tokens) && said(wish.tokens[0])
	case definite.Starts(wish.tokens) && len(after) == 1 && pointsBack(after):
		return true
	case heralds.Starts(s.spoken.tokens) && !verb.Starts(wish.tokens) && len(wish.names()) == 0:
		return true
	case !verb.Starts(wish.tokens) && len(wish.names()) > 0 && len(after) > 1:
		return !slices.ContainsFunc(wish.names(), func(name Phrase) bool { return !said(name.tokens[0]) })
	case s.does(Open):
		return len(after) > 1 && slices.ContainsFunc(wish.tokens[1:], func(t token) bool { return !glue.Starts([]token{t}) && !role.Starts([]token{t}) && last.mentions(t) })
	}
	return verb.Starts(wish.tokens) && last.mentions(wish.tokens[0])
}

// namesTarget reports whether a segment is an order that says by name what it acts on.
func namesTarget(s segment) bool {
	return stated(s.readings()) && (len(s.names()) > 0 || !s.says(pronoun) && len(s.tokens) > 2)
}

// pointsBack reports whether the first order after a remark speaks of "it".
func pointsBack(after []segment) bool {
	return slices.ContainsFunc(after[:min(2, len(after))], func(a segment) bool { return a.says(pronoun) || a.says(possessive) })
}
