package reader

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/mention"
	"github.com/saccade-run/saccade/decider/internal/seek"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// locate works out what the page accounts for by being the one that it is.
func (l *linker) locate() {
	way, subject := l.seeker.Within(), l.Page.Subject()
	texts := append(slices.Clone(subject), l.Page.GetTitle())
	// The site's settings may open over any page, which has then nothing to do with them.
	over := len(way) > 0 && slices.ContainsFunc(l.Page.GetAreas(), func(area *saccadev1.Area) bool {
		return area.GetLayer() > 0 && class("settings_place").Is(lexicon.KeyOf(area.GetName()))
	})
	if over {
		subject = subject[:min(len(subject), 1)]
		texts = slices.Clone(subject)
	}
	l.identified = slices.ContainsFunc(l.w.Groups(l.w.All().Without(l.firm())), func(name terms) bool {
		return name.Within(l.w.In(subject...)) && !class("settings_place").In(lexicon.KeyOf(l.w.Text(name)))
	})
	for _, e := range l.Page.Visible(func(e *saccadev1.Element) bool {
		return e.GetSelected() && (e.GetRole() == "tab" || l.Page.Navigates(e)) && (!over || l.Page.Layered(e))
	}) {
		texts = append(texts, e.GetName())
	}
	for i, door := range way {
		said := l.w.Fitting(ground.Bare(seek.NameOf(door))).With(l.w.In(door.GetRecord()))
		if door.GetKind() == deciderv1.DoorKind_DOOR_KIND_MORE {
			continue
		}
		if door.GetKind() == deciderv1.DoorKind_DOOR_KIND_RECORD || door.GetKind() == deciderv1.DoorKind_DOOR_KIND_EDIT {
			l.identified = l.identified || said.Meets(l.w.Needed()) && (said.Meets(l.w.Names) || !l.object.Meets(l.w.Names))
		}
		// What was on the page before a record was opened there is not that record's.
		if i == len(way)-1 && door.GetKind() != deciderv1.DoorKind_DOOR_KIND_UNSPECIFIED && door.GetStep().GetFound().GetRole() != "tab" {
			l.opened = said
		} else {
			l.place = l.place.With(said)
		}
	}
	// An earlier clause may have opened it.
	for _, taken := range l.Trail.Since(func(t interpreter.Taken) bool { return t.Stage == interpreter.Send }) {
		if taken.Completes() && !taken.Entered() && !l.seeker.Away() {
			l.opened = l.opened.With(l.w.In(taken.GetTarget().GetName()))
		}
	}
	reserved := l.verb.With(l.firm(), l.makings())
	l.place = l.place.With(l.w.Fitting(texts...), l.user()).Without(reserved)
	l.opened = l.opened.Without(reserved)
}

// makings gives what a new thing is to be made with, up to where or for whom. That is for its form to take.
func (l *linker) makings() terms {
	s := span(l.w.Tokens[:min(len(l.w.Tokens), l.verb.Last()+1+len(l.c.after))])
	from, _ := s.index("with")
	if from <= 0 || l.c.act != create {
		return terms{}
	}
	end := from
	for end < len(s) && s[end:].starts("whose_lead")+s[end:].starts("container_lead") == 0 {
		end++
	}
	return mention.Span(from, end)
}

// user gives the name in "Ada's settings", if the top of the page shows that it is she who is logged in.
func (l *linker) user() (name terms) {
	const top = 8 // lines
	lines := strings.SplitN(l.Page.GetText(), "\n", top+1)
	lines = slices.DeleteFunc(lines[:min(len(lines), top)], func(line string) bool { return strings.Contains(line, " | ") || len(strings.Fields(line)) > 5 })
	inSettings := class("settings_place").In(lexicon.KeyOf(strings.Join(l.Page.Subject(), " ")))
	for _, group := range l.w.Groups(l.w.All()) {
		if next := group.Last() + 1; inSettings && next < len(l.w.Tokens) && l.w.Tokens[next].Word == "'s" && group.Within(l.w.In(lines...)) {
			return group
		}
	}
	return name
}

// placed completes a reading with what stands around its element. It fails for a row that the words do not single out.
func (l *linker) placed(r reading) (reading, bool) {
	e, among := r.element, l.free.Without(r.gives, l.verb)
	texts := []string{e.GetSection(), e.GetDescription(), e.GetColumn(), e.GetPlaceholder(), l.Page.Heading(e), hintWords(e)}
	for _, area := range l.Page.AreasOf(e) {
		texts = append(texts, area.GetName())
	}
	for _, opener := range l.Page.Revealers(e) {
		texts = append(texts, opener.GetName())
	}
	_, list := l.Page.RowOf(e)
	cells := l.Page.Cells(e)
	if l.leavesItsRecord(e, cells) {
		return r, false
	}
	near := l.w.In(append(texts, list.GetName(), e.GetName())...).And(among)
	inRow, merit, named := l.w.Row(cells, among.Without(r.own))
	inRow = inRow.Without(l.otherSwitches(e))
	if len(cells) == 0 || !named && (!l.repeats(e) || l.c.act == create && e.GetRecord().GetCount() < 2) {
		merit = l.w.Weight(inRow) / 2
	} else if !named && !near.Without(r.own).Meets(l.w.Needed()) && (l.opened.Empty() || !l.seeker.Fresh(e) || l.w.Names.And(l.open).Without(l.opened, l.place, r.own) != terms{}) {
		return r, false
	}
	// The × of a tag takes away the tag, and not the record that the page is about.
	chip := l.repeats(e) || class("puts_away").In(lexicon.KeyOf(e.GetHint()))
	if l.c.verb.is("takes_away") && len(cells) > 0 && !named && chip && !near.With(inRow).Without(r.own, l.place).Meets(l.object) {
		return r, false
	}
	// In "the 'Work' label", a row that only bears that name is not the label.
	if name, kind := l.object.And(l.w.Names).And(inRow), l.object.And(l.w.Kinds); !name.Empty() && l.w.Tokens[name.First()].Literal() && !kind.Empty() &&
		!l.w.In(cells[0]).Meets(name) && !kind.Meets(near.With(l.place, r.own)) {
		return r, false
	}
	// A section's name is a record's too, and as easily missed.
	if _, _, whole := l.w.Row([]string{e.GetSection()}, among); !whole {
		for _, name := range l.w.Groups(l.w.In(e.GetSection()).And(among)) {
			if l.w.Tokens[name.First()].Literal() && !l.w.In(e.GetName(), e.GetDescription()).Meets(name) {
				near = near.Without(name)
			}
		}
	}
	if l.splits(r, near.With(inRow)) {
		return r, false
	}
	r.around = near.With(inRow, l.place)
	// The record that was opened may still stand in its list, beside this one.
	beside := slices.ContainsFunc(list.GetRows(), func(other *saccadev1.Row) bool {
		name := l.opened.And(l.w.Names).Without(inRow)
		return !name.Empty() && name.Within(l.w.In(other.GetFields()...).With(l.w.In(other.GetTitle())))
	})
	if l.seeker.Fresh(e) && !beside {
		r.around = r.around.With(l.opened)
	}
	r.merit += merit + l.w.Weight(near.Without(r.own, inRow)) + 0.3*l.w.Weight(r.around.Without(r.own, near, inRow))
	if section := l.w.Cover(e.GetSection(), among); section.Whole() {
		r.merit += 0.5
	}
	if l.Page.Layered(e) {
		r.merit++
	}
	if e.GetHidden() {
		r.merit -= 0.5
	}
	return r, true
}

// leavesItsRecord reports whether "it" would be a setting, or another row than the one that the clause before has worked in.
func (l *linker) leavesItsRecord(e *saccadev1.Element, cells []string) bool {
	last, _ := l.Trail.Latest(interpreter.Taken.Completes)
	was := last.GetTarget()
	if l.c.after.starts("pronoun") == 0 || was.GetRecord().GetCount() < 2 || was.GetRow() == "" || last.Left() || l.Page.Layered(e) {
		return false
	}
	if slices.ContainsFunc(l.seeker.Way(), func(door *deciderv1.Door) bool { return class("settings_place").Is(lexicon.KeyOf(seek.NameOf(door))) }) {
		return true
	}
	return len(cells) > 0 && l.repeats(e) && !strings.Contains(was.GetName()+" "+was.GetRow(), cells[0])
}

// otherSwitches gives the plain words that name a switch's neighbours, where a whole panel is one row.
func (l *linker) otherSwitches(e *saccadev1.Element) (said terms) {
	if !ground.Toggle.Has(e) {
		return said
	}
	for _, other := range l.Page.GetElements() {
		if ground.InOneRecord(e, other) && ground.Toggle.Has(other) && other.GetName() != e.GetName() {
			said = said.With(l.w.In(other.GetName()))
		}
	}
	return said.Without(l.w.Names)
}

// splits reports whether a reading has a name only by half, and something else in the place of the rest: "Auto Archive"
// is not "Auto Reminders". Nor does a command leave out what it is to be done to.
func (l *linker) splits(r reading, near terms) bool {
	label := l.w.Cover(withoutPolarity(withoutBrackets(r.element.GetName())), l.w.All())
	has := r.own.With(near, l.w.In(l.Page.Subject()...))
	for i := range r.own.Without(r.gives, l.verb).And(label.Terms).All() {
		for _, next := range []int{i - 1, i + 1} {
			if l.w.Names.Has(i) && l.w.Names.Has(next) && !l.w.Tokens[i].Literal() && !l.w.Tokens[next].Literal() && ground.Toggle.Has(r.element) && label.Said == 1 && !has.Has(next) {
				return true
			}
			if label.Unsaid > 0 && l.open.With(l.w.Kinds).Has(next) && l.place.Has(next) && !has.Has(next) {
				return true
			}
		}
	}
	name := l.w.Groups(l.object)
	if l.c.act == create && len(name) > 0 && name[0].Meets(r.own) && !name[0].Within(r.own) && len(r.step.GetClick()) > 0 && !l.cursor.GetOpened() {
		return true
	}
	head := l.object.Last()
	return l.c.verb.is("takes_away") && l.open.Without(l.w.Names, l.w.Kinds).Has(head) && !has.Has(head) && !l.opened.Has(head)
}

// repeats reports whether other rows have an element of the same name.
func (l *linker) repeats(e *saccadev1.Element) bool {
	return slices.ContainsFunc(l.Page.GetElements(), func(other *saccadev1.Element) bool {
		return other.GetName() == e.GetName() && other.GetRole() == e.GetRole() && other.GetRow() != e.GetRow() && other.GetHidden() == e.GetHidden() && (e.GetHref() == "" || e.GetHref() != other.GetHref())
	})
}

// firstHit gives the result that the site's search puts first for "the docs on loops", if its title has all the words.
func (l *linker) firstHit() *saccadev1.Element {
	way := l.seeker.Way()
	if len(way) == 0 || way[len(way)-1].GetStep().GetSearch() == "" || !l.c.act.is(open, locate) || !l.c.after.has("subject_lead") {
		return nil
	}
	first := cmp.Or(l.Page.Visible(func(e *saccadev1.Element) bool {
		return e.GetRole() == "link" && ground.InContent(e) && e.GetRecord() != nil
	})...)
	if sought := mention.Of(way[len(way)-1].GetStep().GetSearch()); first == nil || !sought.Content().Within(sought.In(first.GetName())) {
		return nil
	}
	return first
}

// arrived reports whether looking has itself led to the place that the words name.
func (l *linker) arrived() bool {
	way := l.seeker.Within()
	if len(way) == 0 || l.Page.GetHttpStatus() >= 400 {
		return false
	}
	// Plain words only describe a place, and need not say all of its name.
	last := way[len(way)-1]
	described := !l.open.Meets(l.w.Names) && l.title(last).Meets(l.open) && !l.seeker.Rivalled(l.w, l.open)
	if last.GetKind() == deciderv1.DoorKind_DOOR_KIND_MORE || !last.GetNamed() && !described || last.GetRecord() != "" && !l.title(last).Meets(l.w.Content()) || len(last.GetStep().GetGo()) == 0 {
		return false
	}
	var said terms
	for _, door := range way {
		said = said.With(l.title(door))
	}
	return l.open.Meets(said) && l.open.Without(said, l.place).Empty() && !l.Page.InArea(firstVisible(l.Page), "menu")
}

// openedToEdit reports whether looking has opened the form that "edit the Acme article" asks for, and no more.
func (l *linker) openedToEdit() bool {
	way := l.seeker.Way()
	return l.c.verb.is("edits") && l.firm().Empty() && len(way) > 0 && words(seek.NameOf(way[len(way)-1])).is("edits") &&
		l.open.Meets(l.w.Names) && l.open.Without(l.place, l.opened).Empty()
}

// title gives the terms that a door is called by. An excerpt in its row only mentions things.
func (l *linker) title(door *deciderv1.Door) terms {
	const longest = 14 // words
	cells := slices.DeleteFunc(strings.Split(door.GetRecord(), " | "), func(cell string) bool { return len(strings.Fields(cell)) > longest })
	return l.w.In(append(cells, seek.NameOf(door))...)
}

func firstVisible(page *ground.Page) *saccadev1.Element {
	return cmp.Or(page.Visible(func(e *saccadev1.Element) bool { return page.InArea(e, "menu") })...)
}

// readByOpening reports whether "mark it as read" has been done by the look that opened the record, which the site has
// taken note of.
func (l *linker) readByOpening() bool {
	return l.marks() && class("is_read").Is(lexicon.KeyOf(l.w.Text(l.firm()))) && l.opened.Meets(l.w.Names) && l.seeker.Noted() && l.unexplained(l.firm().With(l.place, l.opened)).Empty()
}
