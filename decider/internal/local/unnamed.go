package local

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// fillUnnamed handles "type Ada", which means the field just clicked, the focused one or the only one,
// and "enter the email", which names a field and a text at once.
func (p *planner) fillUnnamed(r goal.Reading) move {
	if _, literal := r.Value.Literal(); !literal {
		if r.Value.Empty() || r.Action != goal.Fill {
			return p.absent("a field", ground.Field)
		}
		return p.fill(goal.Reading{Action: goal.Fill, Target: r.Value})
	}
	if m := p.fillNamedFirst(r.Value); m.fit > ground.NoFit && r.Action == goal.Fill {
		return m
	}
	fields := p.page.Visible((*saccadev1.Element).GetEditable)
	last, _ := p.history.latest(step.took)
	if i := slices.IndexFunc(fields, (*saccadev1.Element).GetFocused); i >= 0 && last.GetAction().GetFill().GetText() == "" {
		fields = fields[i : i+1]
	} else if next := p.sequel(); next.GetEditable() {
		fields = []*saccadev1.Element{next}
	} else if areas := p.page.Visible(multiline); len(areas) == 1 && last.left() && !slices.ContainsFunc(fields, func(e *saccadev1.Element) bool {
		return e != areas[0] && e.GetForm() == areas[0].GetForm() && !e.GetFilled()
	}) { // the page that was opened is there for this one text
		fields = areas
	}
	if len(fields) == 0 {
		return p.absent("a field", ground.Field)
	}
	if len(fields) > 1 {
		return move{fit: ground.Unnamed, stop: p.ambiguous(fields)}
	}
	field := fields[0]
	if text, _ := p.text(r); r.Action != goal.Append && field.GetFilled() && field.GetValue() != text && !p.mayReplace(field) {
		if field = p.emptyBeside(field); field == nil {
			return move{fit: ground.Unnamed, stop: verdict.Final(p.stop(abstained,
				"no field is named, and typing into %s would replace what it holds. Say which field is meant.", words.Element(fields[0])))}
		}
	}
	return p.on(ground.Match{Element: field, Fit: ground.Unnamed}, func(field *saccadev1.Element) move { return p.enter(field, r) })
}

// mayReplace reports whether a goal that names no field has still singled out this one, which holds a text.
func (p *planner) mayReplace(field *saccadev1.Element) bool {
	typed := func(s step) bool { return s.entered() && s.last < p.at && p.current(s) == field }
	last, _ := p.history.latest(step.took)
	if last.GetAction().GetFill().GetText() != "" && typed(last) {
		return false // the clause before would be undone
	}
	pointed := last.GetTarget().GetRef() == field.GetRef() || strings.HasSuffix(last.GetAction().GetPress().GetKey(), "Tab")
	_, inPlace := p.history.latest(func(s step) bool { // an editor that has opened on what was clicked
		return field.GetValue() != "" && strings.Contains(s.GetTarget().GetName()+"\n"+s.GetTarget().GetRow(), field.GetValue())
	})
	_, again := p.history.latest(typed)
	others := p.page.Visible(func(e *saccadev1.Element) bool { return e != field && e.GetEditable() && !ground.IsSearchField(e) })
	return pointed || inPlace && len(p.siblings(field)) == 0 || again || len(others) == 0 || ground.IsSearchField(field) || p.sequel() == field
}

// siblings lists the fields that are filled in together with one: its form's, or a text area below it.
func (p *planner) siblings(field *saccadev1.Element) []*saccadev1.Element {
	return p.page.Visible(func(e *saccadev1.Element) bool {
		below := multiline(e) && !multiline(field) && e.GetSection() == field.GetSection() && e.GetBox().GetY() > field.GetBox().GetY()
		return e != field && e.GetEditable() && !ground.IsSearchField(e) && e.GetForm() == field.GetForm() && (e.GetForm() != 0 || below)
	})
}

// emptyBeside gives the only empty one of a field's siblings; nil if there is not just one.
func (p *planner) emptyBeside(field *saccadev1.Element) *saccadev1.Element {
	if empty := slices.DeleteFunc(p.siblings(field), (*saccadev1.Element).GetFilled); len(empty) == 1 {
		return empty[0]
	}
	return nil
}

// fillNamedFirst handles "enter username Ada", where the words start with a field's very name.
func (p *planner) fillNamedFirst(said goal.Phrase) move {
	for name, value := range said.Splits() {
		found := p.page.Find(ground.Query{Descriptions: name.Descriptions(), Kind: ground.Field, Least: ground.Synonym})
		if found.Fit > ground.NoFit {
			return p.on(found, func(field *saccadev1.Element) move { return p.enter(field, goal.Reading{Value: value}) })
		}
	}
	return move{}
}
