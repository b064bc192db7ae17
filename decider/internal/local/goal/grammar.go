package goal

import (
	_ "embed" // for the grammar
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	"github.com/saccade-run/saccade/services/inputs"
)

//go:embed grammar.txt
var grammar string

var (
	rules     = loadRules()
	direction = lexicon.Get("direction")
)

// maxClause is the most tokens in a clause that is read. Matching takes time by the square of it.
const maxClause = 120

type rule struct {
	action Action
	// guessed and goesOn are the marks ? and + of grammar.txt.
	guessed, goesOn bool
	parts           []part
}

// part is a class, a slot or a plain word.
type part struct {
	class    *lexicon.Class
	slot     string
	word     []lexicon.Token
	optional bool
}

func loadRules() []rule {
	var loaded []rule
	for line := range strings.Lines(grammar) {
		head, pattern, ok := strings.Cut(line, ": ")
		if !ok || strings.HasPrefix(head, "#") {
			continue
		}
		r := rule{action: Action(strings.TrimRight(head, "?+")), guessed: strings.Contains(head, "?"), goesOn: strings.Contains(head, "+")}
		for field := range strings.FieldsSeq(pattern) {
			var p part
			switch field, p.optional = strings.CutSuffix(field, "?"); {
			case field[0] == '{':
				p.class = lexicon.Get(strings.Trim(field, "{}"))
			case field[0] >= 'A' && field[0] <= 'Z':
				p.slot = field
			default:
				p.word = lexicon.Tokenize(field, nil)
			}
			r.parts = append(r.parts, p)
		}
		loaded = append(loaded, r)
	}
	return loaded
}

// read gives every reading of a clause that the grammar allows.
func read(clause Phrase) []Reading {
	if len(clause.tokens) > maxClause {
		return nil
	}
	var readings []Reading
	for _, r := range rules {
		had := len(readings)
		match(r.parts, clause, Reading{Action: r.action, Guessed: r.guessed}, func(reading Reading) {
			readings = append(readings, complete(reading, clause))
		})
		if len(readings) > had && !r.goesOn {
			break
		}
	}
	return readings
}

// complete fills in what a rule implies.
func complete(reading Reading, clause Phrase) Reading {
	switch reading.Action {
	case Submit, Login, Command:
		reading.Target = clause // the verb is part of the control's name
	case "user":
		reading.Action, reading.Target = Set, NewPhrase("username")
	}
	return reading
}

// match calls found for each way in which the parts cover the whole of rest.
func match(parts []part, rest Phrase, reading Reading, found func(Reading)) {
	if len(parts) == 0 {
		if rest.Empty() {
			found(reading)
		}
		return
	}
	switch p := parts[0]; {
	case p.class != nil:
		if n, tag := p.class.Prefix(rest.tokens); n > 0 && !startsNoun(rest, n) {
			taken := reading
			if p.class == direction || p.class == key {
				taken.Detail = tag
			}
			match(parts[1:], rest.from(n), taken, found)
		}
	case p.slot != "":
		matchSlot(parts, rest, reading, found)
	case len(rest.tokens) >= len(p.word) && slices.EqualFunc(p.word, rest.tokens[:len(p.word)], func(a, b lexicon.Token) bool { return a.Word == b.Word }):
		match(parts[1:], rest.from(len(p.word)), reading, found)
	}
	if parts[0].optional {
		match(parts[1:], rest, reading, found)
	}
}

// startsNoun reports whether the first n characters only begin a longer word, as 输入 does 输入框.
func startsNoun(rest Phrase, n int) bool {
	if !rest.tokens[0].Han() || !verb.Starts(rest.tokens) {
		return false
	}
	noun, _ := role.Prefix(rest.tokens)
	return noun > n
}

// matchSlot tries the shortest filling first, so that an optional word after a slot is not part of it.
func matchSlot(parts []part, rest Phrase, reading Reading, found func(Reading)) {
	shortest := 1
	if len(parts) == 1 {
		shortest = max(1, len(rest.tokens))
	}
	for n := shortest; n <= len(rest.tokens); n++ {
		if taken := reading; taken.fill(parts[0].slot, rest.to(n)) {
			match(parts[1:], rest.from(n), taken, found)
		}
	}
}

func (r *Reading) fill(slot string, words Phrase) (ok bool) {
	first, single := words.tokens[0], len(words.tokens) == 1
	switch slot {
	case "TARGET":
		r.Target = words
	case "SCOPE":
		r.Scope = words
	case "VALUE":
		r.Value = words
	case "LITERAL":
		r.Value = words
		return single && first.Literal()
	case "DATUM":
		r.Value = words
		return single && (first.Literal() || strings.ContainsAny(first.Word, "0123456789@"))
	case "ADDRESS":
		r.Value = words
		return single && inputs.URL(first.Text) == nil
	case "KEY":
		r.Detail, ok = keyOf(words.tokens)
		return ok
	}
	return true
}
