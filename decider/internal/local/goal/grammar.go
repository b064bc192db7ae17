package goal

import (
	_ "embed" // for the grammar
	"slices"
	"strings"
	"sync"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
)

//go:embed grammar.txt
var grammar string

var rules = sync.OnceValue(loadRules)

const (
	// maxClause is the most tokens in a clause that is read. Matching takes time by the square of it.
	maxClause = 120
	// maxReadings is the most readings that the rules give one clause.
	maxReadings = 32
)

// These actions are in grammar.txt, but Parse gives other clauses in their place.
const (
	noAction Action = "nothing"
	rename   Action = "rename"
	entitle  Action = "entitle"
	user     Action = "user"
)

type rule struct {
	// start is what every reading by the rule has.
	start  Reading
	goesOn bool
	parts  []part
}

// part is a class, a slot or a plain word.
type part struct {
	class            *lexicon.Class
	slot             string
	word             []lexicon.Token
	optional, tagged bool
}

func loadRules() []rule {
	var loaded []rule
	for line := range strings.Lines(grammar) {
		head, pattern, ok := strings.Cut(line, ": ")
		if !ok || strings.HasPrefix(head, "#") {
			continue
		}
		marked := func(mark string) bool { return strings.Contains(head, mark) }
		action, detail, _ := strings.Cut(strings.TrimRight(head, "?+*~"), "/")
		r := rule{start: Reading{Action: Action(action), Detail: detail, Guessed: marked("?"), All: marked("*"), Terse: marked("~")}, goesOn: marked("+")}
		for field := range strings.FieldsSeq(pattern) {
			var p part
			switch field, p.optional = strings.CutSuffix(field, "?"); {
			case field[0] == '{':
				p.class, p.tagged = lexicon.Get(strings.Trim(field, "{!}")), strings.Contains(field, "!")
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

// matcher gathers the readings of one clause.
type matcher struct {
	clause   Phrase
	reading  Reading
	readings []Reading
	fitted   bool
}

// byRules gives every reading of a clause that the grammar allows.
func byRules(clause Phrase) []Reading {
	if clause.Empty() || len(clause.tokens) > maxClause {
		return nil
	}
	m := matcher{clause: clause}
	for i := range rules() {
		r := &rules()[i]
		if first := &r.parts[0]; first.class != nil && !first.optional && !first.class.Starts(clause.tokens) {
			continue
		}
		m.reading, m.fitted = r.start, false
		if m.match(r.parts, clause); m.fitted && !r.goesOn {
			break
		}
	}
	return m.readings
}

// accept keeps the reading in hand, with what its rule implies.
func (m *matcher) accept() {
	reading := m.reading
	switch reading.Action {
	case Submit, Command:
		reading.Target = m.clause // the verb is part of the control's name
	case Login:
		n, _ := login.Prefix(m.clause.tokens)
		reading.Target = m.clause.to(n)
	case Search:
		if reading.Target.withoutArticle().is(place) {
			reading.Target, reading.Scope = NewPhrase("search box"), reading.Target
		}
	case Create:
		if reading.Target.Empty() {
			reading.Target = NewPhrase("reply")
		}
	case Click:
		if reading.Scope.withoutArticle().is(generic) { // "save it with the Update button"
			reading.Scope = Phrase{}
		}
	case entitle:
		reading.Action, reading.Target = Set, NewPhrase("name")
	case user:
		reading.Action, reading.Target = Set, NewPhrase("username")
	}
	m.fitted = true
	if len(m.readings) < maxReadings && !slices.ContainsFunc(m.readings, reading.same) {
		m.readings = append(m.readings, reading)
	}
}

// match accepts each way in which the parts cover the whole of rest.
func (m *matcher) match(parts []part, rest Phrase) {
	if len(parts) == 0 {
		if rest.Empty() {
			m.accept()
		}
		return
	}
	p := &parts[0]
	if p.slot != "" {
		m.matchSlot(parts, rest)
	} else if n, tag := p.prefix(rest); n > 0 {
		// The "In" of "type In progress" is likelier part of the text than of the verb.
		if n > 1 && p.class != nil && !p.tagged && rest.tokens[n-1].Capital() && len(parts) > 1 && parts[1].slot != "" {
			if shorter, _ := p.prefix(rest.to(n - 1)); shorter > 0 {
				m.match(parts[1:], rest.from(shorter))
			}
		}
		detail := m.reading.Detail
		if p.tagged {
			m.reading.Detail = tag
		}
		m.match(parts[1:], rest.from(n))
		m.reading.Detail = detail
	}
	if p.optional {
		m.match(parts[1:], rest)
	}
}

// prefix gives how much of a phrase a class or a plain word takes.
func (p *part) prefix(rest Phrase) (length int, tag string) {
	if p.class != nil {
		if length, tag = p.class.Prefix(rest.tokens); length > 0 && startsNoun(rest, length) {
			return 0, ""
		}
		return length, tag
	}
	if len(rest.tokens) < len(p.word) {
		return 0, ""
	}
	for i := range p.word {
		if p.word[i].Word != rest.tokens[i].Word || rest.tokens[i].Given {
			return 0, ""
		}
	}
	return len(p.word), ""
}

// startsNoun reports whether the first n characters only begin a longer word, as 输入 does 输入框.
func startsNoun(rest Phrase, n int) bool {
	if !rest.tokens[0].Han() || !verb.Starts(rest.tokens) {
		return false
	}
	noun, _ := role.Prefix(rest.tokens)
	return noun > n
}
