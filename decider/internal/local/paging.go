package local

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var (
	onLaterPage  = lexicon.Get("on_later_page")
	pagingAside  = lexicon.Get("paging_aside")
	aPageOn      = lexicon.Get("a_page_on")
	aPageBack    = lexicon.Get("a_page_back")
	previousPage = lexicon.Get("previous_page")
	nextPage     = lexicon.Get("next_page")
)

// parse reads a goal's clauses, apart from a remark that allows the turning of a list's pages.
func parse(text string, texts []*saccadev1.Text) (clauses []goal.Clause, turnsPages bool) {
	var given []string
	for _, text := range texts {
		given = append(given, text.GetValue())
	}
	tokens := lexicon.Tokenize(text, given)
	from := onLaterPage.Index(tokens)
	if from < 0 {
		return goal.Parse(text, given), false
	}
	length, _ := onLaterPage.Prefix(tokens[from:])
	to := from + length
	for n := 1; n > 0; from -= n {
		n, _ = pagingAside.Suffix(tokens[:from])
	}
	for n := 1; n > 0; to += n {
		n, _ = pagingAside.Prefix(tokens[to:])
	}
	before := strings.TrimRight(text[:tokens[from].From], " (（,，")
	after := strings.TrimLeft(text[tokens[to-1].To:], ")）")
	if before == "" {
		after = strings.TrimLeft(after, " ,，.。")
	}
	// The words may be part of a text to type.
	if plain := goal.Parse(text, given); slices.ContainsFunc(plain, func(c goal.Clause) bool {
		return slices.ContainsFunc(c.Readings, func(r goal.Reading) bool {
			return !r.Guessed && r.Extra == 0 && r.Action != goal.Choose && onLaterPage.In(lexicon.KeyOf(r.Value.Bare()))
		})
	}) {
		return plain, false
	}
	return goal.Parse(before+after, given), true
}

// turnPage goes on to a list's next page, if the goal allows it and there is one.
func (p *planner) turnPage() move {
	if !p.turnsPages {
		return move{}
	}
	last, turned := p.history.latest(func(s step) bool { return s.first == p.at && s.stage == turning && s.took() })
	way := p.pager(nextPage).Element
	if way == nil || turned && !last.stirred() {
		return move{}
	}
	return move{action: verdict.Click(way), element: way, stage: turning}
}

// findPager finds "the next page", whatever the list calls it.
func (p *planner) findPager(descriptions []goal.Description) ground.Match {
	// "The next page of results" and "the next page, using the arrow" are no other page.
	descriptions = slices.Clone(descriptions)
	for i, d := range descriptions {
		if rest := looseWord.Strip(lexicon.KeyOf(d.Scope)); rest == "" || things.Is(rest) || resultNoun.Is(rest) {
			descriptions[i].Scope = ""
		}
	}
	switch {
	case describes(aPageOn, descriptions):
		return p.pager(nextPage)
	case describes(aPageBack, descriptions):
		return p.pager(previousPage)
	}
	return ground.Match{}
}

// pager finds the control that turns a list one way. It may stand both above the list and below it.
func (p *planner) pager(class *lexicon.Class) ground.Match {
	ways := p.named(class, func(e *saccadev1.Element) bool {
		return pressable(e) && !e.GetDefaultButton() && e.GetHref() != p.page.GetUrl()
	})
	if len(ways) == 0 || slices.ContainsFunc(ways, func(e *saccadev1.Element) bool {
		return e.GetHref() != ways[0].GetHref() || e.GetName() != ways[0].GetName()
	}) ||
		len(ways) > 2 {
		return ground.Match{}
	}
	return oneOf(ways[:1], ground.Partial)
}
