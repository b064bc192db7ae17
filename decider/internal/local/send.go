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

var (
	searchBox = goal.Description{Role: "search"}

	sendWords   = lexicon.Get("sends")
	submitVerbs = lexicon.Get("submit")
	generic     = lexicon.Get("generic")
)

// search types the text, and at the next step sends it.
func (p *planner) search(r goal.Reading) move {
	if _, typed := p.history.unsent().latest(func(s step) bool { return s.first == p.at && s.stage == typing && s.took() }); typed {
		return p.sendField(p.lastField())
	}
	descriptions := r.Descriptions()
	if r.Target.Empty() {
		descriptions = []goal.Description{searchBox}
	}
	found := p.findField(descriptions)
	if found.Fit == ground.NoFit {
		if control := p.searchControl(); control != nil && r.Target.Empty() && !p.hasOpened(control) {
			return p.on(ground.Match{Element: control, Fit: ground.Unnamed}, p.open)
		}
		return p.absent("a search box", ground.Field)
	}
	return p.on(found, func(field *saccadev1.Element) move {
		m := p.enter(field, r)
		if !r.Unsent {
			m.stage = typing
		}
		return m
	})
}

// searchControl finds a button or a link called "Search"; nil if there is not just one.
func (p *planner) searchControl() *saccadev1.Element {
	return p.page.Find(ground.Query{Descriptions: []goal.Description{{Name: "search"}}, Least: ground.Hinted}).Element
}

// submit sends what has been filled in, by the button that the clause names or else by the form's own.
func (p *planner) submit(r goal.Reading) move {
	last, entered := p.history.unsent().latest(step.entered)
	field, form := p.lastField(), p.form()
	if r.Action == goal.Login && !entered && len(p.page.Visible(func(e *saccadev1.Element) bool { return e.GetFilled() && e.GetInputType() == "password" })) == 0 {
		return move{fit: ground.Exact, stop: p.stop(saccadev1.Reason_REASON_NO_TEXT_SOURCE, "the goal does not say as whom. Write it as: log in with username NAME and password TEXT.")}
	}
	if last.GetAction().GetFill() != nil && (r.Detail == "Enter" || ground.IsSearchField(last.GetTarget())) {
		return p.sendField(field)
	}
	isButton := func(e *saccadev1.Element) bool { return e.GetRole() == "button" }
	named := p.page.Find(ground.Query{Descriptions: r.Descriptions(), Command: true, Form: form, Suits: isButton})
	if e := named.Element; e != nil && !ground.Control.Has(e) && (form == 0 || e.GetForm() == form) && (r.Action != goal.Login || e.GetHref() == "") {
		return p.on(named, send)
	}
	// With nothing filled in, "submit the claim" must not send whatever form happens to be there.
	if object := submitVerbs.Strip(lexicon.KeyOf(r.Target.Bare())); !entered && r.Action == goal.Submit && object != "" && !generic.Is(object) && p.at == 0 {
		return p.absent(r.Target.Bare(), ground.Anything)
	}
	if form == 0 && entered && last.GetTarget().GetForm() != 0 {
		return p.absent("the form that was filled in", ground.Anything)
	}
	switch buttons := p.sendButtons(form, entered); {
	case len(buttons) == 1:
		return p.on(ground.Match{Element: buttons[0], Fit: ground.Partial}, send)
	case len(buttons) > 1:
		return move{fit: ground.Partial, stop: p.ambiguous(buttons)}
	case field != nil && field.GetInputType() != "textarea":
		return p.sendField(field)
	}
	return p.absent(r.Target.Bare(), ground.Anything)
}

func send(button *saccadev1.Element) move { return move{action: verdict.Click(button), stage: sending} }

// sendButtons lists the buttons that could send a form or, for 0, the fields outside any form.
func (p *planner) sendButtons(form int32, entered bool) []*saccadev1.Element {
	searches := p.page.Visible(ground.IsSearchField)
	belongs := func(e *saccadev1.Element) bool {
		if entered {
			return e.GetForm() == form
		}
		return !slices.ContainsFunc(searches, func(s *saccadev1.Element) bool { return s.GetForm() != 0 && s.GetForm() == e.GetForm() })
	}
	if own := p.page.Visible(func(e *saccadev1.Element) bool { return e.GetDefaultButton() && belongs(e) }); len(own) > 0 {
		return own
	}
	return p.page.Visible(func(e *saccadev1.Element) bool {
		return e.GetRole() == "button" && belongs(e) && sendWords.Is(lexicon.KeyOf(e.GetName()))
	})
}

// sendField presses Enter in a field.
func (p *planner) sendField(field *saccadev1.Element) move {
	switch {
	case field == nil:
		return p.absent("the field that was typed into", ground.Field)
	case p.enterIgnored():
		return p.afterIgnoredEnter(field)
	}
	return move{fit: ground.Exact, action: verdict.Press("Enter", field), element: field, stage: sending}
}

func (p *planner) enterIgnored() bool {
	return p.history.count(func(s step) bool { return s.first == p.at && s.stage == sending && s.took() && !s.completes() }) > 0
}

// afterIgnoredEnter tries the field's button, unless the goal asked for the key itself.
func (p *planner) afterIgnoredEnter(field *saccadev1.Element) move {
	typed, _ := p.history.latest(step.entered)
	clause := p.clauses[p.at]
	if buttons := p.sendButtons(field.GetForm(), true); len(buttons) == 1 && !clause.Is(goal.Press) {
		return p.on(ground.Match{Element: buttons[0], Fit: ground.Exact}, send)
	}
	if clause.Is(goal.Search) && typed.effects().GetContentChanged() && !field.GetExpanded() {
		return move{fit: ground.Exact} // the page searches as one types
	}
	return move{fit: ground.Exact, stop: p.stop(abstained, "the page did nothing on Enter in %s.", words.Element(typed.GetTarget()))}
}

// lastField finds the field that was last typed into and not yet sent; nil if there is none.
func (p *planner) lastField() *saccadev1.Element {
	typed, ok := p.history.unsent().latest(func(s step) bool { return s.took() && s.GetAction().GetFill() != nil })
	if !ok {
		return nil
	}
	return p.current(typed)
}

// form gives the form of the control that last got a value; 0 if there is none.
func (p *planner) form() int32 {
	last, ok := p.history.unsent().latest(step.entered)
	if !ok {
		return 0
	}
	return p.current(last).GetForm()
}

// current finds a step's element on the page now. A script may have put another field in its place,
// which is then known by its text, or by having the focus and the same purpose.
func (p *planner) current(s step) *saccadev1.Element {
	was := s.GetTarget()
	if same := p.page.ByRef(was.GetRef()); same != nil {
		return same
	}
	alike := p.page.Visible(func(e *saccadev1.Element) bool {
		return e.GetEditable() == was.GetEditable() && e.GetName() == was.GetName() && e.GetRow() == was.GetRow() && ground.Control.Has(e) ||
			ground.IsSearchField(was) && ground.IsSearchField(e)
	})
	text := s.GetAction().GetFill().GetText()
	if i := slices.IndexFunc(alike, func(e *saccadev1.Element) bool { return text != "" && e.GetValue() == text }); i >= 0 {
		return alike[i]
	}
	if i := slices.IndexFunc(alike, (*saccadev1.Element).GetFocused); i >= 0 {
		return alike[i]
	}
	if len(alike) == 1 {
		return alike[0]
	}
	return nil
}

// restoreText types again, once, into a field that was put in the place of the one that got the text.
func (p *planner) restoreText() (move, bool) {
	typed, ok := p.history.unsent().latest(step.entered)
	text := typed.GetAction().GetFill().GetText()
	if !ok || text == "" || p.history.count(func(s step) bool { return s.first == p.at && s.stage == typing && s.took() }) > 1 {
		return move{}, false
	}
	field := p.current(typed)
	if field == nil || field.GetRef() == typed.GetTarget().GetRef() || field.GetFilled() || field.GetValue() != "" {
		return move{}, false
	}
	return move{action: verdict.Fill(field, text), element: field, stage: typing}, true
}
