package local

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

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

// findByRow finds a control of a form that is laid out as a table, where the label is the row's first
// cell and the controls have no name, or all the same one.
func (p *planner) findByRow(descriptions []goal.Description, kind ground.Kind) ground.Match {
	for _, d := range descriptions {
		if d.Name == "" || d.Scope != "" || d.Ordinal != 0 || d.ScopeOrdinal != 0 {
			continue
		}
		name := lexicon.KeyOf(d.Name)
		controls := slices.DeleteFunc(p.page.InRow(d.Name), func(e *saccadev1.Element) bool {
			return !kind.Has(e) || !lexicon.KeyOf(e.GetRow()).StartsWith(name)
		})
		if len(controls) == 0 { // the only control of a group goes by the group's name
			controls = p.page.Visible(func(e *saccadev1.Element) bool {
				return kind.Has(e) && strings.EqualFold(strings.TrimRight(e.GetSection(), ":"), d.Name)
			})
			if len(controls) == 1 && multiline(controls[0]) { // whose own label may be only a tip
				return oneOf(controls, ground.InContext)
			}
			controls = slices.DeleteFunc(controls, func(e *saccadev1.Element) bool { return e.GetName() != "" })
		}
		if firstBlank(controls) != nil {
			controls = controls[:1]
		}
		if len(controls) != 1 {
			continue
		}
		namesakes := p.page.Visible(func(e *saccadev1.Element) bool { return e.GetName() == controls[0].GetName() && kind.Has(e) })
		if controls[0].GetName() == "" || len(namesakes) > 1 {
			return oneOf(controls, ground.InContext)
		}
	}
	return ground.Match{}
}

var newly = lexicon.Get("newly")

// justAdded takes "the new row" and "the new Name field", after a step that added to the page, as the only
// one or else the last.
func (p *planner) justAdded() move {
	if last, ok := p.history.latest(step.completes); !ok || last.left() {
		return move{}
	}
	for _, r := range p.clauses[p.at].Readings {
		for _, part := range []*goal.Phrase{&r.Target, &r.Scope} {
			said := part.String()
			tokens := lexicon.Tokenize(said, nil)
			n, _ := newly.Prefix(tokens)
			if n == 0 || n == len(tokens) || r.Extra > 0 || r.Terse || r.Guessed {
				continue
			}
			for _, instead := range []string{"the ", "the last "} {
				*part = goal.NewPhrase(instead + said[tokens[n].From:])
				if m := p.plan(r); m.fit > ground.NoFit && m.stop == nil && givesValue(p.clauses[p.at]) {
					return m
				}
			}
		}
	}
	return move{}
}
