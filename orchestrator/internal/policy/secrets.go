package policy

import (
	"fmt"
	"slices"

	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/secrets"
)

// CheckSecrets refuses a decision that types a secret which is not the run's: the session may still hold
// those of an earlier one.
func CheckSecrets(decision *deciderv1.DecideResponse, spec *saccadev1.RunSpec) error {
	for _, action := range decision.GetAct().GetActions() {
		if name := secrets.Typed(action); name != "" && !slices.Contains(secrets.Names(spec), name) {
			return fmt.Errorf("%q is not a secret that it was offered", name)
		}
	}
	return nil
}
