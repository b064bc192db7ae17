package planner

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/phrase"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/lazy"
)

var refShape = lazy.Regexp(`^@(e\d+)$`)

// element gives what a ref stands for; nil for a name that is no ref.
func (b Brief) element(name string) (*saccadev1.Element, error) {
	found := refShape().FindStringSubmatch(name)
	if found == nil {
		return nil, nil
	}
	if i := slices.IndexFunc(b.Page.GetRegions(), func(e *saccadev1.Element) bool { return e.GetRef() == found[1] }); i >= 0 {
		return b.Page.GetRegions()[i], nil
	}
	if e := b.Page.ByRef(found[1]); e != nil {
		return e, nil
	}
	return nil, fmt.Errorf("%s is not on the page now", name)
}

// resolve describes what a step's refs stand for, since a page that is drawn again has other refs. note is nil under an `each`.
func (b Brief) resolve(step *saccadev1.PlanStep, note *deciderv1.StepNote) error {
	var target *saccadev1.Element
	names := interpreter.Names(step)
	for i := 0; names != nil && i < len(*names) && target == nil; i++ {
		var err error
		if target, err = b.element((*names)[i]); err != nil {
			return err
		}
	}
	if err := b.resolveDestination(step); err != nil {
		return err
	}
	scope, err := b.element(step.GetIn())
	switch {
	case err != nil:
		return err
	case note == nil && (scope != nil || target.GetRecord().GetCount() > 1 && target.GetRow() != ""):
		return fmt.Errorf("a step under `do` has a ref of one record. Name the control")
	case len(step.GetClick()) > 0 && slices.Contains(b.Page.GetRegions(), cmp.Or(scope, target)) && note != nil:
		if target != nil {
			step.Click = []string{cmp.Or(target.GetName(), target.GetRole())}
		}
		named := b.Page.Find(ground.Query{Descriptions: phrase.Describe("", step.GetClick()...), Least: ground.Short})
		if parts := slices.DeleteFunc(slices.Clone(named.Tied), func(e *saccadev1.Element) bool { return !b.Page.InArea(e, "drawing") }); len(parts) == 1 {
			step.In = ""
			return b.describe(step, note, parts[0])
		}
		step.In, note.Drawn = "", target != nil || named.Element == nil && len(named.Tied) == 0 // a diagram's parts may be elements
		return nil
	case scope != nil && target == nil:
		target = b.narrow(step, scope)
	}
	if target == nil {
		return nil
	}
	step.In = ""
	return b.describe(step, note, target)
}

func (b Brief) resolveDestination(step *saccadev1.PlanStep) error {
	if len(step.GetDrag()) == 0 {
		return nil
	}
	place, err := b.element(step.GetTo())
	if place != nil {
		step.To = new(cmp.Or(place.GetName(), place.GetHint(), place.GetRow()))
	}
	return err
}

// narrow gives the control that a step names in the row of an element. Failing that, it puts words for the row into the step.
func (b Brief) narrow(step *saccadev1.PlanStep, scope *saccadev1.Element) *saccadev1.Element {
	row, list := b.Page.RowOf(scope)
	if names := interpreter.Names(step); names == nil || row == nil {
		step.In = cmp.Or(scope.GetName(), scope.GetPlaceholder(), scope.GetHint())
		if names != nil {
			step.In = cmp.Or(scope.GetRow(), step.GetIn())
		}
		return nil
	}
	step.In = strings.Join(keyOf(list, row), " ")
	if len(step.GetExpect())+len(step.GetRead())+len(step.GetFind()) > 0 {
		return nil
	}
	query := ground.Query{Descriptions: phrase.Describe("", *interpreter.Names(step)...), Least: ground.Hinted}
	if len(step.GetSet()) > 0 {
		query.Kind = ground.Control
	}
	controls := b.Page.ControlsByRow(list)[row.GetPosition()]
	if slices.Equal(step.GetClick(), []string{interpreter.Itself}) {
		return ground.Opener(ground.CellsOfRow(row), controls)
	}
	if found := b.Page.Of(controls).Find(query).Element; found != nil {
		return found
	}
	return ground.OneOf(slices.DeleteFunc(controls, func(e *saccadev1.Element) bool { return !slices.Contains(*interpreter.Names(step), e.GetRole()) }), ground.Exact).Element
}

func keyOf(list *saccadev1.List, row *saccadev1.Row) []string {
	var rows [][]string
	for _, each := range list.GetRows() {
		rows = append(rows, ground.CellsOfRow(each))
	}
	return ground.Distinguish(ground.CellsOfRow(row), rows)
}

// describe makes a step name an element, its record or its list.
func (b Brief) describe(step *saccadev1.PlanStep, note *deciderv1.StepNote, e *saccadev1.Element) error {
	row, list := b.Page.RowOf(e)
	switch {
	case len(step.GetEach()) > 0 && list == nil, len(step.GetFind()) > 0 && row == nil:
		return fmt.Errorf("@%s is in no record of a list", e.GetRef())
	case len(step.GetEach()) > 0:
		step.Each, step.Found = []string{cmp.Or(list.GetName(), "list")}, &saccadev1.Found{Section: list.GetName(), Row: list.GetColumns()}
		return nil
	case len(step.GetFind()) > 0:
		key := keyOf(list, row)
		step.Find, step.Found = []string{strings.Join(key, " ")}, &saccadev1.Found{Section: list.GetName(), Row: key}
		if len(b.Page.RowsWith(step.GetFound())) > 1 {
			return fmt.Errorf("the record of @%s is just like another. Name its controls with `in`", e.GetRef())
		}
		return nil
	case len(step.GetExpect()) > 0 && step.Is == nil:
		step.Expect = []string{cmp.Or(e.GetName(), e.GetRow())}
		return nil
	}
	name, found, unique := b.Page.Pin(e, func(cell string) bool { return cell == row.GetTitle() })
	*interpreter.Names(step), step.Found = []string{name}, found
	if note != nil {
		note.Ref, note.Loose = e.GetRef(), !unique
	}
	return nil
}

// asWritten gives a step as the model may write it, with the row that it was found in as its `in`.
func asWritten(step *saccadev1.PlanStep) *saccadev1.PlanStep {
	step = proto.CloneOf(step)
	for _, one := range append([]*saccadev1.PlanStep{step}, step.GetDo()...) {
		if len(one.GetFind())+len(one.GetEach()) == 0 {
			one.In = cmp.Or(one.GetIn(), strings.Join(one.GetFound().GetRow(), " "))
		}
		one.Found = nil
	}
	return step
}
