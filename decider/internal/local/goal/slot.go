package goal

import (
	"slices"
	"strconv"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	"github.com/saccade-run/saccade/services/inputs"
)

// maxLabel is the most words in a label that no verb marks as one.
const maxLabel = 6

// matchSlot tries the shortest filling first, so that an optional word after a slot is not part of it.
func (m *matcher) matchSlot(parts []part, rest Phrase) {
	shortest := 1
	if len(parts) == 1 {
		shortest = max(1, len(rest.tokens))
	}
	for n := shortest; n <= len(rest.tokens) && len(m.readings) < maxReadings; n++ {
		if len(parts) > 1 && parts[1].slot == "" && !parts[1].optional {
			if next, _ := parts[1].prefix(rest.from(n)); next == 0 {
				continue
			}
		}
		before := m.reading
		if m.reading.fill(parts[0].slot, rest.to(n)) {
			m.match(parts[1:], rest.from(n))
		}
		m.reading = before
	}
}

// fill puts words in a slot of grammar.txt, and reports whether they suit it.
func (r *Reading) fill(slot string, words Phrase) (ok bool) {
	words = words.without(colon) // "type: hello"
	first, single := words.tokens[0], len(words.tokens) == 1
	switch slot {
	case "TARGET":
		r.Target = words.withoutLast(colon)
		return !words.is(colon) && !words.is(definite) && words.last().Text != "of"
	case "LABEL":
		r.Target = words
		return words.weight() <= maxLabel && words.last().Text != "of" && !words.ends(colon) && (single && !first.Han() || !plainVerb.Starts(words.tokens))
	case "FIELD":
		r.Target = words
		return words.is(fieldName)
	case "SLIDER":
		r.Target = words
		_, tag := role.Suffix(words.tokens)
		return tag == "slider"
	case "PAGE":
		r.Target = words
		return definite.Starts(words.tokens) && len(words.tokens) > 2 && words.ends(pageNoun)
	case "BOX":
		r.Target = words
		if i := within.Index(words.tokens); i > 0 && r.is(Search) {
			words = words.to(i)
		}
		return words.last().Word == "box" || roleOf(words) == "field" || roleOf(words) == "search" || words.withoutArticle().is(runsSearch)
	case "CHECKBOX":
		r.Target = words
		_, tag := role.Prefix(words.withoutArticle().tokens)
		return !first.Han() && (tag == "checkbox" && definite.Starts(words.tokens) || roleOf(words) == "checkbox" && within.Index(words.tokens) < 0)
	case "BUTTON":
		r.Target = words
		return slices.Contains([]string{"button", "link", "icon"}, roleOf(words))
	case "HELD":
		r.Target = words
		return words.is(held) && definite.Starts(words.tokens) && len(words.tokens) > 2
	case "CONTENT":
		r.Target = words
		return words.is(held)
	case "NOTE":
		r.Target = words
		return words.withoutArticle().is(note)
	case "KINDS":
		return words.isKinds()
	case "STATE":
		r.Value = words
		return words.is(state)
	case "WORD":
		return single && !verb.Starts(words.tokens) && !glue.Starts(words.tokens) && !first.Literal() && !first.Han()
	case "SCOPE":
		r.Scope = words
	case "VALUE":
		r.Value = words
		return !words.is(colon) && (!r.is(Fill) || !r.Target.Empty() || first.Word != "into")
	case "LITERAL":
		r.Value = words
		return single && first.Literal()
	case "DATUM":
		r.Value = words
		return single && (first.Literal() || strings.ContainsAny(first.Word, "0123456789@") || r.is(Upload) && strings.Contains(first.Word, "."))
	case "ADDRESS":
		r.Value = words
		return single && (inputs.URL(first.Text) == nil || len(first.Text) > 1 && first.Text[0] == '/' && first.Text[1] != '/')
	case "KEY":
		r.Detail, ok = keyOf(words.tokens)
		return ok
	case "EXCEPT":
		r.Except = items(words)
	case "REST":
		// What is sorted or filtered is named in a word or two. More would be a condition.
		return !r.is(Sort, Filter) || words.withoutArticle().weight() <= 2 && !words.hasLiteral()
	}
	return true
}

// items cuts "A, B and C" up.
func items(p Phrase) []Phrase {
	var all []Phrase
	for !p.Empty() {
		end := list.Index(p.tokens)
		if end < 0 {
			return append(all, p)
		}
		if end > 0 {
			all = append(all, p.to(end))
		}
		n, _ := list.Prefix(p.tokens[end:])
		p = p.from(end + n)
	}
	return all
}

// cutCount takes "twice" or "3 times" from the end of a clause, or from after its verb.
func cutCount(p Phrase) (Phrase, int) {
	for i := 1; i < len(p.tokens); i++ {
		length, tag := repeat.Prefix(p.tokens[i:])
		count, _ := strconv.Atoi(tag)
		if times.Starts(p.tokens[i+1:]) {
			if n, ok := numberOf(p.tokens[i : i+1]); ok {
				length, count = 2, n
			}
		}
		if length == 0 || p.tokens[i].Capital() || i+length < len(p.tokens) && !p.to(i).ends(verb) {
			continue
		}
		rest := Phrase{p.source, slices.Concat(p.tokens[:i], p.tokens[i+length:])}
		if slices.ContainsFunc(read(rest), func(r Reading) bool {
			return !r.types() && (!r.is(Name) || tag != "" && p.tokens[i].Word != "once" && len(rest.tokens) == 1)
		}) {
			return rest, count
		}
	}
	return p, 1
}

// keyOf reads a key, such as "Enter", "the Home key", "Ctrl+A", "ctrl-a" or "Ctrl + A".
func keyOf(tokens []lexicon.Token) (string, bool) {
	called, _ := keyNoun.Suffix(tokens)
	tokens = tokens[:len(tokens)-called]
	if len(tokens) == 1 && tokens[0].Quoted && (called > 0 || strings.Contains(tokens[0].Text, "+")) {
		tokens = lexicon.Tokenize(tokens[0].Text, nil)
	}
	if len(tokens) == 0 || len(tokens) > 7 {
		return "", false
	}
	if name, ok := oneKey(tokens, called > 0); ok || !modifier.Starts(tokens) && !strings.ContainsAny(tokens[0].Word, "+-") {
		return name, ok
	}
	var spelled strings.Builder
	for _, token := range tokens {
		spelled.WriteString(token.Word + " ")
	}
	parts := strings.FieldsFunc(spelled.String(), func(r rune) bool { return r == '+' || r == '-' })
	for i, part := range parts {
		word := lexicon.Tokenize(part, nil)
		name, ok := modifier.Whole(word)
		if i == len(parts)-1 {
			name, ok = oneKey(word, true)
		}
		if !ok {
			return "", false
		}
		parts[i] = name
	}
	return strings.Join(parts, "+"), len(parts) > 1
}

func oneKey(tokens []lexicon.Token, called bool) (string, bool) {
	if name, ok := key.Whole(tokens); ok || !called {
		return name, ok
	}
	if len(tokens) == 1 && len(tokens[0].Word) == 1 {
		return tokens[0].Word, true
	}
	return calledKey.Whole(tokens)
}
