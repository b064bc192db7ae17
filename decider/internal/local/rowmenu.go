package local

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
)

func opensRowMenu(e *saccadev1.Element) bool {
	if effect.LeadsAway(e) || e.GetEditable() || e.GetRole() == "combobox" || !isClosed(e) && (e.GetRow() == "" || !inContent(e)) {
		return false
	}
	return isClosed(e) && e.GetRow() != "" || moreMenu.In(lexicon.KeyOf(e.GetName()+" "+e.GetHint())) && (isClosed(e) || called(moreMenu, e))
}

func inRow(e *saccadev1.Element, scope string) bool {
	return lexicon.KeyOf(e.GetRow() + " " + e.GetName()).Contains(lexicon.KeyOf(scope))
}

// inRowMenu finds the item in the menu that a row's button has just opened. Such a menu is drawn apart
// from its row, so only the history says whose it is.
func (p *planner) inRowMenu(wanted []goal.Description) move {
	last, ok := p.history.latest(step.took)
	if !ok || last.first != p.at || last.stage != revealing || !opensRowMenu(last.GetTarget()) {
		return move{}
	}
	var items []goal.Description
	for _, d := range wanted {
		if d.Scope != "" && inRow(last.GetTarget(), d.Scope) {
			items = append(items, goal.Description{Name: d.Name, Quoted: d.Quoted, Role: d.Role})
		}
	}
	found := p.among(func(e *saccadev1.Element) bool {
		return isOption(e) && e.GetLandmark() != "navigation" || e.GetRow() == "" && inContent(e) && hangsFrom(last.GetTarget(), e)
	}).Find(ground.Query{Descriptions: items, Least: ground.Synonym})
	if found.Fit == ground.NoFit {
		return move{}
	}
	return p.on(found, p.takeChoice)
}

// rowThatMentions finds an element to point at in the one row whose text has the wanted control's name.
// Such a row keeps its controls out of sight until the pointer is on it.
func (p *planner) rowThatMentions(wanted []goal.Description) *saccadev1.Element {
	if p.tried(revealing) > 0 {
		return nil
	}
	var seen []string
	for _, d := range wanted {
		if d.Scope == "" || d.Name == "" || slices.Contains(seen, d.Scope) {
			continue
		}
		name := lexicon.KeyOf(d.Name)
		in := p.page.InRow(d.Scope)
		if len(in) == 0 {
			seen = append(seen, d.Scope)
		}
		in = slices.DeleteFunc(in, func(e *saccadev1.Element) bool {
			return !lexicon.KeyOf(e.GetRow()).Contains(name) || !inRow(e, d.Scope)
		})
		if len(in) > 0 && !slices.ContainsFunc(in, func(e *saccadev1.Element) bool {
			return !ground.InOneRecord(e, in[0]) && !level(e, in[0]) && e.GetRow() != in[0].GetRow()
		}) {
			return in[0]
		}
	}
	return nil
}
