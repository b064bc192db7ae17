package redact

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/plans"
	"github.com/saccade-run/saccade/services/secrets"
)

// Progress returns a progress without a value that has become a secret. One that is also an ordinary word of the
// run's stays wherever it is not plainly the secret.
func Progress(progress *deciderv1.Progress, secret *executorpb.FoundSecret) *deciderv1.Progress {
	if progress == nil {
		return nil
	}
	progress = proto.CloneOf(progress)
	nameSecret(progress.GetPlan(), secret)
	if secret.GetUnmasked() {
		return progress
	}
	return Message(progress, func(text string) string {
		return ReplaceWords(text, secret.GetValue(), secrets.Placeholder(secret.GetName()))
	})
}

// nameSecret puts a secret's {name} into the steps that have it as their value.
func nameSecret(plan *saccadev1.Plan, secret *executorpb.FoundSecret) {
	for _, step := range plans.All(plan) {
		if step.GetTo() == secret.GetValue() && (!secret.GetUnmasked() || slices.ContainsFunc(step.GetSet(), secrets.MentionsPassword)) {
			step.To = new("{" + secret.GetName() + "}")
		}
	}
}

// Portable returns a plan as it may be shown and kept: without the origin that its run started at, and with
// a {name} for each secret.
func Portable(plan *saccadev1.Plan, origin string) *saccadev1.Plan {
	plan = Message(plan, func(text string) string {
		return placeholder().ReplaceAllStringFunc(secrets.WithoutTokens(text), func(one string) string {
			return "{" + one[strings.Index(one, ":")+1:len(one)-1] + "}"
		})
	})
	plan.Url = ""
	if origin == "" {
		return plan
	}
	for _, step := range plans.All(plan) {
		step.Words = strings.ReplaceAll(step.GetWords(), " "+origin+"/", " /")
		for i, place := range step.GetGo() {
			if rest, ok := strings.CutPrefix(place, origin); ok && (rest == "" || strings.ContainsAny(rest[:1], "/?#")) {
				step.Go[i] = "/" + strings.TrimPrefix(rest, "/")
			}
		}
	}
	return plan
}
