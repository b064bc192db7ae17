// Package goal reads a goal, in English or Chinese, as ordered clauses. Words alone often allow
// several readings of a clause; all are kept, and the page decides among them.
package goal

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
)

type token = lexicon.Token

// Load builds the tables that the first Parse would otherwise wait for.
func Load() { _, _, _, _ = rules(), rewordings(), rewritings(), typos() }

// Parse reads a goal. given is the texts that the caller supplied.
func Parse(text string, given []string) []Clause {
	segments := reorder(withoutRemarks(rejoin(spellOutLogins(cutRunOns(split(plainChinese(Phrase{text, lexicon.Tokenize(text, given)}, given)))))))
	shareEndings(segments)
	clauses := make([]Clause, len(segments))
	var before context
	for i := range segments {
		leads := i+1 < len(segments) && segments[i+1].onPath()
		clauses[i] = before.read(&segments[i], leads)
	}
	if n := len(clauses) - 1; n >= 0 && namesOutcome(clauses[n]) {
		clauses[n].Readings = nil
	}
	readTersely(segments, clauses)
	shareLists(segments, clauses)
	shareNouns(segments, clauses)
	for i := range clauses {
		if joined := joinedNames(segments[i:], clauses[i:]); len(joined) > 0 {
			clauses[i].Readings = append(joined, clauses[i].Readings...)
		}
		clauses[i].Readings = append(assignment(segments[i:]), clauses[i].Readings...)
		if i+1 < len(clauses) && clauses[i].Is(Search) && (sendsOrForbids(clauses[i+1]) || refinesSearch(clauses[i+1:])) {
			for j := range clauses[i].Readings {
				clauses[i].Readings[j].Unsent = true
			}
		}
	}
	return repeatPasswords(spellOut(afterAnnouncement(segments, clauses)))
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

// joinedNames reads a clause together with those after it, for a name that has "and" or a comma in it.
func joinedNames(segments []segment, clauses []Clause) []Reading {
	if !clauses[0].Is(Click, Open, Command, Name, Tick, Untick, Choose, Set, Submit, Expand, Collapse, Hover) || clauses[0].Readings[0].is(Create, rename, noAction) {
		return nil
	}
	var readings []Reading
	whole := segments[0].Phrase
	for extra := 1; extra < min(len(segments), 4) && segments[extra].link >= stopped; extra++ {
		next := segments[extra]
		// Clauses that spellOut changes cannot be counted, and no name runs across a quotation.
		if segments[0].ready != nil || next.ready != nil || next.start() < whole.end() || clauses[extra].Is(Create, rename, noAction) || whole.last().Literal() || next.hasLiteral() || ordersInChinese(next.Phrase) {
			break
		}
		// "..., tick Comments" is plainly an order of its own.
		if plainVerb.Starts(next.tokens) && !next.tokens[0].Capital() && len(next.tokens) > 1 && !next.tokens[0].Han() && next.tokens[1].Capital() {
			break
		}
		// "Alerts on, digest off" is two boxes.
		if whole.ends(switched) && !whole.last().Capital() {
			break
		}
		whole = whole.through(next.Phrase)
		for _, reading := range withoutThought(whole, read(whole)) {
			if reading.Action == Submit {
				reading.Action = Name
			}
			// Joined, "select A, B" must not be the option B of a list called A.
			if reading.is(Click, Open, Command, Name, Tick, Untick, Choose, Set, Expand, Collapse, Hover) && !reading.Terse && !reading.All {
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
			return !r.Terse && slices.ContainsFunc(append(r.Descriptions(), r.Value.Descriptions()...), func(d Description) bool {
				return d.Role == "option" || sends.Is(lexicon.KeyOf(d.Name))
			})
		}
		return false
	})
}
