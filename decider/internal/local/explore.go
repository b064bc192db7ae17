package local

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
)

var (
	moreMenu    = lexicon.Get("more_menu")
	accountMenu = lexicon.Get("account_menu")
	accountItem = lexicon.Get("account_item")
)

// explore looks for an element that the page does not hold yet: many menus are built only when opened,
// and many lists as they scroll. Nothing that it does commits to anything.
func (p *planner) explore() move {
	var wanted []goal.Description
	clicks := false
	for _, r := range p.clauses[p.at].Readings {
		switch {
		case r.Extra > 0 || r.Action == goal.Name:
		case r.Action == goal.Choose && r.Target.Empty():
			wanted, clicks = append(wanted, r.Value.Descriptions()...), true
		case r.Action == goal.Choose && !r.Terse:
			wanted = append(wanted, r.Value.DescriptionsIn(r.Target)...)
		case r.Action == goal.Command:
			wanted, clicks = slices.Concat(wanted, r.Descriptions(), verbInScope(r.Target)), true
		case !r.Target.Empty():
			wanted, clicks = append(wanted, r.Descriptions()...), clicks || r.Action == goal.Click || r.Action == goal.Open
		}
	}
	if len(wanted) == 0 {
		return move{}
	}
	if m := p.inRowMenu(wanted); clicks && m.fit > ground.NoFit {
		return m
	}
	if in := p.rowThatMentions(wanted); clicks && in != nil {
		return move{action: verdict.Hover(in), element: in, stage: revealing}
	}
	if opener := p.opener(wanted, clicks); opener != nil && p.tried(revealing) < maxTries {
		return p.on(ground.Match{Element: opener, Fit: ground.Unnamed}, p.open)
	}
	return p.scrollList(wanted, inContent)
}

// opener finds a control, not tried yet, behind which the element is likely to be.
func (p *planner) opener(wanted []goal.Description, clicks bool) *saccadev1.Element {
	untried := func(e *saccadev1.Element) bool { return e != nil && !e.GetExpanded() && !p.hasOpened(e) }
	scoped := false
	for _, d := range wanted {
		if d.Scope == "" {
			continue
		}
		scoped = true
		holder := p.page.Find(ground.Query{Descriptions: []goal.Description{{Name: d.Scope}}, Least: ground.Short}).Element
		if untried(holder) && !p.followed(holder) && (holds(holder, d) || p.leadsTo(holder, d)) && !p.reveals(holder) {
			return holder
		}
		if !clicks {
			continue
		}
		menus := slices.DeleteFunc(p.page.InRow(d.Scope), func(e *saccadev1.Element) bool { return !opensRowMenu(e) })
		if len(menus) == 1 && untried(menus[0]) && !p.reveals(menus[0]) {
			return menus[0]
		}
	}
	if !clicks {
		return nil
	}
	personal := accountItem.In(lexicon.KeyOf(p.clauses[p.at].Text))
	menus := p.page.Visible(func(e *saccadev1.Element) bool {
		if !isClosed(e) || e.GetRow() != "" || effect.LeadsAway(e) || e.GetEditable() {
			return false
		}
		return e.GetRole() == "combobox" && p.clauses[p.at].Is(goal.Choose) || !scoped && called(moreMenu, e) ||
			personal && accountMenu.In(lexicon.KeyOf(e.GetName()+" "+e.GetHint()))
	})
	menus = slices.DeleteFunc(menus, p.reveals)
	if len(menus) == 1 && untried(menus[0]) {
		return menus[0]
	}
	return nil
}

// leadsTo reports whether a scope is a page that a link leads to, as in "under My account, set City to Oslo".
// A record's link is not followed, nor any while a form is half filled in.
func (p *planner) leadsTo(link *saccadev1.Element, d goal.Description) bool {
	return effect.LeadsAway(link) && !p.clauses[p.at].Is(goal.Command) && d.ScopeKind != "row" && d.Relation != "beside" && !p.inListOfRecords(link) &&
		lexicon.KeyOf(link.GetName()).Equal(lexicon.KeyOf(d.Scope)) && !withholds.In(lexicon.KeyOf(d.Scope)) && p.history.unsent().count(step.entered) == 0
}

// inListOfRecords tells a record's link from one in a row of links, which is a menu.
func (p *planner) inListOfRecords(link *saccadev1.Element) bool {
	return inContent(link) && len(p.page.Visible(func(e *saccadev1.Element) bool {
		listed := link.GetRow() != "" && e.GetRow() != "" || link.GetRecord() != nil && e.GetRecord().GetList() == link.GetRecord().GetList()
		return listed && e != link && effect.LeadsAway(e) && e.GetBox().GetX() == link.GetBox().GetX()
	})) > 0
}

// followed reports whether the last link that the run followed was this one.
func (p *planner) followed(link *saccadev1.Element) bool {
	same := func(s step) bool {
		return s.GetTarget().GetHref() == link.GetHref() || s.GetTarget().GetName() == link.GetName()
	}
	last, ok := p.history.latest(step.left)
	// A place that began the sentence is not gone back to for each of its clauses.
	carried := !lexicon.KeyOf(p.clauses[p.at].Text).Contains(lexicon.KeyOf(link.GetName()))
	return ok && effect.LeadsAway(link) && (same(last) || carried && slices.ContainsFunc(p.history, same))
}

// holds reports whether a control that bears a scope's name is a way into that scope, and does nothing else.
func holds(control *saccadev1.Element, d goal.Description) bool {
	switch {
	case isClosed(control):
		return true
	case control.GetSelected() || ground.Control.Has(control):
		return false
	case control.GetRole() == "tab" || control.GetOpensOnHover():
		return true
	case effect.LeadsAway(control):
		return d.ScopeKind == "tab" || d.ScopeKind == "menu" || control.GetLandmark() == "navigation" && d.ScopeKind != "row"
	}
	return (d.ScopeKind == "tab" || d.ScopeKind == "menu") && control.GetForm() == 0
}
