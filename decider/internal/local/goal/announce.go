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
	gap := strings.TrimSpace(segments[0].gap(segments[1].Phrase))
	if !slices.Contains([]string{".", "?", "!", "。", "？"}, gap) || !slices.ContainsFunc(steps, givesValue) {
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

// aside measures words that ask for nothing: the "(not Save as)" after a name, and the "so" after a reason
// such as "I was there today", which it drops.
func (s *splitter) aside(i int) int {
	rest := s.whole.from(i)
	if len(rest.tokens) < 3 {
		return 0
	}
	if rest.tokens[0].Word == "(" && rest.tokens[1].Text == "not" && rest.tokens[2].Capital() {
		if head := read(s.trim(s.whole.to(i).from(s.from))); len(head) > 0 && head[0].is(Click, Open) {
			return 1 + slices.IndexFunc(rest.tokens, func(t token) bool { return t.Word == ")" })
		}
	}
	if i == s.from && len(s.segments) == 1 && rest.tokens[0].Word == "so" && plainVerb.Starts(rest.from(1).without(courtesy).tokens) {
		if reason := s.segments[0]; speaker.Starts(reason.tokens) && !reason.says(desire) && !reason.says(hedge) && !reason.hasLiteral() {
			s.segments, s.link = nil, sequenced
			return 1
		}
	}
	return 0
}
