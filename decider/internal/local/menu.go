package local

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var (
	menuWord = lexicon.Get("menu_word")
	selected = lexicon.Get("selected")
)

// openMenu lists the items of the menu that the last step opened, with those of its submenus. Few pages
// mark them, so they are known by their shape: a close stack that starts or ends at the opener.
func (p *planner) openMenu() []*saccadev1.Element {
	const gap, reach = 24, 48
	last, ok := p.history.latest(step.took)
	opener := last.GetTarget()
	if !ok || opener == nil || last.left() || last.entered() || last.stage == sending || !isClosed(opener) && !opener.GetOpensOnHover() && !opensRowMenu(opener) {
		return nil
	}
	if now := p.page.ByRef(opener.GetRef()); now != nil {
		opener = now
	}
	all, at := p.page.Visible(func(*saccadev1.Element) bool { return true }), opener.GetBox()
	for i, end := 0, 0; i < len(all); i = end {
		for end = i + 1; end < len(all); end++ {
			a, b := all[end-1].GetBox(), all[end].GetBox()
			if space := b.GetY() - a.GetY() - a.GetHeight(); a.GetX() != b.GetX() || space < -2 || space > gap {
				break
			}
		}
		stack := all[i:end]
		top, bottom := stack[0].GetBox().GetY(), stack[len(stack)-1].GetBox().GetY()+stack[len(stack)-1].GetBox().GetHeight()
		below, above := top-at.GetY(), at.GetY()+at.GetHeight()-bottom
		if len(stack) < 2 || slices.Contains(stack, opener) || !hangsFrom(opener, stack[0]) && !hangsFrom(opener, stack[len(stack)-1]) ||
			(below < 0 || below > at.GetHeight()+reach) && (above < 0 || above > at.GetHeight()+reach) || stack[0].GetName() == stack[1].GetName() {
			continue
		}
		items := slices.Clone(stack)
		for _, e := range p.page.GetElements() {
			if e.GetHidden() && slices.ContainsFunc(p.page.Revealers(e), func(by *saccadev1.Element) bool { return slices.Contains(stack, by) }) {
				items = append(items, e)
			}
		}
		return items
	}
	return nil
}

// inOpenMenu looks for the clause's element in the menu that has just been opened, which is meant
// before any namesake on the page.
func (p *planner) inOpenMenu() (move, bool) {
	items := p.openMenu()
	if len(items) == 0 {
		return move{}, false
	}
	within := *p
	within.page = p.pageOf(items)
	m, _ := within.bestOfReadings()
	for _, r := range p.clauses[p.at].Readings {
		if m.fit == ground.NoFit && r.Action == goal.Choose && r.Target.Empty() && r.Extra == 0 {
			m = within.click(goal.Reading{Action: goal.Click, Target: r.Value})
		}
	}
	return m, m.fit >= ground.InContext && m.stop == nil && m.action != nil && m.element != nil && !takesValue(m.element)
}

// findMenu finds a menu that the goal calls only by its looks and its place: "the … menu in Ada's row",
// "the arrow next to Save".
func (p *planner) findMenu(descriptions []goal.Description) ground.Match {
	for _, d := range descriptions {
		name := lexicon.KeyOf(d.Name)
		if d.Scope == "" || d.Ordinal != 0 || d.Role == "checkbox" || menuWord.Strip(name) != "" ||
			name == "" && !strings.ContainsAny(d.Name, ".…⋮⋯") && d.Role != "any" && d.Role != "list" {
			continue
		}
		menus := slices.DeleteFunc(p.page.InRow(d.Scope), func(e *saccadev1.Element) bool {
			return !opensRowMenu(e) && (!e.GetExpanded() || !isButton(e))
		})
		if len(menus) != 1 {
			anchor := p.page.Find(ground.Query{Descriptions: []goal.Description{{Name: d.Scope}}, Least: ground.Short}).Element
			menus = p.page.Visible(func(e *saccadev1.Element) bool { return anchor != nil && togglesBeside(anchor, e) })
		}
		if len(menus) == 1 {
			return oneOf(menus, ground.InContext)
		}
	}
	return ground.Match{}
}

// togglesBeside reports whether an element is the arrow of a split button.
func togglesBeside(button, e *saccadev1.Element) bool {
	const slack = 12
	apart := e.GetBox().GetX() - button.GetBox().GetX() - button.GetBox().GetWidth()
	return e != button && e.Expanded != nil && !takesValue(e) && level(e, button) && max(apart, -apart) <= slack
}

// findForSelected finds "Archive selected items" for "archive", once rows have been ticked.
func (p *planner) findForSelected(descriptions []goal.Description) ground.Match {
	if p.history.unsent().count(func(s step) bool { return s.entered() && isBox(s.GetTarget()) }) == 0 {
		return ground.Match{}
	}
	return oneOf(p.page.Visible(func(e *saccadev1.Element) bool {
		name := lexicon.KeyOf(e.GetName())
		return pressable(e) && selected.In(name) && slices.ContainsFunc(descriptions, func(d goal.Description) bool {
			verb := lexicon.KeyOf(d.Name)
			rest := name.Without(verb).Words()
			return d.Scope == "" && name.StartsWith(verb) && len(rest) > 0 && len(rest) <= 2 && selected.Is(rest[0])
		})
	}), ground.InContext)
}
