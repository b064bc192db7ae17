package local

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

func (p *planner) tick(r goal.Reading) move {
	descriptions := r.Descriptions()
	for i := range descriptions {
		if descriptions[i].Role == "field" { // here "the box" is one to tick
			descriptions[i].Role = "checkbox"
		}
	}
	found := p.page.Find(ground.Query{Descriptions: descriptions, Kind: ground.Toggle, Form: p.form()})
	if found.Fit == ground.NoFit {
		return p.absent(r.Target.Bare(), ground.Toggle)
	}
	return p.on(found, func(control *saccadev1.Element) move { return setTick(control, r.Action == goal.Tick) })
}

func setTick(control *saccadev1.Element, on bool) move {
	if control.Checked != nil && control.GetChecked() == on {
		return move{}
	}
	return move{action: verdict.Check(control, on)}
}

// set gives a value to whatever kind of control the target turns out to be.
func (p *planner) set(r goal.Reading) move {
	if way, ok := p.wayToLogin(); ok {
		return way
	}
	found := p.page.Find(ground.Query{Descriptions: r.Descriptions(), Kind: ground.Control, Form: p.form()})
	if group := p.chooseInGroup(r); group.fit > ground.NoFit && found.Fit < ground.Short {
		return group
	}
	if found.Fit == ground.NoFit {
		found = p.findField(r.Descriptions())
	}
	if found.Fit == ground.NoFit || r.Guessed && found.Fit == ground.Unnamed || r.Terse && found.Fit < ground.Synonym {
		return p.absent(r.Target.Bare(), ground.Control)
	}
	return p.on(found, func(control *saccadev1.Element) move {
		on, isState := r.Value.State()
		switch {
		case control.GetEditable():
			return p.enter(control, r)
		case ground.List.Has(control):
			return p.chooseFrom(control, r)
		case !ground.Toggle.Has(control):
			return p.enter(control, r) // a read-only field, which the guard will report
		case isState:
			return setTick(control, on)
		}
		return p.absent(r.Value.Bare(), ground.Choice)
	})
}

func (p *planner) choose(r goal.Reading) move {
	if r.Target.Empty() {
		return p.chooseAnywhere(r)
	}
	found := p.page.Find(ground.Query{Descriptions: r.Descriptions(), Kind: ground.List, Form: p.form()})
	if group := p.chooseInGroup(r); group.fit > ground.NoFit && found.Fit < ground.Short {
		return group
	}
	if found.Fit == ground.NoFit {
		return p.absent(r.Target.Bare(), ground.List)
	}
	return p.on(found, func(list *saccadev1.Element) move { return p.chooseFrom(list, r) })
}

// chooseInGroup finds the value among the options that stand under the target's name.
func (p *planner) chooseInGroup(r goal.Reading) move {
	found := p.page.Find(ground.Query{Descriptions: r.Value.DescriptionsIn(r.Target), Kind: ground.Choice, Least: ground.Synonym})
	if found.Fit == ground.NoFit {
		return move{}
	}
	return p.on(found, takeChoice)
}

func takeChoice(choice *saccadev1.Element) move {
	if ground.Toggle.Has(choice) {
		return setTick(choice, true)
	}
	return move{action: verdict.Click(choice)}
}

// chooseAnywhere finds an option that is named without its list.
func (p *planner) chooseAnywhere(r goal.Reading) move {
	descriptions := r.Value.Descriptions()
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
		if found.Fit == ground.NoFit || found.Element != nil && ground.Control.Has(found.Element) {
			return p.absent(r.Value.Bare(), ground.Choice)
		}
	}
	return p.on(found, takeChoice)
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
	switch {
	case option == nil:
		var labels []string
		for _, o := range list.GetOptions()[:min(8, len(list.GetOptions()))] {
			labels = append(labels, words.Quote(o.GetLabel()))
		}
		return move{stop: p.stop(saccadev1.Reason_REASON_TARGET_MISSING, "%s has no option %s. Its options include %s.",
			words.Element(list), words.Quote(r.Value.Bare()), strings.Join(labels, ", "))}
	case option.GetSelected():
		return move{}
	}
	return move{action: verdict.Select(list, option.GetLabel())}
}

// chooseFromWidget works a list made by a script: it is opened, or typed into, and then an option is clicked.
func (p *planner) chooseFromWidget(list *saccadev1.Element, r goal.Reading) move {
	typed := p.history.count(func(s step) bool { return s.first == p.at && s.stage == typing && s.took() }) > 0
	if !list.GetEditable() && lexicon.KeyOf(list.GetValue()).Equal(lexicon.KeyOf(r.Value.Bare())) {
		return move{}
	}
	// Until this list is open, an option on show may be another list's.
	if !typed && !p.hasOpened(list) && !list.GetExpanded() && list.GetRole() != "listbox" {
		if list.GetEditable() {
			return move{action: verdict.Fill(list, r.Value.Bare()), stage: typing}
		}
		return p.open(list)
	}
	query := ground.Query{Descriptions: r.Value.Descriptions(), Kind: ground.Choice, Least: ground.Short, Suits: func(e *saccadev1.Element) bool {
		return slices.Contains([]string{"option", "menuitem", "menuitemradio"}, e.GetRole())
	}}
	found := p.page.Find(query)
	if found.Fit == ground.NoFit || found.Element.GetHidden() {
		return move{stop: p.absent(r.Value.Bare(), ground.Choice).missing()}
	}
	return p.on(found, takeChoice)
}
