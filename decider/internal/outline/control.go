package outline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/origins"
	"github.com/saccade-run/saccade/services/relevance"
)

const (
	longName, longValue = 100, 600
	// mostChoices of a list's options or a menu's items are shown, and then only those that the words speak of.
	mostChoices = 12
)

// control adds an element that is in no record.
func (w *writer) control(e *saccadev1.Element) {
	p := piece{group: w.place(e), text: w.describe(e), weight: command}
	switch {
	case w.layer(e) != nil:
		p.weight = onTop
	case w.page.Navigates(e):
		if ground.Pressable(e) && e.GetRole() != "tab" && e.GetName() != "" {
			p.text = strings.TrimPrefix(p.text, e.GetRole()+" ")
		}
	case ground.Control.Has(e):
		p.weight = fact
	case e.GetRole() == "link":
		p.weight = prose
	}
	if name := strings.ToLower(e.GetName()); name == "" || w.names[name] > 1 || len(name) > longName {
		p.text = w.ref(e) + p.text
	}
	if row := e.GetRow(); row != "" && len(row) < 1.5*longName && ground.Pressable(e) && !w.page.Navigates(e) && e.GetRole() != "tab" && !strings.Contains(w.shown.String(), row) {
		p.text += " (beside: " + w.own(row, 2*longName) + ")"
	}
	w.pieces = append(w.pieces, p)
}

func (w *writer) ref(e *saccadev1.Element) string {
	if w.Past {
		return ""
	}
	return "@" + e.GetRef() + " "
}

// place names the part of the page that an element stands in.
func (w *writer) place(e *saccadev1.Element) string {
	section := w.own(e.GetSection(), 60)
	if layer := w.layer(e); layer != nil {
		name := w.own(layer.GetName(), 80)
		if section != "" && section != name {
			name += " > " + section
		}
		return strings.TrimSpace("Open " + layer.GetKind() + " " + name)
	}
	if w.page.Navigates(e) {
		return "Navigation"
	}
	if section == "" {
		return "Controls"
	}
	return "Under " + section
}

func called(e *saccadev1.Element) string {
	if name := cmp.Or(e.GetName(), e.GetPlaceholder()); name != "" || e.GetHint() == "" {
		return name
	}
	return "(" + Line(e.GetHint(), 40) + ")"
}

// describe gives a control's kind, name and state.
func (w *writer) describe(e *saccadev1.Element) string {
	said := strings.TrimSpace(e.GetRole() + " " + w.own(called(e), longName))
	if len([]rune(e.GetName())) < 3 && e.GetName() != "" && e.GetHint() != "" {
		said += " (" + Line(e.GetHint(), 40) + ")"
	}
	w.shown.WriteString(e.GetCaption() + "\n" + e.GetHint() + "\n")
	switch {
	case e.Checked != nil:
		said += fmt.Sprint(" = ", e.GetChecked())
	case e.GetValue() != "":
		said += " = " + w.own(strings.ReplaceAll(e.GetValue(), "\n", `\n`), longValue)
	case e.GetFilled():
		said += " = (filled)"
	}
	var options []string
	for _, option := range e.GetOptions() {
		options = append(options, option.GetLabel())
	}
	if len(options) > 0 {
		said += " [" + w.choices(options) + "]"
	} else if inside := w.hidden[e.GetRef()]; len(inside) > 0 {
		said += " [opens: " + w.choices(inside) + "]"
	}
	if notes := w.notes(e); len(notes) > 0 {
		said += " (" + strings.Join(notes, ", ") + ")"
	}
	return said
}

func (w *writer) notes(e *saccadev1.Element) (notes []string) {
	here, _ := origins.Of(w.page.GetUrl())
	there, linked := origins.Of(e.GetHref())
	description := w.own(e.GetDescription(), longName)
	for _, note := range []struct {
		holds bool
		says  string
	}{
		{e.GetSelected(), "current"},
		{e.GetExpanded(), "open"},
		{ground.IsClosed(e) && !ground.TakesValue(e) && len(w.hidden[e.GetRef()]) == 0, "closed"},
		{e.GetDisabled(), "disabled"},
		{e.GetReadOnly(), "read-only"},
		{e.GetRequired() && !e.GetFilled(), "required"},
		{e.GetInputType() == "file", "takes a file"},
		{e.GetFormat() != "", Line(e.GetFormat(), 30)},
		{e.GetInvalid() != "", "invalid: " + Line(e.GetInvalid(), longName)},
		{linked && there != here, "to " + there.Host},
		{description != "" && relevance.New(w.About).Mentions(description), description},
	} {
		if note.holds {
			notes = append(notes, note.says)
		}
	}
	return notes
}

func (w *writer) choices(all []string) string {
	about := relevance.New(w.About)
	var kept []string
	for _, choice := range all {
		choice = w.own(choice, 60)
		if choice != "" && !slices.Contains(kept, choice) && (len(kept) < mostChoices || len(all) <= 2*mostChoices || len(kept) < 2*mostChoices && about.Mentions(choice)) {
			kept = append(kept, choice)
		}
	}
	if len(all) > 2*mostChoices {
		kept = append(kept, fmt.Sprintf("and %d more", len(all)-len(kept)))
	}
	return strings.Join(kept, ", ")
}
