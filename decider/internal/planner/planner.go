// Package planner asks a chat model for a plan, or for the rest of one that has stopped. What the model writes is
// checked as a user's plan is, and the interpreter carries it out.
package planner

import (
	"context"
	"errors"

	"github.com/saccade-run/saccade/decider/internal/chat"
	"github.com/saccade-run/saccade/decider/internal/endpoint"
	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Name is how results and settings spell this source.
const Name = "openai-compatible"

// maxShrinks is how often a request is halved for a model that has no room for it.
const maxShrinks = 4

// Planner asks one model.
type Planner struct{ *chat.Client }

// Name returns "openai-compatible".
func (Planner) Name() string { return Name }

// Brief is all that the model is told.
type Brief struct {
	*deciderv1.Commission
	Page *ground.Page
	// Texts are the caller's, and Files the names of the files that may be uploaded.
	Texts []*saccadev1.Text
	Files []string
	// Done is the steps so far, and Left those that have not been carried out.
	Done, Left []*saccadev1.PlanStep
	// Effects says what the last actions did, and Why is the reason to ask.
	Effects []string
	Why     string
	// Record is the one that the next steps are about, if any.
	Record string
	Values []*deciderv1.Value
	Places []*saccadev1.Place
	Sights []*deciderv1.Sight
	// InRound says that the plan is for one record of the caller's `each`, and Judging that the model has asked to see the page.
	InRound, Judging bool
}

// Reply is the steps that are left, or else why the goal cannot be reached.
type Reply struct {
	Steps   []interpreter.Step
	Refusal string
	// Judged says that the model chose by what the site holds now.
	Judged bool
	// Single says that it has given only the next step.
	Single bool
}

// Ask sends one request. It sends one more after an invalid reply, and a smaller one while that is too long. Errors
// read well after "asking the model gave".
func (p Planner) Ask(ctx context.Context, brief Brief, meter *endpoint.Meter) (reply Reply, err error) {
	var mistake error
	for shrinks := 0; ; {
		var prompt chat.Prompt
		if errors.Is(mistake, chat.ErrTruncated) {
			prompt = brief.single(brief.prompt(shrinks, nil))
		} else {
			prompt = brief.prompt(shrinks, mistake)
		}
		answer, err := p.Client.Ask(ctx, prompt, meter)
		if err == nil {
			reply, err = brief.read(answer, prompt.User)
		}
		switch {
		case errors.Is(err, chat.ErrTooLong) && shrinks < maxShrinks:
			shrinks++
		case endpoint.WorthAskingAgain(err) && mistake == nil:
			mistake = err
		default:
			return reply, err
		}
	}
}

// Probe gives a tiny request with the real instructions and schema, which a server may refuse although it answers others.
func Probe() chat.Prompt {
	page := &saccadev1.Observation{Title: "Ready", Elements: []*saccadev1.Element{{Ref: "e1", Role: "button", Name: "Start"}}}
	return Brief{Commission: &deciderv1.Commission{Text: "click Start"}, Page: ground.NewPage(page)}.prompt(0, nil)
}
