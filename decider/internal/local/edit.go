package local

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
)

var (
	edits    = lexicon.Get("edits")
	boxNoun  = lexicon.Get("box_noun")
	advanced = lexicon.Get("advanced")
)

// wayToField opens what may hold a control that the page lacks: the form behind a record's Edit, or a
// form's advanced part. Neither commits to anything.
func (p *planner) wayToField() move {
	clause := p.clauses[p.at]
	i := slices.IndexFunc(clause.Readings, func(r goal.Reading) bool { return r.Extra == 0 })
	r := clause.Readings[i]
	if !givesValue(clause) || r.Terse || r.Target.Empty() || r.All {
		return move{}
	}
	opened, ok := p.history.latest(func(s step) bool { return s.first == p.at && s.stage == revealing && s.took() })
	if ok && called(edits, opened.GetTarget()) && !r.Scope.Empty() && opened.GetTarget().GetRow() != "" {
		r.Scope = goal.Phrase{} // only the history says whose form this is
		if m := p.plan(r); m.fit >= ground.Synonym && m.stop == nil {
			return m
		}
	}
	if ok {
		return move{}
	}
	if folded := p.page.Visible(func(e *saccadev1.Element) bool {
		return isClosed(e) && inContent(e) && called(advanced, e) && !p.reveals(e)
	}); len(folded) == 1 {
		return p.open(folded[0])
	}
	// Without a later sending, the form would be left open and the change taken for made.
	if p.history.unsent().count(step.entered) > 0 || !slices.ContainsFunc(p.clauses[p.at+1:], func(c goal.Clause) bool {
		return !c.Negated && (c.Is(goal.Submit) || commitVerbs.In(lexicon.KeyOf(c.Text)))
	}) {
		return move{}
	}
	if last, _ := p.history.latest(step.took); called(edits, last.GetTarget()) {
		return move{}
	}
	ways := p.named(edits, func(e *saccadev1.Element) bool { return pressable(e) && e.GetInputType() != "submit" })
	if len(ways) > 1 && !r.Scope.Empty() {
		if own := p.pageOf(ways).Find(ground.Query{Descriptions: goal.NewPhrase(ways[0].GetName()).DescriptionsIn(r.Scope)}); own.Element != nil {
			return p.open(own.Element)
		}
	}
	if len(ways) == 0 || slices.ContainsFunc(ways[1:], func(e *saccadev1.Element) bool { return !effect.LeadsAway(e) || e.GetHref() != ways[0].GetHref() }) ||
		!r.Scope.Empty() && !p.arrived(r.Scope.Descriptions()) {
		return move{}
	}
	return p.open(ways[0])
}

// findRecordToEdit serves "edit Oslo" where a list has no such control, by the record's own link. The values
// that follow have to find their fields there.
func (p *planner) findRecordToEdit(r goal.Reading) ground.Match {
	if r.Action != goal.Command || p.at+1 == len(p.clauses) || !givesValue(p.clauses[p.at+1]) {
		return ground.Match{}
	}
	var records []goal.Description
	if edits.Is(lexicon.KeyOf(r.Target.Bare())) {
		records = r.Scope.Descriptions()
	}
	for verb, object := range r.Target.Splits() {
		if edits.Is(lexicon.KeyOf(verb.Bare())) && r.Scope.Empty() {
			records = object.Descriptions()
		}
	}
	if len(records) == 0 {
		return ground.Match{}
	}
	found := p.among(func(e *saccadev1.Element) bool { return effect.LeadsAway(e) && inContent(e) }).Find(ground.Query{Descriptions: records, Least: ground.Short})
	// A row that speaks of editing has a control for it, which shows on hover.
	if found.Element == nil || edits.In(lexicon.KeyOf(found.Element.GetRow())) {
		return ground.Match{}
	}
	return oneOf([]*saccadev1.Element{found.Element}, ground.Unnamed)
}

// recordToEdit takes "select Ada" to mean her link, and not her row's box, if the goal goes on to fill in
// a form whose button is not here, or has just "selected" a link.
func (p *planner) recordToEdit(found ground.Match) ground.Match {
	box := found.Element
	if !isBox(box) || boxNoun.In(lexicon.KeyOf(p.clauses[p.at].Text)) {
		return found
	}
	last, ok := p.history.latest(step.completes)
	browses := ok && effect.LeadsAway(last.GetTarget()) && p.clauses[last.first].Is(goal.Choose) && p.at+1 == len(p.clauses)
	if !browses && (p.at+2 >= len(p.clauses) || !p.clauses[p.at+1].Is(goal.Fill, goal.Set) || p.comingForm() != 0) {
		return found
	}
	if links := p.page.Visible(func(e *saccadev1.Element) bool {
		return effect.LeadsAway(e) && e.GetName() == box.GetName() && level(e, box)
	}); len(links) == 1 {
		return oneOf(links, found.Fit)
	}
	return found
}
