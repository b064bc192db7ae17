package local

import (
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
)

// chooseFromWidget works a list made by a script: it is opened, or typed into, and then an option is clicked.
func (p *planner) chooseFromWidget(list *saccadev1.Element, r goal.Reading) move {
	value, wanted := r.Value.Bare(), r.Value.Descriptions()
	if text, ok := p.text(r); ok && text != value {
		value, wanted = text, append(wanted, goal.Description{Name: text})
	}
	typed := p.tried(typing) > 0
	if !list.GetEditable() && lexicon.KeyOf(list.GetValue()).Equal(lexicon.KeyOf(value)) {
		return move{}
	}
	// Until this list is open, an option on show may be another list's.
	if !typed && !p.hasOpened(list) && !list.GetExpanded() && list.GetRole() != "listbox" {
		if list.GetEditable() {
			return move{action: verdict.Fill(list, value), stage: typing}
		}
		return p.open(list)
	}
	if found := p.findSuggestion(list, value, wanted); found.Fit > ground.NoFit {
		return p.on(found, p.takeChoice)
	}
	// A long list shows its options only as a field in it is typed into, or as it scrolls.
	filters := p.page.Visible(func(e *saccadev1.Element) bool {
		return e.GetEditable() && (e.GetRef() == list.GetRef() || e.GetFocused() && !e.GetFilled() && hangsFrom(list, e))
	})
	if len(filters) == 1 && !typed {
		return move{action: verdict.Fill(filters[0], value), element: filters[0], stage: typing}
	}
	if m := p.scrollList(wanted, isOption); m.action != nil {
		return m
	}
	return move{stop: p.absent(value, ground.Choice).missing()}
}

// findSuggestion finds an option of the list that a control has opened. Where the page gives options no
// role, they are known by their place.
func (p *planner) findSuggestion(control *saccadev1.Element, value string, wanted []goal.Description) ground.Match {
	options := p.page.Visible(isOption)
	query := ground.Query{Descriptions: wanted, Least: ground.Short}
	if found := p.pageOf(options).Find(query); found.Fit > ground.NoFit {
		return found
	}
	loose := p.page.Visible(func(e *saccadev1.Element) bool {
		return hangsFrom(control, e) && !ground.Field.Has(e) && !ground.List.Has(e) && (!effect.LeadsAway(e) || isButton(control))
	})
	if found := p.pageOf(loose).Find(query); found.Fit > ground.NoFit {
		return found
	}
	if found := p.pageOf(p.openMenu()).Find(ground.Query{Descriptions: wanted, Least: ground.Hinted}); found.Fit > ground.NoFit {
		return found
	}
	var longer []*saccadev1.Element // "Porto, Portugal"
	for _, option := range options {
		if strings.HasPrefix(strings.ToLower(option.GetName()), strings.ToLower(value)+", ") {
			longer = append(longer, option)
		}
	}
	return oneOf(longer, ground.Partial)
}

// oneOf is the match of a list of equally good elements.
func oneOf(elements []*saccadev1.Element, fit ground.Fit) ground.Match {
	switch len(elements) {
	case 0:
		return ground.Match{}
	case 1:
		return ground.Match{Element: elements[0], Fit: fit}
	}
	return ground.Match{Tied: elements, Fit: fit}
}

// suggests reports whether a field takes its value from a list that it shows as one types, and the goal
// leaves the picking unsaid.
func (p *planner) suggests(field *saccadev1.Element) bool {
	if field.GetRole() != "combobox" || field.Expanded == nil || ground.IsSearchField(field) || p.clauses[p.at].Is(goal.Search) {
		return false
	}
	if p.at+1 == len(p.clauses) {
		return !p.clauses[p.at].Is(goal.Fill)
	}
	next := p.clauses[p.at+1]
	if next.Is(goal.Press, goal.Wait) {
		return false
	}
	for _, r := range next.Readings {
		if r.Action == goal.Choose && r.Target.Empty() || r.Action == goal.Click && !p.findsButton(r) {
			return false
		}
	}
	return true
}

func (p *planner) findsButton(r goal.Reading) bool {
	buttons := append(p.page.Visible(isButton), p.page.GetCovered()...)
	return isButton(p.pageOf(buttons).Find(ground.Query{Descriptions: r.Descriptions()}).Element)
}

// enterAndPick types a text, and picks the suggestion that is that text. With none, the text stands.
func (p *planner) enterAndPick(field *saccadev1.Element, text string) move {
	if p.tried(typing) == 0 {
		return move{action: verdict.Fill(field, text), stage: typing}
	}
	if found := p.findSuggestion(field, text, []goal.Description{{Name: text}}); found.Fit > ground.NoFit {
		return p.on(found, p.takeChoice)
	}
	if offered := p.page.Visible(isOption); field.GetExpanded() && len(offered) > 0 && !p.clauses[p.at].Is(goal.Fill) {
		return move{stop: p.absent(text, ground.Choice).missing()}
	}
	return move{}
}

var sliderNoun = lexicon.Get("slider_noun")

// findSlider finds a slider by its name, or the only one for "the slider".
func (p *planner) findSlider(descriptions []goal.Description) ground.Match {
	sliders := p.page.Visible(isSlider)
	if len(sliders) == 0 {
		return ground.Match{}
	}
	if found := p.pageOf(sliders).Find(ground.Query{Descriptions: descriptions}); found.Fit > ground.NoFit {
		return found
	}
	for _, d := range descriptions {
		if d == (goal.Description{Name: d.Name}) && sliderNoun.Is(lexicon.KeyOf(d.Name)) {
			return oneOf(sliders, ground.Unnamed)
		}
	}
	return ground.Match{}
}
