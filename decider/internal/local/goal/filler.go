package goal

import (
	"slices"
	"strings"
	"sync"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
)

// marker measures the bullet or the number of a list item: "-", "2.", "(2)", "Step 2:", "第二步：".
func marker(whole Phrase, at int) int {
	rest := whole.tokens[at:]
	startsLine := at == 0 || whole.tokens[at-1].Text == "\n"
	if n, _ := bullet.Prefix(rest); n > 0 && n < len(rest) && (startsLine || at > 1 && bullet.Starts(whole.tokens[at-1:])) {
		return n
	}
	word := func(i int) string {
		if i < len(rest) {
			return rest[i].Word
		}
		return ""
	}
	if n, _ := heading.Prefix(rest); n > 0 && at == 0 && colon.Starts(rest[n:]) && (word(n+1) == ";" || opener.Starts(rest[n+1:])) {
		return n + 1
	}
	n, worded := 0, step.Starts(rest) || nth.Starts(rest) && word(2) == "步"
	if worded || word(0) == "(" || word(0) == "（" {
		n++
	}
	if n+1 >= len(rest) || !worded && !slices.Contains([]string{".", ")", "）", "、"}, word(n+1)) {
		return 0
	}
	if _, ok := numberOf(rest[n : n+1]); !ok {
		return 0
	}
	if n++; word(n) == "步" {
		n++
	}
	if slices.Contains([]string{".", ")", "）", "、", ":", "：", "，", "-"}, word(n)) {
		n++
	}
	if n < len(rest) && (startsLine && !worded || opener.Starts(rest[n:]) || locative.Starts(rest[n:]) && rest[n].Capital()) {
		return n
	}
	return 0
}

// trim drops the courtesies around a clause, and puts its verb in the plain form.
func (s *splitter) trim(p Phrase) Phrase {
	for rest := p; !rest.Empty(); {
		n, _ := lead.Prefix(rest.tokens)
		if n == 0 {
			break
		}
		if rest.from(n).is(colon) && n > 1 {
			return Phrase{}
		}
		// "First" leads "first click Save", but not "first name: Ada".
		if rest = rest.from(n); rest.Empty() && s.idle(p) || startsClause(p, rest.without(colon)) {
			p, s.polite = rest.without(colon), true
			rest = p
		}
	}
	if n, _ := preamble.Prefix(p.tokens); n > 0 && (n == len(p.tokens) || colon.Starts(p.tokens[n:]) || with.Starts(p.tokens[n:])) {
		if p = p.from(n); p.is(colon) {
			return Phrase{}
		}
		p = p.without(colon)
	}
	if p.Empty() {
		return p
	}
	if s.polite && p.ends(question) {
		p = p.to(len(p.tokens) - 1)
	}
	if p.Empty() || p.is(trail) && s.idle(p) {
		return Phrase{}
	}
	if aims, sure := purposeOf(p); aims && len(s.segments) > 0 && (sure || s.link == listed) {
		return Phrase{}
	}
	return trimEnd(respell(p))
}

// idle reports whether courtesies that stand alone are just that, as in "Next, click Save", and no
// name, as in "click Start, Next, Finish".
func (s *splitter) idle(p Phrase) bool {
	before := strings.TrimRight(p.source[:p.start()], " ")
	opens := before == "" || strings.ContainsAny(before[len(before)-1:], ".!?\n")
	if p.tokens[0].Word != "next" {
		return opens || !p.tokens[0].Capital()
	}
	after, comma := strings.CutPrefix(p.source[p.end():], ",")
	return opens && comma && startsClause(p, NewPhrase(after[:min(len(after), 40)]))
}

func startsClause(p, rest Phrase) bool {
	return !rest.Empty() && (startsOrder(rest.tokens) || locative.Starts(rest.tokens) || with.Starts(rest.tokens) || inquiry.Starts(rest.tokens) ||
		p.tokens[0].Han() && (!rest.tokens[0].Han() || fieldName.Starts(rest.tokens)) || !rest.tokens[0].Capital() && stated(byRules(rest)))
}

// startsOrder reports whether words start with a verb in any form, or a negation.
func startsOrder(tokens []lexicon.Token) bool {
	if len(tokens) == 0 {
		return false
	}
	_, inflected := plainForm(tokens[0])
	return inflected || typos()[tokens[0].Word] != "" || opener.Starts(tokens) && (!lead.Starts(tokens) || verb.Starts(tokens))
}

// trimEnd leaves a text that is to be typed its last words: "type see you again".
func trimEnd(p Phrase) Phrase {
	for {
		p = withoutAfterword(p)
		shorter := p.withoutLast(trail)
		if len(shorter.tokens) == len(p.tokens) || p.tokens[len(shorter.tokens)].Capital() || shorter.is(verb) && !shorter.is(submitting) && !shorter.tokens[0].Han() {
			return p
		}
		readings := read(shorter)
		if len(readings) > 0 && readings[0].endsOpen(shorter) && !p.ends(courtesy) || shorter.ends(colon) || shorter.ends(to) {
			return p
		}
		p = shorter
	}
}

// respell puts right a misspelt verb at the start of a clause.
func respell(p Phrase) Phrase {
	if right := typos()[p.tokens[0].Word]; right != "" && !p.tokens[0].Literal() && !colon.Starts(p.tokens[1:]) {
		return p.withFirst(p.tokens[0].Respell(right))
	}
	// "Setting" and "Opening hours" are names, but "and clicking Save" goes on from an earlier "-ing".
	if plain, ok := plainForm(p.tokens[0]); ok && !p.tokens[0].Capital() && strings.HasSuffix(p.tokens[0].Word, "ing") && p.start() > 0 {
		if before := strings.TrimSpace(p.source[:p.start()]); strings.HasSuffix(before, ",") && !strings.Contains(before, "ing ") && len(p.tokens) == 2 && !p.last().Capital() {
			return p
		}
		if len(p.tokens) > 1 || submitting.Starts([]lexicon.Token{plain}) {
			return p.withFirst(plain)
		}
	}
	return p
}

func (p Phrase) withFirst(token lexicon.Token) Phrase {
	return Phrase{p.source, slices.Concat([]lexicon.Token{token}, p.tokens[1:])}
}

// plainForm gives "save" for "saving" and "saved".
func plainForm(token lexicon.Token) (lexicon.Token, bool) {
	stem, ok := strings.CutSuffix(token.Word, "ing")
	if !ok {
		stem, ok = strings.CutSuffix(token.Word, "ed")
	}
	if !ok || len(stem) < 2 || token.Literal() {
		return token, false
	}
	for _, word := range [...]string{stem + "e", stem, stem[:len(stem)-1]} {
		plain := token.Respell(word)
		if tokens := []lexicon.Token{plain}; (verb.Starts(tokens) || particled.Starts(tokens)) && (len(word) >= len(stem) || stem[len(stem)-1] == stem[len(stem)-2]) {
			return plain, true
		}
	}
	return token, false
}

// typos maps a verb with a letter missing, doubled or swapped to the verb. A wrong letter is not
// allowed for, because that makes real words: "clock", "dress".
var typos = sync.OnceValue(func() map[string]string {
	found := map[string]string{}
	for _, word := range lexicon.Get("misspelt").Texts("") {
		for i := 1; i < len(word); i++ {
			slips := []string{word[:i] + word[i+1:], word[:i+1] + word[i:]}
			if i+1 < len(word) {
				slips = append(slips, word[:i]+word[i+1:i+2]+word[i:i+1]+word[i+2:])
			}
			for _, slip := range slips {
				if !lexicon.Tokenize(slip, nil)[0].Known() {
					found[slip] = word
				}
			}
		}
	}
	return found
})
