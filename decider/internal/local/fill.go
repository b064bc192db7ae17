package local

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/calendar"
	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

func (p *planner) fill(r goal.Reading) move {
	if way, ok := p.wayToLogin(); ok {
		return way
	}
	if r.Target.Empty() {
		return p.fillUnnamed(r)
	}
	if way, ok := p.wayToPassword(r); ok {
		return way
	}
	found := p.findField(r.Descriptions())
	if found.Fit == ground.NoFit && r.Action == goal.Fill && !r.Value.Empty() {
		if m := p.set(r); m.fit > ground.NoFit { // people "enter" an option too
			return m
		}
	}
	if found.Fit < ground.Synonym && r.Action == goal.Clear { // a box is "cleared" too
		if box := p.findToggle(r.Descriptions()); box.Fit > found.Fit {
			return p.on(box, func(box *saccadev1.Element) move { return setTick(box, false) })
		}
	}
	if found.Fit == ground.NoFit {
		return p.absent(r.Target.Bare(), ground.Field)
	}
	return p.on(found, func(field *saccadev1.Element) move { return p.enter(field, r) })
}

// findField also takes "the text" for a page's only field, and "the search box" for the only field
// beside a search button.
func (p *planner) findField(descriptions []goal.Description) ground.Match {
	found := p.page.Find(ground.Query{Descriptions: descriptions, Kind: ground.Field, Form: p.form()})
	// A box that filters a menu is of the type "search" too.
	if named := slices.DeleteFunc(slices.Clone(found.Tied), func(e *saccadev1.Element) bool {
		return !lexicon.KeyOf(e.GetName()).Contains(lexicon.KeyOf(searchBox.Role))
	}); len(named) == 1 && slices.Contains(descriptions, searchBox) && !slices.ContainsFunc(found.Tied, func(e *saccadev1.Element) bool { return e.GetName() == "" }) {
		found = oneOf(named, found.Fit)
	}
	if found.Fit < ground.Synonym {
		for _, other := range []ground.Match{p.findCredential(descriptions), p.findSlider(descriptions), p.findByRow(descriptions, ground.Field), p.findEditor(descriptions)} {
			if other.Fit > found.Fit {
				found = other
			}
		}
	}
	fields := p.page.Visible((*saccadev1.Element).GetEditable)
	if found.Fit > ground.NoFit || len(fields) != 1 {
		return found
	}
	for _, d := range descriptions {
		if d == (goal.Description{Role: "area"}) && !ground.IsSearchField(fields[0]) || d == searchBox && p.searchControl().GetRole() == "button" && fields[0].GetName() == "" ||
			d == (goal.Description{Name: d.Name}) && lexicon.KeyOf(d.Name).Equal(lexicon.KeyOf(fields[0].GetInputType())) { // "the date"
			return ground.Match{Element: fields[0], Fit: ground.Unnamed}
		}
	}
	return found
}

// enter gives a field the reading's text, unless it has it.
func (p *planner) enter(field *saccadev1.Element, r goal.Reading) move {
	text, ok := p.text(r)
	if spelled, _ := r.Value.Literal(); ok && spelled == text && !r.Value.Quoted() && !slices.ContainsFunc(p.texts, func(t *saccadev1.Text) bool { return t.GetValue() == text }) {
		if other := p.swallowed(field, text); other != nil {
			return p.runsOn(other)
		}
	}
	switch {
	case !ok && p.write != nil:
		return move{action: verdict.Fill(field, ""), unwritten: field}
	case !ok:
		return move{stop: p.noText(field)}
	case r.Action == goal.Append && text != "":
		return move{action: &saccadev1.Action{Kind: &saccadev1.Action_Type{Type: &saccadev1.Type{Target: "@" + field.GetRef(), Text: text}}}}
	case text != "" && p.suggests(field):
		return p.enterAndPick(field, text)
	}
	if !field.GetEditable() {
		if day, isDate := calendar.DayFor(text, field); isDate {
			return p.pickDate(field, text, day)
		}
	}
	if number, unit := ground.Measure(text); number != "" && !r.Value.Quoted() && ground.NamesUnit(field.GetName(), unit) {
		text = number
	}
	if isSlider(field) {
		text = strings.TrimSuffix(text, "%")
	}
	text, err := calendar.ForField(text, field)
	if err != nil {
		return move{stop: verdict.Final(p.stop(saccadev1.Reason_REASON_NO_TEXT_SOURCE, "for %s, %v.", words.Element(field), err))}
	}
	if field.GetValue() == text && text != "" && !p.sendsNext() {
		return move{}
	}
	return move{action: verdict.Fill(field, text)}
}

// compose gives a move the text that the text model writes, or returns why there is none.
func (p *planner) compose(m move) *verdict.Answer {
	text, err := p.write(m.unwritten)
	switch {
	case err != nil:
		return p.stop(saccadev1.Reason_REASON_TEXT_MODEL_FAILED, "asking the text model what to type into %s gave %v.", words.Element(m.unwritten), err)
	case text == "":
		return p.noText(m.unwritten)
	}
	m.action.GetFill().Text = text
	return nil
}

func (p *planner) noText(field *saccadev1.Element) *verdict.Answer {
	return p.stop(saccadev1.Reason_REASON_NO_TEXT_SOURCE,
		"nothing says what to type into %s. Quote the text in the goal, or give it with --var NAME=VALUE.", words.Element(field))
}

// sendsNext reports whether a later clause needs the history to show which field was meant.
func (p *planner) sendsNext() bool {
	return slices.ContainsFunc(p.clauses[p.at:], func(c goal.Clause) bool { return c.Is(goal.Submit, goal.Login, goal.Press, goal.Search, goal.Filter) })
}

// text finds what to type: a text that the caller named, or else what the goal spells out.
func (p *planner) text(r goal.Reading) (string, bool) {
	if r.Action == goal.Clear {
		return "", true
	}
	reference := r.Value
	if reference.Empty() {
		reference = r.Target
	}
	names := []lexicon.Key{lexicon.KeyOf(reference.Bare())}
	for _, d := range reference.Descriptions() {
		if d.Role != "" && r.Value.Empty() {
			names = append(names, lexicon.KeyOf(d.Name))
		}
	}
	for _, text := range p.texts {
		if !r.Value.Quoted() && slices.ContainsFunc(names, lexicon.KeyOf(text.GetName()).Equal) {
			return text.GetValue(), true
		}
	}
	if text, ok := r.Value.Literal(); ok {
		return text, true
	}
	// One unnamed text, and one clause that could use it.
	typed := 0
	for _, clause := range p.clauses {
		if clause.Is(goal.Fill, goal.Set, goal.Search) {
			typed++
		}
	}
	if len(p.texts) == 1 && typed == 1 && p.texts[0].GetName() == "" && !r.Value.Quotes() {
		return p.texts[0].GetValue(), true
	}
	return "", false
}
