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
	found := p.settleClick(p.page.Find(query), r)
	if r.Action == goal.Open && found.Fit < ground.Short && p.arrived(query.Descriptions) {
		return move{fit: ground.Short}
	}
	if found.Fit <= ground.Unnamed {
		if result := p.findResult(query.Descriptions); result.Fit > ground.NoFit {
			found = result
		}
	}
	if found.Fit <= ground.Unnamed {
		if menu := p.findMenu(query.Descriptions); menu.Element != nil {
			found = menu
		} else if bulk := p.findForSelected(query.Descriptions); bulk.Element != nil {
			found = bulk
		} else if pager := p.findPager(query.Descriptions); pager.Element != nil {
			found = pager
		}
	}
	if found.Fit == ground.NoFit && r.Action != goal.DoubleClick && r.Action != goal.RightClick && p.commits(r) {
		return p.sendForm(r)
	}
	if found.Fit == ground.NoFit && r.Action == goal.Command && r.Scope.Empty() { // "delete Oslo", by an icon in its row
		inRows := p.among(func(e *saccadev1.Element) bool { return e.GetRow() != "" && pressable(e) })
		found = inRows.Find(ground.Query{Descriptions: verbInScope(r.Target), Least: ground.Hinted})
		found.Fit = min(found.Fit, ground.InContext)
	}
	if found.Fit == ground.NoFit {
		found = p.findRecordToEdit(r)
	}
	if found.Fit == ground.NoFit && r.Action == goal.Open && p.at+1 < len(p.clauses) && p.titled(query.Descriptions) {
		return move{fit: ground.Unnamed}
	}
	if m, ok := p.valueOnPath(r, found); ok {
		return m
	}
	// Words with no verb of clicking may be a field's label, and clicking a field achieves nothing.
	if found.Fit == ground.NoFit || (r.Guessed || r.Action == goal.Name || r.Action == goal.Command) && takesValue(found.Element) {
		return p.absent(r.Target.Bare(), ground.Anything)
	}
	return p.on(found, func(element *saccadev1.Element) move {
		switch {
		case r.Action == goal.Hover:
			return move{action: verdict.Hover(element)}
		case r.Action == goal.DoubleClick:
			return move{action: verdict.DoubleClick(element)}
		case r.Action == goal.RightClick:
			return move{action: verdict.RightClick(element)}
		case r.Action == goal.Open && (element.GetExpanded() && element.GetHref() == "" || element.GetRole() == "tab" && element.GetSelected()),
			len(element.GetOptions()) > 0 && p.at+1 < len(p.clauses) && p.clauses[p.at+1].Is(goal.Choose): // a select needs no opening
			return move{}
		case p.onTheWay(element) && (r.Action != goal.Click || !effect.LeadsAway(element)),
			r.Action == goal.Open && element.GetOpensOnHover() && element.GetHref() == "" && element.GetRow() == "":
			return move{action: verdict.Hover(element)}
		case r.Action != goal.Click && element.Checked != nil && element.Expanded == nil:
			return setTick(element, true)
		case element.GetDefaultButton() || element.GetInputType() == "submit" && element.GetForm() != 0,
			soundsLikeSending(element) && p.history.unsent().count(step.entered) > 0:
			return send(element)
		}
		return move{action: verdict.Click(element)}
	})
}

// verbInScope takes a command as a control's name, and then the record that it applies to.
func verbInScope(command goal.Phrase) (descriptions []goal.Description) {
	for verb, object := range command.Splits() {
		descriptions = append(descriptions, verb.DescriptionsIn(object)...)
	}
	return slices.DeleteFunc(descriptions, func(d goal.Description) bool { return d.Scope == "" })
}

// onTheWay reports whether an element is named only as a stop on a path: pointing at it opens the submenu
// that the next clause needs.
func (p *planner) onTheWay(element *saccadev1.Element) bool {
	return opensByPointing(element) && p.reveals(element) && slices.ContainsFunc(p.nextCandidates(), func(next *saccadev1.Element) bool {
		return slices.Contains(p.page.Revealers(next), element)
	})
}

// nextCandidates lists the elements that the next clause may mean, as the page is now.
func (p *planner) nextCandidates() []*saccadev1.Element {
	if p.at+1 == len(p.clauses) || p.clauses[p.at+1].Negated {
		return nil
	}
	var all []*saccadev1.Element
	for _, r := range p.clauses[p.at+1].Readings {
		descriptions := r.Descriptions()
		if r.Target.Empty() {
			descriptions = r.Value.Descriptions()
		}
		found := p.page.Find(ground.Query{Descriptions: descriptions, Least: ground.Synonym})
		if all = append(all, found.Tied...); found.Element != nil {
			all = append(all, found.Element)
		}
	}
	return all
}

// arrived reports whether the page is itself the one described, as after a search that went straight to it.
func (p *planner) arrived(descriptions []goal.Description) bool {
	return p.page.GetHttpStatus() < 400 && slices.ContainsFunc(descriptions, func(d goal.Description) bool {
		return d.Scope == "" && d.Ordinal == 0 && (d.Role == "" || d.Role == "any") && p.page.IsAbout(d.Name)
	})
}

// titled is weaker evidence than arrived, and enough only for a step on the way: a part of the page's title is the name.
func (p *planner) titled(descriptions []goal.Description) bool {
	parts := strings.FieldsFunc(strings.ReplaceAll(p.page.GetTitle(), " - ", "|"), func(r rune) bool { return strings.ContainsRune("|–—·‹›«»:", r) })
	return len(parts) > 0 && p.page.GetHttpStatus() < 400 && slices.ContainsFunc(descriptions, func(d goal.Description) bool {
		return d.Name != "" && d.Scope == "" && d.Ordinal == 0 && lexicon.KeyOf(d.Name).Equal(lexicon.KeyOf(parts[0]))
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
