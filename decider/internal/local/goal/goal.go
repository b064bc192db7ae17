// Package goal reads a goal, in English or Chinese, as ordered clauses. Words alone often allow
// several readings of a clause; all are kept, and the page decides among them.
package goal

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
)

// Parse reads a goal. given is the texts that the caller supplied.
func Parse(text string, given []string) []Clause {
	segments := split(Phrase{text, lexicon.Tokenize(text, given)})
	clauses := make([]Clause, len(segments))
	var before context
	for i, s := range segments {
		clauses[i], before = readSegment(s, before)
	}
	readTersely(segments, clauses)
	for i := range clauses {
		clauses[i].Readings = append(joinedNames(segments[i:], clauses[i]), clauses[i].Readings...)
		if i+1 < len(clauses) && sendsOrForbids(clauses[i+1]) {
			for j := range clauses[i].Readings {
				clauses[i].Readings[j].Unsent = true
			}
		}
	}
	return clauses
}

// Values lists the texts that a goal spells out, which a model may be offered to type.
func Values(text string) []string {
	var values []string
	for _, token := range lexicon.Tokenize(text, nil) {
		if token.Quoted && token.Text != "" {
			values = append(values, token.Text)
		}
	}
	for _, clause := range Parse(text, nil) {
		for _, reading := range clause.Readings {
			if value, ok := reading.Value.Literal(); ok && !clause.Negated && reading.Action != Choose {
				values = append(values, value)
			}
		}
	}
	return values
}

// context is what a clause with no verb takes from the one before it.
type context struct {
	verb    []lexicon.Token
	negated bool
}

func readSegment(s segment, before context) (Clause, context) {
	body := s.Phrase
	clause := Clause{Text: body.String()}
	if n, _ := not.Prefix(body.tokens); n > 0 && n < len(body.tokens) && (!body.tokens[0].Han() || n > 1 || opener.Starts(body.tokens[n:])) {
		clause.Negated, body = true, body.from(n)
	}
	body, clause.Count = cutCount(body)
	if hedge.Index(body.tokens) >= 0 {
		return clause, context{}
	}
	clause.Readings = read(body)
	if slices.ContainsFunc(clause.Readings, func(r Reading) bool { return !r.Guessed }) {
		if clause.Is(Click, Open, Tick, Search) && !clause.Is(Name) { // "Show more" and "Check out" are names too
			clause.Readings = append(clause.Readings, Reading{Action: Name, Target: body, Guessed: true})
		}
		n, _ := carried.longest(body.tokens)
		return clause, context{body.tokens[:n], clause.Negated}
	}
	if len(before.verb) > 0 {
		clause.Readings = append(inherited(before.verb, body), clause.Readings...)
		// "Don't tick A and B" forbids both, but "don't tick A, and save" asks for a save.
		clause.Negated = clause.Negated || before.negated && s.link == listed && !verb.Starts(body.tokens)
	}
	return clause, before
}

// inherited reads a clause as if it repeated a verb.
func inherited(verb []lexicon.Token, body Phrase) []Reading {
	readings := read(Phrase{body.source, slices.Concat(verb, body.tokens)})
	return slices.DeleteFunc(readings, func(r Reading) bool {
		// Without a verb of its own, only "B in C" is plainly more text to type.
		typed := r.Action == Fill || r.Action == Search
		return r.Guessed || typed && (r.Target.Empty() || r.Value.Empty())
	})
}

// readTersely takes "name Mira, city Oslo, submit" for a form. One such clause alone is too likely to
// be something else, as "email Mira" is.
func readTersely(segments []segment, clauses []Clause) {
	bare := func(i int) bool {
		return i >= 0 && i < len(clauses) && len(clauses[i].Readings) > 0 && clauses[i].Readings[0].Action == Name
	}
	for i, s := range segments {
		if !bare(i) || clauses[i].Is(Set) || !bare(i-1) && !bare(i+1) && (i+1 == len(clauses) || !clauses[i+1].Is(Submit)) {
			continue
		}
		for target, value := range s.Splits() {
			clauses[i].Readings = append(clauses[i].Readings, Reading{Action: Set, Target: target, Value: value, Guessed: true, Terse: true})
		}
	}
}

// joinedNames reads a clause together with those after it, for a name that has "and" or a comma in it.
func joinedNames(segments []segment, first Clause) []Reading {
	if !first.Is(Click, Open, Command, Name, Tick, Untick, Choose, Set, Submit) {
		return nil
	}
	var readings []Reading
	whole := segments[0].Phrase
	for extra := 1; extra < min(len(segments), 4) && segments[extra].link == listed; extra++ {
		if segments[extra].start() < whole.start() {
			break
		}
		whole = whole.through(segments[extra].Phrase)
		for _, reading := range read(whole) {
			if reading.Action == Submit {
				reading.Action = Name
			}
			if slices.Contains([]Action{Click, Open, Command, Name, Tick, Untick, Choose, Set}, reading.Action) {
				reading.Extra = extra
				readings = slices.Insert(readings, 0, reading)
			}
		}
	}
	return readings
}

// sendsOrForbids reports whether a clause sees to the sending of a search before it.
func sendsOrForbids(next Clause) bool {
	return slices.ContainsFunc(next.Readings, func(r Reading) bool {
		switch r.Action {
		case Submit:
			return true
		case Press:
			return r.Detail == "Enter"
		case Click, Choose:
			return slices.ContainsFunc(append(r.Descriptions(), r.Value.Descriptions()...), func(d Description) bool {
				return d.Role == "option" || sends.Is(lexicon.KeyOf(d.Name))
			})
		}
		return false
	})
}
