package interpreter

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
	"github.com/saccade-run/saccade/services/lazy"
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

var speaksOfFiles = lazy.Regexp(`(?i)\b(drop|drag|browse|upload|attach)\b|上传|拖|选择文件`)

func isFileInput(e *saccadev1.Element) bool { return e.GetInputType() == "file" }

// findTaker takes a file input before anything else. Another control is tried by clicking it, so it has to be named closely.
func findTaker(r *Run, s Step) ground.Match {
	wanted := s.wanted()
	for i, d := range wanted {
		if d.Role == "field" { // here "the field" is one for files
			wanted[i].Role = "file"
		}
	}
	input := r.Page.Among(isFileInput).Find(ground.Query{Descriptions: wanted, Form: r.form()})
	if input.Fit < ground.Short && s.GetIn() == "" {
		if under := r.Page.Visible(func(e *saccadev1.Element) bool {
			return isFileInput(e) && slices.ContainsFunc(s.names(), func(name string) bool { return lexicon.KeyOf(name).Equal(lexicon.KeyOf(e.GetSection())) })
		}); len(under) > 0 {
			input = ground.OneOf(under, ground.Short)
		}
	}
	if input.Fit >= ground.Short {
		return input
	}
	if other := r.Page.Among(mayAskForFiles).Find(ground.Query{Descriptions: s.wanted(), Least: ground.Short}); other.Fit > ground.NoFit {
		return other
	}
	// An area for drops bears a whole sentence, of which a part will do.
	if areas := r.Page.Visible(func(e *saccadev1.Element) bool {
		return mayAskForFiles(e) && speaksOfFiles().MatchString(e.GetName()) &&
			slices.ContainsFunc(s.names(), func(name string) bool {
				return lexicon.KeyOf(name).Len() > 0 && lexicon.KeyOf(e.GetName()).Contains(lexicon.KeyOf(name))
			})
	}); len(areas) > 0 && input.Fit == ground.NoFit && s.GetIn() == "" {
		return ground.OneOf(areas, ground.Partial)
	}
	return input
}

// mayAskForFiles leaves out what a click would send a form with, follow or switch.
func mayAskForFiles(e *saccadev1.Element) bool {
	sends := e.GetDefaultButton() || e.GetInputType() == "submit" && e.GetForm() != 0
	return ground.IsMultiline(e) || slices.Contains([]string{"button", "clickable", "link"}, e.GetRole()) && !sends && !effect.LeadsAway(e) && e.Checked == nil
}
