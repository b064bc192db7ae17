package local

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var (
	editorNoun  = lexicon.Get("editor_noun")
	controlNoun = lexicon.Get("control_noun")
	editorWord  = lexicon.Get("editor_word")
)

func multiline(e *saccadev1.Element) bool {
	return e.GetEditable() && (e.GetInputType() == "textarea" || e.GetInputType() == "" && e.GetRole() == "textbox") && !ground.IsSearchField(e)
}

// findEditor finds the page's one large text box for words such as "the current text" or "the contents of the editor".
func (p *planner) findEditor(descriptions []goal.Description) ground.Match {
	if !slices.ContainsFunc(descriptions, func(d goal.Description) bool {
		said := lexicon.KeyOf(d.Name + " " + d.Scope)
		return d.Ordinal == 0 && d.ScopeOrdinal == 0 && d.Outer == "" && (d.Role == "area" || editorNoun.In(said)) && editorWord.Strip(said) == ""
	}) {
		return ground.Match{}
	}
	// A box with a label of its own, such as "Summary", is the page's text only if it has no rival.
	editors := p.page.Visible(multiline)
	if len(editors) > 1 {
		editors = slices.DeleteFunc(editors, func(e *saccadev1.Element) bool {
			return e.GetName() != "" && !editorNoun.In(lexicon.KeyOf(e.GetName()))
		})
	}
	if len(editors) != 1 {
		return ground.Match{}
	}
	return oneOf(editors, ground.Partial)
}

var intoField = lexicon.Get("into_field")

// typesDescription reports whether a move would type words that describe a control, as "the checkbox in
// Ada's row" does. Only quotes or a verb of typing make a text of those.
func typesDescription(r goal.Reading, m move) bool {
	if r.Target.Empty() && !r.Value.Quoted() && controlNoun.Is(lexicon.KeyOf(r.Value.Bare())) && (r.Action == goal.Fill || r.Action == goal.Search) {
		return true // "insert tab" and "search button" are names
	}
	if !r.Value.Quoted() && intoField.In(lexicon.KeyOf(m.action.GetFill().GetText())) && intoField.In(lexicon.KeyOf(r.Value.Bare())) {
		return true // the words were cut in the wrong place
	}
	if m.action.GetFill() == nil || r.Value.Empty() || r.Value.Quoted() || r.Action != goal.Choose && !r.Guessed && !r.Terse {
		return false
	}
	return slices.ContainsFunc(r.Value.Descriptions(), func(d goal.Description) bool {
		return slices.Contains([]string{"checkbox", "radio", "button", "tab", "row", "icon", "list"}, d.Role) || d.ScopeKind == "row"
	})
}
