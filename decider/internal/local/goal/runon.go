package goal

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
)

var (
	glue     = lexicon.Get("glue")
	lastWord = lexicon.Get("last_word")
	plus     = lexicon.Get("plus")
	sureVerb = lexicon.Get("sure_verb")
)

// cutRunOns parts the clauses that no punctuation does: `name "Ada" city "Oslo" save`.
func cutRunOns(segments []segment) []segment {
	all := make([]segment, 0, len(segments))
	for i, s := range segments {
		for s.ready == nil && len(s.tokens) <= maxClause && !isSubject(s.Phrase) {
			at, n := secondClause(s.Phrase, i+1 == len(segments), len(all) > 0 && s.link == listed)
			if at == 0 {
				break
			}
			head := s
			head.Phrase, head.hasPlain = s.to(at), false
			all, s = append(all, head), segment{Phrase: s.from(at + n), link: listed}
		}
		all = append(all, cutPath(s)...)
	}
	return all
}

// secondClause finds where a second clause starts, after n tokens that part the two; at is 0 if there is none.
func secondClause(p Phrase, last, inList bool) (at, n int) {
	for i := 1; i < len(p.tokens); i++ {
		head, rest := p.to(i), p.from(i)
		switch first := rest.tokens[0]; {
		case first.Han() || head.last().Han() || first.Literal() || head.ends(glue) && !head.ends(switched) || head.is(verb):
		case plus.Starts(rest.tokens):
			if len(rest.tokens) > 1 && !modifier.Starts(head.from(i-1).tokens) && !glue.Starts(rest.tokens[1:]) && (!role.Starts(rest.tokens[1:]) || rest.last().Literal()) && lists(head, inList) {
				return i, 1
			}
		case first.Text == "no" && len(rest.tokens) == 2 && (head.last().Literal() || rest.from(1).is(lastWord) && command.Starts(head.tokens)),
			staysIn.Starts(rest.tokens) && credential.Starts(head.tokens):
			return i, 0
		case first.Word == "with":
			if addsField(head, rest.from(1)) {
				return i, 1
			}
		case i == 2 && head.last().Word == "tab" && !plainVerb.Starts(head.tokens) && !glue.Starts(rest.tokens) && colon.Index(rest.tokens) > 0:
			return i, 0
		case startsNextOrder(head, rest), last && endsInSending(head, rest), startsNextField(head, rest):
			return i, 0
		}
	}
	return 0, 0
}

// addsField finds the second field of "put Ada as the name with Oslo for the city".
func addsField(head, rest Phrase) bool {
	readings := read(head)
	if len(readings) == 0 || !readings[0].is(Fill, Set, Choose, Create) || readings[0].Value.Empty() || readings[0].endsOpen(head) || len(rest.tokens) < 2 {
		return false
	}
	i := slices.IndexFunc(rest.tokens, func(t token) bool { return t.Word == "as" || t.Word == "for" })
	return i > 0 && article.Starts(rest.tokens[i+1:]) || head.last().Literal() && fieldName.Starts(rest.tokens) && rest.last().Literal()
}

// cutPath parts the steps of "settings/users", which is one word to the tokenizer.
func cutPath(s segment) []segment {
	if s.ready != nil || s.hasLiteral() || len(s.tokens) > maxName || !strings.Contains(s.String(), "/") || !s.does(Name) || fieldName.Starts(s.tokens) || credential.Starts(s.tokens) ||
		strings.ContainsFunc(s.String(), func(r rune) bool { return r != '/' && r != ' ' && (r < 'a' || r > 'z') }) || strings.Contains(" "+s.String()+" ", " /") || strings.Contains(s.String()+" ", "/ ") || strings.Contains(s.String(), "//") {
		return []segment{s}
	}
	var steps []segment
	at, how := s.start(), s.link
	for text := range strings.SplitSeq(s.String(), "/") {
		tokens := lexicon.Tokenize(text, nil)
		for i := range tokens {
			tokens[i].From += at
			tokens[i].To += at
		}
		steps, at, how = append(steps, segment{Phrase: Phrase{s.source, tokens}, link: how}), at+len(text)+1, slashed
	}
	return steps
}

// lists reports whether words may be followed by more things to tick.
func lists(head Phrase, inList bool) bool {
	readings := read(head)
	return len(readings) > 0 && (readings[0].is(Tick, Untick, Choose) || readings[0].is(Set, Fill) && head.last().Literal() || inList && readings[0].is(Name) && len(head.tokens) == 1 && !head.isName(0))
}

// startsNextOrder finds a verb that cannot belong to the clause before it.
func startsNextOrder(head, rest Phrase) bool {
	n, _ := plainVerb.Prefix(rest.tokens)
	if n == 0 || n == len(rest.tokens) || rest.tokens[0].Capital() && !head.last().Literal() || locative.Starts(head.tokens) || head.ends(switched) && verb.Starts(head.tokens) || not.Starts(head.tokens) {
		return false
	}
	readings, object := read(head), rest.from(n)
	if len(readings) == 0 || isStatement(head) || into.Starts(object.tokens) && !object.tokens[0].Capital() || role.Starts(rest.tokens) && !object.is(lastWord) || object.is(role) {
		return false
	}
	switch r := readings[0]; {
	case head.last().Literal():
		return true
	case r.is(Search):
		return ordinal.Starts(object.withoutArticle().tokens) || sureVerb.Starts(rest.tokens) && (object.is(key) || object.isName(0))
	case r.endsOpen(head):
		return sureVerb.Starts(rest.tokens) && object.is(lastWord) && !r.Target.Empty()
	}
	return stated(readings) && (sureVerb.Starts(rest.tokens) && !object.tokens[0].Known() || sureVerb.Starts(rest.tokens) && object.is(lastWord) || object.hasLiteral() || object.tokens[0].Capital())
}

// endsInSending finds the last word of "city=Oslo save", which a value would hardly end in.
func endsInSending(head, rest Phrase) bool {
	if !rest.is(lastWord) || rest.tokens[0].Capital() && !head.last().Literal() || len(head.tokens) < 2 || locative.Starts(head.tokens) {
		return false
	}
	if head.last().Literal() || head.ends(switched) && !verb.Starts(head.tokens) {
		return true
	}
	readings := read(head)
	return len(readings) > 0 && !stated(readings) && head.isName(len(head.tokens)-1) && (colon.Index(head.tokens) > 0 || fieldName.Starts(head.tokens) || readings[0].is(Name) && !head.last().Capital())
}

// startsNextField finds a label after a value.
func startsNextField(head, rest Phrase) bool {
	if len(head.tokens) < 2 || len(rest.tokens) < 2 || glue.Starts(rest.tokens) && !fieldName.Starts(rest.tokens) && rest.tokens[0].Word != "once" {
		return false
	}
	value := slices.IndexFunc(rest.tokens, func(t token) bool { return t.Literal() || t.Word == "=" || t.Word == ":" })
	label, known := rest.to(max(0, value)), fieldName.Starts(rest.tokens)
	switch {
	case head.last().Literal():
		if labels := value > 0 && value <= 4 && (!label.ends(glue) || label.ends(trail)) && !role.Starts(rest.tokens) && rest.tokens[0].Word != "("; !known && !labels {
			return false
		}
		return slices.ContainsFunc(read(head), func(r Reading) bool {
			return r.is(Set, Fill) && !r.Target.Empty() && r.Value.same(head.from(len(head.tokens)-1))
		})
	case slices.ContainsFunc(head.tokens, func(t token) bool { return t.Word == "=" }):
		return value > 0 && rest.tokens[value].Word == "=" && (value == 1 || label.is(fieldName)) && !verb.Starts(head.tokens)
	case head.ends(switched):
		return !verb.Starts(head.tokens) && rest.ends(switched) && !rest.last().Capital() && !head.last().Capital()
	}
	// "First name Ada last name Lee": both labels are well known, and the value between them is marked as one.
	n, _ := fieldName.Prefix(head.tokens)
	m, _ := fieldName.Prefix(rest.tokens)
	return n > 0 && n < len(head.tokens) && known && m < len(rest.tokens) && !rest.tokens[0].Capital() && colon.Index(head.tokens) < 0 &&
		head.isName(len(head.tokens)-1) && rest.isName(m)
}
