package local

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
)

var valueNoun = lexicon.Get("value_noun")

// chooseByValue serves a choice whose list has no label that fits, by looking for the value: as an item
// under the target's name, as a link in a line that the target begins, or as an option.
func (p *planner) chooseByValue(r goal.Reading) move {
	if r.Value.Empty() || !r.Scope.Empty() && !p.namesValue(r) {
		return move{}
	}
	if link := p.linkInLine(r); link.Element != nil {
		return p.on(link, p.takeChoice)
	}
	if list := p.listWithOption(r); list.Element != nil {
		return p.on(list, func(list *saccadev1.Element) move { return p.chooseFrom(list, r) })
	}
	if item := p.page.Find(ground.Query{Descriptions: r.Value.DescriptionsIn(r.Target), Least: ground.Synonym}); !r.Terse && item.Element != nil && pressable(item.Element) {
		item.Fit = min(item.Fit, ground.InContext)
		return p.on(item, p.takeChoice)
	}
	return move{}
}

// namesValue reports whether the target is only "the value" of what the last step chose.
func (p *planner) namesValue(r goal.Reading) bool {
	return describes(valueNoun, r.Target.Descriptions()) && p.history.unsent().count(step.entered) > 0
}

// linkInLine finds the 50 of "Per page: 20 50 100".
func (p *planner) linkInLine(r goal.Reading) ground.Match {
	const longest = 120
	value := r.Value.Bare()
	links := p.page.Visible(func(e *saccadev1.Element) bool { return strings.EqualFold(e.GetName(), value) && pressable(e) })
	if len(links) == 0 || slices.ContainsFunc(links[1:], func(e *saccadev1.Element) bool { return !effect.LeadsAway(e) || e.GetHref() != links[0].GetHref() }) {
		return ground.Match{}
	}
	descriptions := r.Target.Descriptions()
	for line := range strings.Lines(p.page.GetText()) {
		if len(line) > longest || !strings.Contains(line, links[0].GetName()) {
			continue
		}
		caption, _, _ := strings.Cut(line, links[0].GetName())
		if slices.ContainsFunc(descriptions, func(d goal.Description) bool {
			return d.Scope == "" && lexicon.KeyOf(caption).Contains(lexicon.KeyOf(d.Name))
		}) {
			return oneOf(links[:1], ground.Short)
		}
	}
	return ground.Match{}
}

// listWithOption finds the one select that has the value, and the target's words in or around it.
func (p *planner) listWithOption(r goal.Reading) ground.Match {
	descriptions := r.Target.Descriptions()
	last, _ := p.history.latest(step.entered)
	lists := p.page.Visible(func(e *saccadev1.Element) bool {
		if option, fit := findOption(e, r.Value); option == nil || fit < ground.Short {
			return false
		}
		around := lexicon.KeyOf(e.GetName() + " ; " + e.GetHint() + " ; " + e.GetOptions()[0].GetLabel())
		if p.namesValue(r) {
			return e.GetRef() != last.GetTarget().GetRef() && (e.GetName() == "" || valueNoun.In(around) || e.GetRow() != "")
		}
		return slices.ContainsFunc(descriptions, func(d goal.Description) bool {
			name, row := lexicon.KeyOf(d.Name), lexicon.KeyOf(e.GetRow())
			// A select with no label but its row's words goes by any name, in the row that the goal names.
			if d.Ordinal == 0 && d.Outer == "" && row.StartsWith(lexicon.KeyOf(d.Scope)) && row.Equal(lexicon.KeyOf(d.Scope+" "+e.GetName())) {
				return true
			}
			return d.Scope == "" && d.Ordinal == 0 && (around.Contains(name) || lexicon.KeyOf(e.GetRow()).StartsWith(name))
		})
	})
	return oneOf(lists, ground.InContext)
}

// chooseParts spreads a value such as "Europe / Oslo" or "4 May 2031" over a select and those after it on its line.
func (p *planner) chooseParts(first *saccadev1.Element, value string) (move, bool) {
	lists := p.page.Visible(func(e *saccadev1.Element) bool {
		return len(e.GetOptions()) > 0 && level(e, first) && e.GetBox().GetX() >= first.GetBox().GetX() && e.GetForm() == first.GetForm()
	})
	parts := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune("/>,:", r) })
	if len(parts) != len(lists) {
		parts = strings.Fields(strings.ReplaceAll(value, ",", " "))
	}
	if len(parts) < 2 || len(parts) != len(lists) {
		return move{}, false
	}
	for i, list := range lists { // a later list may get its options only from the choice before it
		option, _ := ground.Option(list, strings.TrimSpace(parts[i]))
		if option == nil || !option.GetSelected() && p.hasWorked(list, setting) {
			return move{}, false
		}
		if m := selectOption(list, option); m.action != nil {
			m.element, m.stage = list, setting
			return m, true
		}
	}
	return move{}, true
}
