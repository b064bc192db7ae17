// Package roster reads a list's records, and picks those that meet some conditions. Code compares the numbers and
// the dates, and says so where it cannot.
package roster

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/mention"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Entry is one record.
type Entry = deciderv1.Entry

// Named lists the lists that some names may mean: those that are called so, or else the longest of a page that is.
func Named(page *ground.Page, names []string) []*saccadev1.List {
	lists := page.ContentLists()
	for _, name := range names {
		said := mention.Of(name)
		covers := func(texts ...string) bool { return !said.Content().Empty() && said.Content().Within(said.In(texts...)) }
		for _, fits := range []func(*saccadev1.List) bool{
			func(l *saccadev1.List) bool {
				return lexicon.KeyOf(ground.Bare(l.GetName())).Equal(lexicon.KeyOf(name))
			},
			func(l *saccadev1.List) bool { return covers(l.GetName(), kindOf(page, l)) },
		} {
			if named := slices.DeleteFunc(slices.Clone(lists), func(l *saccadev1.List) bool { return !fits(l) }); len(named) > 0 {
				return named
			}
		}
		// A list under a heading of its own is about that, and one under the page's is about what the page is.
		own := slices.DeleteFunc(slices.Clone(lists), func(l *saccadev1.List) bool {
			return l.GetName() != "" && !slices.Contains(page.Subject(), l.GetName())
		})
		if len(own) > 0 && covers(page.Subject()...) {
			return own
		}
	}
	return nil
}

func kindOf(page *ground.Page, list *saccadev1.List) string {
	for _, e := range page.GetElements() {
		if e.GetRecord().GetList() == list.GetNumber() {
			return e.GetRecord().GetKind()
		}
	}
	return ""
}

// Like lists the lists that have a name and some columns. Cards may lack a column that none of them fills.
func Like(page *ground.Page, name string, columns []string) []*saccadev1.List {
	return slices.DeleteFunc(page.ContentLists(), func(l *saccadev1.List) bool {
		shared := slices.DeleteFunc(slices.Clone(l.GetColumns()), func(column string) bool { return !slices.Contains(columns, column) })
		return ground.Bare(l.GetName()) != ground.Bare(name) || 2*len(shared) < min(len(columns), len(l.GetColumns()))
	})
}

// Entries gives the records that a list shows. A column without a name goes by its number, and a control by its label.
func Entries(page *ground.Page, list *saccadev1.List) (entries []*Entry) {
	controls := page.ControlsByRow(list)
	for _, row := range list.GetRows() {
		entry := &Entry{Title: row.GetTitle()}
		add := func(name, value string) {
			if name == "" || slices.ContainsFunc(entry.GetFields(), func(f *saccadev1.Text) bool { return f.GetName() == name }) {
				name = strconv.Itoa(len(entry.GetFields()) + 1)
			}
			entry.Fields = append(entry.Fields, &saccadev1.Text{Name: name, Value: value})
		}
		for column, text := range page.Fields(list, row, controls[row.GetPosition()]) {
			add(column, text)
		}
		for _, e := range controls[row.GetPosition()] {
			if ground.Pressable(e) && e.Checked == nil && !slices.Contains(row.GetFields(), e.GetName()) {
				entry.Commands = append(entry.Commands, e.GetName())
			}
			if e.Checked == nil && !ground.TakesValue(e) || e.GetSensitive() || e.GetHidden() || interpreter.SelectsRow(e) {
				continue
			}
			if i := slices.Index(list.GetColumns(), e.GetColumn()); i >= 0 && e.GetColumn() != "" && row.GetFields()[i] == "" {
				entry.Fields[i].Value = interpreter.ValueOf(e)
			} else if e.Checked != nil || !slices.Contains(row.GetFields(), interpreter.ValueOf(e)) {
				add(cmp.Or(strings.TrimSpace(strings.ReplaceAll(e.GetName(), row.GetTitle(), "")), e.GetRole()), interpreter.ValueOf(e))
			}
		}
		entry.Key = ground.CellsOfRow(row)
		entries = append(entries, entry)
	}
	return entries
}

// Same reports whether two records say the same.
func Same(a, b *Entry) bool { return slices.Equal(a.GetKey(), b.GetKey()) }

// Shorten leaves each record only as much of its key as tells it from the others, since working on it may change the rest.
// It returns the whole keys.
func Shorten(entries []*Entry) (all [][]string) {
	all = make([][]string, len(entries))
	for i, entry := range entries {
		all[i] = entry.GetKey()
	}
	for i, entry := range entries {
		entry.Key = ground.Distinguish(all[i], all)
	}
	return all
}

// Having keeps the lists that have the columns of some conditions, and of those one that is much the longest.
func Having(page *ground.Page, lists []*saccadev1.List, where map[string]string) []*saccadev1.List {
	having := slices.DeleteFunc(slices.Clone(lists), func(list *saccadev1.List) bool {
		entries := Entries(page, list)
		return slices.ContainsFunc(slices.Collect(maps.Keys(where)), func(column string) bool { return !hasColumn(entries, column) })
	})
	if len(having) == 0 {
		return lists
	}
	size := func(l *saccadev1.List) int { return int(l.GetCount()) * len(l.GetColumns()) }
	longest := slices.MaxFunc(having, func(a, b *saccadev1.List) int { return size(a) - size(b) })
	return slices.DeleteFunc(having, func(l *saccadev1.List) bool { return len(l.GetColumns()) < 2 && 3*size(l) < size(longest) })
}

// Columns names a record's fields.
func Columns(entry *Entry) (names []string) {
	for _, field := range entry.GetFields() {
		names = append(names, field.GetName())
	}
	return names
}

// Titles names the first of some records.
func Titles(entries []*Entry) string {
	const most = 30
	var titles []string
	for _, entry := range entries[:min(len(entries), most)] {
		titles = append(titles, strings.Join(entry.GetKey(), " "))
	}
	if len(entries) > most {
		titles = append(titles, "and more")
	}
	return cmp.Or(strings.Join(titles, "; "), "no record")
}

// Line gives a record's texts.
func Line(entry *Entry) string {
	var texts []string
	for _, field := range entry.GetFields() {
		texts = append(texts, field.GetValue())
	}
	return strings.Join(texts, "|")
}
