package reader

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/mention"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// inPlace reads a clause as a new value for one that the page shows as text: a row's cell, a labelled fact or the title.
func (l *linker) inPlace() (result Result, ok bool) {
	given := slices.DeleteFunc(slices.Clone(l.values), func(v value) bool {
		return v.text == "" || !v.terms.Within(l.free) || v.lead != becomes && (l.c.act != typeIn || !l.object.Meets(v.terms))
	})
	if first := len(l.c.before) + len(l.c.verb); len(l.c.verb) > 0 && l.c.verb[0].Han() && len(l.c.before) > 0 && len(l.c.after) > 0 { // 把名字改成 ...
		given = []value{{terms: mention.Span(first, first+len(l.c.after)), text: l.c.after.bare()}}
	}
	if len(given) != 1 || !l.c.act.is(set, rename, typeIn) || l.cursor.GetOpened() {
		return result, false
	}
	v := given[0]
	found, second := l.cells(v)
	found = append(found, l.shownTexts(v)...)
	_, tied := best(found)
	top, rivals := l.best(found)
	switch {
	case top.element == nil:
		return result, false
	case len(rivals) > 0:
		return Result{Stop: l.Tied(rivals)}, true
	case second && !l.seeker.Over():
		want := l.want()
		want.Second = true
		return Result{Want: want, Lacks: l.lacks()}, true
	}
	if len(tied) > 0 && top.step.GetIn() != "" { // the goal's words fit the other rows too
		top.step.In = strings.Join(l.Page.Cells(top.element), " ; ")
	}
	result = l.finish(steps(top.step))
	// The step commits what it types, which is all that a bare "and save" asks for.
	if next := l.clause(0); next != nil && next == &l.clauses[l.cursor.GetClause()] && (next.saves() || next.act == accept) && (len(next.after) == 0 || next.after.is("pronoun")) {
		l.advance(*next)
	}
	return result, true
}

// cells finds the cell by its row and its column. A sum needs no column if the row has only one. second says that
// the row has a form of its own.
func (l *linker) cells(v value) (found []reading, second bool) {
	among := l.free.Without(v.terms, l.verb)
	sum, givesSum := interpreter.Amount(v.text)
	for _, record := range mention.Best(l.w.Records(l.Page, among)) {
		name := l.ownName(record)
		for _, cell := range l.Page.CellsOf(record.Controls) {
			held, holdsSum := interpreter.Amount(cell.GetName())
			label := l.w.Cover(cell.Heading, among.Without(name))
			r := reading{element: cell.Element, own: v.terms, merit: label.Merit()}
			switch {
			case holdsSum && (!givesSum || held < 0 && sum > 0): // nothing says whether the sign is to stay
				continue
			case label.Most() && (label.Akin == 0 || cell.GetName() != ""):
				if label.Terms.Within(l.w.Kinds) && name.Has(label.Terms.First()-1) { // "the Acme payment" may be just the record
					r.merit--
				}
			case givesSum && !name.Empty() && isSum(cell.GetName()) && onlySum(record.Cells) == cell.GetName() && !l.namesColumn(record, among.Without(name)):
				label.Terms, r.merit = l.said("sum_word"), 0
			case l.c.act == rename && cell.GetName() == record.Cells[0]:
				r.merit = 4
			default:
				continue
			}
			if record.Has.Without(label.Terms).Meets(l.w.Needed()) && l.explains(v.terms, label.Terms, record.Has, l.w.In(record.List.GetName())) {
				r.step = &planStep{Set: []string{cell.Heading}, In: l.w.Text(record.Has.Without(label.Terms).With(name)), To: new(plainAmount(v.text, false, &saccadev1.Element{Value: cell.GetName()}))}
				found, second = append(found, r), second || interpreter.HasForm(record)
			}
		}
	}
	return found, second
}

// ownName gives the terms that name a record, and not just a group that it is in: those of the first column whose
// words seldom repeat, or else of its title.
func (l *linker) ownName(record mention.Record) terms {
	for i, own := range record.Row.GetFields() {
		distinct := map[string]bool{}
		for _, row := range record.List.GetRows() {
			distinct[row.GetFields()[i]] = true
		}
		if strings.ContainsFunc(own, unicode.IsLetter) && 5*len(distinct) >= 4*len(record.List.GetRows()) {
			return l.w.In(own, record.Cells[0]).And(record.Has)
		}
	}
	return l.w.In(record.Cells[0]).And(record.Has)
}

// namesColumn reports whether some terms say all of a heading of a record's list.
func (l *linker) namesColumn(record mention.Record, among terms) bool {
	return slices.ContainsFunc(record.List.GetColumns(), func(column string) bool {
		cover := l.w.Cover(column, among.Without(l.w.Kinds))
		return cover.Whole() && cover.Akin == 0
	})
}

// shownTexts finds the labelled fact, or the title of a page that the words name or an earlier clause has opened.
func (l *linker) shownTexts(v value) (found []reading) {
	among := l.free.Without(v.terms, l.verb)
	for _, fact := range l.Page.GetValues() {
		if label, opener := l.w.Cover(fact.GetLabel(), among), l.Page.Opener(fact.GetValue()); label.Whole() && opener != nil && l.explains(v.terms, label.Terms) {
			found = append(found, reading{element: opener, own: v.terms, merit: label.Merit(), step: &planStep{Set: []string{fact.GetLabel()}, To: &v.text}})
		}
	}
	label := l.said("name_label").Without(v.terms, l.w.Names)
	if len(found) > 0 || l.c.act != rename && label.Empty() {
		return found
	}
	for _, e := range l.Page.Visible(ground.IsCell) {
		own, opener := l.w.Cover(e.GetName(), among), l.Page.Opener(e.GetName())
		meant := own.Whole() || !l.w.Names.Meets(among) && mention.New(l.c.it).Cover(e.GetName(), mention.Span(0, len(l.c.it))).Whole()
		if meant && opener != nil && (opener != e || slices.Contains(l.Page.Subject(), e.GetName())) && l.explains(v.terms, label, own.Terms, l.w.In(opener.GetName())) {
			found = append(found, reading{element: opener, own: v.terms, step: &planStep{Set: []string{"name"}, In: e.GetName(), To: &v.text}})
		}
	}
	return found
}

// explains reports whether some terms account for the clause, along with the place that the page is.
func (l *linker) explains(done ...terms) bool {
	all := l.place.With(done...).With(l.opened, l.verb)
	for _, e := range l.Page.Visible(func(e *saccadev1.Element) bool { return e.GetSelected() && e.GetRole() == "link" }) {
		all = all.With(l.w.In(e.GetName()))
	}
	if month := l.said("this_month"); !month.Empty() && showsOnly(l.Page, time.Now().Month()) {
		all = all.With(month)
	}
	return l.open.Within(all)
}

// showsOnly reports whether a page's headings and titles name a month, and no other.
func showsOnly(page *ground.Page, month time.Month) bool {
	titles := slices.Clone(page.GetHeadings())
	for _, e := range page.Visible((*saccadev1.Element).GetInViewport) {
		row, _ := page.RowOf(e)
		titles = append(titles, row.GetTitle())
	}
	key := lexicon.KeyOf(strings.Join(titles, " ; "))
	for other := time.January; other <= time.December; other++ {
		if key.Contains(lexicon.KeyOf(other.String())) != (other == month) && (other != time.May || other == month) { // "May" is also its own short form
			return false
		}
	}
	return true
}

// said gives the terms that are phrases of a class.
func (l *linker) said(name string) (all terms) {
	for i := range l.w.Tokens {
		all = all.With(mention.Span(i, i+span(l.w.Tokens[i:]).starts(name)))
	}
	return all
}

// isSum tells money from a count or a key, by its sign or its cents.
func isSum(text string) bool {
	_, ok := interpreter.Amount(text)
	return ok && (isMoney(text) || strings.LastIndexByte(text, '.') == len(text)-3 && len(text) > 3)
}

// onlySum gives the one cell that holds a sum of money; "" if several do, or none.
func onlySum(cells []string) string {
	if sums := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return !isSum(cell) }); len(sums) == 1 {
		return sums[0]
	}
	return ""
}
