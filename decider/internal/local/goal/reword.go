package goal

import (
	_ "embed" // for the rewordings
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
)

//go:embed rewordings.txt
var rewordingRules string

var (
	rewordings = sync.OnceValue(loadRewordings)
	fileFormat = lexicon.Get("file_format")
	thisOne    = lexicon.Get("this_one")
)

const (
	// maxReworded is the most tokens in a clause that is reworded.
	maxReworded   = 20
	maxRewordings = 64
)

// Rewording is a plainer way to say a clause, for when the page has nothing for its own words.
type Rewording struct {
	Reading
	// Whole rewordings hold only for an element's whole name, and those of a Choice never type.
	Whole, Choice bool
	// Adds rewordings type only into an empty field.
	Adds bool
	// OfRecord rewordings change the record that the page shows, and so are no use of a list's filter.
	OfRecord bool
}

type rewordingRule struct {
	whole, choice, adds, final bool
	pattern                    []wording
	plainer                    string
}

// wording is a slot, a class, or some alternative phrases.
type wording struct {
	slot     string
	options  []part
	optional bool
}

func loadRewordings() []rewordingRule {
	var loaded []rewordingRule
	for line := range strings.Lines(rewordingRules) {
		head, body, ok := strings.Cut(strings.TrimSpace(line), ": ")
		if !ok || strings.HasPrefix(head, "#") {
			continue
		}
		pattern, plainer, final := strings.Cut(body, " => ")
		if !final {
			pattern, plainer, _ = strings.Cut(body, " -> ")
		}
		rule := rewordingRule{whole: head != "any", choice: head == "choice", adds: head == "blank", final: final, plainer: plainer}
		for field := range strings.FieldsSeq(pattern) {
			var w wording
			if field, w.optional = strings.CutSuffix(field, "?"); unicode.IsUpper(rune(field[0])) {
				w.slot, field = field, ""
			}
			for _, option := range strings.FieldsFunc(field, func(r rune) bool { return r == '|' }) {
				if option[0] == '{' {
					w.options = append(w.options, part{class: lexicon.Get(strings.Trim(option, "{}"))})
				} else {
					w.options = append(w.options, part{word: lexicon.Tokenize(strings.ReplaceAll(option, "_", " "), nil)})
				}
			}
			rule.pattern = append(rule.pattern, w)
		}
		loaded = append(loaded, rule)
	}
	return loaded
}

// Reword gives what rewordings.txt makes of a clause, by one rule or by two in a row. given is as for Parse.
func Reword(clause string, given []string) []Rewording {
	type said struct {
		text  string
		how   Rewording
		final bool
	}
	var all []Rewording
	queue := []said{{text: clause}}
	for i := 0; i < min(len(queue), maxRewordings); i++ {
		from := queue[i]
		if i > 0 {
			all = append(all, readingsOf(from.text, given, from.how)...)
		}
		words := Phrase{from.text, lexicon.Tokenize(from.text, given)}
		if from.final || len(words.tokens) > maxReworded {
			continue
		}
		for _, rule := range rewordings() {
			matchWordings(rule.pattern, words, nil, func(slots map[string]string) {
				_, ofRecord := slots["IT"]
				next := said{final: rule.final || i > 0, text: rule.say(slots), how: Rewording{
					Whole: rule.whole || from.how.Whole, Choice: rule.choice || from.how.Choice, Adds: rule.adds || from.how.Adds,
					OfRecord: ofRecord || from.how.OfRecord,
				}}
				if !slices.ContainsFunc(queue, func(s said) bool { return s.text == next.text && s.how.Choice == next.how.Choice }) {
					queue = append(queue, next)
				}
			})
		}
	}
	return all
}

func (r rewordingRule) say(slots map[string]string) string {
	words := strings.Fields(r.plainer)
	for i, word := range words {
		if text, ok := slots[word]; ok {
			words[i] = text
		}
	}
	return strings.Join(words, " ")
}

func readingsOf(text string, given []string, how Rewording) (all []Rewording) {
	clauses := Parse(text, given)
	if len(clauses) != 1 || clauses[0].Negated {
		return nil
	}
	for _, r := range clauses[0].Readings {
		if how.Reading = r; !r.Terse && (!r.Guessed || r.is(Command)) {
			all = append(all, how)
		}
	}
	return all
}

// matchWordings reports each way in which a pattern covers the whole of rest.
func matchWordings(pattern []wording, rest Phrase, slots map[string]string, found func(map[string]string)) {
	if len(pattern) == 0 {
		if rest.Empty() {
			found(slots)
		}
		return
	}
	w := pattern[0]
	for _, option := range w.options {
		if n, _ := option.prefix(rest); n > 0 {
			matchWordings(pattern[1:], rest.from(n), slots, found)
		}
	}
	for n := 1; w.slot != "" && n <= len(rest.tokens); n++ {
		if text := slotText(w.slot, rest.to(n)); text != "" && (len(pattern) > 1 || n == len(rest.tokens)) {
			more := map[string]string{w.slot: text}
			maps.Copy(more, slots)
			matchWordings(pattern[1:], rest.from(n), more, found)
		}
	}
	if w.optional {
		matchWordings(pattern[1:], rest, slots, found)
	}
}

// slotText gives what a slot of rewordings.txt stands for; "" if the words do not suit it.
func slotText(slot string, words Phrase) string {
	first, single, suits := words.tokens[0], len(words.tokens) == 1, true
	switch slot {
	case "IT":
		suits = words.is(thisOne) || !single && (words.to(1).is(thisOne) || words.to(1).is(definite)) && words.from(1).is(thing)
	case "KIND":
		suits = words.is(thing) || words.isKinds()
	case "KINDS":
		suits = words.isKinds()
	case "FIELD":
		suits = words.is(fieldName)
	case "FORMAT":
		suits = words.is(fileFormat)
	case "QUOTE":
		suits = single && first.Literal()
	case "WORD":
		suits = single
	case "TOPIC":
		suits = !words.hasLiteral() && !words.says(ordinal) && !slices.ContainsFunc(words.tokens, func(t token) bool { return t.Capital() && t.Text != strings.ToUpper(t.Text) })
	case "ID":
		suits = single && strings.Trim(first.Word, "#0123456789") == "" && first.Word != "#"
	case "NTH":
		n, ok := numberOf(words.tokens)
		if rest, position := cutOrdinal(words); rest.Empty() && position > 0 {
			n, ok = position, true
		}
		if ok {
			return strconv.Itoa(n)
		}
		suits = false
	}
	if !suits {
		return ""
	}
	return words.String()
}
