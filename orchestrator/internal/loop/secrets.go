package loop

import (
	"cmp"
	"context"
	"slices"

	"github.com/saccade-run/saccade/orchestrator/internal/policy"
	"github.com/saccade-run/saccade/orchestrator/internal/redact"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	recordpb "github.com/saccade-run/saccade/proto/saccade/orchestrator/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/origins"
	"github.com/saccade-run/saccade/services/secrets"
	"github.com/saccade-run/saccade/services/words"
)

// SecretOrigins lists where a run may type its secrets. The start origin is the one that the caller named,
// wherever that has redirected to.
func SecretOrigins(terms *recordpb.Terms) []string {
	allowed := slices.Clone(terms.GetSpec().GetSecretOrigins())
	if start, ok := origins.Of(terms.GetStartUrl()); ok {
		allowed = append(allowed, start.String())
	}
	return allowed
}

// liftTyped makes a secret of each text that a decision gives to a sensitive field, before anything is recorded.
func (l *Loop) liftTyped(ctx context.Context, decision *deciderv1.DecideResponse, targets []*saccadev1.Element) *ending {
	var found []*executorpb.FoundSecret
	for i, action := range decision.GetAct().GetActions() {
		target, answer := targets[i], action.GetAnswerDialog()
		text := cmp.Or(action.GetFill().GetText(), action.GetType().GetText(), answer.GetText())
		password := target.GetInputType() == "password" || answer != nil && secrets.MentionsPassword(l.page.GetDialog().GetMessage())
		if text == "" || !password && !target.GetSensitive() {
			continue
		}
		at := slices.IndexFunc(found, func(s *executorpb.FoundSecret) bool { return s.GetValue() == text })
		if at < 0 {
			at, found = len(found), append(found, redact.LiftTyped(l.Spec, text, password))
			l.forget(found[at], decision)
		}
		switch name := found[at].GetName(); {
		case answer != nil:
			answer.Text, answer.Secret = nil, name
		case action.GetType() != nil && target.GetFilled():
			return ended(saccadev1.Reason_REASON_NO_TEXT_SOURCE, "%s takes a secret, which can only be its whole value. Give all of it", words.Element(target))
		default:
			action.Kind = &saccadev1.Action_Fill{Fill: &saccadev1.Fill{Target: words.Target(action), Secret: name}}
		}
	}
	if len(found) == 0 {
		return nil
	}
	_, err := persist(ctx, l.Outage, l.Session.Client.DeclareSecrets, &executorpb.DeclareSecretsRequest{
		SessionId: l.Session.ID, Found: found, Origins: SecretOrigins(l.Terms), More: true,
	})
	if err != nil {
		return l.broken(ctx, err)
	}
	return nil
}

// forget takes a value that has become a secret out of all that quotes the goal.
func (l *Loop) forget(secret *executorpb.FoundSecret, decision *deciderv1.DecideResponse) {
	value, name := secret.GetValue(), secret.GetName()
	l.planning = redact.Progress(l.planning, secret)
	without := func(why *saccadev1.Rationale) *saccadev1.Rationale {
		if why == nil {
			return nil
		}
		cleaned := redact.Message(why, func(text string) string { return redact.ReplaceWords(text, value, secrets.Placeholder(name)) })
		cleaned.Source, cleaned.FirstSource = why.GetSource(), why.GetFirstSource()
		return cleaned
	}
	l.Run.Goal, decision.Rationale = policy.Title(l.Spec), without(decision.GetRationale())
	for _, step := range l.Run.GetHistory() {
		step.Rationale = without(step.GetRationale())
	}
	l.forgoReplay("nothing but its field showed a text to be a secret. Give that with --secret") // the entry's id would be a hash of the value
}
