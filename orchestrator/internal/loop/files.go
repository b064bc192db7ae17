package loop

import (
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/inputs"
)

// withFileIDs gives an upload as the executor takes it, and any other action as it is.
func (l *Loop) withFileIDs(action *saccadev1.Action) *saccadev1.Action {
	if action.GetUpload() == nil {
		return action
	}
	upload := &saccadev1.Upload{Target: action.GetUpload().GetTarget()}
	for _, name := range action.GetUpload().GetFiles() {
		for i, file := range l.Spec.GetFiles() {
			if inputs.UploadName(file) == name {
				upload.FileIds = append(upload.FileIds, l.Terms.GetFileIds()[i])
			}
		}
	}
	return &saccadev1.Action{Kind: &saccadev1.Action_Upload{Upload: upload}}
}
