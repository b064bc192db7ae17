package reader

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/verdict"
	"github.com/saccade-run/saccade/services/plans"
	say "github.com/saccade-run/saccade/services/words"
)

// upload reads "upload photo.png to Avatar", if the run has that file.
func (t *turn) upload(c clause) Result {
	for _, cut := range cuts(c.after, typeIn) {
		whole, bare := plans.FileName(cut.value.bare()), plans.FileName(cut.value.without("article").bare())
		at := slices.Index(t.Files, whole)
		if at < 0 {
			at = slices.IndexFunc(t.Files, func(file string) bool { return file == bare || "file "+file == bare })
		}
		if at >= 0 && cut.marked && !strings.Contains(t.Files[at], "{") {
			return steps(&planStep{Upload: []string{cut.label.String()}, To: new(t.Files[at]), In: c.before.String()})
		}
	}
	return Result{Stop: verdict.Stop(abstained, "For %s: name one of the run's files and its place, as in: upload photo.png to Avatar. %s", say.Quote(c.text), plans.FilesHint(t.Files))}
}
