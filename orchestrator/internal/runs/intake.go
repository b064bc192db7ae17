package runs

import (
	"context"
	"strings"
	"time"

	"github.com/saccade-run/saccade/orchestrator/internal/loop"
	"github.com/saccade-run/saccade/orchestrator/internal/policy"
	"github.com/saccade-run/saccade/orchestrator/internal/redact"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	recordpb "github.com/saccade-run/saccade/proto/saccade/orchestrator/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/secrets"
)

// intake is a spec as a run works with it: with its {name}s filled in, and without any secret's value or file's content.
type intake struct {
	spec     *saccadev1.RunSpec
	found    []*executorpb.FoundSecret
	tokens   redact.Tokens
	suspects []string
	latitude *recordpb.Latitude
}

// admit prepares a spec, and waits that long for a decider to read its goal. With the error of one that is
// away, it still returns all that can be found without it.
func (s *Server) admit(ctx context.Context, given *saccadev1.RunSpec, patience time.Duration) (in *intake, err error) {
	spec, _ := policy.Bind(secrets.Withheld(given)) // the spec has been checked
	forgetContents(spec)
	var reading *deciderv1.ReadResponse
	if prose := redact.Prose(spec); strings.TrimSpace(prose) != "" {
		request := &deciderv1.ReadRequest{Goal: prose}
		for _, text := range spec.GetTexts() {
			request.Given = append(request.Given, text.GetValue())
		}
		for _, name := range secrets.Names(spec) {
			request.Given = append(request.Given, secrets.Placeholder(name))
		}
		if reading, err = loop.AskDecider(ctx, patience, s.options.Decider.Read, request); fault.Is(err, fault.Unimplemented) {
			err = nil
		}
	}
	in = &intake{spec: spec, found: redact.Lift(spec, reading.GetValues())}
	spec.Goal = in.tokens.Hide(spec.GetGoal())
	for _, text := range spec.GetTexts() {
		text.Value = in.tokens.Hide(text.GetValue())
	}
	if spec.GetPlan() != nil {
		spec.Plan = redact.Message(spec.GetPlan(), in.tokens.Hide)
	}
	spec.Url = in.tokens.Hide(spec.GetUrl())
	in.suspects = redact.Suspects(spec, reading.GetValues())
	in.latitude = latitudeOf(spec, reading)
	return in, err
}
