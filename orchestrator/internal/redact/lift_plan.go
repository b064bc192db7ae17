package redact

import (
	"cmp"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/plans"
	"github.com/saccade-run/saccade/services/secrets"
)

// prose points at the parts of a spec that are in plain words: its goal, or such steps of its plan.
func prose(spec *saccadev1.RunSpec) (parts []*string) {
	if spec.GetPlan() == nil {
		return []*string{&spec.Goal}
	}
	for _, step := range plans.All(spec.GetPlan()) {
		if step.GetWords() != "" {
			parts = append(parts, &step.Words)
		} else if step.GetAsk() != "" {
			parts = append(parts, &step.Ask)
		}
	}
	return parts
}

// Prose returns a spec's plain words, with a line for each such step of a plan.
func Prose(spec *saccadev1.RunSpec) string {
	var lines []string
	for _, part := range prose(spec) {
		lines = append(lines, *part)
	}
	return strings.Join(lines, "\n")
}

// wording is all that a spec's goal or plan says.
func wording(spec *saccadev1.RunSpec) string {
	return spec.GetGoal() + strings.Join(plans.Words(spec.GetPlan()), "\n")
}

// liftValues makes a secret of each value that a plan sets a field to which is named as one.
func (l *lifting) liftValues() {
	for _, step := range plans.All(l.spec.GetPlan()) {
		value, is := step.GetTo(), kind("")
		for _, label := range slices.Concat(step.GetSet(), step.GetAppend()) {
			is = cmp.Or(is, kindOf(label, value))
		}
		switch names := plans.References(value); {
		case is == "" || slices.Contains([]string{"", "true", "false", "yes", "no", "on", "off"}, strings.ToLower(value)): // as for "Show password"
		case len(names) == 0:
			step.To = new("{" + l.lift(l.onlyText(value), value, is).GetName() + "}")
		default:
			for _, name := range names {
				if text := l.textNamed(name); text != nil {
					l.lift(text, text.GetValue(), is)
				}
			}
		}
	}
}

// replace puts a secret's name wherever the goal or the plan has its value.
func (l *lifting) replace(secret *executorpb.FoundSecret) {
	for _, words := range prose(l.spec) {
		*words = ReplaceWords(*words, secret.GetValue(), secrets.Placeholder(secret.GetName()))
	}
	l.changeSteps(func(text string) string { return ReplaceWords(text, secret.GetValue(), "{"+secret.GetName()+"}") })
}

// rename keeps a plan's {name}s right for a text that has become a secret of another name.
func (l *lifting) rename(from, to string) {
	if from != "" && from != to {
		l.changeSteps(func(text string) string {
			return plans.Fill(text, func(name string) (string, bool) { return "{" + to + "}", strings.EqualFold(name, from) })
		})
	}
}

// changeSteps changes the texts of the steps that are not in plain words.
func (l *lifting) changeSteps(change func(string) string) {
	for _, step := range l.spec.GetPlan().GetSteps() {
		if step.GetWords() == "" {
			changed := Message(step, change)
			proto.Reset(step)
			proto.Merge(step, changed)
		}
	}
}
