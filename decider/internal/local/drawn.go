package local

import (
	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/phrase"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Sought is something to click that no element stands for.
type Sought struct {
	// Words is what the goal calls it.
	Words string
	// Clause says that a click on it carries the clause in hand out. Otherwise Words is the whole goal.
	Clause bool
	// Region is the drawn region that the words name, if they name no part of one.
	Region *saccadev1.Element
	// Unread says that this decider has done nothing about the goal's only clause.
	Unread bool
}

// Seek says what a drawing should be searched for: the target of the clause in hand if that is a click,
// and else the goal as a whole.
func Seek(request *deciderv1.DecideRequest) Sought {
	d := resume(request, request.GetProgress())
	regions, reading := request.GetObservation().GetRegions(), d.GetReading()
	target, all := d.goal.Clicks(reading.GetCursor())
	if reading == nil {
		target, all = d.typedClick(), nil
	}
	if target != "" && !reading.GetHandedOver() {
		return Sought{Words: target, Clause: true, Region: ground.NamedRegion(regions, phrase.Describe("", target))}
	}
	whole := Sought{Words: reading.GetText(), Unread: reading != nil && d.goal.Single() && len(d.Trail) == 0}
	// Once another decider has acted, any clause may be next, unless its region has had its click.
	for _, name := range all {
		region := ground.NamedRegion(regions, phrase.Describe("", name))
		if region != nil && !d.Trail.Has(func(t interpreter.Taken) bool { return t.Took() && t.GetTarget().GetRef() == region.GetRef() }) {
			whole.Region = region
			break
		}
	}
	return whole
}

// Drawn gives a click on a drawing the progress. If it is for a clause, the reader carries on after that.
func Drawn(request *deciderv1.DecideRequest, sought Sought, answer *verdict.Answer) {
	if !sought.Clause {
		Adopt(request, request.GetProgress(), answer)
		return
	}
	d := resume(request, request.GetProgress())
	d.arrive(nil)
	d.Unrepeatable = "its target is drawn, and has to be looked for each time"
	if d.GetReading() != nil {
		d.goal.Skip(d.GetReading().GetCursor())
		d.insert(d.GetPosition(), &saccadev1.PlanStep{Click: []string{sought.Words}}, &deciderv1.StepNote{Source: Vision})
	}
	d.mindExpectations(d.GetPosition() + 1)
	d.Moves = append(d.Moves, &deciderv1.Move{Action: int32(len(request.GetHistory())), Step: d.GetPosition()})
	d.save(answer)
}

// typedClick gives the name in the step in hand, if that is a plain click.
func (d *decision) typedClick() string {
	if d.GetPosition() == d.length() {
		return ""
	}
	step := d.Bound(d.step(d.GetPosition()).PlanStep)
	if len(step.GetClick()) == 0 || interpreter.Mannered(step) || step.GetFound() != nil {
		return ""
	}
	return step.GetClick()[0]
}
