package interpreter

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/phrase"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
)

var filterNoun, sortNoun, sortOrder = lexicon.Get("filter_noun"), lexicon.Get("sort_noun"), lexicon.Get("sort_order")

// search types the text, and then sends it.
func search(r *Run, s Step) Move {
	wanted := []phrase.Description{searchBox}
	if s.GetIn() != "" {
		wanted = phrase.Describe("", s.GetIn())
	}
	found := findField(r, wanted)
	if inContent := only(found.Tied, ground.InContent); len(inContent) == 1 {
		found = ground.OneOf(inContent, found.Fit)
	}
	if control := searchControl(r); found.Fit == ground.NoFit && len(r.tried(typing, nil)) == 0 && control != nil && len(r.tried(reveal, control)) == 0 {
		return r.on(ground.Match{Element: control, Fit: ground.Unnamed}, Move{}, r.open)
	}
	return searchIn(r, found, s.GetSearch())
}

func searchIn(r *Run, found ground.Match, text string) Move {
	if len(r.tried(typing, nil)) > 0 {
		return sendField(r, r.lastField())
	}
	m := r.on(found, absent("a search box", ground.Field), func(field *saccadev1.Element) Move {
		return Move{Action: verdict.Fill(field, text), Stage: typing}
	})
	m.Match = ground.Match{}
	return m
}

// searchControl finds a button or a link called "Search"; nil if there is not just one.
func searchControl(r *Run) *saccadev1.Element {
	return r.Page.Of(only(r.Page.GetElements(), ground.Pressable)).Find(ground.Query{Descriptions: []phrase.Description{{Name: "search"}}, Least: ground.Hinted}).Element
}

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
// in the header's address.
func sortBy(r *Run, s Step) Move {
	for _, list := range r.Page.Visible(func(e *saccadev1.Element) bool { return sortNoun.In(lexicon.KeyOf(e.GetName() + " " + e.GetHint())) }) {
		options := slices.DeleteFunc(slices.Clone(list.GetOptions()), func(o *saccadev1.Option) bool {
			return !lexicon.KeyOf(o.GetLabel()).Contains(lexicon.KeyOf(s.GetSort()[0])) || s.GetTo() != "" && orderIn(o.GetLabel()) != s.GetTo()
		})
		if len(options) == 1 {
			return applied(r, Move{Fit: ground.Exact, Action: verdict.Select(list, options[0].GetLabel()), Element: list})
		}
	}
	found := r.Page.Among(func(e *saccadev1.Element) bool { return ground.InContent(e) && ground.Pressable(e) }).
		Find(ground.Query{Descriptions: s.wanted(), Least: ground.Synonym})
	m := r.on(found, absent(s.name(), ground.Anything), func(header *saccadev1.Element) Move {
		_, query, _ := strings.Cut(header.GetHref(), "?")
		// An address may list earlier keys after the one that it sorts by.
		query, _, _ = strings.Cut(strings.ReplaceAll(query, "%3A", ":"), "%2C")
		switch {
		case s.GetTo() == "" || orderIn(query) == s.GetTo():
			return Move{Action: verdict.Click(header)}
		case effect.LeadsAway(header) && len(r.tried(part, nil)) == 0:
			return Move{Action: verdict.Click(header), Stage: part}
		}
		return stop(abstained, "nothing shows which way %s sorts. Say how often to click it.", ground.Label(header))
	})
	m.Match = ground.Match{}
	return m
}

// filter narrows a list by the control that is named, by the option or the link that has the value, or by its
// search field.
func filter(r *Run, s Step) Move {
	value := s.GetFilter()
	if s.GetIn() != "" {
		m := applied(r, set(r, Step{PlanStep: &saccadev1.PlanStep{Set: []string{s.GetIn()}, To: &value}}))
		m.Match = ground.Match{}
		return m
	}
	if len(r.tried(typing, nil)) == 0 {
		outside := r.within(only(r.Page.GetElements(), func(e *saccadev1.Element) bool { return e.GetRecord().GetCount() < 2 || e.GetRow() == "" }))
		if step, e := outside.Choice(value, ""); e.Element != nil || len(r.tried(part, nil)) > 0 {
			m := applied(r, drive(outside, Step{PlanStep: step}))
			m.Match = ground.Match{}
			return m
		}
	}
	fields := r.Page.Visible(func(e *saccadev1.Element) bool {
		return e.GetEditable() && filterNoun.In(lexicon.KeyOf(e.GetName()+" "+e.GetPlaceholder()+" "+e.GetHint()))
	})
	if len(fields) == 0 {
		fields = r.Page.Visible(func(e *saccadev1.Element) bool { return ground.IsSearchField(e) && ground.InContent(e) })
	}
	return searchIn(r, ground.OneOf(fields, ground.Hinted), value)
}

// Choice gives the step that takes an option which is named without its list, and what it would work on.
func (r *Run) Choice(value, in string) (*saccadev1.PlanStep, ground.Match) {
	wanted := phrase.Describe(in, value)
	found := r.Page.Find(ground.Query{Descriptions: wanted, Kind: ground.Choice, Form: r.form()})
	if item := r.findInMenu(ground.Query{Descriptions: wanted}); item.Fit >= max(found.Fit, ground.Short) {
		found = item
	}
	lists := r.Page.Visible(func(e *saccadev1.Element) bool {
		option, fit := Option(e, strings.Trim(value, `"'“”`))
		return option != nil && fit >= found.Fit && in == ""
	})
	switch {
	case len(lists) > 0 && (found.Fit < ground.Short || found.Element.GetHidden() || ground.IsOption(found.Element)):
		option, _ := Option(lists[0], strings.Trim(value, `"'“”`))
		return &saccadev1.PlanStep{Set: []string{lists[0].GetName()}, To: new(option.GetLabel())}, ground.OneOf(lists, ground.Exact)
	case len(lists) > 0:
		return &saccadev1.PlanStep{Click: []string{value}}, ground.Match{Tied: append(lists, found.Element), Fit: ground.Short}
	case found.Fit == ground.NoFit: // "select the Orders tab", "select the Oslo row"
		found = r.findToSelect(in, value)
	}
	if ground.Toggle.Has(found.Element) {
		return &saccadev1.PlanStep{Set: []string{value}, To: new("true"), In: in}, found
	}
	return &saccadev1.PlanStep{Click: []string{value}, In: in}, found
}

// findToSelect finds what is no option. A record is selected by its box, if it has one.
func (r *Run) findToSelect(in, value string) ground.Match {
	found := r.settle(r.Page.Find(ground.Query{Descriptions: phrase.Describe(in, value), Least: ground.Short}), true)
	if found.Fit == ground.NoFit || ground.TakesValue(found.Element) {
		return findToggle(r, phrase.Describe(in, value))
	}
	boxes := r.Page.Visible(func(e *saccadev1.Element) bool { return SelectsRow(e) && ground.InOneRecord(e, found.Element) })
	if len(boxes) == 1 && found.Element.GetHref() != "" {
		return ground.OneOf(boxes, found.Fit)
	}
	return found
}

// applied gives a control its value, and then sends its form, unless the page has acted on the value by
// itself or the plan goes on to set or send more.
func applied(r *Run, give Move) Move {
	given, ok := r.tried(part, nil).Latest(Taken.Took)
	if !ok {
		if give.Plain() {
			give.Stage = part
		}
		return give
	}
	if given.Left() || r.Ahead.GetFilter() != "" || r.Ahead.GetSubmit() || r.Ahead.GetPress() != "" || slices.ContainsFunc(r.aheadCandidates(), soundsLikeSending) {
		return done
	}
	control := r.Current(given)
	switch buttons := r.Senders(control); {
	case len(buttons) == 1 && (control.GetForm() != 0 || !given.Effects().GetContentChanged()):
		return r.on(ground.OneOf(buttons, ground.Exact), Move{}, r.send)
	case given.Effects().GetContentChanged() || given.Effects().GetRequests() > 0:
		return done
	case control.GetEditable():
		return sendField(r, control)
	}
	return stop(abstained, "the page did not react to the value. Say which button applies it.")
}
