package loop

import (
	"slices"

	"google.golang.org/protobuf/proto"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// record adds a step to the history, and announces it. Watchers get a copy, for a late write may yet be added.
func (l *Loop) record(step *saccadev1.Step) {
	step.Phases = l.takeTimes()
	l.steering.stepping = l.steering.stepping && step.GetLooking()
	l.Run.History = append(l.Run.History, inWords(step))
	l.Record.Note(l.Progress(), &saccadev1.RunEvent{Kind: &saccadev1.RunEvent_Step{Step: proto.CloneOf(step)}})
}

// inWords says in a step what it tried, and what became of it.
func inWords(step *saccadev1.Step) *saccadev1.Step {
	if step.Description = words.Action(step.GetAction(), step.GetTarget()); step.GetReceipt() != nil {
		step.Outcome = words.Receipt(step.GetReceipt())
	}
	return step
}

// lastStep returns the latest step tried that is no look, or nil.
func (l *Loop) lastStep() *saccadev1.Step {
	for _, step := range slices.Backward(l.Run.GetHistory()) {
		if !step.GetLooking() {
			return step
		}
	}
	return nil
}

// withoutLooks returns the steps of a history by which its run is judged.
func withoutLooks(history []*saccadev1.Step) []*saccadev1.Step {
	return slices.DeleteFunc(slices.Clone(history), (*saccadev1.Step).GetLooking)
}

// latest returns the last entry of the history, or nil.
func (l *Loop) latest() *saccadev1.Step {
	if history := l.Run.GetHistory(); len(history) > 0 {
		return history[len(history)-1]
	}
	return nil
}

// numbered returns the dispatched step of that number, or nil.
func numbered(run *saccadev1.Run, number int32) *saccadev1.Step {
	if i := slices.IndexFunc(run.GetHistory(), func(s *saccadev1.Step) bool { return s.GetNumber() == number }); i >= 0 && number > 0 {
		return run.GetHistory()[i]
	}
	return nil
}

func (l *Loop) lastDispatched() *saccadev1.Step { return numbered(l.Run, l.Run.GetSteps()) }

func (l *Loop) lastRefusal() saccadev1.Refusal { return l.lastStep().GetReceipt().GetRefusal() }
