package local

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/mention"
	"github.com/saccade-run/saccade/decider/internal/phrase"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/plans"
)

// reach writes into the plan how a step's thing was found, so that the next run need not look for it.
func (d *decision) reach(step interpreter.Step, m interpreter.Move) {
	d.arrive(step.Note.GetCursor())
	d.mindData(step, m)
	d.pin(step, m)
	d.pinRecord(step, m)
	if len(step.GetGo()) > 0 && m.Element.GetRole() != "tab" { // a tab is a part of the record
		d.leaveRecord()
	}
}

// arrive ends a search, and makes steps of the way that it has found.
func (d *decision) arrive(cursor *deciderv1.Cursor) {
	for _, door := range d.seeker.Way() {
		// A typed step finds its record afresh, for its {name} may stand for another next time.
		ofSite := door.GetKind() == deciderv1.DoorKind_DOOR_KIND_UNSPECIFIED || door.GetKind() == deciderv1.DoorKind_DOOR_KIND_PART
		if d.GetReading() == nil && cursor == nil && (!ofSite || d.GetRecord() != "" || varies(d.step(d.GetPosition()))) {
			break
		}
		step := proto.CloneOf(door.GetStep())
		if step.GetSearch() != "" {
			step.Found = nil
		}
		d.insertDone(step, &deciderv1.StepNote{Source: Name, Cursor: cursor})
	}
	d.Search = nil
}

// pin writes into a step what tells its element from the others.
func (d *decision) pin(step interpreter.Step, m interpreter.Move) {
	e, names, readFor := m.Match.Element, interpreter.Names(step.PlanStep), step.Note.GetRef() != ""
	inSight := d.Page.ByRef(e.GetRef()) != nil && (!e.GetHidden() || m.Element == e)
	if !inSight || names == nil || step.GetFound() != nil || len(step.GetExpect())+len(step.GetFind()) > 0 {
		return
	}
	said := d.GetReading().GetText()
	if !readFor {
		bound := d.Bound(step.PlanStep)
		chosenByValue := e.GetRole() == "radio" && bound.GetTo() != step.GetTo()
		if m.Fit <= ground.Unnamed || d.GetRecord() != "" || varies(step) || chosenByValue || byPosition(*interpreter.Names(bound), bound.GetIn(), m) {
			return // the next run has to choose afresh
		}
		said = strings.Join(*interpreter.Names(bound), " ; ") + " ; " + bound.GetIn()
	}
	if step.Note.GetPlanned() && d.GetCommission() != nil { // the model may have chosen the row for what the goal says of it
		said += " ; " + d.callersWords()
	}
	mentioned := mention.Of(said)
	name, found, unique := d.Page.Pin(e, func(cell string) bool {
		// A cell that only has the element's own name among others was not chosen.
		return mentions(mentioned, strings.Replace(" "+cell+" ", " "+e.GetName()+" ", " ", 1)) && e.GetRecord().GetCount() > 0
	})
	switch {
	case unique:
		if len(step.GetSet()) > 0 && e.GetRole() == "radio" {
			step.To = new("true")
		}
		*names, step.In, step.Found, step.Note.Ref = []string{name}, "", found, e.GetRef()
	case readFor:
		d.Unrepeatable = onlyByPlace(e)
	}
}

// pinRecord writes into a model's `find` the fields that the goal speaks of, if the model has named the record by
// others. It is then not found again once they have changed.
func (d *decision) pinRecord(step interpreter.Step, m interpreter.Move) {
	if len(step.GetFind()) == 0 || !step.Note.GetPlanned() || d.GetCommission() == nil || d.GetRound() != nil || varies(step) {
		return
	}
	said := mention.Of(d.callersWords())
	record, ok := d.RecordOf(step, m)
	if !ok || record.List == nil {
		return
	}
	named, own := mention.Of(m.Value), said.In(m.Value)
	telling := func(cell string) bool { return said.In(cell).Without(own).Meets(said.Needed()) }
	if slices.ContainsFunc(record.Cells, telling) && d.unsaid(m.Value) {
		row := slices.DeleteFunc(slices.Clone(record.Cells), func(cell string) bool {
			return !telling(cell) && !mentions(named, cell) && !slices.Contains(step.GetFound().GetRow(), cell)
		})
		step.Found = &saccadev1.Found{Section: record.List.GetName(), Row: row}
	}
}

func onlyByPlace(e *saccadev1.Element) string {
	return "only its place tells " + ground.Label(e) + " from the others"
}

// varies reports whether a step's element depends on a {name}.
func varies(step interpreter.Step) bool {
	_, names := plans.Kind(step.PlanStep)
	return len(plans.References(strings.Join(names, " ")+step.GetIn())) > 0
}

// byPosition reports whether some names pick an element as the first or the last, rather than by what it is called.
func byPosition(names []string, in string, m interpreter.Move) bool {
	itsName := in == "" && len(names) == 1 && strings.EqualFold(names[0], m.Match.Element.GetName())
	return !itsName && slices.ContainsFunc(phrase.Describe(in, names...), func(d phrase.Description) bool {
		return d.Ordinal != 0 || d.ScopeOrdinal != 0 || m.Fit < ground.Short && ground.Position(d) != 0
	})
}

func mentions(said *mention.Words, text string) bool { return said.In(text).Meets(said.Needed()) }
