package interpreter

import (
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/saccade-run/saccade/decider/internal/calendar"
	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/phrase"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/lazy"
	"github.com/saccade-run/saccade/services/words"
)

var (
	searchBox              = phrase.Description{Role: "search"}
	editorNoun, editorWord = lexicon.Get("editor_noun"), lexicon.Get("editor_word")
	money                  = lazy.Regexp(`^[$€£¥]?(\d{1,3}(,\d{3})+|\d+)(\.\d+)?%?$`)
)

// findField also takes "the text" for a page's only large box, and "the search box" for its only field.
func findField(r *Run, wanted []phrase.Description) ground.Match {
	found := r.Page.Find(ground.Query{Descriptions: wanted, Kind: ground.Field, Form: r.form()})
	// A box that filters a menu is of the type "search" too.
	if named := only(found.Tied, func(e *saccadev1.Element) bool { return lexicon.KeyOf(e.GetName()).Contains(" search ") }); len(named) == 1 && slices.Contains(wanted, searchBox) {
		found = ground.OneOf(named, found.Fit)
	}
	if found.Fit >= ground.Synonym {
		return found
	}
	for _, other := range []ground.Match{findCredential(r, wanted), findSlider(r, wanted), findByRow(r, wanted, ground.Field), findEditor(r, wanted)} {
		if other.Fit > found.Fit {
			found = other
		}
	}
	fields := r.Page.Visible((*saccadev1.Element).GetEditable)
	if found.Fit == ground.NoFit && len(fields) == 1 && slices.ContainsFunc(wanted, func(d phrase.Description) bool {
		return d == phrase.Description{Role: "area"} && !ground.IsSearchField(fields[0]) || d == searchBox && searchControl(r) != nil && fields[0].GetName() == "" ||
			d == phrase.Description{Name: d.Name} && lexicon.KeyOf(d.Name).Equal(lexicon.KeyOf(fields[0].GetInputType())) // "the date"
	}) {
		return ground.OneOf(fields, ground.Unnamed)
	}
	return found
}

func findSlider(r *Run, wanted []phrase.Description) ground.Match {
	sliders := r.Page.Visible(func(e *saccadev1.Element) bool { return e.GetRole() == "slider" })
	if len(sliders) == 0 {
		return ground.Match{}
	}
	return r.Page.Of(sliders).Find(ground.Query{Descriptions: wanted})
}

// findEditor finds the page's one large text box for words such as "the current text" or "the contents of the editor".
func findEditor(r *Run, wanted []phrase.Description) ground.Match {
	if !slices.ContainsFunc(wanted, func(d phrase.Description) bool {
		said := lexicon.KeyOf(d.Name + " " + d.Scope)
		return d.Ordinal == 0 && d.ScopeOrdinal == 0 && d.Outer == "" && (d.Role == "area" || editorNoun.In(said)) && editorWord.Strip(said) == ""
	}) {
		return ground.Match{}
	}
	// A box with a label of its own, such as "Summary", is the page's text only if it has no rival.
	editors := r.Page.Visible(ground.IsMultiline)
	if len(editors) > 1 {
		editors = only(editors, func(e *saccadev1.Element) bool { return e.GetName() == "" || editorNoun.In(lexicon.KeyOf(e.GetName())) })
	}
	if len(editors) != 1 {
		return ground.Match{}
	}
	return ground.OneOf(editors, ground.Partial)
}

// enter gives a field the step's text, in the form that the field takes, unless it has it.
func enter(r *Run, s Step, field *saccadev1.Element) Move {
	text := s.GetTo()
	if s.To == nil {
		return Move{Action: verdict.Fill(field, ""), Unwritten: true}
	}
	// A form's field may offer to search for what it is to hold.
	labelled := field.GetPlaceholder() != field.GetName()
	inForm := field.GetRole() == "combobox" && field.GetLandmark() != "search" && !ground.IsSearchField(&saccadev1.Element{Role: "textbox", Editable: true, Name: field.GetName()})
	picker := field.GetRole() == "combobox" && !ground.IsSearchField(field) || ground.IsSearchField(field) && labelled && (r.Page.Layered(field) || inForm)
	if text != "" && picker && !s.Note.GetGesture() {
		return enterAndPick(r, field, text)
	}
	if day, isDate := calendar.DayFor(text, field); isDate && !field.GetEditable() {
		return pickDate(r, field, text, day)
	}
	numeric := field.GetInputType() == "number" || field.GetRole() == "slider" || field.GetRole() == "spinbutton"
	if number, unit := ground.Measure(text); number != "" && (numeric || ground.NamesUnit(field.GetName(), unit)) {
		text = number
	} else if numeric && money().MatchString(text) {
		text = strings.Trim(strings.ReplaceAll(text, ",", ""), "$€£¥%")
	}
	text, err := calendar.ForField(text, field)
	if err != nil {
		return Move{Stop: verdict.Final(verdict.Stop(noText, "for %s, %v.", words.Element(field), err))}
	}
	// The trail has to show which field a later Enter is for.
	if field.GetValue() == text && text != "" && r.Ahead.GetPress() == "" && !r.Ahead.GetSubmit() && !r.Ahead.GetLogin() {
		return Move{}
	}
	return Move{Action: verdict.Fill(field, text)}
}

func appendTo(r *Run, s Step) Move {
	found := r.locate(s, func() ground.Match { return findField(r, s.wanted()) })
	return r.on(found, absent(s.name(), ground.Field), func(field *saccadev1.Element) Move {
		keys := verdict.Append(field, s.GetTo())
		if s.GetDelay() > 0 {
			keys.GetType().Delay = durationpb.New(time.Duration(s.GetDelay()) * time.Millisecond)
		}
		return Move{Action: keys}
	})
}

// UnnamedField finds where a text goes that comes without a label: into the field just clicked, the focused one
// or the only one. What a field holds is replaced only if the run has singled it out.
func (r *Run) UnnamedField(text string) Move {
	fields := r.Page.Visible((*saccadev1.Element).GetEditable)
	last, _ := r.Trail.Latest(Taken.Took)
	others := only(fields, func(e *saccadev1.Element) bool { return !ground.IsSearchField(e) })
	if focused := only(fields, (*saccadev1.Element).GetFocused); len(focused) == 1 && last.GetAction().GetFill().GetText() == "" {
		fields = focused
	} else if empty := only(others, func(e *saccadev1.Element) bool { return !e.GetFilled() || ground.IsMultiline(e) }); len(empty) == 1 && last.Step != nil {
		fields = empty
	}
	return r.on(ground.OneOf(fields, ground.Unnamed), absent("a field", ground.Field), func(field *saccadev1.Element) Move {
		typed := last.GetAction().GetFill().GetText() != "" && r.Current(last) == field
		pointed := last.GetTarget().GetRef() == field.GetRef() || strings.HasSuffix(last.GetAction().GetPress().GetKey(), "Tab")
		inPlace := field.GetValue() != "" && strings.Contains(last.GetTarget().GetName()+"\n"+last.GetTarget().GetRow(), field.GetValue())
		empty := only(others, func(e *saccadev1.Element) bool { return !e.GetFilled() && e.GetForm() == field.GetForm() })
		switch {
		case !field.GetFilled() || field.GetValue() == text, !typed && (pointed || len(others) <= 1 || ground.IsSearchField(field) || inPlace && len(empty) == 0):
			return Move{}
		case len(empty) == 1:
			return Move{Element: empty[0]}
		}
		return Move{Stop: verdict.Final(verdict.Stop(abstained, "no field is named, and typing into %s would replace what it holds. Say which field is meant.", words.Element(field)))}
	})
}
