package interpreter

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/calendar"
	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/phrase"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var states = lexicon.Get("state")

// State reads a value such as "true", "on" or "no".
func State(value string) (on, ok bool) {
	tag, ok := states.Whole(lexicon.Tokenize(value, nil))
	return tag == "on", ok
}

// set makes a control hold a value, whatever kind of widget the label turns out to belong to.
func set(r *Run, s Step) Move {
	if len(s.GetOptions()) > 0 {
		return setOptions(r, s)
	}
	if way, ok := wayToLogin(r, s); ok {
		return way
	}
	on, isState := State(s.GetTo())
	found := r.locate(s, func() ground.Match { return r.inComingForm(func(r *Run) ground.Match { return findControl(r, s) }) })
	if i := slices.IndexFunc(found.Tied, func(e *saccadev1.Element) bool { return len(r.tried(reveal, e)) > 0 }); i >= 0 {
		found = ground.OneOf(found.Tied[i:i+1], found.Fit) // and not the list that has dropped from it
	}
	if opened := r.tried(reveal, nil); found.Fit == ground.NoFit && len(opened) > 0 && ground.List.Has(opened[len(opened)-1].GetTarget()) {
		found = ground.Match{Element: opened[len(opened)-1].GetTarget(), Fit: ground.Exact} // its list has covered it
	}
	if s.GetFound() == nil && s.Note.GetRef() == "" && found.Fit < ground.Short {
		if m := chooseInGroup(r, s); m.Fit > ground.NoFit {
			return m
		}
	}
	if m := deselect(r, s); isState && !on && found.Fit < ground.Short && m.Fit > ground.NoFit {
		return m
	}
	return r.on(found, absent(s.name(), ground.Control), func(e *saccadev1.Element) Move {
		_, isDate := calendar.Day(s.GetTo())
		switch {
		case e.GetEditable() || e.GetRole() == "slider" || isDate && len(e.GetOptions()) == 0 && !ground.Toggle.Has(e):
			return enter(r, s, e)
		case ground.List.Has(e) && !ground.Toggle.Has(e):
			return choose(r, e, s.GetTo())
		case !ground.Toggle.Has(e):
			return enter(r, s, e) // a read-only field, which the guard will report
		case isState && (on || e.GetRole() != "radio"):
			return tick(e, on)
		}
		return absent(s.GetTo(), ground.Choice)
	})
}

func tick(control *saccadev1.Element, on bool) Move {
	if control.Checked != nil && control.GetChecked() == on {
		return Move{}
	}
	return Move{Action: verdict.Check(control, on)}
}

// findControl finds the control that a label names. A value such as "true" is for a box before anything else.
func findControl(r *Run, s Step) ground.Match {
	wanted := s.wanted()
	if _, isState := State(s.GetTo()); isState {
		if box := findToggle(r, s.wanted()); box.Fit > ground.NoFit || s.GetTo() == "true" || s.GetTo() == "false" {
			if list := r.Page.Find(ground.Query{Descriptions: wanted, Kind: ground.List, Least: ground.Synonym}); list.Fit > box.Fit {
				if option, _ := Option(list.Element, s.GetTo()); option != nil {
					return list
				}
			}
			return box
		}
	}
	found := findField(r, wanted)
	list := r.Page.Find(ground.Query{Descriptions: wanted, Kind: ground.List, Form: r.form()})
	if list.Fit == ground.NoFit {
		list = findByRow(r, wanted, ground.List)
	}
	if list.Fit > found.Fit && s.To != nil || list.Fit == found.Fit && len(list.Element.GetOptions()) > 0 && !s.Note.GetGesture() {
		return list
	}
	return found
}

var selectsRow = lexicon.Get("selects_row")

// SelectsRow reports whether a box only picks its row out, and so is no setting.
func SelectsRow(e *saccadev1.Element) bool {
	name := lexicon.KeyOf(e.GetName())
	return e.GetRole() == "checkbox" && e.GetRecord().GetCount() > 1 && e.GetColumn() == "" && (name == "" || selectsRow.Is(name) || selectsRow.Is(name.Words()[0]))
}

// findToggle also finds the box of a row that is named by a link in it, or by its first words.
func findToggle(r *Run, wanted []phrase.Description) ground.Match {
	for i, d := range wanted {
		if d.Role == "field" || d.Role == "row" && d.Name == "" && d.Scope != "" { // here "the box" is one to tick
			wanted[i].Role = "checkbox"
		}
	}
	found := r.Page.Find(ground.Query{Descriptions: wanted, Kind: ground.Toggle, Form: r.form()})
	if found.Fit == ground.NoFit {
		found = r.Page.FindRecord(wanted, ground.Toggle)
	}
	for i := 0; i < len(wanted) && found.Element == nil; i++ {
		if boxes := r.boxesOfRow(wanted[i]); len(boxes) == 1 || len(boxes) > 0 && found.Fit == ground.NoFit {
			return ground.OneOf(boxes, ground.InContext)
		}
	}
	return found
}

func (r *Run) boxesOfRow(d phrase.Description) []*saccadev1.Element {
	if d.Name == "" || d.Scope != "" || d.Ordinal != 0 || d.ScopeOrdinal != 0 {
		return nil
	}
	boxes := only(r.Page.InRow(d.Name), ground.IsBox)
	if len(boxes) == 0 {
		return nil
	}
	if link := r.Page.Among(ground.Pressable).Find(ground.Query{Descriptions: []phrase.Description{{Name: d.Name}}, Least: ground.Exact}).Element; link != nil {
		return only(boxes, func(box *saccadev1.Element) bool {
			return ground.Level(link, box) || link.GetRecord().GetTitle() && ground.InOneRecord(link, box)
		})
	}
	return only(boxes, func(box *saccadev1.Element) bool {
		unnamed := box.GetName() == "" || selectsRow.Is(lexicon.KeyOf(box.GetName()))
		return unnamed && (d.Role == "row" || lexicon.KeyOf(box.GetRow()).StartsWith(lexicon.KeyOf(d.Name)))
	})
}

// findByRow finds a control of a form that is laid out as a table, where the label is the row's first
// cell and the controls have no name, or all the same one.
func findByRow(r *Run, wanted []phrase.Description, kind ground.Kind) ground.Match {
	for _, d := range wanted {
		if d.Name == "" || d.Scope != "" || d.Ordinal != 0 || d.ScopeOrdinal != 0 {
			continue
		}
		controls := only(r.Page.InRow(d.Name), func(e *saccadev1.Element) bool {
			return kind.Has(e) && lexicon.KeyOf(e.GetRow()).StartsWith(lexicon.KeyOf(d.Name))
		})
		if len(controls) == 0 { // the only control of a group goes by the group's name
			controls = r.Page.Visible(func(e *saccadev1.Element) bool {
				return kind.Has(e) && strings.EqualFold(strings.TrimRight(e.GetSection(), ":"), d.Name) && (e.GetName() == "" || ground.IsMultiline(e))
			})
		}
		if firstBlank(controls) != nil {
			controls = controls[:1]
		}
		if len(controls) == 1 && (controls[0].GetName() == "" || ground.IsMultiline(controls[0]) ||
			len(r.Page.Visible(func(e *saccadev1.Element) bool { return e.GetName() == controls[0].GetName() && kind.Has(e) })) > 1) {
			return ground.OneOf(controls, ground.InContext)
		}
	}
	return ground.Match{}
}

// inComingForm looks again within the form that the next step sends, if the page as a whole gives a tie or
// another form's control. Pages repeat labels: in a filter, a form to add and one to edit.
func (r *Run) inComingForm(find func(*Run) ground.Match) ground.Match {
	found := find(r)
	if found.Fit == ground.NoFit || found.Element != nil && found.Element.GetForm() == 0 || len(r.Ahead.GetClick()) == 0 {
		return found
	}
	buttons := only(r.aheadCandidates(), ground.IsButton)
	if len(buttons) != 1 || buttons[0].GetForm() == 0 || buttons[0].GetForm() == found.Element.GetForm() {
		return found
	}
	own := find(r.within(only(r.Page.GetElements(), func(e *saccadev1.Element) bool { return e.GetForm() == buttons[0].GetForm() })))
	if own.Element != nil && own.Fit >= min(found.Fit, ground.Synonym) {
		return own
	}
	return found
}
