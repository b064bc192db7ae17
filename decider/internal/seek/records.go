package seek

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/mention"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
)

// recordDoors gives the ways into the records that the words name, and to more records if they name none here.
// Opening a record can mark it read, so no other is opened, nor one of several that fit alike.
func (s *Seeker) recordDoors(want Want, open mention.Set, inherited float64) (doors []*deciderv1.Door) {
	w := want.Words
	records := slices.DeleteFunc(w.Records(s.page, want.Records.And(open)), func(r mention.Record) bool {
		unnamed := !r.Has.Meets(w.Names) && !want.Records.And(open).And(w.Names).Without(want.Confirms).Empty()
		return len(r.Controls) == 0 || unnamed || r.Has.Meets(want.Confirms) && (r.Has.And(w.Needed()).Within(want.Confirms) || r.Has.Meets(w.Names) && r.Has.And(w.Names).Within(want.Confirms))
	})
	if len(records) == 0 && inherited > 0 && slices.ContainsFunc(s.Way(), func(door *deciderv1.Door) bool { return door.GetKind() == record }) { // where the words have led, one word may tell a record from the rest: "the draft"
		touched := slices.DeleteFunc(w.Touched(s.page, want.Records.And(open).Without(w.Names, w.Idle)), func(r mention.Record) bool { return len(r.Controls) == 0 })
		if len(touched) == 1 {
			records = touched
		}
	}
	if len(want.Rows) > 0 && len(want.Rows[0].Controls) > 0 && !open.And(want.Records).Empty() {
		records = want.Rows[:1]
		records[0].Has = want.Records
	}
	for rest := records; len(rest) > 0; {
		best := mention.Best(rest)
		rest = slices.DeleteFunc(slices.Clone(rest), func(r mention.Record) bool { return r.Has.And(w.Needed()).Meets(best[0].Has) })
		if !s.singlesOut(want, best) {
			continue
		}
		promise := 2 + inherited + 2.5*min(w.Weight(best[0].Has), 5)
		if name := best[0].Has.And(w.Names); name.Len() == 1 && w.Tokens[name.First()].Literal() && !slices.ContainsFunc(best[0].Cells, func(cell string) bool { return w.Cover(cell, name).Most() }) {
			promise /= 3 // it only mentions the name
		}
		if want.Within {
			promise += 10
		}
		doors = append(doors, s.into(best[0], want, open, promise)...)
		if len(rest) == len(records) {
			break
		}
		records = rest
	}
	if want.Edits || want.Commands && inherited > 2 { // a record's form may hold its commands
		doors = append(doors, s.editDoors(want, open, inherited)...)
	}
	if query := mention.Of(want.Query); want.Query != "" && w.In(want.Query).Meets(open.And(w.Needed())) && !slices.ContainsFunc(doors, func(d *deciderv1.Door) bool {
		return query.Needed().Within(query.In(d.GetRecord()))
	}) {
		doors = append(doors, s.moreDoors(want, inherited)...)
	}
	return doors
}

// singlesOut reports whether the words fit one of the best records alone. A tab or a page that shows only one of some
// rivals does not tell them apart, unless the words ask for it.
func (s *Seeker) singlesOut(want Want, best []mention.Record) bool {
	w, search, said := want.Words, s.progress.GetSearch(), best[0].Has
	for _, door := range s.Way() {
		said = said.With(w.In(NameOf(door)).And(want.Records))
	}
	rivals := slices.DeleteFunc(slices.Clone(best[1:]), func(r mention.Record) bool { return r.Has != best[0].Has || s.sameRecord(r, best[0]) })
	for _, rival := range rivals {
		if rival.Cells[0] != best[0].Cells[0] {
			if search.Rivals == nil {
				search.Rivals = map[string]string{}
			}
			search.Rivals[rival.Cells[0]], search.Rivals[best[0].Cells[0]] = w.Text(said), w.Text(said)
		}
	}
	return len(rivals) == 0 && !said.Within(w.In(search.GetRivals()[best[0].Cells[0]]))
}

// sameRecord reports whether two lists of a page show one record.
func (s *Seeker) sameRecord(a, b mention.Record) bool {
	return a.Cells[0] == b.Cells[0] && (a.List.GetNumber() != b.List.GetNumber() || a.List == nil) && len(a.Cells) > 0
}

// into gives a record's doors: its Edit, its menu, the box that selects it, and the record itself.
func (s *Seeker) into(r mention.Record, want Want, open mention.Set, promise float64) (doors []*deciderv1.Door) {
	add := func(e *saccadev1.Element, kind deciderv1.DoorKind, lead float64) *deciderv1.Door {
		door := s.door(e, kind, promise+lead, want)
		door.Record, door.Named = strings.Join(r.Cells, " | "), true
		doors = append(doors, door)
		return door
	}
	var own *saccadev1.Element
	says := func(e *saccadev1.Element) float64 { return want.Words.Weight(want.Words.In(e.GetName()).And(r.Has)) }
	links := len(slices.DeleteFunc(slices.Clone(r.Controls), func(e *saccadev1.Element) bool { return !effect.LeadsAway(e) }))
	for _, e := range r.Controls {
		titled := e.GetName() == r.Cells[0] || e.GetRecord().GetTitle()
		switch {
		case e.GetHidden() || e.GetDisabled():
		case ground.IsBox(e):
			if want.Commands && !e.GetChecked() && (ground.Called(selectsRow, e) || (titled || e.GetName() == "") && len(s.page.Named(selectsAll, ground.IsBox)) > 0) {
				if door := add(e, record, -0.2); want.Marks {
					door.Promise += 0.4 // opening a record may mark it
				}
			}
		case !s.harmless(e) || want.Near && effect.LeadsAway(e):
		case EditsOther(e, want.Words):
		case ground.Edits(e):
			if door := add(e, edit, 0.6); !want.Edits {
				door.Promise -= 2.6
			}
		case !titled && ground.OpensMenu(e) && !e.GetExpanded():
			add(e, record, 0.4)
		case !titled && showsMore.Is(lexicon.KeyOf(e.GetName())) && !Commanding(e):
			add(e, record, -0.1)
		case want.Near || s.page.Navigates(e) || ground.IsButton(e) && (!titled || Commanding(e)) || !titled && Commanding(e):
		case own == nil || says(e) > says(own) && (!own.GetRecord().GetTitle() && own.GetName() != r.Cells[0] || says(own) == 0 && want.Words.Cover(e.GetName(), r.Has).Whole() && links > 3):
			own = e
		case says(own) > 0 && says(e) == 0 && links > 3: // a block of links is no one record
		case e.GetName() == own.GetName() && effect.LeadsAway(e), titled && own.GetName() != r.Cells[0] && !own.GetRecord().GetTitle():
			own = e
		}
	}
	if own != nil {
		add(own, record, 0)
	}
	// A row that speaks of what is sought, and has no control for it, may show one under the pointer.
	first := r.Controls[0]
	if unseen := want.Words.In(first.GetRow()).And(open).Without(want.Records); !unseen.Empty() && !first.GetHidden() {
		step := add(first, record, 0.5).GetStep()
		step.Hover, step.Go, step.Click = []string{strings.Join(slices.Concat(step.GetGo(), step.GetClick(), step.GetHover()), "")}, nil, nil
	}
	return doors
}

// contextDoor gives the door to the context menu of a record that a click has only selected.
func (s *Seeker) contextDoor(want Want, inherited float64) []*deciderv1.Door {
	at := s.progress.GetSearch().GetAt()
	door := s.doors()[at]
	selected := door.GetNamed() && len(door.GetStep().GetGo()) > 0 && !door.GetLayer() && door.GetAddress() == s.doors()[door.GetParent()].GetAddress()
	if !want.Commands || !selected || door.GetStep().GetFound().GetRole() == "tab" || !want.Words.In(NameOf(door), door.GetRecord()).Meets(want.Words.Names) {
		return nil
	}
	step := &saccadev1.PlanStep{Click: door.GetStep().GetGo(), Button: "right", Found: door.GetStep().GetFound()}
	return []*deciderv1.Door{{Parent: at, Kind: record, Step: step, Record: door.GetRecord(), Named: true, Promise: 3 + inherited}}
}

// EditsOther reports whether an Edit is for another kind of record than the words speak of: "Edit Category" beside a forum.
func EditsOther(e *saccadev1.Element, w *mention.Words) bool {
	kind := mention.Of(strings.ToLower(e.GetName())).Kinds
	return ground.Edits(e) && !kind.Empty() && !w.Kinds.Empty() && w.In(e.GetName()).And(w.Kinds).Empty() && !settingsPlace.In(lexicon.KeyOf(e.GetName()))
}

// editDoors gives the controls that open a form on what the page is about, or on a part of it that the words name.
func (s *Seeker) editDoors(want Want, open mention.Set, inherited float64) (doors []*deciderv1.Door) {
	w := want.Words
	for _, e := range s.page.Visible(func(e *saccadev1.Element) bool { return s.harmless(e) && ground.Edits(e) && !e.GetDefaultButton() }) {
		said := w.In(e.GetName(), e.GetSection(), e.GetDescription()).With(w.In(s.page.Cells(e)...)).And(open)
		own := w.Cover(strings.TrimSpace(string(edits.Strip(lexicon.KeyOf(e.GetName())))), open)
		if e.GetRecord().GetCount() > 1 && e.GetRow() != "" && own.Said == 0 || want.Near && effect.LeadsAway(e) {
			continue
		}
		if said.Empty() && len(s.page.Visible(func(other *saccadev1.Element) bool {
			return other.GetName() == e.GetName() && other.GetHref() != e.GetHref()
		})) > 0 || EditsOther(e, w) {
			continue
		}
		// A link that was followed on the off chance leads to somebody's record, which the words have to name.
		if about := w.In(s.page.GetTitle()).With(w.In(s.page.Subject()...), said); slices.ContainsFunc(s.Way(), (*deciderv1.Door).GetStray) && !about.Meets(w.Names.And(want.Records)) {
			continue
		}
		door := s.door(e, edit, 1.5+inherited+3*w.Weight(said)+1.5*w.Weight(w.In(s.page.Subject()...).And(open))+w.Weight(w.In(s.labels()...).And(open)), want)
		door.Record, door.Named = e.GetSection(), !said.Empty()
		doors = append(doors, door)
	}
	return doors
}

func (s *Seeker) labels() (labels []string) {
	for _, value := range s.page.GetValues() {
		labels = append(labels, value.GetLabel())
	}
	return labels
}

// moreDoors gives a list's search box, its next page and its end.
func (s *Seeker) moreDoors(want Want, inherited float64) (doors []*deciderv1.Door) {
	at := s.progress.GetSearch().GetAt()
	pager := s.page.Pager(true, ground.Any)
	boxes := s.page.Visible(ground.IsSearchField)
	for _, box := range boxes {
		if countNamed(boxes, box.GetName()) > 2 { // they are a form's fields, and hold queries
			continue
		}
		if want.Near || want.Named || !box.GetEditable() || s.doors()[at].GetStep().GetSearch() != "" {
			continue
		}
		// A box of the list's own beats the site's, and so does any where the list goes on.
		promise := 2.7 + inherited
		if pager != nil || ground.InContent(box) && at != 0 {
			promise++
		}
		door := s.door(box, more, promise, want)
		door.Step = &saccadev1.PlanStep{Search: want.Query, In: NameOf(door), Found: door.GetStep().GetFound()}
		doors = append(doors, door)
	}
	if pager != nil && s.harmless(pager) && len(s.page.GetLists()) > 0 && !want.Near {
		doors = append(doors, s.door(pager, more, 1.4+inherited, want))
	}
	if s.page.ScrollList(ground.InContent) != nil {
		doors = append(doors, &deciderv1.Door{Parent: at, Kind: more, Promise: inherited - 0.2, Step: &saccadev1.PlanStep{Scroll: "bottom"}})
	}
	return doors
}

func countNamed(elements []*saccadev1.Element, name string) int {
	return len(slices.DeleteFunc(slices.Clone(elements), func(e *saccadev1.Element) bool { return e.GetName() != name }))
}
