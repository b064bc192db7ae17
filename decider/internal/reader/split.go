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

var marker = lazy.Regexp(`(?im)^[ \t]*(?:[-*+–•·]|\[[ x]?\]|\(?\d{1,2}[.)、]|step \d+[:.]?)[ \t]+|(?:^|\s)\(?\d\)[ \t]+|第.步[:：，]|^\d[、）]`)

// tokenize cuts a goal into words. A list's bullets and numbers part its clauses, and say no more.
func tokenize(text string, given []string) span {
	marks := slices.DeleteFunc(marker().FindAllStringIndex(text, -1), func(m []int) bool {
		return strings.Count(text[:m[0]], "(") > strings.Count(text[:m[0]], ")") // "(tray 2)"
	})
	tokens := span(lexicon.Tokenize(text, given))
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
	from := 0
	var joint span
	cut := func(at, next int) {
		if body := all[from:at].trimmed(); len(body) > 0 {
			segments, joint = append(segments, segment{body, joint}), nil
		}
		from, joint = next, slices.Concat(joint, all[at:next])
	}
	for i := 0; i < len(all); {
		rest := all[i:]
		n := rest.jointLength()
		switch bracket := rest.bracketLength(); {
		case i-from > maxClause: // it will not be read anyway
			n = len(rest)
		case bracket > 2 && i > from && isBracketedOrder(rest[1:bracket-1]):
			cut(i, i+1)
			cut(i+bracket-1, i+bracket)
			n = bracket
		case bracket > 0 || rest.starts("unbroken") > 0 && (i == from || !rest[0].Capital()):
			n = max(bracket, rest.starts("unbroken"))
		case n > 0 && (!rest[0].Capital() || i == from || rest.starts("then") > 0) && parts(all[from:i], rest[:n], rest[n:]):
			cut(i, i+n)
		case n == 0 && i > from && rest[0].Capital() && all[i-1].Quoted && strings.HasSuffix(all[i-1].Text, ".") && orderOf(rest.sentence()).found():
			cut(i, i) // the full stop is inside the quotes
		case n == 0:
			if at := runOn(all[from:], i-from); at > 0 {
				cut(from+at, from+at)
			}
		}
		i += max(n, 1)
	}
	cut(len(all), len(all))
	return segments
}

// jointLength measures the words that may part two clauses, such as ", and then".
func (s span) jointLength() int {
	n := max(s.starts("joint"), s.starts("then"), s.starts("ordering"))
	if s.starts("loose_joint") > 0 && (s[1:].starts("then") > 0 || s[1:].is("last_word")) {
		n = 1
	}
	for more := n; more > 0; n += more {
		more = max(s[n:].starts("joint"), s[n:].starts("then"))
	}
	return n
}

// isBracketedOrder tells "(don't save)" and "(leave the rest alone)" from "(not Save as)".
func isBracketedOrder(s span) bool {
	o := orderOf(s)
	return o.found() && !s[o.from].Capital() && (o.act == keep || s.starts("not") > 0 && s[0].Word != "not")
}

// parts reports whether a joint parts two clauses.
func parts(before, joint, after span) bool {
	own, sentence, stops := orderOf(before), after.sentence(), slices.ContainsFunc(joint, isStop)
	next, start := orderOf(sentence), sentence.withoutLead()
	switch {
	case len(before) == 0:
		return joint.starts("ordering") == 0
	case len(after) == 0:
		return true
	case own.act == login && start.without("article").starts("credential") > 0 && (!next.found() || next.act == login && len(start) > next.end):
		return false
	case own.act.is(typeIn, set) && !own.chinese && joint[0].Han() && joint.starts("then") == 0: // it is in a text
		return false
	case joint.has("then") && (!stops || next.found() || !own.act.is(typeIn, noted)):
		return true
	case joint.starts("ordering") > 0 && !joint[0].Han():
		return next.found() && !after[0].Capital() && (after.startsWithGerund() || after.starts("doer") > 0)
	case !stops && isIncomplete(before, own, joint, next):
		return false
	case own.act == typeIn && next.act == typeIn && sentence[next.end:].starts("into") > 0 && !before.endsAtField(): // "type cut and paste into Title"
		return false
	case stops && own.act == search:
		return true
	case !stops && isName(after[0]) && after[0].Word != "don't" && !next.chinese && !after.has("zh_exists") && (own.found() || !isRemark(before)): // "click Save and Continue"
		return after.starts("sure_verb") > 0 && len(sentence) > next.end
	case isRemark(sentence) && (stops || own.found() || next.found()), isRemark(before) && (next.found() || stops):
		return own.act != typeIn || next.found() || !sentence.has("into") || before.has("into") || own.chinese
	case sentence.withoutLast("trail").is("zh_tail"), before.starts("speaker") > 0 && joint[0].Word == "," && isRemark(before) && isRemark(sentence) && sentence.has("attests"):
		return true
	case !next.found():
		return stops && own.act.is(ask, verify) || joint[0].Word == "，" && own.found() && !own.act.is(typeIn, set, search, login, create, tick, untick, choose)
	case next.chinese, stops:
		return true
	case start[0].Capital() && own.found() && next.from == 0:
		return start.starts("sure_verb") > 0 && len(start) > next.end
	case joint.is("and") && after.startsWithGerund() && own.found() && !before[own.from:].startsWithGerund(): // "for opening and closing"
		return false
	case start.starts("assent") > 0: // it may be one of a list of names
		return len(after) == 1 || after[1:].without("article").starts("dialog") > 0
	}
	// "Start date" and "order number" are labels.
	return !next.act.is(command, sortBy, create, answer, ask) || !own.act.is(noted, set, fill, create) || !looksLabelled(start)
}

// isIncomplete reports whether the words before a joint need those after it to make an order.
func isIncomplete(before span, own order, joint span, next order) bool {
	if own.found() { // "compose and send"
		return own.end == len(before) && joint[0].Word == "and" && own.act.is(create, locate)
	}
	listed := joint.is("zh_and") && next.from > 0 // Meal 和 Bike 都勾上
	return listed || before.ends("zh_place") > 0 || before.withoutLead().starts("locative") > 0 && !isRemark(before) || before.starts("except") > 0 && before[0].Han()
}

func looksLabelled(s span) bool {
	return len(s) > 1 && (s[1:].starts("colon") > 0 || s[1:].starts("field_name") > 0 || s.starts("field_name") > 0 && isName(s[1]) && !s[1].Capital())
}

func (s span) startsWithGerund() bool {
	return len(s) > 0 && strings.HasSuffix(s[0].Word, "ing") && lengthOfVerb(plainVerb(s)) > 0
}

func isStop(t token) bool { return !t.Literal() && strings.Contains(".!?;。！？；", t.Word) }

// sentence gives the words up to the next mark that may end a clause.
func (s span) sentence() span {
	s = s[:min(len(s), maxClause)]
	if i := slices.IndexFunc(s, func(t token) bool { return isStop(t) || t.Word == "，" }); i >= 0 {
		return s[:i]
	}
	return s
}

// runOn finds where a second clause starts with nothing to part it from the first, if the word at an index shows
// that there is one; 0 if it does not.
func runOn(s span, i int) int {
	if i < 2 || !s[i].Known() || s[i].Capital() && s[i:].starts("sure_verb") == 0 {
		return 0
	}
	own, rest := orderOf(s[:i]), s[i:].sentence()
	if len(rest) == 0 || own.found() && own.end >= i {
		return 0
	}
	if s[i].Han() {
		return chineseRunOn(s, i, own)
	}
	_, length := verbAt(rest)
	valued := s[i-1].Literal() || isDatum(s[i-1]) || s[i-2:].starts("colon") > 0
	named := isName(s[i-1]) || !own.found() && s[i-1:].starts("state") > 0
	switch {
	case own.act == typeIn && !s[:i].endsAtField() && !s[:i].hasLiteral() && rest.endsAtField() && rest.starts("type") == 0: // it is in the text
	case s[i].Word == "without" && rest[1:].startsWithGerund(),
		length > 0 && rest.is("last_word") && valued && own.act.is(noted, set, typeIn, fill),
		rest.starts("sure_verb") > 0 && !s[i].Capital() && len(rest) > length && isName(rest[length]) && named && (own.found() || s.starts("locative") == 0):
		return i
	}
	return 0
}
