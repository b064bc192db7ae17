// Package outline puts the model of a page into few words, for a model to read. Every line starts with a space, so
// that nothing on a page can pose as a heading of the prompt.
package outline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/lazy"
)

// Options says what an outline is for.
type Options struct {
	// About is the words whose matches are the last to be left out, and Room about how many characters there may be.
	About string
	Room  int
	// Past is for a page that has been left: its refs mean nothing, and the site's navigation is known.
	Past bool
	// Whole lets a list have all the room that is left, for a reader that has to judge its records.
	Whole bool
}

// writer collects the pieces of one outline.
type writer struct {
	Options
	page   *ground.Page
	pieces []piece
	// shown is all of the page's own words that the pieces have.
	shown  strings.Builder
	names  map[string]int
	hidden map[string][]string
	rows   map[[2]int32][]*saccadev1.Element
	// records says of a list whether it is shown as one, and listed whether it has been.
	records map[*saccadev1.List]bool
	listed  map[int32]bool
}

// Of gives a page's outline.
func Of(page *ground.Page, options Options) string {
	w := &writer{Options: options, page: page, names: map[string]int{}, hidden: map[string][]string{}, rows: map[[2]int32][]*saccadev1.Element{}}
	w.records, w.listed = map[*saccadev1.List]bool{}, map[int32]bool{}
	w.index()
	w.head()
	elements := page.Visible(func(*saccadev1.Element) bool { return true })
	slices.SortStableFunc(elements, func(a, b *saccadev1.Element) int { return cmp.Compare(w.layer(b).GetLayer(), w.layer(a).GetLayer()) })
	for _, e := range elements {
		if list := w.listOf(e); list != nil {
			w.list(list)
		} else if !w.Past || !page.Navigates(e) && e.GetLandmark() != "banner" || ground.TakesValue(e) {
			w.control(e)
		} else {
			w.describe(e) // so that its words do not come up as text
		}
	}
	for _, list := range page.GetLists() {
		holds := func(e *saccadev1.Element) bool { return e.GetRecord().GetList() == list.GetNumber() }
		if !slices.ContainsFunc(elements, holds) && !slices.ContainsFunc(page.GetCovered(), holds) {
			w.list(list)
		}
	}
	for _, e := range page.GetCovered() { // what lies under a dialog is of no use until that is closed
		w.shown.WriteString(w.describe(e) + e.GetRow() + strings.Join(page.Cells(e), "\n"))
	}
	w.text()
	return fit(w.pieces, w.Options)
}

func (w *writer) index() {
	for _, e := range w.page.GetElements() {
		if e.GetHidden() {
			w.hidden[e.GetRevealedBy()] = append(w.hidden[e.GetRevealedBy()], called(e))
			continue
		}
		w.names[strings.ToLower(e.GetName())]++
		at := [2]int32{e.GetRecord().GetList(), e.GetRecord().GetPosition()}
		w.rows[at] = append(w.rows[at], e)
	}
}

// own gives some words of the page on one line, and notes that the outline has them.
func (w *writer) own(text string, most int) string {
	w.shown.WriteString(text + "\n")
	return Line(text, most)
}

func (w *writer) head() {
	say := func(label, text string) {
		if text != "" {
			w.pieces = append(w.pieces, piece{group: label, text: text, weight: always})
		}
	}
	say("Address", Line(w.page.GetUrl(), 200))
	say("Title", w.own(w.page.GetTitle(), 120))
	if dialog := w.page.GetDialog(); dialog != nil {
		say("The browser shows a dialog ("+dialog.GetKind()+")", Line(dialog.GetMessage(), 500))
	}
	for _, message := range w.page.GetMessages()[:min(len(w.page.GetMessages()), 8)] {
		say(map[bool]string{true: "Error", false: "Message"}[message.GetError()], w.own(message.GetText(), 300))
	}
	for _, region := range w.page.GetRegions()[:min(len(w.page.GetRegions()), 8)] {
		say("Drawings", strings.TrimSpace(w.ref(region)+Line(cmp.Or(called(region), region.GetRole()), 80)))
	}
}

// layer gives the topmost dialog, drawer or menu that holds an element; nil if none does.
func (w *writer) layer(e *saccadev1.Element) *saccadev1.Area {
	for _, area := range w.page.AreasOf(e) {
		if area.GetLayer() > 0 {
			return area
		}
	}
	return nil
}

// text adds the labelled values, and then what else the page says.
func (w *writer) text() {
	shown := squeezed(w.shown.String())
	has := func(text string) bool { return strings.Contains(shown, squeezed(strings.Trim(text, " ▾▼×*"))) }
	for _, value := range w.page.GetValues() {
		if (!has(value.GetLabel()) || !has(value.GetValue())) && !w.isMenu(value.GetValue()) {
			w.pieces = append(w.pieces, piece{group: "Values", text: Line(value.GetLabel(), 80) + " = " + Line(value.GetValue(), longValue), weight: fact})
		}
		w.shown.WriteString(value.GetLabel() + ": " + value.GetValue() + "\n")
	}
	shown = squeezed(w.shown.String())
	for line := range strings.Lines(w.page.GetText()) {
		line = strings.TrimSpace(line)
		if !strings.ContainsFunc(line, lexicon.IsWordly) || iconName().MatchString(line) || !slices.ContainsFunc(strings.Split(line, "|"), func(part string) bool { return !has(part) }) {
			continue
		}
		p := piece{group: "Other text", text: Line(line, longValue), weight: prose}
		if slices.Contains(w.page.GetHeadings(), line) {
			p.weight = fact
		}
		if !slices.Contains(w.pieces[max(0, len(w.pieces)-3):], p) {
			w.pieces = append(w.pieces, p)
		}
	}
	if w.page.GetOmittedText() > 0 {
		w.pieces = append(w.pieces, piece{group: "Other text", text: "(and more)", weight: always})
	}
}

// isMenu reports whether a text is only the site's navigation, which may stand under a name as a value does.
func (w *writer) isMenu(text string) bool {
	return len(w.page.Visible(func(e *saccadev1.Element) bool {
		return len(e.GetName()) > 3 && strings.Contains(text, e.GetName()) && w.page.Navigates(e)
	})) > 4
}

// iconName is a word that a font draws as an icon.
var iconName = lazy.Regexp(`^[a-z]+(_[a-z]+)+$`)

func squeezed(text string) string { return strings.Join(strings.Fields(text), "") }

// Line puts a text on one line of at most so many characters.
func Line(text string, most int) string {
	text = strings.Join(strings.Fields(text), " ")
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "..."
	}
	return text
}
