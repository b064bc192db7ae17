package snapshot

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/saccade-run/saccade/observer/internal/model"
	"github.com/saccade-run/saccade/observer/internal/page"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

const (
	// longList is the number of records from which each gets one line, whatever its controls.
	longList = 13
	// longestField is the most characters of one field in a row's text. In a long list, a longer one is prose.
	longestField = 60
)

// bodyWriter writes a snapshot's entries under their areas, and each record's text once.
type bodyWriter struct {
	lineWriter
	model *model.Page
	// area is the one whose heading was written last.
	area *saccadev1.Area
	// above holds the controls of the record on the line before.
	above []entry
	// positions holds the records in which each look is found.
	positions map[inList]map[int32]bool
}

type inList struct {
	look
	list int32
}

func newBodyWriter(lines lineWriter, built *model.Page, elements []*saccadev1.Element) *bodyWriter {
	w := &bodyWriter{lineWriter: lines, model: built, positions: map[inList]map[int32]bool{}}
	for _, e := range elements {
		if row, _ := built.Row(e); row != nil && lines.needsContext(e) {
			key := inList{lookOf(e), e.GetRecord().GetList()}
			if w.positions[key] == nil {
				w.positions[key] = map[int32]bool{}
			}
			w.positions[key][row.GetPosition()] = true
		}
	}
	return w
}

// write writes the entries, and returns where in the text each ends.
func (w *bodyWriter) write(entries []entry) (ends []int) {
	for len(entries) > 0 {
		first, group := entries[0], w.record(entries)
		if first.element != nil && !w.excerpt {
			w.heading(first.element)
		}
		w.WriteString(changeMarks[first.change])
		switch {
		case first.block != nil:
			w.WriteString(blockLine(first.block))
		case len(group) == 0:
			row, _ := w.model.Row(first.element)
			w.element(first.element, row.GetTitle())
		default:
			ends = w.writeRecord(group, ends)
		}
		w.WriteByte('\n')
		ends, entries = append(ends, w.Len()), entries[max(len(group), 1):]
	}
	return ends
}

// heading says where the lines after it are, when that changes.
func (w *bodyWriter) heading(e *saccadev1.Element) {
	area := w.model.Area(e.GetArea())
	for area != nil && area.GetLayer() == 0 && area.GetKind() != "navigation" {
		area = w.model.Area(area.GetParent())
	}
	if area == w.area {
		return
	}
	if w.area = area; area == nil {
		w.WriteString("In the page:\n")
		return
	}
	w.WriteString("In " + words.Area(area) + ":\n")
}

// record returns the first entries if they are the controls of one record, and its text would tell them apart.
func (w *bodyWriter) record(entries []entry) []entry {
	first := entries[0].element
	row, _ := w.model.Row(first)
	if row == nil || w.excerpt {
		return nil
	}
	end := 1
	for ; end < len(entries); end++ {
		if next, _ := w.model.Row(entries[end].element); next != row || entries[end].element.GetArea() != first.GetArea() {
			break
		}
	}
	group, seen := entries[:end], map[look]bool{}
	for i, e := range group {
		// Twins within the record have rows of their own.
		key := lookOf(e.element).in(e.element.GetColumn())
		if seen[key] && e.element.GetHref() == "" {
			return nil
		}
		seen[key] = i > 0 || !w.model.IsRecord(first)
	}
	if w.model.IsRecord(first) || end > 1 && slices.ContainsFunc(group, func(e entry) bool { return w.needsContext(e.element) && w.repeated(e.element) }) {
		return group
	}
	return nil
}

// repeated reports whether another record of its list has a control like this one.
func (w *bodyWriter) repeated(e *saccadev1.Element) bool {
	return len(w.positions[inList{lookOf(e), e.GetRecord().GetList()}]) > 1
}

// writeRecord writes a record but for its last line break, and adds where each of its other controls ends.
func (w *bodyWriter) writeRecord(group []entry, ends []int) []int {
	row, list := w.model.Row(group[0].element)
	long := list.GetCount() >= longList
	if len(w.above) == 0 || !long || w.above[0].element.GetRecord().GetList() != list.GetNumber() {
		w.above = nil
	}
	text := rowText(row, group, long)
	if text == "" && group[0].element.GetName() != row.GetTitle() {
		text = row.GetTitle()
	}
	for i, e := range group {
		brief := slices.ContainsFunc(w.above, func(other entry) bool { return sameKind(other.element, e.element) }) ||
			i == 0 && len(w.above) > 0 && w.model.IsRecord(e.element) && w.above[0].element.GetRole() == e.element.GetRole()
		switch {
		case i > 0 && long:
			ends = append(ends, w.Len())
			w.WriteString(either(i == 1, ": ", ", "))
		case i > 0:
			w.WriteByte('\n')
			ends = append(ends, w.Len())
		}
		w.control(e.element, i > 0 && long, brief)
		isCell := !long && e.element.GetHref() == "" && e.element.GetName() != row.GetTitle() && slices.Contains(row.GetFields(), e.element.GetName())
		if e.element.GetName() == "" && !brief || isCell || slices.ContainsFunc(group, func(other entry) bool { return twins(other.element, e.element) }) {
			w.labelled(" in column ", e.element.GetColumn(), maxContext)
		}
		if i == 0 {
			w.labelled(" in row ", text, 2*maxContext)
		} else if !long {
			w.WriteString(" in the same row")
		}
		if !brief {
			w.options(e.element.GetOptions())
		}
	}
	w.above = group
	return ends
}

func twins(a, b *saccadev1.Element) bool {
	return a != b && a.GetRole() == b.GetRole() && a.GetName() == b.GetName() && a.GetColumn() != b.GetColumn()
}

// sameKind reports whether a control is to its record what another is to the one before.
func sameKind(a, b *saccadev1.Element) bool {
	return a.GetRole() == b.GetRole() && a.GetName() == b.GetName() && a.GetColumn() == b.GetColumn() &&
		(a.Checked == nil) == (b.Checked == nil) && sameOptions(a, b)
}

// rowText joins a record's fields, but for those that its controls' lines show anyway.
func rowText(row *saccadev1.Row, group []entry, long bool) string {
	var fields []string
	for _, text := range row.GetFields() {
		prose := utf8.RuneCountInString(text) > longestField
		shown := slices.ContainsFunc(group, func(e entry) bool { return e.element.GetName() == text || e.element.GetValue() == text })
		if text == "" || shown || prose && long && !strings.Contains(text, row.GetTitle()) {
			continue
		}
		fields = append(fields, page.Prefix(text, longestField)+either(prose, "…", ""))
	}
	return strings.Join(fields, " | ")
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
