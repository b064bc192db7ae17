package policy

import (
	"fmt"
	"slices"
	"strings"

	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/secrets"
	"github.com/saccade-run/saccade/services/words"
)

// CheckSecrets refuses a decision that types a secret which is not the run's: the session may still hold
// those of an earlier one. It also keeps a page from talking a model into showing it a password.
func CheckSecrets(decision *deciderv1.DecideResponse, targets []*saccadev1.Element, spec *saccadev1.RunSpec) error {
	for i, action := range decision.GetAct().GetActions() {
		name, field := secrets.Typed(action), targets[i]
		if name != "" && !slices.Contains(secrets.Names(spec), name) {
			return fmt.Errorf("%q is not a secret that it was offered", name)
		}
		// A goal that has it twice may mean it as the user's name too.
		astray := field != nil && !field.GetSensitive() && !secrets.MentionsPassword(field.GetName()+" "+field.GetPlaceholder()) &&
			strings.Count(spec.GetGoal(), secrets.Placeholder(name)) < 2
		if secrets.NamesPassword(name) && astray && !decision.GetRationale().GetPlanned() {
			return fmt.Errorf("it would type the secret %q into %s, which is no field for a password", name, words.Element(field))
		}
	}
	return nil
}
