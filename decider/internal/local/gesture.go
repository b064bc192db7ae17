package local

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// fold expands or collapses a section, unless it is so already.
func (p *planner) fold(r goal.Reading) move {
	open := r.Action == goal.Expand
	descriptions := r.Descriptions()
	folds := func(e *saccadev1.Element) bool { return e.Expanded != nil && e.GetRole() != "combobox" }
	found := p.page.Find(ground.Query{Descriptions: descriptions, Suits: folds})
	nameless := r.Target.Empty() || slices.ContainsFunc(descriptions, func(d goal.Description) bool {
		return d.Name == "" && d.Scope == "" && d.Ordinal == 0 && d.ScopeOrdinal == 0
	})
	if nameless && found.Fit <= ground.Unnamed {
		found = oneOf(p.page.Visible(func(e *saccadev1.Element) bool { return folds(e) && !p.wrapsTwin(e) }), ground.Unnamed)
	}
	if menu := p.findMenu(descriptions); found.Element == nil && menu.Element != nil {
		found = menu
	}
	if found.Fit == ground.NoFit {
		return p.absent(r.Target.Bare(), ground.Anything)
	}
	return p.on(found, func(control *saccadev1.Element) move {
		switch {
		case control.Expanded != nil && control.GetExpanded() == open, control.Expanded == nil && !open && p.reveals(control):
			return move{}
		case control.GetOpensOnHover() && open:
			return move{action: verdict.Hover(control)}
		}
		return move{action: verdict.Click(control)}
	})
}

// wrapsTwin reports whether an element only holds a button of its own name.
func (p *planner) wrapsTwin(e *saccadev1.Element) bool {
	return len(p.page.Visible(func(inner *saccadev1.Element) bool {
		return isButton(inner) && inner.GetName() == e.GetName() && encloses(e, inner)
	})) > 0
}

func (p *planner) focus(r goal.Reading) move {
	found := p.findField(r.Descriptions())
	if found.Fit == ground.NoFit {
		return p.absent(r.Target.Bare(), ground.Field)
	}
	return p.on(found, func(field *saccadev1.Element) move { return move{action: verdict.Click(field)} })
}

func (p *planner) drag(r goal.Reading) move {
	from := p.page.Find(ground.Query{Descriptions: r.Descriptions(), Least: ground.Hinted})
	to := p.page.Find(ground.Query{Descriptions: r.Value.Descriptions(), Least: ground.Hinted})
	switch {
	case from.Fit == ground.NoFit || isSlider(from.Element):
		return p.set(r)
	case to.Fit == ground.NoFit || to.Element.GetHidden():
		return p.absent(r.Value.Bare(), ground.Anything)
	case to.Element == nil:
		return move{fit: to.Fit, stop: p.ambiguous(to.Tied)}
	}
	return p.on(from, func(item *saccadev1.Element) move {
		drag := &saccadev1.Drag{Target: "@" + item.GetRef(), Destination: "@" + to.Element.GetRef()}
		return move{action: &saccadev1.Action{Kind: &saccadev1.Action_Drag{Drag: drag}}}
	})
}

// await holds the run until a text or an element has appeared, or gone.
func (p *planner) await(r goal.Reading) move {
	if r.Target.Empty() { // a run waits for the page anyway
		return move{fit: ground.Exact}
	}
	descriptions, text := r.Descriptions(), lexicon.KeyOf(p.page.GetText())
	found := p.among(func(*saccadev1.Element) bool { return true }).Find(ground.Query{Descriptions: descriptions, Least: ground.Synonym})
	shown := found.Fit > ground.NoFit || slices.ContainsFunc(descriptions, func(d goal.Description) bool {
		return d.Scope == "" && text.Contains(lexicon.KeyOf(d.Name))
	})
	if shown != (r.Detail == "gone") {
		return move{fit: ground.Exact}
	}
	return move{fit: ground.Unnamed, stop: verdict.Wait(words.Quote(p.clauses[p.at].Text))}
}

// keep leaves a control alone, or sees that it is empty.
func (p *planner) keep(r goal.Reading) move {
	if r.Detail == "others" {
		return p.noOthersTicked()
	}
	found := p.page.Find(ground.Query{Descriptions: r.Descriptions(), Kind: ground.Control, Form: p.form()})
	if found.Fit == ground.NoFit && r.Detail != "blank" { // a button or a row is left alone too
		if other := p.page.Find(ground.Query{Descriptions: r.Descriptions()}); other.Fit > ground.NoFit {
			return move{fit: other.Fit}
		}
	}
	if found.Fit == ground.NoFit {
		return p.absent(r.Target.Bare(), ground.Control)
	}
	return p.on(found, func(control *saccadev1.Element) move {
		switch {
		case r.Detail != "blank":
			return move{}
		case ground.Toggle.Has(control):
			return setTick(control, false)
		case control.GetEditable() && control.GetFilled():
			return move{action: verdict.Fill(control, "")}
		}
		return move{}
	})
}

// noOthersTicked serves "tick A only": beside the boxes that this run ticked, their form may have none ticked.
func (p *planner) noOthersTicked() move {
	last, ok := p.history.latest(step.entered)
	if ok && !isBox(last.GetTarget()) {
		return move{fit: ground.Exact}
	}
	others := p.page.Visible(func(e *saccadev1.Element) bool {
		return isBox(e) && e.GetChecked() && (!ok || e.GetForm() == last.GetTarget().GetForm()) &&
			p.history.count(func(s step) bool { return s.entered() && p.current(s) == e }) == 0
	})
	if len(others) > 0 {
		return move{fit: ground.Exact, stop: verdict.Final(p.stop(abstained, "%s was ticked already. Say whether to untick it.", ground.Label(others[0])))}
	}
	return move{fit: ground.Exact}
}

// beyond is the move of an action that a goal can ask for, but a run cannot take.
func (p *planner) beyond(r goal.Reading) move {
	advice := "a run cannot do that."
	if r.Action == goal.Upload {
		advice = "a run is given no files. Use `saccade upload` in a named session."
	}
	return move{fit: ground.Unnamed, stop: p.stop(abstained, "%s", advice)}
}
