package runlog

import (
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/saccade-run/saccade/orchestrator/internal/redact"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/secrets"
)

// veil is the texts that a run's goal may have typed. Until the run has ended, nobody knows which of them will
// go into a password field, so where the goal is quoted they are all kept out of what is stored in clear.
type veil []string

func (v veil) conceal(text string) string { return redact.Conceal(text, v) }

func (v veil) event(event *saccadev1.RunEvent) *saccadev1.RunEvent {
	event = shallow(event)
	switch kind := event.GetKind().(type) {
	case *saccadev1.RunEvent_Started:
		event.Kind = &saccadev1.RunEvent_Started{Started: v.run(kind.Started)}
	case *saccadev1.RunEvent_Finished:
		event.Kind = &saccadev1.RunEvent_Finished{Finished: v.run(kind.Finished)}
	case *saccadev1.RunEvent_Step:
		event.Kind = &saccadev1.RunEvent_Step{Step: v.step(kind.Step)}
	case *saccadev1.RunEvent_Halted:
		event.Kind = &saccadev1.RunEvent_Halted{Halted: v.halt(kind.Halted)}
	case *saccadev1.RunEvent_Waiting:
		event.Kind = &saccadev1.RunEvent_Waiting{Waiting: v.conceal(kind.Waiting)}
	}
	return event
}

// run also takes the tokens out of the address, the answer and the data, which only the run's caller is given whole.
func (v veil) run(run *saccadev1.Run) *saccadev1.Run {
	veiled := shallow(run)
	veiled.Url, veiled.Unsupported = secrets.WithoutTokens(run.GetUrl()), nil
	veiled.Answer = secrets.WithoutTokens(run.GetAnswer())
	if run.GetSupport() != nil {
		veiled.Support = redact.Message(run.GetSupport(), secrets.WithoutTokens)
	}
	if run.GetData() != nil {
		veiled.Data = redact.Message(run.GetData(), secrets.WithoutTokens)
	}
	for _, value := range run.GetUnsupported() {
		veiled.Unsupported = append(veiled.Unsupported, redact.Message(value, secrets.WithoutTokens))
	}
	if run.GetEndTime() == nil {
		veiled.Goal, veiled.Halt = v.conceal(run.GetGoal()), v.halt(run.GetHalt())
	}
	return veiled
}

func (v veil) halt(halt *saccadev1.Halt) *saccadev1.Halt {
	if halt == nil {
		return nil
	}
	veiled := shallow(halt)
	if veiled.Step = v.step(halt.GetStep()); halt.GetStep() == nil { // the detail may then quote the goal
		veiled.Detail = v.conceal(halt.GetDetail())
	}
	return veiled
}

func (v veil) step(step *saccadev1.Step) *saccadev1.Step {
	why := step.GetRationale()
	if why == nil || len(v) == 0 {
		return step
	}
	veiled := shallow(step)
	veiled.Rationale = redact.Message(why, v.conceal)
	veiled.Rationale.Source, veiled.Rationale.FirstSource = why.GetSource(), why.GetFirstSource()
	return veiled
}

// shallow returns a copy of a message that shares its parts.
func shallow[M proto.Message](message M) M {
	copied := message.ProtoReflect().New()
	message.ProtoReflect().Range(func(field protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		copied.Set(field, value)
		return true
	})
	return copied.Interface().(M)
}
