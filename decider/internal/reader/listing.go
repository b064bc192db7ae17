package reader

import (
	"cmp"
	"slices"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	say "github.com/saccade-run/saccade/services/words"
)

// search types a text and sends it, unless the goal sends it itself or forbids that.
func (t *turn) search(c clause) Result {
	text, box := c.query()
	value := t.text(text, words("search"))
	if value == nil {
		return Result{Stop: verdict.Stop(saccadev1.Reason_REASON_NO_TEXT_SOURCE, "For %s: nothing says what to search for. Quote the text.", say.Quote(c.text))}
	}
	if next := t.clause(1); t.forbidsSaving() || next != nil && next.saves() {
		result := steps(&planStep{Set: []string{cmp.Or(box.String(), "search box")}, To: value})
		result.Steps[0].Note.Gesture = true
		return result
	}
	return steps(&planStep{Search: *value, In: box.String()})
}

// query parts a search into its text and, if it names one, its box.
func (c clause) query() (text, box span) {
	text, box = c.after.without("colon"), c.before
	isKind := func(s span) bool { return class("thing").Is(lexicon.KeyOf(s.String())) }
	if i := slices.IndexFunc(text, func(t token) bool { return t.Word == "for" }); i > 0 && !c.verb.has("into") && !text[:i].hasLiteral() &&
		(text.starts("definite") > 0 || text[:i].is("site") || isKind(text[:i])) {
		text = text[i+1:] // "search the wiki for Oslo"
	}
	if i, n := text.index("containing"); i > 0 && i+n < len(text) && isKind(text[:i]) {
		text = text[i+n:] // "search for tickets mentioning Oslo"
	}
	for i := 1; i < len(text); i++ {
		if where := text[i:].without("at", "with"); len(where) < len(text)-i && isSearchPlace(where, text[i-1].Literal()) {
			text, box = text[:i], where
		}
	}
	if box.is("site") || box.ends("role") == 0 {
		box = nil
	}
	return text, box
}

// isSearchPlace tells "in the search box" from the "in Porto" of a text.
func isSearchPlace(where span, afterQuotation bool) bool {
	return where.is("site") || where.starts("definite") > 0 && (where.ends("role") > 0 || where.has("search") || afterQuotation)
}

// sorting reads "sort by Date, descending".
func sorting(c clause) *planStep {
	s, step := slices.Concat(c.before, c.after), &planStep{}
	for i := range s {
		if n, order := class("order").Prefix(s[i:]); n > 0 {
			s, step.To = s.cut(i, i+n), &order
			break
		}
	}
	if i, n := s.index("sorted_by"); n > 0 {
		s = s[i+n:]
	}
	step.Sort = []string{slices.DeleteFunc(s, isMark).String()}
	return step
}

// filtering reads "filter by Spring", "filter by status Closed" and "filter the list by Status = Open".
func (t *turn) filtering(c clause) *planStep {
	s := slices.Concat(c.before, c.after)
	if i, n := s.index("filtered_by"); n > 0 {
		s = s[i+n:]
	}
	for _, cut := range cuts(s, set) {
		if step := (&planStep{Filter: cut.value.bare(), In: cut.label.String()}); t.Try(steps(step).Steps[0]).Fit >= ground.Synonym {
			return step
		}
	}
	return &planStep{Filter: s.bare()}
}
