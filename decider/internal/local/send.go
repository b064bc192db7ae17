package local

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

var (
	searchBox = goal.Description{Role: "search"}

	sendWords   = lexicon.Get("sends_form")
	withholds   = lexicon.Get("withholds")
	commitVerbs = lexicon.Get("commits")
	submitVerbs = lexicon.Get("submit")
	formNoun    = lexicon.Get("form_noun")
	generic     = lexicon.Get("generic")
)

// search types the text, and at the next step sends it.
func (p *planner) search(r goal.Reading) move {
	descriptions := r.Descriptions()
	if r.Target.Empty() {
		descriptions = []goal.Description{searchBox}
	}
	found := p.findField(descriptions)
	if found.Fit == ground.NoFit && !p.searchTyped() {
		if control := p.searchControl(); control != nil && r.Target.Empty() && !p.hasOpened(control) {
			return p.on(ground.Match{Element: control, Fit: ground.Unnamed}, p.open)
		}
		return p.absent("a search box", ground.Field)
	}
	return p.searchIn(found, r)
}

func (p *planner) searchTyped() bool {
	return p.history.unsent().count(func(s step) bool { return s.first == p.at && s.stage == typing && s.took() }) > 0
}

func (p *planner) searchIn(found ground.Match, r goal.Reading) move {
	if p.searchTyped() {
		return p.sendField(p.lastField())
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
	if r.Action == goal.Login {
		if m, ok := p.enterCredentials(); ok {
			return m
		}
	}
	last, entered := p.history.unsent().latest(step.entered)
	field, form := p.lastField(), p.form()
	if r.Action == goal.Login && !entered && len(p.page.Visible(func(e *saccadev1.Element) bool { return e.GetFilled() && e.GetInputType() == "password" })) == 0 {
		return move{fit: ground.Exact, stop: p.stop(saccadev1.Reason_REASON_NO_TEXT_SOURCE, "the goal does not say as whom. Write it as: log in with username NAME and password TEXT.")}
	}
	if last.GetAction().GetFill() != nil && (r.Detail == "Enter" || ground.IsSearchField(last.GetTarget())) {
		return p.sendField(field)
	}
	named := p.settleClick(p.page.Find(ground.Query{Descriptions: r.Descriptions(), Command: true, Form: form, Suits: isButton}), r)
	if e := named.Element; e != nil && !r.Target.Empty() && !ground.Control.Has(e) && (form == 0 || e.GetForm() == form) && (r.Action != goal.Login || e.GetHref() == "") {
		return p.on(named, send)
	}
	// With nothing filled in, "submit the claim" must not send whatever form happens to be there.
	if object := submitVerbs.Strip(lexicon.KeyOf(r.Target.Bare())); !entered && r.Action == goal.Submit && object != "" && !generic.Is(object) && p.at == 0 {
		return p.absent(r.Target.Bare(), ground.Anything)
	}
	return p.sendForm(r)
}

// commits reports whether a clause such as "save" asks for the form in hand to be sent, and no more.
func (p *planner) commits(r goal.Reading) bool {
	said := lexicon.KeyOf(r.Target.Bare())
	rest := commitVerbs.Strip(said)
	return r.Action == goal.Command && r.Scope.Empty() && rest != said && (rest == "" || formNoun.Is(rest) || things.Is(rest) && lexicon.KeyOf(p.page.GetTitle()+" "+strings.Join(p.page.GetHeadings(), " ")).Contains(rest)) && p.history.unsent().count(step.entered) > 0
}

// sendForm sends what has been filled in by its form's own button.
func (p *planner) sendForm(r goal.Reading) move {
	last, entered := p.history.unsent().latest(step.entered)
	var control *saccadev1.Element
	if entered {
		if last.left() && last.GetAction().GetSelect() != nil && len(p.sendButtons(p.current(last), true)) == 0 {
			return move{fit: ground.Partial} // the choice has sent its form by itself
		}
		if control = p.current(last); control == nil && last.GetTarget().GetForm() != 0 {
			return p.absent("the form that was filled in", ground.Anything)
		}
	}
	if buttons := p.sendButtons(control, entered); len(buttons) > 0 {
		return p.on(p.settleClick(oneOf(buttons, ground.Partial), r), send)
	}
	// Enter would press the default button, which may be the very one that was ruled out.
	hasDefault := slices.ContainsFunc(append(p.page.Visible(isButton), p.page.GetCovered()...), func(e *saccadev1.Element) bool {
		return e.GetDefaultButton() && e.GetForm() == control.GetForm() && withholds.In(lexicon.KeyOf(e.GetName()))
	})
	if field := p.lastField(); field != nil && field.GetInputType() != "textarea" && !hasDefault {
		return p.sendField(field)
	}
	return p.absent(cmp.Or(r.Target.Bare(), "a button that sends the form"), ground.Anything)
}

func send(button *saccadev1.Element) move { return move{action: verdict.Click(button), stage: sending} }

func soundsLikeSending(e *saccadev1.Element) bool {
	name := lexicon.KeyOf(e.GetName())
	return isButton(e) && e.Expanded == nil && name != "" && (sendWords.Is(name) || commitVerbs.Is(name.Words()[0])) && !withholds.In(name)
}

// sendButtons lists the buttons that could send a control's form or, with nothing entered, any form but a search.
func (p *planner) sendButtons(control *saccadev1.Element, entered bool) []*saccadev1.Element {
	searches := p.page.Visible(ground.IsSearchField)
	belongs := func(e *saccadev1.Element) bool {
		if entered { // a dialog's buttons often stand outside its form
			return inDialog(e) == inDialog(control) && (e.GetForm() == control.GetForm() || inDialog(e) && e.GetForm() == 0)
		}
		return !slices.ContainsFunc(searches, func(s *saccadev1.Element) bool { return s.GetForm() != 0 && s.GetForm() == e.GetForm() })
	}
	own := p.page.Visible(func(e *saccadev1.Element) bool {
		return e.GetDefaultButton() && belongs(e) && !withholds.In(lexicon.KeyOf(e.GetName()))
	})
	if len(own) == 1 && soundsLikeSending(own[0]) {
		return own
	}
	// A long form's default button may be a small one on the way, such as "Upload", with "Save" at its end.
	saves := p.page.Visible(func(e *saccadev1.Element) bool {
		return belongs(e) && soundsLikeSending(e) && (len(own) == 0 || e.GetForm() == own[0].GetForm() && commitVerbs.In(lexicon.KeyOf(e.GetName())))
	})
	if len(saves) == 0 || len(own) > 1 {
		return own
	}
	if len(own) == 1 {
		return append(own, saves...)
	}
	return slices.CompactFunc(saves, func(a, b *saccadev1.Element) bool { return a.GetName() == b.GetName() && a.GetRow() == b.GetRow() })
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
	if buttons := p.sendButtons(field, true); len(buttons) == 1 && !clause.Is(goal.Press) {
		return p.on(ground.Match{Element: buttons[0], Fit: ground.Exact}, send)
	}
	if clause.Is(goal.Search, goal.Filter) && typed.effects().GetContentChanged() && !field.GetExpanded() {
		return move{fit: ground.Exact} // the page searches as one types
	}
	return move{fit: ground.Exact, stop: p.stop(abstained, "the page did nothing on Enter in %s.", words.Element(typed.GetTarget()))}
}
