package model

import (
	"slices"
	"strings"

	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const (
	// mostColumns bounds a list whose records have little in common. What is left over goes into the last.
	mostColumns  = 40
	longestLabel = 30
)

// field is a piece of a record's text, and what tells its column.
type field struct{ key, text string }

// tabulate sorts the text of a run's records into columns.
func tabulate(run *executorpb.Run) *saccadev1.List {
	list := &saccadev1.List{Number: run.GetNumber(), Name: run.GetName(), Count: int32(len(run.GetRecords()))}
	put := func(row *saccadev1.Row, column int, text string) {
		row.Fields = pad(row.GetFields(), column+1)
		if row.Fields[column] != "" {
			text = row.Fields[column] + " " + text
		}
		row.Fields[column] = text
	}
	heads, labels := run.GetHeads(), standingLabels(run)
	var keys []string
	for i, record := range run.GetRecords() {
		row := &saccadev1.Row{Position: int32(i + 1), Title: record.GetTitle()}
		list.Rows = append(list.Rows, row)
		if len(heads) > 0 {
			for _, cell := range record.GetCells() {
				put(row, headAt(heads, cell.GetX()), cell.GetText())
			}
			continue
		}
		for _, f := range fieldsOf(record, labels) {
			if !slices.Contains(keys, f.key) && len(keys) < mostColumns {
				keys = append(keys, f.key)
			}
			put(row, (slices.Index(keys, f.key)+len(keys))%len(keys), f.text)
		}
	}
	list.Columns = columnNames(keys)
	for _, head := range heads {
		list.Columns = append(list.Columns, head.GetText())
	}
	dropBlankColumns(list)
	return list
}

func pad(fields []string, length int) []string {
	return append(fields, make([]string, max(length-len(fields), 0))...)
}

// headAt returns the index of the heading that stands over a point, or else nearest to it.
func headAt(heads []*executorpb.Cell, x int32) int {
	distance := func(head *executorpb.Cell) int32 { return max(head.GetX()-x, x-head.GetX()) - head.GetWidth()/2 }
	best := 0
	for i, head := range heads {
		if distance(head) < distance(heads[best]) {
			best = i
		}
	}
	return best
}

// splitLabel cuts "Due: 3 May" in two.
func splitLabel(text string) (label, value string, ok bool) {
	label, value, ok = strings.Cut(strings.Replace(text, "：", ": ", 1)+" ", ": ")
	return label, strings.TrimSpace(value), ok && len(label) <= longestLabel
}

// standingLabels finds the words that most of a run's cards repeat to say what the text after them is.
func standingLabels(run *executorpb.Run) map[string]bool {
	counts, labels := map[string]int{}, map[string]bool{}
	for _, record := range run.GetRecords() {
		for _, cell := range record.GetCells() {
			label, _, ok := splitLabel(cell.GetText())
			if ok || strings.HasSuffix(cell.GetKey(), "label") && cell.GetText() != record.GetTitle() {
				counts[label]++
				labels[label] = counts[label] > 1 && 2*counts[label] > len(run.GetRecords())
			}
		}
	}
	return labels
}

func fieldsOf(record *executorpb.RunRecord, labels map[string]bool) (fields []field) {
	cells := record.GetCells()
	for i := 0; i < len(cells); i++ {
		label, value, _ := splitLabel(cells[i].GetText())
		switch {
		case labels[label] && value != "":
			fields = append(fields, field{labelMark + label, value})
		case labels[label] && i+1 < len(cells):
			i++
			fields = append(fields, field{labelMark + label, cells[i].GetText()})
		default:
			fields = append(fields, field{cells[i].GetKey(), cells[i].GetText()})
		}
	}
	return fields
}

// labelMark starts a key that the page shows, where any other is a class, or "#" and a number.
const labelMark = ":"

// columnNames gives "sender" and "date" for the classes mail-sender and mail-date.
func columnNames(keys []string) []string {
	stems := map[string]int{}
	for _, key := range keys {
		for i, r := range key {
			if r == '-' {
				stems[key[:i+1]]++
			}
		}
	}
	names := make([]string, len(keys))
	for n, key := range keys {
		if label, shown := strings.CutPrefix(key, labelMark); shown || strings.ContainsAny(key, "#0123456789") {
			if shown {
				names[n] = label
			}
			continue
		}
		start := 0
		for i := range key {
			if stems[key[:i]] > 1 {
				start = i
			}
		}
		names[n] = strings.ReplaceAll(key[start:], "-", " ")
	}
	return names
}

// dropBlankColumns leaves out the columns with neither a name nor any text, such as one of boxes to tick.
func dropBlankColumns(list *saccadev1.List) {
	for _, row := range list.GetRows() {
		row.Fields = pad(row.GetFields(), len(list.GetColumns()))
	}
	for i, name := range slices.Backward(list.GetColumns()) {
		if name != "" || slices.ContainsFunc(list.GetRows(), func(row *saccadev1.Row) bool { return row.GetFields()[i] != "" }) {
			continue
		}
		list.Columns = slices.Delete(list.GetColumns(), i, i+1)
		for _, row := range list.GetRows() {
			row.Fields = slices.Delete(row.GetFields(), i, i+1)
		}
	}
}
