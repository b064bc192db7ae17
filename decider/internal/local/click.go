package local

import (
	"cmp"
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func (p *planner) click(r goal.Reading) move {
	query := ground.Query{Descriptions: r.Descriptions(), Form: p.form(), Suits: func(e *saccadev1.Element) bool { return !e.GetEditable() }}
	switch r.Action {
	case goal.Open:
		query.Suits = func(e *saccadev1.Element) bool { return e.GetHref() != "" || e.GetRole() == "tab" || e.Expanded != nil }
	case goal.Command:
		query.Command = true
	case goal.Name:
		query.Least = ground.Synonym
	}
	found := p.page.Find(query)
	if r.Action == goal.Open && found.Fit < ground.Short && p.arrived(query.Descriptions) {
		return move{fit: ground.Short}
	}
	if found.Fit == ground.NoFit || r.Guessed && found.Element.GetEditable() {
		return p.absent(r.Target.Bare(), ground.Anything)
	}
	return p.on(found, func(element *saccadev1.Element) move {
		switch {
		case r.Action == goal.Hover:
			return move{action: verdict.Hover(element)}
		case r.Action == goal.Open && (element.GetExpanded() && element.GetHref() == "" || element.GetRole() == "tab" && element.GetSelected()):
			return move{}
		case element.GetOpensOnHover() && element.GetHref() == "":
			return move{action: verdict.Hover(element)}
		case r.Action != goal.Click && element.Checked != nil && element.Expanded == nil:
			return setTick(element, true)
		case element.GetDefaultButton() || element.GetInputType() == "submit" && element.GetForm() != 0:
			return move{action: verdict.Click(element), stage: sending}
		}
		return move{action: verdict.Click(element)}
	})
}

// arrived reports whether the page is itself the one described, as after a search that went straight to it.
func (p *planner) arrived(descriptions []goal.Description) bool {
	return p.page.GetHttpStatus() < 400 && slices.ContainsFunc(descriptions, func(d goal.Description) bool {
		return d.Scope == "" && d.Ordinal == 0 && (d.Role == "" || d.Role == "any") && p.page.IsAbout(d.Name)
	})
}

func (p *planner) press(r goal.Reading) move {
	stage := doing
	field := p.lastField()
	if r.Detail == "Enter" && (field != nil && field.GetInputType() != "textarea" || !r.Target.Empty()) {
		stage = sending
	}
	if stage == sending && p.enterIgnored() {
		return p.afterIgnoredEnter(field)
	}
	if r.Target.Empty() {
		// Only straight after typing is the field sure to be where the key is meant to go.
		if last, _ := p.history.latest(step.took); last.GetAction().GetFill() == nil {
			field = nil
		}
		return move{fit: ground.Exact, action: verdict.Press(r.Detail, field), element: field, stage: stage}
	}
	found := p.page.Find(ground.Query{Descriptions: r.Descriptions(), Suits: (*saccadev1.Element).GetEditable})
	if found.Fit == ground.NoFit {
		return p.absent(r.Target.Bare(), ground.Anything)
	}
	return p.on(found, func(element *saccadev1.Element) move {
		return move{action: verdict.Press(r.Detail, element), stage: stage}
	})
}

func (p *planner) scroll(r goal.Reading) move {
	view := p.page.GetViewport()
	var direction saccadev1.Direction
	var amount int32
	switch cmp.Or(r.Detail, "down") {
	case "down":
		direction = saccadev1.Direction_DIRECTION_DOWN
	case "up":
		direction = saccadev1.Direction_DIRECTION_UP
	case "left":
		direction = saccadev1.Direction_DIRECTION_LEFT
	case "right":
		direction = saccadev1.Direction_DIRECTION_RIGHT
	case "bottom":
		direction, amount = saccadev1.Direction_DIRECTION_DOWN, view.GetBelow()
	case "top":
		direction, amount = saccadev1.Direction_DIRECTION_UP, view.GetAbove()
	}
	if amount == 0 && (r.Detail == "bottom" || r.Detail == "top") {
		return move{fit: ground.Exact}
	}
	return certain(verdict.Scroll(direction, amount))
}

var historyMoves = map[goal.Action]saccadev1.HistoryMove{
	goal.Back:    saccadev1.HistoryMove_HISTORY_MOVE_BACK,
	goal.Forward: saccadev1.HistoryMove_HISTORY_MOVE_FORWARD,
	goal.Reload:  saccadev1.HistoryMove_HISTORY_MOVE_RELOAD,
}

func navigate(r goal.Reading) move {
	to := &saccadev1.Navigate{To: &saccadev1.Navigate_History{History: historyMoves[r.Action]}}
	if r.Action == goal.Visit {
		to.To = &saccadev1.Navigate_Url{Url: r.Value.Bare()}
	}
	return certain(&saccadev1.Action{Kind: &saccadev1.Action_Navigate{Navigate: to}})
}
