// Package policy holds the orchestrator's rules, free of any I/O: what a caller may ask, what a decider
// may answer, and when a run has stopped making progress.
package policy

import (
	"cmp"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/origins"
	"github.com/saccade-run/saccade/services/secrets"
	"github.com/saccade-run/saccade/services/words"
)

// CheckSpec refuses a run that could not start.
func CheckSpec(spec *saccadev1.RunSpec) error {
	if err := checkAim(spec); err != nil {
		return err
	}
	if extract := spec.GetExtract(); extract != nil && strings.TrimSpace(extract.GetInstruction()) == "" {
		return fault.New(fault.InvalidArgument, "the instruction of the extraction is blank").
			WithHint(`Say what to read, such as "each product's name and price".`)
	}
	if err := CheckSelectors(spec.GetExtract().GetSelector()); err != nil {
		return err
	}
	if spec.GetUrl() != "" {
		if err := inputs.Address(spec.GetUrl()); err != nil {
			return err
		}
	}
	if _, err := origins.Parse(spec.GetAllowedOrigins()); err != nil {
		return err
	}
	if spec.GetSession() != "" {
		if err := inputs.SessionName(spec.GetSession()); err != nil {
			return err
		}
	}
	if err := secrets.CheckSpec(spec); err != nil {
		return err
	}
	if err := checkFiles(spec); err != nil {
		return err
	}
	if _, err := Bind(spec); err != nil {
		return err
	}
	return CheckConditions(spec.GetUntil())
}

// CheckConditions refuses a malformed selector, and text that any page would contain.
func CheckConditions(conditions []*saccadev1.Condition) error {
	for _, condition := range conditions {
		if text := condition.GetText(); text != "" && strings.TrimSpace(text) == "" {
			return fault.New(fault.InvalidArgument, "the text to look for is blank").WithHint("Give words that the page will show.")
		}
		if err := CheckSelectors(condition.GetVisible(), condition.GetHidden()); err != nil {
			return err
		}
	}
	return nil
}

// CheckAction refuses a single command with a malformed selector, address or click.
func CheckAction(action *saccadev1.Action) error {
	if to, ok := action.GetNavigate().GetTo().(*saccadev1.Navigate_Url); ok {
		return inputs.Address(to.Url)
	}
	if len(action.GetUpload().GetFiles()) > 0 {
		return fault.New(fault.InvalidArgument, "only a run has files by name").WithHint("Send each file with StageFile, and give its id in file_ids.")
	}
	return cmp.Or(inputs.CheckClick(action.GetClick()), CheckSelectors(words.Target(action), action.GetDrag().GetDestination()))
}

// CheckSelectors refuses a malformed selector. An empty one is not given, and passes.
func CheckSelectors(selectors ...string) error {
	for _, selector := range selectors {
		if selector == "" {
			continue
		}
		if _, err := inputs.ParseSelector(selector); err != nil {
			return err
		}
	}
	return nil
}
