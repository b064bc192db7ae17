package local

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// set gives a value to whatever kind of control the target turns out to be.
func (p *planner) set(r goal.Reading) move {
	if way, ok := p.wayToLogin(); ok {
		return way
	}
	if way, ok := p.wayToPassword(r); ok {
		return way
	}
	descriptions := r.Descriptions()
	if r.Terse && r.Scope.Empty() { // with nothing to mark the parts, "A on B off" must not be the A of row B
		descriptions = slices.DeleteFunc(descriptions, func(d goal.Description) bool { return d.Scope != "" })
	}
	found := p.page.Find(ground.Query{Descriptions: descriptions, Kind: ground.Control, Form: p.form()})
	if group := p.chooseInGroup(r); group.fit > ground.NoFit && found.Fit < ground.Short {
		return group
	}
	if found.Fit < ground.Synonym {
		if field := p.findField(descriptions); field.Fit > found.Fit {
			found = field
		}
	}
	if _, isState := r.Value.State(); found.Fit == ground.NoFit || isBox(found.Element) && !isState {
		if list := p.findByRow(r.Descriptions(), ground.List); list.Element != nil {
			found = list
		}
	}
	if _, isState := r.Value.State(); found.Fit < ground.Short || found.Element == nil || isBox(found.Element) && !isState {
		if m := p.chooseByValue(r); m.fit > ground.NoFit && (m.fit >= found.Fit || !takesValue(found.Element)) {
			return m
		}
	}
	if found.Fit == ground.NoFit || r.Guessed && found.Fit == ground.Unnamed || r.Terse && found.Fit < ground.Synonym {
		return p.absent(r.Target.Bare(), ground.Control)
	}
	if r.Guessed && found.Element != nil && ground.IsSearchField(found.Element) && p.leavesSearchUnsent() { // "site search kettles"
		return p.searchIn(found, r)
	}
	if i := slices.IndexFunc(found.Tied, p.hasOpened); i >= 0 { // and not the list that has dropped from it
		found = oneOf(found.Tied[i:i+1], found.Fit)
	}
	return p.on(found, func(control *saccadev1.Element) move {
		on, isState := r.Value.State()
		switch {
		case control.GetEditable() || isSlider(control) || p.isDated(control, r):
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

// leavesSearchUnsent reports whether the goal ends here, or goes on to a result without a word on sending.
func (p *planner) leavesSearchUnsent() bool {
	return p.at+1 == len(p.clauses) ||
		p.clauses[p.at+1].Is(goal.Click, goal.Open) && p.comingForm() == 0 && !slices.ContainsFunc(p.nextCandidates(), soundsLikeSending)
}
