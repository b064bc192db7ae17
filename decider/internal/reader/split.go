package reader

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/services/lazy"
)

// segment is a stretch of a goal with one verb at most, and the words that part it from the one before.
type segment struct {
	span
	joint span
}

var marker = lazy.Regexp(`(?im)^[ \t]*(?:[-*+–•·]|\[[ x]?\]|\(?\d{1,2}[.)）、]|step \d+[:.]?|第.步[:：]?)[ \t]+|(?:^|\s)\(?\d\)[ \t]+|^第.步[:：]|^\d[、）]`)

// tokenize cuts a goal into words. A list's bullets and numbers part its clauses, and say no more.
func tokenize(text string, given []string) span {
	marks, tokens := marker().FindAllStringIndex(text, -1), span(lexicon.Tokenize(text, given))
	for i, t := range tokens {
		if !t.Literal() && slices.ContainsFunc(marks, func(m []int) bool { return m[0] <= t.From && t.To <= m[1] }) {
			tokens[i] = t.Respell(";")
		}
	}
	return tokens
}

// split cuts a goal before each order. What has no verb stays with the order before it, for only a page can tell
// "click Terms and Conditions" from "tick Meal and Bicycle".
func split(all span) (segments []segment) {
	from, depth := 0, 0
	var joint span
	cut := func(at, next int) {
		if body := all[from:at].trimmed(); len(body) > 0 {
			segments, joint = append(segments, segment{body, joint}), nil
		}
		from, joint = next, slices.Concat(joint, all[at:next])
	}
	for i := 0; i < len(all); i++ {
		switch all[i].Word {
		case "(", "（":
			depth++
		case ")", "）":
			depth = max(0, depth-1)
		}
		if n := all[i:].starts("unbroken"); n > 0 || depth > 0 {
			i += max(n-1, 0)
			continue
		}
		n := max(all[i:].starts("joint"), all[i:].starts("then"), all[i:].starts("ordering"))
		for n > 0 && i+n < len(all) && all[i+n:].starts("joint")+all[i+n:].starts("then") > 0 {
			n += max(all[i+n:].starts("joint"), all[i+n:].starts("then"))
		}
		switch at := runOn(all[from:], i-from); {
		case n > 0 && (!all[i].Capital() || i == from || all[i:].starts("then") > 0) && parts(all[from:i], all[i:i+n], all[i+n:]):
			cut(i, i+n)
			i += n - 1
		case n > 0:
			i += n - 1
		case at > 0:
			cut(from+at, from+at)
		}
	}
	cut(len(all), len(all))
	return segments
}

// parts reports whether a joint parts two clauses.
func parts(before, joint, after span) bool {
	next := after.sentence()
	stops := slices.ContainsFunc(joint, func(t token) bool { return strings.Contains(".!?;。！？；", t.Word) })
	own, _ := orderIn(before)
	a, length := orderIn(next)
	switch {
	case len(before) == 0:
		return joint.starts("ordering") == 0
	case len(after) == 0, joint.has("then") && (!stops || length > 0 || !own.is(typeIn, noted)):
		return true
	case joint.starts("ordering") > 0:
		if joint[0].Han() {
			return own != noted
		}
		_, n := verbAt(plainVerb(after.without("doer")))
		return n > 0 && !after[0].Capital() && (after[0].Word != plainVerb(after)[0].Word || after.starts("doer") > 0)
	case own == noted && before.starts("locative") > 0 && !stops, // "in the Oslo row, click Cancel"
		own != noted && len(before.without("lead")) == lengthOfVerb(before.without("lead")) && joint[0].Word == "and" && own.is(create, locate): // "compose and send"
		return false
	case isRemark(next) && (stops || own != noted || length > 0) || isRemark(before) && own == noted && length > 0:
		return !own.is(typeIn) || length > 0 || !next.has("into") || before.has("into")
	case length == 0:
		return stops && own.is(ask, verify)
	case next.without("lead")[0].Capital() && !stops:
		return a.is(click, typeIn, choose, tick, untick) && next.without("lead").starts("sure_verb") > 0
	}
	// "Start date" and "order number" are labels.
	return stops || !a.is(command, sortBy, create, answer, ask) || !own.is(noted, set, fill, create) || !looksLabelled(next.without("lead"))
}

func lengthOfVerb(s span) int {
	_, n := verbAt(s)
	return n
}

func looksLabelled(s span) bool {
	return len(s) > 1 && (s[1:].starts("colon") > 0 || s[1:].starts("field_name") > 0 || s.starts("field_name") > 0 && isName(s[1]) && !s[1].Capital())
}

// sentence gives the words up to the next mark that may end a clause.
func (s span) sentence() span {
	if i := slices.IndexFunc(s, func(t token) bool { return !t.Literal() && strings.Contains(".!?;。！？；，", t.Word) }); i >= 0 {
		return s[:i]
	}
	return s
}

// orderIn finds the verb that makes words an order: at their start, after a negation or a place, or anywhere in Chinese.
func orderIn(s span) (found act, end int) {
	from, a, length := findVerb(s)
	if length == 0 {
		return noted, 0
	}
	return a, from + length
}

func findVerb(s span) (from int, found act, length int) {
	rest := s.without("lead", "not", "ordering", "doer")
	from = len(s) - len(rest)
	if found, length = verbAt(plainVerb(rest)); length > 0 && (len(rest) == length || rest[length:].starts("colon") == 0 || !found.is(command, sortBy, create, ask, typeIn, answer)) &&
		(!rest[0].Han() || !laterVerb(rest, length)) {
		return from, found, length
	}
	placed := rest.starts("locative") > 0
	for i := 1; i < len(rest); i++ {
		found, length = verbAt(rest[i:])
		switch {
		case !rest[i].Han() && !placed && rest[i].Word == "and", !rest[i].Han() && !placed && rest[i].Word == ",":
			return 0, noted, 0
		case length == 0 || rest[i].Capital():
		case rest[i].Han() && !laterVerb(rest[i:], length) && (found != command || i+length == len(rest) || rest[i-1].Han()):
			return from + i, found, length
		case placed && !rest[i].Han() && (rest[i-1].Word == "," || rest[i:].starts("sure_verb") > 0 || isName(rest[i-1]) && found != command) && rest[i-1:].starts("article") == 0:
			return from + i, found, length
		}
	}
	return 0, noted, 0
}

// laterVerb reports whether a Chinese verb is only a name before the real one, as 搜索 is in 搜索框输入 and 备注 in 备注填.
func laterVerb(s span, length int) bool {
	if s.starts("role") > length || s[length:].starts("role") > 0 && s[length].Han() {
		return true
	}
	a, _ := verbAt(s)
	i, _ := s[length:].index("zh_gives")
	return a.is(command, sortBy, filter, create, ask, submit, accept, dismiss, open) && i >= 0 && !slices.ContainsFunc(s[length:length+i], func(t token) bool { return !t.Han() }) && i < 4
}

// runOn finds where a second clause starts with nothing to part it from the first, if the word at an index shows
// that there is one; 0 if it does not.
func runOn(s span, i int) int {
	if i < 2 || s[i].Capital() && s[i:].starts("sure_verb") == 0 {
		return 0
	}
	own, end := orderIn(s[:i])
	rest := s[i:].sentence()
	switch _, length := verbAt(rest); {
	case s[i].Word == "without" && length == 0 && len(rest) > 1 && plainVerb(rest[1:])[0].Respelled:
		return i
	case end == i || length == 0 && rest.starts("zh_tail") == 0:
	case s[i].Han() && own != noted && !s[i].Joined && (rest.starts("zh_gives")+rest.starts("click") > 0 || rest.is("zh_tail")):
		// A label stands between the last value and the verb: 用户名填ada密码填x1.
		at := i
		for at > end && s[at-1].Han() {
			at--
		}
		if at > end && (rest.starts("zh_gives") > 0 || at == i) {
			return at
		}
	case rest.is("last_word") && (s[i-1].Literal() || isDatum(s[i-1]) || s[i-2:].starts("colon") > 0) && own.is(noted, set, typeIn, fill),
		rest.starts("sure_verb") > 0 && !s[i].Capital() && len(rest) > length && isName(rest[length]) && (isName(s[i-1]) || own == noted && s[i-1:].starts("state") > 0) && (own != noted || s.starts("locative") == 0):
		return i
	}
	return 0
}
