package runlog

import (
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protopath"
	"google.golang.org/protobuf/reflect/protorange"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/saccade-run/saccade/orchestrator/internal/replay"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// veil keeps a run's passwords out of what is stored in clear. Until the run has ended, nobody knows which
// of its texts will go into a password field, so where the goal is quoted they are all hidden.
type veil struct{ passwords, suspects []string }

func newVeil(spec *saccadev1.RunSpec, steps []*saccadev1.Step) veil {
	passwords := replay.Passwords(spec, steps)
	return veil{passwords, slices.Concat(passwords, replay.Typeable(spec))}
}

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
		event.Kind = &saccadev1.RunEvent_Waiting{Waiting: replay.Conceal(kind.Waiting, v.suspects)}
	}
	return event
}

func (v veil) run(run *saccadev1.Run) *saccadev1.Run {
	veiled := shallow(conceal(run, v.passwords))
	veiled.Id, veiled.Session, veiled.TraceId = run.GetId(), run.GetSession(), run.GetTraceId() // a short password may be in them by chance
	if run.GetEndTime() == nil {
		veiled.Goal = replay.Conceal(run.GetGoal(), v.suspects)
		veiled.Halt = v.halt(run.GetHalt())
	}
	return veiled
}

func (v veil) halt(halt *saccadev1.Halt) *saccadev1.Halt {
	if halt == nil {
		return nil
	}
	veiled := shallow(conceal(halt, v.passwords))
	if veiled.Step = v.step(halt.GetStep()); halt.GetStep() == nil { // the detail may then quote the goal
		veiled.Detail = replay.Conceal(halt.GetDetail(), v.suspects)
	}
	return veiled
}

func (v veil) step(step *saccadev1.Step) *saccadev1.Step {
	if step == nil {
		return nil
	}
	veiled := shallow(conceal(step, v.passwords))
	if why := step.GetRationale(); why != nil {
		veiled.Rationale = shallow(conceal(why, v.suspects))
		veiled.Rationale.Source, veiled.Rationale.FirstSource = why.GetSource(), why.GetFirstSource()
	}
	return veiled
}

// conceal returns a message without the passwords in any of its strings.
func conceal[M proto.Message](message M, passwords []string) M {
	if len(passwords) == 0 {
		return message
	}
	message = proto.CloneOf(message)
	_ = protorange.Range(message.ProtoReflect(), func(path protopath.Values) error { // the visit returns no error
		last := path.Index(-1)
		text, ok := last.Value.Interface().(string)
		if !ok {
			return nil
		}
		hidden, parent := protoreflect.ValueOfString(replay.Conceal(text, passwords)), path.Index(-2).Value
		switch last.Step.Kind() {
		case protopath.FieldAccessStep:
			parent.Message().Set(last.Step.FieldDescriptor(), hidden)
		case protopath.ListIndexStep:
			parent.List().Set(last.Step.ListIndex(), hidden)
		default:
			parent.Map().Set(last.Step.MapIndex(), hidden)
		}
		return nil
	})
	return message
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
