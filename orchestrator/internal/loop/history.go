package loop

import (
	"google.golang.org/protobuf/proto"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// record adds a step to the history, and announces it.
func (l *Loop) record(step *saccadev1.Step) {
	step.Phases = l.takeTimes()
	l.steering.stepping = false
	shown := forPeople(step)
	l.history, l.Run.History = append(l.history, step), append(l.Run.History, shown)
	l.Record.Note(l.Progress(), &saccadev1.RunEvent{Kind: &saccadev1.RunEvent_Step{Step: shown}})
}

// forPeople returns a step as a result has it: in words too, and without a password.
func forPeople(step *saccadev1.Step) *saccadev1.Step {
	shown := withoutPassword(step)
	if shown.Description = words.Action(step.GetAction(), step.GetTarget()); step.GetReceipt() != nil {
		shown.Outcome = words.Receipt(step.GetReceipt())
	}
	return shown
}

// withoutPassword returns a step without what it typed as a password.
func withoutPassword(step *saccadev1.Step) *saccadev1.Step {
	if step.GetTarget().GetInputType() != "password" {
		return step
	}
	step = proto.CloneOf(step)
	switch kind := step.GetAction().GetKind().(type) {
	case *saccadev1.Action_Fill:
		kind.Fill.Text = ""
	case *saccadev1.Action_Type:
		kind.Type.Text = ""
	}
	return step
}

// lastStep returns the latest step tried, or nil.
func (l *Loop) lastStep() *saccadev1.Step {
	if len(l.history) == 0 {
		return nil
	}
	return l.history[len(l.history)-1]
}

func (l *Loop) lastRefusal() saccadev1.Refusal { return l.lastStep().GetReceipt().GetRefusal() }
