// Package plans reads, checks and writes plans.
package plans

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// firstDetail is the number of the first field of a step that is not a kind.
const firstDetail = 40

// fields lists the kinds and the details that a step has, in the contract's order.
func fields(step *saccadev1.PlanStep) (kinds, details []protoreflect.FieldDescriptor) {
	message := step.ProtoReflect()
	all := message.Descriptor().Fields()
	for i := range all.Len() {
		switch field := all.Get(i); {
		case !message.Has(field):
		case field.Number() < firstDetail:
			kinds = append(kinds, field)
		default:
			details = append(details, field)
		}
	}
	return kinds, details
}

// Kind returns a step's key, such as "click", and the names or the text that it has there.
func Kind(step *saccadev1.PlanStep) (kind string, names []string) {
	kinds, _ := fields(step)
	if len(kinds) == 0 {
		return "", nil
	}
	switch value := step.ProtoReflect().Get(kinds[0]).Interface().(type) {
	case string:
		names = []string{value}
	case protoreflect.List:
		for i := range value.Len() {
			names = append(names, value.Get(i).String())
		}
	}
	return string(kinds[0].Name()), names
}

// All lists a plan's steps, each `each` followed by its own.
func All(plan *saccadev1.Plan) (all []*saccadev1.PlanStep) {
	for _, step := range plan.GetSteps() {
		all = append(append(all, step), step.GetDo()...)
	}
	return all
}

// Words lists the names and the values that a plan's steps have.
func Words(plan *saccadev1.Plan) (all []string) {
	for _, step := range All(plan) {
		all = append(all, wordsOf(step)...)
	}
	return all
}

func wordsOf(step *saccadev1.PlanStep) []string {
	_, all := Kind(step)
	all = append(all, step.GetTo(), step.GetIn(), step.GetIs(), step.GetQuote())
	all = slices.Concat(all, step.GetOptions(), step.GetFiles())
	for _, column := range slices.Sorted(maps.Keys(step.GetWhere())) {
		all = append(all, column, step.GetWhere()[column])
	}
	return slices.DeleteFunc(all, func(text string) bool { return text == "" })
}

// Summary gives a plan as one short line, without the values that it sets.
func Summary(plan *saccadev1.Plan) string {
	const room = 120
	var said []string
	for i, step := range plan.GetSteps() {
		if len(strings.Join(said, "; ")) > room {
			said = append(said, fmt.Sprintf("and %d more", len(plan.GetSteps())-i))
			break
		}
		kind, names := Kind(step)
		if step.GetWords() != "" {
			kind = ""
		}
		said = append(said, strings.TrimSpace(kind+" "+strings.Join(names, " or ")))
	}
	return "plan: " + strings.Join(said, "; ")
}
