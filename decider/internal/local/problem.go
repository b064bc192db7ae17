package local

import (
	"fmt"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

var (
	emptyResult  = lexicon.Get("empty_result")
	failureWords = lexicon.Get("failure")
	goodNews     = lexicon.Get("good_news")
	refusal      = lexicon.Get("refusal")
)

// pageProblem says what the page has complained of since the run last sent or left it; "" if nothing.
func (p *planner) pageProblem() string {
	from := 0
	for i, s := range p.history {
		if s.took() && (s.stage == sending || s.left()) {
			from = i
		}
	}
	recent := p.history[from:]
	// An error that was there before the run is not its doing; on a new page, any may be.
	cause := -1
	if len(recent) > 0 && recent[0].left() {
		cause = from
	}
	for i, s := range recent {
		effects := s.effects()
		switch {
		case effects.GetNavigationError() != "":
			return "the page did not load: " + effects.GetNavigationError()
		case effects.GetHttpStatus() >= 400:
			return fmt.Sprintf("the server answered with HTTP status %d", effects.GetHttpStatus())
		case effects.GetDialog().GetKind() == "alert" && failureWords.In(lexicon.KeyOf(effects.GetDialog().GetMessage())):
			return "the page said " + words.Quote(effects.GetDialog().GetMessage())
		}
		for _, message := range effects.GetMessages() {
			if (says(p.page.GetMessages(), message) || !s.entered()) && p.complains(message, from+i) {
				return "the page says " + words.Quote(message.GetText())
			}
		}
		if s.GetReceipt().GetUnsettled() && (cause < 0 || !p.onlyLooks(s)) { // its answer may have come late
			cause = from + i
		}
	}
	for _, message := range p.page.GetMessages() {
		if cause >= 0 && p.complains(message, cause) {
			return "the page says " + words.Quote(message.GetText())
		}
	}
	return ""
}

func says(messages []*saccadev1.Message, m *saccadev1.Message) bool {
	return slices.ContainsFunc(messages, func(other *saccadev1.Message) bool { return other.GetText() == m.GetText() })
}

// complains reports whether a message is an error that a step of the history brought about. Pages also use
// red for content, such as a service that is down, for notices that stand on every page, and for good news.
func (p *planner) complains(m *saccadev1.Message, at int) bool {
	if !m.GetError() {
		return false
	}
	cause, said := p.history[at], lexicon.KeyOf(m.GetText())
	clause := p.clauses[cause.first]
	changes := clause.Is(goal.Command) || cause.stage == sending && !clause.Is(goal.Search, goal.Filter)
	switch {
	case !changes && isPassage(m) && !failureWords.In(said), clause.Is(goal.Search, goal.Filter) && foundNothing(m.GetText()):
		return false
	case p.onlyLooks(cause):
		return refusal.In(said) && !p.inTable(m)
	case cause.left() && clause.Is(goal.Login) && len(p.page.Visible(isPassword)) == 0:
		return failureWords.In(said) // it got past the form
	case cause.left() && !failureWords.In(said) && slices.ContainsFunc(p.history[:at], func(s step) bool {
		return s.left() && p.onlyLooks(s) && says(s.effects().GetMessages(), m)
	}):
		return false
	}
	return refusal.In(said) || !goodNews.In(said) || said.Len() > 4
}

// onlyLooks reports whether a step asked the page to show something, and for no change.
func (p *planner) onlyLooks(s step) bool {
	target, clause := s.GetTarget(), p.clauses[s.first]
	switch {
	case s.stage == sending:
		return clause.Is(goal.Search, goal.Filter) && s.left() && target.GetLandmark() == "search"
	case s.entered():
		return false
	case s.stage == revealing || s.stage == looking || target.GetRole() == "tab" || isClosed(target) || clause.Is(goal.Expand, goal.Back, goal.Forward, goal.Visit):
		return true
	}
	return !clause.Is(goal.Command) && (clause.Is(goal.Open) && !isButton(target) || leadsAway(target) && target.GetLandmark() == "navigation")
}

// inTable reports whether a message is a cell of a table.
func (p *planner) inTable(m *saccadev1.Message) bool {
	const cells = 3
	return slices.ContainsFunc(strings.Split(p.page.GetText(), "\n"), func(line string) bool {
		return strings.Count(line, "|") >= cells-1 && strings.Contains(line, m.GetText())
	})
}

// foundNothing reports whether a message says only that a list is empty: "No trips found."
func foundNothing(text string) bool {
	const longest = 4 // words
	said := lexicon.KeyOf(text)
	return strings.HasPrefix(strings.ToLower(text), "no ") && said.Len() <= longest && emptyResult.In(said)
}

// isPassage reports whether a message is longer than a complaint would be.
func isPassage(m *saccadev1.Message) bool {
	const longest = 25 // words
	return len(strings.Fields(m.GetText())) > longest
}
