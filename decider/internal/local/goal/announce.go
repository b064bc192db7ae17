package goal

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
)

func givesValue(c Clause) bool { return !c.Negated && c.Is(Fill, Set, Choose, Tick, Untick) }

// afterAnnouncement deals with a first sentence that only says what the steps after it are for, as in
// "I want to add a trip. Open Trips, type Oslo into City and save".
func afterAnnouncement(segments []segment, clauses []Clause) []Clause {
	if len(clauses) < 3 || clauses[0].Negated || segments[0].ready != nil || segments[0].end() > segments[1].start() {
		return clauses
	}
	steps, last := clauses[1:], clauses[len(clauses)-1]
	gap := segments[0].gap(segments[1].Phrase)
	if !strings.ContainsAny(gap, ".?!。？") || !slices.ContainsFunc(steps, givesValue) {
		return clauses
	}
	sent := !last.Negated && last.Is(Submit, Login, Click, Press, Command)
	switch {
	case segments[0].is(login) && !slices.ContainsFunc(steps[1:], func(c Clause) bool { return !givesValue(c) }):
		return append(slices.Clone(steps), clauses[0])
	case sent && (segments[0].is(login) && slices.ContainsFunc(steps, namesPassword) || namesOutcome(clauses[0]) && clauses[0].Is(Create) && steps[0].Is(Click, Open)):
		return steps
	}
	return clauses
}

func namesPassword(c Clause) bool {
	return slices.ContainsFunc(c.Readings, func(r Reading) bool {
		tag, _ := credential.Whole(r.Target.withoutArticle().tokens)
		return tag == "password"
	})
}

// refinesSearch reports whether the clauses after a search set its options, and then press its button.
func refinesSearch(after []Clause) bool {
	return givesValue(after[0]) && slices.ContainsFunc(after[1:], func(c Clause) bool {
		return slices.ContainsFunc(c.Readings, func(r Reading) bool {
			return r.is(Click, Submit, Name) && slices.ContainsFunc(r.Descriptions(), func(d Description) bool { return runsSearch.Is(lexicon.KeyOf(d.Name)) })
		})
	})
}
