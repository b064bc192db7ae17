package interpreter

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
	"github.com/saccade-run/saccade/services/plans"
	"github.com/saccade-run/saccade/services/words"
)

// upload gives some of the run's files to a file input, a control that asks for files, or an area that takes drops.
func upload(r *Run, s Step) Move {
	var files []string
	for _, text := range plans.Files(s.PlanStep) {
		name := plans.FileName(*text)
		if !slices.Contains(r.Files, name) {
			return Move{Fit: ground.Exact, Stop: verdict.Final(verdict.Stop(abstained, "%s is not one of the run's files. %s", words.Quote(name), plans.FilesHint(r.Files)))}
		}
		files = append(files, name)
	}
	found := r.locate(s, func() ground.Match { return findTaker(r, s) })
	return r.on(found, absent(s.name(), ground.Anything), func(e *saccadev1.Element) Move {
		return Move{Action: &saccadev1.Action{Kind: &saccadev1.Action_Upload{Upload: &saccadev1.Upload{Target: "@" + e.GetRef(), Files: files}}}}
	})
}

func isFileInput(e *saccadev1.Element) bool { return e.GetInputType() == "file" }

// findTaker takes a file input before anything else. Another control is tried by clicking it, so it has to be named
// closely, and must not be one that sends a form or leads away.
func findTaker(r *Run, s Step) ground.Match {
	input := r.Page.Among(isFileInput).Find(ground.Query{Descriptions: s.wanted(), Form: r.form()})
	if input.Fit < ground.Short && s.GetIn() == "" {
		if under := r.Page.Visible(func(e *saccadev1.Element) bool {
			return isFileInput(e) && slices.ContainsFunc(s.names(), func(name string) bool { return lexicon.KeyOf(name).Equal(lexicon.KeyOf(e.GetSection())) })
		}); len(under) > 0 {
			input = ground.OneOf(under, ground.Short)
		}
	}
	other := r.Page.Among(func(e *saccadev1.Element) bool {
		sends := e.GetDefaultButton() || e.GetInputType() == "submit" && e.GetForm() != 0
		return ground.IsMultiline(e) || slices.Contains([]string{"button", "clickable", "link"}, e.GetRole()) && !sends && !effect.LeadsAway(e) && e.Checked == nil
	}).Find(ground.Query{Descriptions: s.wanted(), Least: ground.Short})
	if input.Fit < ground.Short && other.Fit > input.Fit {
		return other
	}
	return input
}
