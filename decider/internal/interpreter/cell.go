package interpreter

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/mention"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
	"github.com/saccade-run/saccade/services/words"
)

var nameLabel = lexicon.Get("name_label")

// Amount reads a sum such as "-$1,250.00".
func Amount(text string) (sum float64, ok bool) {
	sum, err := strconv.ParseFloat(strings.NewReplacer(",", "", "$", "", "€", "", "£", "", "¥", "").Replace(text), 64)
	return sum, err == nil && money().MatchString(strings.TrimPrefix(text, "-"))
}

func sameShown(shown, wanted string) bool {
	a, isSum := Amount(shown)
	b, wantsSum := Amount(wanted)
	return strings.TrimSpace(shown) == wanted || isSum && wantsSum && a == b
}

// HasForm reports whether a row may lead to a page or a form of its own, which is the likelier place to change it:
// by a link, an Edit, a menu, or the one cell that answers a click.
func HasForm(record mention.Record) bool {
	return len(only(record.Controls, ground.IsCell)) < 2 || slices.ContainsFunc(record.Controls, func(e *saccadev1.Element) bool {
		return effect.LeadsAway(e) || ground.IsButton(e) && (ground.Edits(e) || ground.OpensMenu(e))
	})
}

// findShown finds the value that a `set` names where it is no field yet: a row's cell, a labelled fact or the title.
func (r *Run) findShown(s Step) (opener *saccadev1.Element, shown string, fit ground.Fit) {
	in := cmp.Or(s.GetIn(), r.GetRecord())
	records := r.recordsWith(in)
	if len(records) == 1 {
		cells := slices.DeleteFunc(r.Page.CellsOf(records[0].Controls), func(c ground.Cell) bool { return !sameLabel(c.Heading, s.names()) })
		if len(cells) == 1 && HasForm(records[0]) {
			return cells[0].Element, cells[0].GetName(), ground.Unnamed
		} else if len(cells) == 1 {
			return cells[0].Element, cells[0].GetName(), ground.Exact
		}
	}
	facts := slices.DeleteFunc(slices.Clone(r.Page.GetValues()), func(v *saccadev1.LabelledValue) bool { return !sameLabel(v.GetLabel(), s.names()) })
	switch {
	case len(facts) == 1 && (in == "" || r.isAbout(in)):
		shown = facts[0].GetValue()
	case nameLabel.Is(lexicon.KeyOf(s.name())) && in != "":
		shown = in
	default:
		return nil, "", ground.NoFit
	}
	return r.Page.Opener(shown), shown, ground.Exact
}

// openInPlace begins a `set` of a value that becomes a field when it is clicked. It has no fit if there is none.
func openInPlace(r *Run, s Step) Move {
	if len(s.GetSet()) == 0 || s.To == nil || s.GetFound() != nil || s.Note.GetRef() != "" {
		return Move{}
	}
	opener, shown, fit := r.findShown(s)
	switch {
	case opener == nil:
		return Move{}
	case sameShown(shown, s.GetTo()):
		return Move{Fit: fit}
	}
	return Move{Fit: fit, Action: verdict.Click(opener), Element: opener, Stage: approach}
}

// openedInPlace gives the clicks by which the step in hand has begun to edit in place; none if it has not.
func (r *Run) openedInPlace(s Step) Trail {
	clicks := r.tried(approach, nil)
	if len(s.GetSet()) == 0 || len(clicks) == 0 || clicks[0].GetAction().GetClick() == nil || len(r.tried(reveal, nil)) > 0 ||
		!ground.IsCell(clicks[0].GetTarget()) && !ground.Edits(clicks[0].GetTarget()) {
		return nil
	}
	return clicks
}

// editInPlace types into the field that has taken a value's place, commits that, and sees that the page shows it.
func editInPlace(r *Run, s Step, clicks Trail) Move {
	opener, typed := clicks[0].GetTarget(), len(r.tried(typing, nil)) > 0
	if len(r.tried(part, nil)) > 0 {
		return r.shownInPlace(s, opener)
	}
	fields := r.Page.Visible(func(e *saccadev1.Element) bool {
		inPlace := ground.Level(e, opener) || r.Page.Layered(e) && !ground.InDialog(e)
		return (e.GetEditable() || len(e.GetOptions()) > 0) && e.GetFocused() && inPlace && (e.GetRef() == opener.GetRef() || hangsFrom(opener, e))
	})
	if len(fields) != 1 {
		// Only a click that did no more than select is worth doubling.
		if same := r.Page.ByRef(opener.GetRef()); ground.IsCell(same) && len(clicks) == 1 && !clicks[0].Wrote() && !clicks[0].Left() && len(r.Page.Visible(r.Page.Layered)) == 0 {
			return Move{Fit: ground.Exact, Action: verdict.DoubleClick(same), Element: same, Stage: approach}
		}
		return stop(abstained, "%s does not turn into a field when it is clicked.", words.Element(opener))
	}
	field := fields[0]
	m := Move{Action: verdict.Press("Enter", field), Stage: part}
	offered := r.Page.Visible(func(e *saccadev1.Element) bool { return ground.IsOption(e) && hangsFrom(field, e) })
	switch {
	case !field.GetEditable():
		m = choose(r, field, s.GetTo())
		m.Stage = part
	case !typed:
		if m = enter(r, s, field); m.Action == nil && m.Stop == nil {
			m.Action = verdict.Fill(field, s.GetTo())
		}
		m.Stage = typing
	case len(offered) > 0: // Enter would take whichever is first
		picked := only(offered, func(e *saccadev1.Element) bool { return suggestionIs(e.GetName(), s.GetTo()) })
		if len(picked) != 1 {
			return stop(actionFailed, "%s is not one of the suggestions, which are %s.", words.Quote(s.GetTo()), labels(offered))
		}
		m.Action, field = verdict.Click(picked[0]), picked[0]
	case ground.IsMultiline(field): // Enter would only start a line
		m.Action = verdict.Press("Tab", field)
		if buttons := only(r.Senders(field), func(e *saccadev1.Element) bool { return hangsFrom(field, e) }); len(buttons) == 1 {
			m.Action, field = verdict.Click(buttons[0]), buttons[0]
		}
	}
	m.Fit, m.Element = ground.Exact, field
	return m
}

// suggestionIs passes over a figure that follows a suggestion's name, such as a count or a balance.
func suggestionIs(name, value string) bool {
	rest, starts := strings.CutPrefix(strings.ToLower(name), strings.ToLower(value))
	_, figure := Amount(strings.Trim(rest, " ()"))
	return starts && (rest == "" || figure && rest[0] == ' ')
}

// shownInPlace ends an edit. The field may have stayed after a pick, and a new name no longer finds its record.
func (r *Run) shownInPlace(s Step, opener *saccadev1.Element) Move {
	now, shown, _ := r.findShown(s)
	last, _ := r.Trail.Latest(Taken.Took)
	open := r.Page.Visible(func(e *saccadev1.Element) bool {
		return ground.Control.Has(e) && ground.Level(e, opener) && sameShown(ValueOf(e), s.GetTo())
	})
	typed, _ := r.tried(typing, nil).Latest(Taken.Took) // a date is typed in the page's own form
	switch text := cmp.Or(typed.GetAction().GetFill().GetText(), s.GetTo()); {
	case now != nil && (sameShown(shown, text) || strings.EqualFold(shown, text)):
	case now == nil && len(open) == 0 && hasAny(r.Page.GetText(), []string{text}):
	case now == nil && len(open) > 0 && (last.Entered() || last.Wrote()):
	default:
		return stop(actionFailed, "the page does not show %s in the place of %s.", words.Quote(s.GetTo()), words.Element(opener))
	}
	return done
}
