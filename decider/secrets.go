package decider

import (
	"cmp"
	"fmt"
	"strings"

	"google.golang.org/protobuf/proto"

	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/secrets"
)

// secretsAsTexts gives a request as the rungs read it: to them a secret is a named text whose value is
// its placeholder, which is also what a field shows once it holds the secret.
func secretsAsTexts(request *deciderv1.DecideRequest) *deciderv1.DecideRequest {
	if len(request.GetSecrets()) == 0 {
		return request
	}
	request = proto.CloneOf(request)
	for _, name := range request.GetSecrets() {
		request.Texts = append(request.Texts, &saccadev1.Text{Name: name, Value: secrets.Placeholder(name)})
	}
	for _, step := range request.GetHistory() {
		if fill := step.GetAction().GetFill(); fill.GetSecret() != "" {
			fill.Text = secrets.Placeholder(fill.GetSecret())
		}
	}
	return request
}

// nameSecrets makes the actions that would type a placeholder name its secret. Where a placeholder is
// only a part of a text, it stops the run, for the page would get the placeholder itself.
func nameSecrets(answer *deciderv1.DecideResponse, names []string) {
	for _, action := range answer.GetAct().GetActions() {
		fill, dialog := action.GetFill(), action.GetAnswerDialog()
		text := cmp.Or(fill.GetText(), dialog.GetText(), action.GetType().GetText())
		for _, name := range names {
			switch placeholder := secrets.Placeholder(name); {
			case text == placeholder && fill != nil:
				fill.Text, fill.Secret = "", name
			case text == placeholder && dialog != nil:
				dialog.Text, dialog.Secret = nil, name
			case strings.Contains(text, placeholder):
				answer.Verdict = &deciderv1.DecideResponse_Stop{Stop: &deciderv1.Stop{
					Reason: saccadev1.Reason_REASON_NO_TEXT_SOURCE,
					Detail: fmt.Sprintf("The secret %q can only be a field's whole value. Make the whole text the secret.", name),
				}}
				return
			}
		}
	}
}
