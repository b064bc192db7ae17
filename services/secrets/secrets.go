// Package secrets holds what every service must agree on about a run's secrets: what makes a good one,
// what stands in its place, and what may be kept of it.
package secrets

import (
	"slices"

	"google.golang.org/protobuf/proto"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Placeholder is what is shown where a secret's value stood. An executor gives it no meaning: an action
// names a secret in a field of its own.
func Placeholder(name string) string { return "[secret:" + name + "]" }

// Names lists the names of a run's secrets.
func Names(spec *saccadev1.RunSpec) []string {
	var names []string
	for _, secret := range spec.GetSecrets() {
		names = append(names, secret.GetName())
	}
	return names
}

// Carried reports whether a run brings a secret's value along, as a queued run may not.
func Carried(spec *saccadev1.RunSpec) bool {
	return slices.ContainsFunc(spec.GetSecrets(), func(secret *saccadev1.Secret) bool { return secret.GetValue() != "" })
}

// Withheld returns a run's terms without the values of its secrets. Nothing else may be stored.
func Withheld(spec *saccadev1.RunSpec) *saccadev1.RunSpec {
	if !Carried(spec) {
		return spec
	}
	spec = proto.CloneOf(spec)
	for _, secret := range spec.GetSecrets() {
		secret.Value = ""
	}
	return spec
}

// Typed returns the name of the secret that an action types; "" if it types none.
func Typed(action *saccadev1.Action) string {
	return action.GetFill().GetSecret() + action.GetAnswerDialog().GetSecret()
}
