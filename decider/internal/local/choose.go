package local

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/calendar"
	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

func (p *planner) choose(r goal.Reading) move {
	if r.Target.Empty() {
		return p.chooseAnywhere(r)
	}
	found := p.page.Find(ground.Query{Descriptions: r.Descriptions(), Kind: ground.List, Form: p.form()})
	if group := p.chooseInGroup(r); group.fit > ground.NoFit && found.Fit < ground.Short {
		return group
	}
	if found.Fit < ground.Short && !r.Terse { // "choose Help from the top menu"
		item := p.page.Find(ground.Query{Descriptions: r.Value.DescriptionsIn(r.Target), Least: ground.Synonym})
		if item.Element != nil && !takesValue(item.Element) {
			return p.on(p.recordToEdit(item), p.takeChoice)
		}
	}
	if found.Element == nil {
		if m := p.chooseByValue(r); m.fit > ground.NoFit {
			return m
		}
		if menu := p.findMenu(r.Descriptions()); menu.Element != nil && !r.Terse {
			found = menu
		}
	}
	if found.Fit == ground.NoFit && !r.Terse {
		found = p.findByRow(r.Descriptions(), ground.List)
	}
	if found.Fit == ground.NoFit && !r.Terse && strings.ContainsFunc(r.Target.Bare(), lexicon.IsHan) && !strings.ContainsFunc(p.page.GetText(), lexicon.IsHan) {
		// The group is named in the user's language, and its option in the page's.
		if m := p.chooseAnywhere(r); m.fit >= ground.Short && m.element.GetRole() == "radio" {
			return m
		}
	}
	if found.Fit == ground.NoFit || r.Terse && found.Fit < ground.Synonym {
		return p.chooseInField(r)
	}
	if option, fit := findOption(found.Element, r.Value); option != nil && r.Extra > 0 {
		found.Fit = max(found.Fit, fit) // it is the option whose name has an "and" in it
	}
	return p.on(found, func(list *saccadev1.Element) move {
		if p.isDated(list, r) || list.GetEditable() && list.Expanded == nil { // the browser's own suggestions cannot be clicked
			return p.enter(list, r)
		}
		return p.chooseFrom(list, r)
	})
}

// chooseInField serves a choice that is made in a field: a number on a slider, a date, or a suggestion.
func (p *planner) chooseInField(r goal.Reading) move {
	found := p.findField(r.Descriptions())
	_, isDate := calendar.Day(r.Value.Bare())
	// A plain text box is no list, though "the user list" has the name of the box "User" in it.
	asList := found.Element.GetRole() == "textbox" && found.Element.GetEditable() && slices.ContainsFunc(r.Descriptions(), func(d goal.Description) bool { return d.Role == "list" })
	if found.Element == nil || (found.Fit < ground.Synonym && !isSlider(found.Element) || asList && found.Fit < ground.Exact) && !isDate {
		return p.absent(r.Target.Bare(), ground.List)
	}
	return p.on(found, func(field *saccadev1.Element) move {
		if isDate || field.GetRole() != "textbox" || field.GetInputType() != "text" {
			return p.enter(field, r)
		}
		return p.chooseFromWidget(field, r)
	})
}

// isDated reports whether a date is to go into a control that has no options of its own.
func (p *planner) isDated(control *saccadev1.Element, r goal.Reading) bool {
	text, _ := p.text(r)
	_, isDate := calendar.Day(text)
	return isDate && len(control.GetOptions()) == 0 && !ground.Toggle.Has(control)
}

// chooseInGroup finds the value among the options that stand under the target's name.
func (p *planner) chooseInGroup(r goal.Reading) move {
	found := p.page.Find(ground.Query{Descriptions: r.Value.DescriptionsIn(r.Target), Kind: ground.Choice, Least: ground.Synonym})
	if found.Fit == ground.NoFit {
		return move{}
	}
	return p.on(p.recordToEdit(found), p.takeChoice)
}

func (p *planner) takeChoice(choice *saccadev1.Element) move {
	switch {
	case ground.Toggle.Has(choice):
		return setTick(choice, true)
	case choice.GetInputType() == "submit" && choice.GetForm() != 0:
		return send(choice)
	case p.onTheWay(choice):
		return move{action: verdict.Hover(choice)}
	case choice.GetRole() == "option" && choice.GetSelected() && p.tried(revealing)+p.tried(typing) == 0 && p.lastField() == nil:
		return move{} // in a list that takes several, a click would take it out again
	}
	return move{action: verdict.Click(choice)}
}

// chooseAnywhere finds an option that is named without its list.
func (p *planner) chooseAnywhere(r goal.Reading) move {
	descriptions := r.Value.Descriptions()
	// In "pick Port for Group by", a select of that name is meant before a box called Port that lies near it.
	if slices.ContainsFunc(descriptions, func(d goal.Description) bool {
		return d.Scope != "" && len(p.page.Visible(func(e *saccadev1.Element) bool {
			return len(e.GetOptions()) > 0 && lexicon.KeyOf(e.GetName()).Equal(lexicon.KeyOf(d.Scope))
		})) > 0
	}) {
		return p.absent(r.Value.Bare(), ground.Choice)
	}
	found := p.page.Find(ground.Query{Descriptions: descriptions, Kind: ground.Choice, Form: p.form()})
	lists := p.page.Visible(func(e *saccadev1.Element) bool {
		option, fit := findOption(e, r.Value)
		return option != nil && fit >= found.Fit
	})
	switch {
	case len(lists) == 1 && found.Fit < ground.Short:
		return p.on(ground.Match{Element: lists[0], Fit: ground.Exact}, func(list *saccadev1.Element) move { return p.chooseFrom(list, r) })
	case len(lists) > 0:
		if found.Element != nil {
			lists = append(lists, found.Element)
		}
		return move{fit: ground.Short, stop: p.ambiguous(append(lists, found.Tied...))}
	case found.Fit == ground.NoFit: // "select the Orders tab"
		found = p.page.Find(ground.Query{Descriptions: descriptions, Least: ground.Short})
		asRow := slices.ContainsFunc(descriptions, func(d goal.Description) bool { return d.Role == "row" })
		// In "select Oslo and Porto", the second is what the first was.
		last, _ := p.history.latest(step.took)
		asRow = asRow || last.entered() && isBox(last.GetTarget()) && last.GetTarget().GetRow() != "" && last.first == p.at-1
		box := p.findRowBox(descriptions)
		if own := p.page.Visible(func(e *saccadev1.Element) bool { return isBox(e) && ground.InOneRecord(e, found.Element) }); box.Fit == ground.NoFit && len(own) == 1 && p.goesOnWithRows(own[0]) {
			box = oneOf(own, ground.InContext)
		}
		if box.Fit > ground.NoFit && (asRow || p.goesOnWithRows(box.Element) || found.Fit == ground.NoFit) {
			found = box
		} else if found.Fit == ground.NoFit || takesValue(found.Element) {
			return p.absent(r.Value.Bare(), ground.Choice)
		}
	}
	return p.on(p.recordToEdit(found), p.takeChoice)
}

// goesOnWithRows reports whether the next clause selects another row, or chooses what the form of a row's box
// is to do with it.
func (p *planner) goesOnWithRows(box *saccadev1.Element) bool {
	return box != nil && p.at+1 < len(p.clauses) && slices.ContainsFunc(p.clauses[p.at+1].Readings, func(r goal.Reading) bool {
		if r.Action != goal.Choose || r.Extra > 0 {
			return false
		}
		return r.Target.Empty() && p.findRowBox(r.Value.Descriptions()).Element != nil || len(p.page.Visible(func(e *saccadev1.Element) bool {
			option, _ := findOption(e, r.Value)
			return option != nil && e.GetForm() != 0 && e.GetForm() == box.GetForm()
		})) > 0
	})
}

func findOption(list *saccadev1.Element, value goal.Phrase) (*saccadev1.Option, ground.Fit) {
	if len(list.GetOptions()) == 0 {
		return nil, ground.NoFit
	}
	for _, d := range value.Descriptions() {
		if option, fit := ground.Option(list, d.Name); option != nil && d.Scope == "" && d.Ordinal == 0 && d.Place == "" {
			return option, fit
		}
	}
	for label, noun := range value.Splits() { // "Business class"
		if lexicon.KeyOf(noun.Bare()).Equal(lexicon.KeyOf(list.GetName())) {
			return ground.Option(list, label.Bare())
		}
	}
	return nil, ground.NoFit
}

func (p *planner) chooseFrom(list *saccadev1.Element, r goal.Reading) move {
	if len(list.GetOptions()) == 0 {
		return p.chooseFromWidget(list, r)
	}
	option, _ := findOption(list, r.Value)
	if text, given := p.text(r); option == nil && given { // a text that the caller named
		option, _ = ground.Option(list, text)
	}
	if on, isState := r.Value.State(); option == nil && isState {
		option = stateOption(list, on)
	}
	if option == nil {
		if m, ok := p.chooseParts(list, r.Value.Bare()); ok {
			return m
		}
		var labels []string
		for _, o := range list.GetOptions()[:min(8, len(list.GetOptions()))] {
			labels = append(labels, words.Quote(o.GetLabel()))
		}
		return move{stop: p.stop(saccadev1.Reason_REASON_TARGET_MISSING, "%s has no option %s. Its options include %s.",
			words.Element(list), words.Quote(r.Value.Bare()), strings.Join(labels, ", "))}
	}
	return selectOption(list, option)
}
