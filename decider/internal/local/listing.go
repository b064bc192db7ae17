package local

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
)

var (
	filterNoun = lexicon.Get("filter_noun")
	sortNoun   = lexicon.Get("sort_noun")
	sortOrder  = lexicon.Get("sort_order")
	resultNoun = lexicon.Get("result_noun")
)

// orderIn gives the direction of sorting that a text speaks of; "" for none, or for both.
func orderIn(text string) string {
	tokens, order := lexicon.Tokenize(string(lexicon.KeyOf(text)), nil), ""
	for i := range tokens {
		if _, tag := sortOrder.Prefix(tokens[i:]); tag != "" && order != "" && tag != order {
			return ""
		} else if tag != "" {
			order = tag
		}
	}
	return order
}

// sortBy orders a list by its select, or by a column's header. A direction has to show in the option, or
// in the header's address or tooltip.
func (p *planner) sortBy(r goal.Reading) move {
	key := lexicon.KeyOf(r.Value.Bare())
	for _, list := range p.page.Visible(func(e *saccadev1.Element) bool {
		return len(e.GetOptions()) > 0 && sortNoun.In(lexicon.KeyOf(e.GetName()+" "+e.GetHint()))
	}) {
		options := slices.DeleteFunc(slices.Clone(list.GetOptions()), func(o *saccadev1.Option) bool {
			return !lexicon.KeyOf(o.GetLabel()).Contains(key) || r.Detail != "" && orderIn(o.GetLabel()) != r.Detail
		})
		if len(options) == 1 {
			return p.applied(func() move {
				return move{fit: ground.Exact, action: verdict.Select(list, options[0].GetLabel()), element: list}
			})
		}
	}
	found := p.among(func(e *saccadev1.Element) bool { return inContent(e) && pressable(e) }).
		Find(ground.Query{Descriptions: r.Value.Descriptions(), Least: ground.Synonym})
	if found.Fit == ground.NoFit {
		return p.absent(r.Value.Bare(), ground.Anything)
	}
	return p.on(found, func(header *saccadev1.Element) move {
		_, query, _ := strings.Cut(header.GetHref(), "?")
		// An address may list earlier keys after the one that it sorts by.
		query, _, _ = strings.Cut(strings.ReplaceAll(query, "%3A", ":"), "%2C")
		switch gives := orderIn(query); {
		case r.Detail == "" || gives == r.Detail:
			return move{action: verdict.Click(header)}
		case effect.LeadsAway(header) && p.tried(setting) == 0:
			return move{action: verdict.Click(header), stage: setting}
		}
		return move{stop: p.stop(abstained, "nothing shows which way %s sorts. Say how often to click it.", ground.Label(header))}
	})
}

// filter narrows a list by the control that is named, by the option that has the value, or by its search field.
func (p *planner) filter(r goal.Reading) move {
	if !r.Target.Empty() {
		return p.applied(func() move { return p.set(r) })
	}
	if p.tried(typing) == 0 {
		if m := p.applied(func() move { return p.chooseAnywhere(r) }); m.fit > ground.NoFit && !p.inRecord(m.element) {
			return m
		}
	}
	fields := p.page.Visible(func(e *saccadev1.Element) bool {
		return e.GetEditable() && filterNoun.In(lexicon.KeyOf(e.GetName()+" "+e.GetPlaceholder()+" "+e.GetHint()))
	})
	if len(fields) == 0 {
		fields = p.page.Visible(func(e *saccadev1.Element) bool { return ground.IsSearchField(e) && inContent(e) })
	}
	if len(fields) == 0 && p.tried(typing) == 0 {
		return p.absent(r.Value.Bare(), ground.Control)
	}
	return p.searchIn(oneOf(fields, ground.Hinted), r)
}

// inRecord reports whether an element is a part of one of a list's records, which have several controls on a line.
func (p *planner) inRecord(e *saccadev1.Element) bool {
	return e.GetRow() != "" && len(e.GetOptions()) == 0 &&
		len(p.page.Visible(func(other *saccadev1.Element) bool {
			return other.GetRow() != "" && other.GetRole() != e.GetRole() && level(other, e)
		})) > 0
}

// applied gives a control its value, and then sends its form, unless the page has acted on the value by
// itself or the goal goes on to set or send more.
func (p *planner) applied(give func() move) move {
	given, ok := p.history.latest(func(s step) bool { return s.first == p.at && s.stage == setting && s.took() })
	if !ok {
		m := give()
		if enters(m.action) && m.stage == doing {
			m.stage = setting
		}
		return m
	}
	control := p.current(given)
	if given.left() || p.at+1 < len(p.clauses) && p.clauses[p.at+1].Is(goal.Filter, goal.Submit, goal.Press) {
		return move{fit: ground.Exact}
	}
	buttons := p.sendButtons(control, true)
	if slices.ContainsFunc(p.nextCandidates(), soundsLikeSending) {
		return move{fit: ground.Exact}
	}
	if len(buttons) == 1 && (control.GetForm() != 0 || !given.effects().GetContentChanged()) {
		return p.on(oneOf(buttons, ground.Exact), send)
	}
	if !given.effects().GetContentChanged() && given.effects().GetRequests() == 0 {
		if control.GetEditable() {
			return p.sendField(control)
		}
		return move{fit: ground.Exact, stop: p.stop(abstained, "the page did not react to the value. Say which button applies it.")}
	}
	return move{fit: ground.Exact}
}

// findResult finds "the first result" of the search that was just made: in the longest column of links
// that speaks of what was searched for.
func (p *planner) findResult(descriptions []goal.Description) ground.Match {
	i := slices.IndexFunc(descriptions, func(d goal.Description) bool { return ground.Position(d) != 0 && d.Name == "" && d.Scope == "" })
	typed, searched := p.history.latest(func(s step) bool { return s.entered() && ground.IsSearchField(s.GetTarget()) })
	query := lexicon.KeyOf(typed.GetAction().GetFill().GetText())
	ofResults := searched && resultNoun.In(lexicon.KeyOf(p.clauses[p.at].Text))
	justSearched := searched && p.at > 0 && p.clauses[p.at-1].Is(goal.Search, goal.Submit, goal.Press) && typed.first >= p.at-2
	if record := p.page.FindRecord(descriptions, ground.Anything); record.Element != nil &&
		(!ofResults && !justSearched || p.answers(record.Element, typed.GetAction().GetFill().GetText())) {
		return record
	}
	if about := p.findAbout(descriptions); !ofResults || about.Fit > ground.NoFit {
		return about
	}
	if i < 0 {
		if !slices.Contains(descriptions, goal.Description{Role: "any"}) || p.page.IsAbout(typed.GetAction().GetFill().GetText()) {
			return ground.Match{}
		}
		return oneOf(p.linksWith(query.Words(), func(e *saccadev1.Element) bool { return !lexicon.KeyOf(e.GetName()).Equal(query) || e.GetRow() != "" }), ground.Unnamed)
	}
	// After a search that went straight to a page, its links are no results.
	if p.page.IsAbout(typed.GetAction().GetFill().GetText()) {
		return ground.Match{}
	}
	for _, links := range columns(p.page.Visible(func(e *saccadev1.Element) bool { return effect.LeadsAway(e) && inContent(e) && e.GetName() != "" })) {
		at := ground.Position(descriptions[i]) - 1
		if at < 0 {
			at += len(links) + 1
		}
		// A lone link in a sentence, such as an offer to create the page, is no list of results.
		listed := len(links) >= 3 || links[0].GetRow() != ""
		// A heading within the page, such as "Full-text results", vouches for links that do not repeat the words.
		section := links[0].GetSection()
		headed := len(p.page.GetHeadings()) > 0 && section != p.page.GetHeadings()[0] && resultNoun.In(lexicon.KeyOf(section))
		if headed || listed && lexicon.KeyOf(links[0].GetName()+" "+links[0].GetRow()).Contains(query) {
			if at < 0 || at >= len(links) {
				break
			}
			return ground.Match{Element: links[at], Fit: ground.Unnamed}
		}
	}
	return ground.Match{}
}

// answers reports whether a link's list is the answer to a search, and not one that a page without results has too.
func (p *planner) answers(link *saccadev1.Element, search string) bool {
	query, headings := lexicon.KeyOf(search), p.page.GetHeadings()
	if p.page.IsAbout(search) {
		return false
	}
	headed := len(headings) > 0 && link.GetRecord().GetTitle() && lexicon.KeyOf(headings[0]).Contains(query)
	return headed || len(p.page.Visible(func(e *saccadev1.Element) bool {
		return e.GetRecord().GetList() == link.GetRecord().GetList() && lexicon.KeyOf(e.GetName()+" "+e.GetRow()).Contains(query)
	})) > 0
}
