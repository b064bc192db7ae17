// Package interpreter carries out a plan's typed steps, with one driver for each kind of step and of widget. It
// never sees a goal. All that it remembers is in a Progress, and it stops rather than guesses.
package interpreter

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/phrase"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/plans"
)

// Run is a plan on a page, for one decision.
type Run struct {
	*deciderv1.Progress
	Page  *ground.Page
	Trail Trail
	// Texts are the caller's.
	Texts []*saccadev1.Text
	// Files names what may be uploaded.
	Files []string
	// Ahead is the step that is likely to follow the one in hand; nil at the end.
	Ahead *saccadev1.PlanStep
	// Referee is nil unless a model may settle ties.
	Referee *Referee
}

// Step is a plan's step, with what is known of where it came from.
type Step struct {
	*saccadev1.PlanStep
	Note *deciderv1.StepNote
}

// New takes a run up where its progress left it, and moves it past the steps that the history shows as done.
func New(request *deciderv1.DecideRequest, progress *deciderv1.Progress) *Run {
	r := &Run{Progress: progress, Page: ground.NewPage(request.GetObservation()), Texts: request.GetTexts(), Files: request.GetFiles()}
	if progress.GetSearch() != nil {
		r.Page = r.Page.WithoutEchoes()
	}
	history := request.GetHistory()
	// An action that is not in the history was never sent.
	r.Moves = slices.DeleteFunc(r.Moves, func(m *deciderv1.Move) bool { return int(m.GetAction()) >= len(history) })
	for _, move := range r.GetMoves() {
		if taken := (Taken{history[move.GetAction()], move.GetStep(), move.GetStage()}); taken.Stage != Look {
			if r.Trail = append(r.Trail, taken); taken.Completes() {
				r.Position = max(r.Position, move.GetStep()+1)
			}
		}
	}
	for _, t := range r.Trail.Since(Taken.Completes) {
		if t.Stage == reveal && t.Took() {
			r.Page.Opened = append(r.Page.Opened, t.GetTarget().GetName())
		}
	}
	return r
}

// Try says what a step comes to on the page, if it is the one in hand.
func (r *Run) Try(s Step) Move {
	s.PlanStep = r.Bound(s.PlanStep)
	if r.Page.GetDialog() != nil {
		return answerDialog(r, s)
	}
	if clicks := r.openedInPlace(s); len(clicks) > 0 {
		return editInPlace(r, s, clicks)
	}
	m := r.inRecord(s, drive)
	if m.Fit == ground.NoFit {
		if opening := openInPlace(r, s); opening.Fit > ground.NoFit {
			m = opening
		}
	}
	return r.uncovered(m, func(beneath *Run) Move { return drive(beneath, s) })
}

func drive(r *Run, s Step) Move {
	switch {
	case len(s.GetGo()) > 0:
		return goTo(r, s)
	case len(s.GetFind()) > 0:
		return find(r, s)
	case len(s.GetSet()) > 0:
		return set(r, s)
	case len(s.GetClick()) > 0:
		return click(r, s)
	case s.GetSubmit():
		return submit(r, s)
	case len(s.GetExpect()) > 0:
		return expect(r, s)
	case len(s.GetRead()) > 0:
		return read(r, s)
	case len(s.GetAppend()) > 0:
		return appendTo(r, s)
	case s.GetSearch() != "":
		return search(r, s)
	case len(s.GetSort()) > 0:
		return sortBy(r, s)
	case s.GetFilter() != "":
		return filter(r, s)
	case len(s.GetExpand()) > 0:
		return expand(r, s)
	case len(s.GetHover()) > 0:
		return hover(r, s)
	case len(s.GetDrag()) > 0:
		return drag(r, s)
	case s.GetPress() != "":
		return press(r, s)
	case s.GetScroll() != "":
		return scroll(r, s)
	case s.GetDialog() != "":
		return answerInPage(r, s)
	case s.GetLogin():
		return login(r, s)
	case len(s.GetUpload()) > 0:
		return upload(r, s)
	case s.GetTab() != "":
		return certain(plans.Tab(s.PlanStep))
	}
	return travel(s)
}

// Names gives the list of names of a step that has one, so that they can be read or replaced; nil for any other.
func Names(s *saccadev1.PlanStep) *[]string {
	if s == nil {
		return nil
	}
	for _, names := range []*[]string{&s.Go, &s.Find, &s.Set, &s.Click, &s.Expect, &s.Read, &s.Append, &s.Sort, &s.Expand, &s.Hover, &s.Drag, &s.Each, &s.Upload} {
		if len(*names) > 0 {
			return names
		}
	}
	return nil
}

func (s Step) names() []string {
	if names := Names(s.PlanStep); names != nil {
		return *names
	}
	return nil
}

func (s Step) name() string { return strings.Join(s.names(), " or ") }

func (s Step) wanted() []phrase.Description { return phrase.Describe(s.GetIn(), s.names()...) }

// Bound gives a step with the caller's texts, and the values read, in the place of their names.
func (r *Run) Bound(step *saccadev1.PlanStep) *saccadev1.PlanStep {
	if step == nil || len(r.Texts)+len(r.GetValues()) == 0 {
		return step
	}
	step = proto.CloneOf(step)
	texts := []*string{&step.Words, &step.Search, &step.Filter, &step.Scroll, &step.In, &step.Ask, &step.Answer, &step.Quote, step.To, step.Is}
	lists := []*[]string{Names(step), &step.Options, &step.Files}
	if found := step.GetFound(); found != nil {
		texts, lists = append(texts, &found.Section, &found.Column, &found.Hint), append(lists, &found.Row)
	}
	for _, list := range lists {
		for i := 0; list != nil && i < len(*list); i++ {
			texts = append(texts, &(*list)[i])
		}
	}
	for _, text := range texts {
		if text != nil {
			*text = plans.Fill(*text, r.ValueOf)
		}
	}
	return step
}

// ValueOf gives the text or the value read that has a name.
func (r *Run) ValueOf(name string) (string, bool) {
	for _, value := range slices.Backward(r.GetValues()) {
		if strings.EqualFold(value.GetName(), name) {
			return value.GetValue(), true
		}
	}
	for _, text := range r.Texts {
		if strings.EqualFold(text.GetName(), name) {
			return text.GetValue(), true
		}
	}
	return "", false
}

// within gives the run on a part of its page.
func (r *Run) within(elements []*saccadev1.Element) *Run {
	part := *r
	part.Page = r.Page.Of(elements)
	return &part
}

// locate finds a step's element: the one that it was read for, the one that is as it was found, or else what
// the driver makes of its words.
func (r *Run) locate(s Step, byWords func() ground.Match) ground.Match {
	if e := r.Page.ByRef(s.Note.GetRef()); e != nil {
		return ground.Match{Element: e, Fit: ground.Exact}
	}
	if s.GetFound() == nil {
		return byWords()
	}
	for _, name := range s.names() {
		if alike := r.Page.Pinned(name, s.GetFound()); len(alike) > 0 {
			return ground.OneOf(alike, ground.Exact)
		}
	}
	return ground.Match{}
}
