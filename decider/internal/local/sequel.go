package local

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var nextControl = lexicon.Get("next_control")

// sequelOf finds the field or select that completes a control's line, as in "( ) Repeat every [ 3 ]"; nil if
// there is not just one.
func (p *planner) sequelOf(control *saccadev1.Element) *saccadev1.Element {
	after := p.page.Visible(func(e *saccadev1.Element) bool {
		return control != nil && e.GetForm() == control.GetForm() && level(e, control) && e.GetBox().GetX() > control.GetBox().GetX() && ground.Control.Has(e)
	})
	if len(after) != 1 || !takesValue(after[0]) {
		return nil
	}
	return after[0]
}

// sequel gives the control that completes the choice of the clause before; nil if there is none.
func (p *planner) sequel() *saccadev1.Element {
	last, ok := p.history.unsent().latest(step.entered)
	if !ok || last.last != p.at-1 || last.GetAction().GetFill() != nil {
		return nil
	}
	return p.sequelOf(p.current(last))
}

func (p *planner) giveValue(control *saccadev1.Element, r goal.Reading) move {
	if control.GetEditable() {
		return p.enter(control, r)
	}
	return p.chooseFrom(control, r)
}

// inSequel serves "enter 7 as its value" and "pick Oslo in the dropdown beside it", after a choice.
func (p *planner) inSequel(r goal.Reading) move {
	control := p.sequel()
	if control == nil || r.Value.Empty() || r.Terse || !slices.ContainsFunc(r.Target.Descriptions(), func(d goal.Description) bool {
		return d == goal.Description{Name: d.Name} && nextControl.Is(lexicon.KeyOf(d.Name))
	}) || !r.Scope.Empty() && strings.Contains(p.clauses[p.at].Text, r.Scope.String()) {
		return move{}
	}
	return p.on(ground.Match{Element: control, Fit: ground.Unnamed}, func(e *saccadev1.Element) move { return p.giveValue(e, r) })
}

// asSentence serves words that run through a radio button or a box and the control after it: "repeat every 3".
func (p *planner) asSentence(r goal.Reading) move {
	said := r.Target
	switch {
	case r.Action == goal.Choose && r.Target.Empty():
		said = r.Value
	case r.Action == goal.Set:
		said = goal.NewPhrase(r.Target.String() + " " + r.Value.String())
	case !slices.Contains([]goal.Action{goal.Click, goal.Open, goal.Tick, goal.Name, goal.Command}, r.Action):
		return move{}
	}
	whole := lexicon.KeyOf(said.String())
	var moves []move
	for _, box := range p.page.GetElements() {
		if box.Checked == nil || box.GetHidden() || box.GetName() == "" || !whole.Contains(lexicon.KeyOf(box.GetName())) {
			continue
		}
		next := p.sequelOf(box)
		if next == nil || !r.Scope.Empty() && !lexicon.KeyOf(box.GetSection()).Contains(lexicon.KeyOf(r.Scope.Bare())) {
			continue
		}
		line := lexicon.KeyOf(box.GetName() + " " + next.GetName())
		if slices.ContainsFunc(said.Descriptions(), func(d goal.Description) bool { return d.Scope == "" && line.Equal(lexicon.KeyOf(d.Name)) }) {
			moves = append(moves, p.on(ground.Match{Element: box, Fit: ground.InContext}, p.takeChoice))
			continue
		}
		for start, value := range said.Splits() {
			if !line.Equal(lexicon.KeyOf(start.Bare())) {
				continue
			}
			if option, _ := findOption(next, value); option == nil && len(next.GetOptions()) > 0 {
				continue
			}
			m := setTick(box, true)
			if m.element, m.stage = box, setting; m.action == nil {
				m = p.giveValue(next, goal.Reading{Action: goal.Set, Value: value})
				m.element = next
			}
			m.fit = ground.InContext
			moves = append(moves, m)
		}
	}
	if len(moves) != 1 {
		return move{}
	}
	return moves[0]
}
