package policy

import (
	"fmt"
	"path"
	"slices"

	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/plans"
	"github.com/saccade-run/saccade/services/words"
)

// checkFiles refuses files that a step could not tell apart, and a plan that uploads any other.
func checkFiles(spec *saccadev1.RunSpec) error {
	paths, inFolder := map[string]bool{}, map[string]bool{}
	for _, file := range spec.GetFiles() {
		if err := inputs.File(file.GetFolder(), file.GetName()); err != nil {
			return err
		}
		whole, name := path.Join(file.GetFolder(), file.GetName()), inputs.UploadName(file)
		if was, seen := inFolder[name]; paths[whole] || seen && was != (file.GetFolder() != "") {
			return fault.New(fault.InvalidArgument, "the run is given two things with the name %q", name).WithHint("A step knows a file only by its name, so rename one of them.")
		}
		paths[whole], inFolder[name] = true, file.GetFolder() != ""
	}
	return plans.CheckFiles(spec.GetPlan(), inputs.UploadNames(spec), spec.GetTexts())
}

// CheckUploads refuses a decision that uploads a file which is not the run's.
func CheckUploads(decision *deciderv1.DecideResponse, spec *saccadev1.RunSpec) error {
	for _, action := range decision.GetAct().GetActions() {
		for _, name := range action.GetUpload().GetFiles() {
			if !slices.Contains(inputs.UploadNames(spec), name) {
				return fmt.Errorf("%s is not a file that it was offered", words.Quote(name))
			}
		}
	}
	return nil
}
