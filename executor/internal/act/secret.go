package act

import (
	"fmt"

	"github.com/saccade-run/saccade/executor/internal/tab"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/origins"
	"github.com/saccade-run/saccade/services/secrets"
)

// textOrSecret returns what the action types: its text, or the value of the secret that it names.
func (a *attempt) textOrSecret(text string) (string, error) {
	name := secrets.Typed(a.Action)
	if name == "" {
		return text, nil
	}
	if text != "" {
		return "", fault.New(fault.InvalidArgument, "the action has both a text and a secret").WithHint("Set one of them.")
	}
	secret, err := a.tab.Group().Secrets.Get(name)
	a.secret = &secret
	return secret.Value, err
}

// originOf asks a document, since its address does not tell: a blank frame has its maker's origin, and a sandboxed
// one has none.
func (a *attempt) originOf(d *tab.Document) (origin string, err error) {
	err = d.Call(a.ctx, "origin", nil, &origin)
	return origin, err
}

// allowSecretIn refuses a secret that is not meant for a document.
func (a *attempt) allowSecretIn(d *tab.Document) error {
	if a.secret == nil {
		return nil
	}
	origin, err := a.originOf(d)
	if err != nil {
		return err
	}
	return a.allowSecretAt(origin)
}

func (a *attempt) allowSecretAt(address string) error {
	if a.secret.Allows(address) {
		return nil
	}
	place := "a frame that has no origin"
	if origin, ok := origins.Of(address); ok {
		place = origin.String()
	}
	return &tab.Refusal{Reason: "secret_origin", Detail: fmt.Sprintf("the secret %q may not be typed on %s", a.secret.Name, place)}
}

func (a *attempt) secretForDialog(action *saccadev1.AnswerDialog) (string, error) {
	text, err := a.textOrSecret(action.GetText())
	if err != nil {
		return "", err
	}
	return text, a.allowSecretAt(a.tab.State().DialogURL)
}

// maskReading has what a field made of a secret, by cutting or filtering it, masked like the secret.
func (a *attempt) maskReading(read reading) {
	if a.secret != nil && !a.secret.Unmasked && read.Value != nil && !read.Unchanged {
		a.tab.Group().Secrets.AlsoMask(a.secret.Name, *read.Value)
	}
}
