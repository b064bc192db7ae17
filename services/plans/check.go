package plans

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
)

const (
	// MaxSize is the most bytes in a plan.
	MaxSize = 1 << 20
	// MaxSteps is the most steps in a plan.
	MaxSteps = 500
	// maxNames is the most alternatives for one name.
	maxNames = 20
)

// suits lists the kinds that each detail goes with. `in` and `found` go with all but `words`.
var suits = map[string][]string{
	"to": {"set", "append", "drag", "sort", "expand", "dialog", "upload"},
	"as": {"read", "each"}, "is": {"expect"}, "absent": {"expect"}, "button": {"click"}, "count": {"click"},
	"modifier": {"click"}, "hold": {"click"}, "at": {"click"}, "options": {"set"}, "files": {"upload"}, "delay": {"append"}, "amount": {"scroll"},
	"where": {"each"}, "do": {"each"}, "quote": {"answer"},
}

// problem is what is wrong with a step, before it is known where that stands.
type problem struct {
	// key is the one at fault, if one is.
	key, message, hint string
}

var nested = &problem{"do", "an `each` has another among its steps", "Make two steps of them, or two runs."}

func (p *problem) at(place string) error {
	return fault.New(fault.InvalidArgument, "%s: %s", place, p.message).WithHint("%s", p.hint)
}

// Check refuses a plan that could not be carried out. given is the names of the run's texts and secrets.
func Check(plan *saccadev1.Plan, given []string) error {
	if err := checkWhole(plan); err != nil {
		return err
	}
	known := slices.Clone(given)
	among := func(names []string, name string) bool {
		return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
	}
	for place, step := range numbered(plan) {
		if wrong := checkStep(step); wrong != nil {
			return wrong.at(place)
		}
		for _, text := range wordsOf(step) {
			for _, name := range References(text) {
				if !among(known, name) {
					return fault.New(fault.InvalidArgument, "%s has {%s}, and nothing of that name is given or read before it", place, name).
						WithHint("Give it with --var %s=VALUE. To type the braces themselves, put that text in a --var.", name)
				}
			}
		}
		if name := step.GetAs(); name != "" && among(given, name) {
			return fault.New(fault.InvalidArgument, "%s reads a value as %q, which is the name of a --var or a secret", place, name).WithHint("Give one of them another name.")
		}
		known = append(known, step.GetAs())
	}
	return nil
}

// numbered gives each step with the words for where it stands.
func numbered(plan *saccadev1.Plan) iter.Seq2[string, *saccadev1.PlanStep] {
	return func(yield func(string, *saccadev1.PlanStep) bool) {
		for i, step := range plan.GetSteps() {
			place := fmt.Sprintf("step %d of the plan", i+1)
			if !yield(place, step) {
				return
			}
			for j, inner := range step.GetDo() {
				if !yield(fmt.Sprintf("step %d under %s", j+1, place), inner) {
					return
				}
			}
		}
	}
}

func checkWhole(plan *saccadev1.Plan) error {
	switch steps := len(All(plan)); {
	case steps == 0:
		return fault.New(fault.InvalidArgument, "the plan has no steps").WithHint("%s", form)
	case steps > MaxSteps:
		return tooManySteps(steps)
	case proto.Size(plan) > MaxSize:
		return tooLarge()
	case plan.GetUrl() != "":
		return inputs.Address(plan.GetUrl())
	}
	return nil
}

func tooManySteps(steps int) error {
	return fault.New(fault.InvalidArgument, "the plan has %d steps, and the limit is %d", steps, MaxSteps).WithHint("Split it into several runs in one session.")
}

func tooLarge() error {
	return fault.New(fault.InvalidArgument, "the plan is larger than %d MiB", MaxSize>>20).WithHint("Split it into several runs in one session.")
}

func checkStep(step *saccadev1.PlanStep) *problem {
	kinds, details := fields(step)
	switch {
	case len(kinds) == 0:
		return &problem{"", "the step does not say what to do", "Give it one of " + kindList() + "."}
	case len(kinds) > 1:
		return &problem{string(kinds[1].Name()), fmt.Sprintf("the step has both `%s` and `%s`", kinds[0].Name(), kinds[1].Name()), "Start each step with a dash of its own."}
	}
	kind, names := Kind(step)
	for _, detail := range details {
		key := string(detail.Name())
		if kind == "words" {
			return &problem{key, fmt.Sprintf("`%s` does not go with plain words", key), "Say it in the words."}
		}
		if suited, limited := suits[key]; limited && !slices.Contains(suited, kind) {
			return &problem{key, fmt.Sprintf("`%s` does not go with `%s`", key, kind), fmt.Sprintf("It goes with %s.", strings.Join(suited, ", "))}
		}
	}
	switch {
	case len(names) > maxNames:
		return &problem{kind, fmt.Sprintf("`%s` has %d names, and the limit is %d", kind, len(names), maxNames), "Give only those that the page may use."}
	case step.GetFound() == nil && slices.ContainsFunc(names, func(name string) bool { return strings.TrimSpace(name) == "" }):
		return &problem{kind, fmt.Sprintf("`%s` is blank", kind), "Give the words that the page shows."}
	case step.To == nil && len(step.GetOptions()) == 0 && (kind == "set" || kind == "append" || kind == "drag"):
		return &problem{kind, fmt.Sprintf("`%s` has no `to`", kind), fmt.Sprintf("Add `to: VALUE` on the next line, right under `%s`.", kind)}
	case kind == "read" && step.GetAs() == "":
		return &problem{kind, "`read` has no `as`", "Add `as: NAME` on the next line, right under `read`."}
	case kind == "answer" && step.GetQuote() == "" && len(References(step.GetAnswer())) == 0:
		return &problem{kind, "`answer` has no `quote`", "Add `quote:` with the page's words for it, or answer with a {name} that a step has read."}
	case kind == "each" && step.GetAs() == "" && len(step.GetDo()) == 0:
		return &problem{kind, "`each` has neither `do` nor `as`", "Add `do:` with the steps for one record under it, or `as: NAME` to keep the records."}
	case slices.ContainsFunc(step.GetDo(), func(inner *saccadev1.PlanStep) bool { return len(inner.GetEach())+len(inner.GetDo()) > 0 }):
		return nested
	case step.GetAs() != "" && !IsName(step.GetAs()):
		return &problem{"as", "`as` is not a name", "Start it with a letter, and keep to letters, digits and underscores."}
	case step.GetCount() < 0 || step.GetCount() > 2:
		return &problem{"count", "`count` is neither 1 nor 2", "Give 2 for a double click. To click more often, repeat the step."}
	}
	return cmp.Or(checkChoices(step, kind), checkGesture(step, kind))
}

// checkChoices checks the keys that take one of a few words.
func checkChoices(step *saccadev1.PlanStep, kind string) *problem {
	for _, choice := range []struct {
		key, value string
		allowed    []string
	}{
		{"dialog", step.GetDialog(), []string{"accept", "dismiss"}},
		{"history", step.GetHistory(), []string{"back", "forward", "reload"}},
		{"button", step.GetButton(), []string{"left", "right", "middle"}},
		{"to", step.GetTo(), map[string][]string{"sort": {"ascending", "descending"}, "expand": {"true", "false"}}[kind]},
	} {
		variable := choice.key == "to" && len(References(choice.value)) > 0
		if choice.value != "" && choice.allowed != nil && !variable && !slices.Contains(choice.allowed, choice.value) {
			return &problem{choice.key, fmt.Sprintf("`%s` cannot be %.40q", choice.key, choice.value), "Give one of " + strings.Join(choice.allowed, ", ") + "."}
		}
	}
	return nil
}

func kindList() string {
	var kinds []string
	all := new(saccadev1.PlanStep).ProtoReflect().Descriptor().Fields()
	for i := range all.Len() {
		if field := all.Get(i); field.Number() < firstDetail {
			kinds = append(kinds, string(field.Name()))
		}
	}
	return strings.Join(kinds, ", ")
}
