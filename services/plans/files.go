package plans

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

// Files points at the texts by which some steps name the files to upload, so that they can be read or replaced.
func Files(steps ...*saccadev1.PlanStep) (texts []*string) {
	for _, step := range All(&saccadev1.Plan{Steps: steps}) {
		if len(step.GetUpload()) > 0 && step.To != nil {
			texts = append(texts, step.To)
		}
		for i := range step.GetFiles() {
			texts = append(texts, &step.Files[i])
		}
	}
	return texts
}

// FileName gives the name of the run's file that such a text means: its last part, on any system.
func FileName(text string) string {
	text = strings.TrimRight(text, `/\`)
	return text[strings.LastIndexAny(text, `/\`)+1:]
}

// FillGiven puts the caller's texts into a text, and reports whether that leaves no {name}.
func FillGiven(text string, texts []*saccadev1.Text) (filled string, whole bool) {
	whole = true
	filled = Fill(text, func(name string) (string, bool) {
		i := slices.IndexFunc(texts, func(given *saccadev1.Text) bool { return strings.EqualFold(given.GetName(), name) })
		if i < 0 {
			whole = false
			return "", false
		}
		return texts[i].GetValue(), true
	})
	return filled, whole
}

// CheckFiles refuses a plan that uploads anything but the files of those names. A name that rests on what the
// plan will read is left until then.
func CheckFiles(plan *saccadev1.Plan, files []string, texts []*saccadev1.Text) error {
	for place, step := range numbered(plan) {
		if len(step.GetDo()) > 0 { // its steps come next
			continue
		}
		for _, text := range Files(step) {
			if filled, whole := FillGiven(*text, texts); whole && !slices.Contains(files, FileName(filled)) {
				return fault.New(fault.InvalidArgument, "%s uploads %.100q, and the run is given no file of that name", place, FileName(filled)).
					WithHint("%s", FilesHint(files))
			}
		}
	}
	return nil
}

// FilesHint says what to do about a file that is not among a run's.
func FilesHint(files []string) string {
	return fmt.Sprintf("Give it with --upload FILE. The run has %.300s.", cmp.Or(strings.Join(files, ", "), "no files"))
}
