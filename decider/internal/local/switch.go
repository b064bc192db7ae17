package local

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// means reports whether a label, such as "Yes" or "Disabled", stands for a state.
func means(label string, on bool) bool {
	state, isState := goal.NewPhrase(label).State()
	return isState && state == on
}

// switchOtherwise turns on or off what is no box: a pair of radio buttons, a select of states, or an
// option of a select that takes several.
func (p *planner) switchOtherwise(r goal.Reading) move {
	on, descriptions := r.Action == goal.Tick, r.Descriptions()
	if m := p.switchByButton(r); m.fit > ground.NoFit || r.Action == goal.Toggle {
		return m
	}
	var radios []*saccadev1.Element
	for _, e := range p.page.GetElements() {
		if e.GetRole() == "radio" && means(e.GetName(), on) && slices.ContainsFunc(descriptions, func(d goal.Description) bool {
			name := lexicon.KeyOf(d.Name)
			return d.Scope == "" && (name.Equal(lexicon.KeyOf(e.GetSection())) || lexicon.KeyOf(e.GetRow()).StartsWith(name))
		}) {
			radios = append(radios, e)
		}
	}
	if len(radios) > 0 {
		return p.on(oneOf(radios, ground.InContext), p.takeChoice)
	}
	found := p.page.Find(ground.Query{Descriptions: descriptions, Kind: ground.List, Least: ground.Synonym})
	if option := stateOption(found.Element, on); option != nil {
		return p.on(found, func(list *saccadev1.Element) move { return selectOption(list, option) })
	}
	return p.switchOption(descriptions, on)
}

// stateOption finds a select's option for a state; nil if it has none.
func stateOption(list *saccadev1.Element, on bool) *saccadev1.Option {
	if i := slices.IndexFunc(list.GetOptions(), func(o *saccadev1.Option) bool { return means(o.GetLabel(), on) }); i >= 0 {
		return list.GetOptions()[i]
	}
	return nil
}

func selectOption(list *saccadev1.Element, option *saccadev1.Option) move {
	if option.GetSelected() {
		return move{}
	}
	return move{action: verdict.Select(list, option.GetLabel())}
}

func (p *planner) switchOption(descriptions []goal.Description, on bool) move {
	for _, d := range descriptions {
		var lists []*saccadev1.Element
		var option *saccadev1.Option
		for _, e := range p.page.GetElements() {
			if e.GetInputType() != "select-multiple" || d.Scope != "" && !lexicon.KeyOf(d.Scope).Equal(lexicon.KeyOf(e.GetName())) {
				continue
			}
			if found, _ := ground.Option(e, d.Name); found != nil {
				lists, option = append(lists, e), found
			}
		}
		if len(lists) == 0 {
			continue
		}
		return p.on(oneOf(lists, ground.InContext), func(list *saccadev1.Element) move {
			switch {
			case on:
				return selectOption(list, option)
			case !option.GetSelected():
				return move{}
			}
			action := verdict.Select(list, option.GetLabel())
			rest := action.GetSelect()
			if rest.Options = rest.Options[:len(rest.Options)-1]; len(rest.Options) == 0 {
				return move{stop: p.stop(abstained, "a run cannot leave %s with no option chosen.", ground.Label(list))}
			}
			return move{action: action}
		})
	}
	return move{}
}

var (
	turnsOn  = lexicon.Get("turns_on")
	turnsOff = lexicon.Get("turns_off")
)

// switchByButton presses a button that reports no state. Unless the goal only says to toggle, its label
// must say that it does what is wanted, as "Show grid" does for "turn on the grid".
func (p *planner) switchByButton(r goal.Reading) move {
	does := turnsOn
	if r.Action == goal.Untick {
		does = turnsOff
	}
	descriptions := r.Descriptions()
	buttons := p.page.Visible(func(e *saccadev1.Element) bool {
		if e.GetRow() != "" || !isButton(e) || e.GetDisabled() {
			return false
		}
		label := lexicon.KeyOf(e.GetName())
		thing := does.Strip(label)
		return (r.Action == goal.Toggle || thing != label && label.EndsWith(thing)) && slices.ContainsFunc(descriptions, func(d goal.Description) bool {
			name := lexicon.KeyOf(d.Name)
			return name != "" && d.Scope == "" && d.Ordinal == 0 && (name.Equal(label) || name.Equal(thing))
		})
	})
	if len(buttons) == 0 {
		return move{}
	}
	return p.on(oneOf(buttons, ground.Synonym), func(button *saccadev1.Element) move {
		// A label that stays the same names what the button shows, and its state says whether that is so.
		if r.Action != goal.Toggle && isPressed(button) {
			return move{}
		}
		return move{action: verdict.Click(button)}
	})
}

func isPressed(button *saccadev1.Element) bool {
	return button.GetChecked() || button.GetExpanded() || button.GetSelected()
}

// switchedBlindly reports whether a step pressed "Show grid" to turn the grid on, and the button reads the
// same afterwards. It may as well have turned the grid off.
func (p *planner) switchedBlindly(s step) bool {
	was, clause := s.GetTarget(), p.clauses[s.first]
	if !s.completes() || s.GetAction().GetClick() == nil || !isButton(was) || s.left() || !clause.Is(goal.Tick, goal.Untick) || clause.Is(goal.Click, goal.Toggle) {
		return false
	}
	label, now := lexicon.KeyOf(was.GetName()), p.page.ByRef(was.GetRef())
	return (turnsOn.In(label) || turnsOff.In(label)) && !lexicon.KeyOf(clause.Text).Contains(label) &&
		now != nil && !now.GetHidden() && !now.GetDisabled() && now.GetName() == was.GetName() && !isPressed(now)
}
