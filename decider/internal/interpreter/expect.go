package interpreter

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/phrase"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

// expect stops unless a text is on show or gone, or a label has a value. The loop waits before it accepts that.
func expect(r *Run, s Step) Move {
	switch {
	case s.Is != nil:
		return expectValue(r, s)
	case s.GetAbsent() && r.shows(s):
		return stop(saccadev1.Reason_REASON_CHECK_FAILED, "the page still shows %s.", words.Quote(s.name()))
	case !s.GetAbsent() && !r.shows(s) && !r.Announced(s):
		return stop(saccadev1.Reason_REASON_CHECK_FAILED, "the page does not show %s.", words.Quote(s.name()))
	}
	return done
}

func expectValue(r *Run, s Step) Move {
	m := r.inRecord(Step{PlanStep: &saccadev1.PlanStep{Read: s.GetExpect(), In: s.GetIn(), Found: s.GetFound()}, Note: s.Note}, read)
	switch {
	case m.Fit == ground.NoFit || m.Stop != nil:
		return m
	case SameValue(m.Value, s.GetIs()) == s.GetAbsent():
		return stop(saccadev1.Reason_REASON_CHECK_FAILED, "%s is %s.", words.Quote(s.name()), words.Quote(m.Value))
	}
	return done
}

// SameValue reports whether a text is a value. It passes over case and marks, but for a number's sign.
func SameValue(held, wanted string) bool {
	heldState, hasState := State(held)
	if state, isState := State(wanted); isState && hasState {
		return state == heldState
	}
	return lexicon.KeyOf(held) == lexicon.KeyOf(wanted) && strings.HasPrefix(held, "-") == strings.HasPrefix(wanted, "-")
}

// Announced reports whether the page has said an `expect`'s text in answer to the last action, perhaps in a toast
// that has gone since.
func (r *Run) Announced(s Step) bool {
	last, _ := r.Trail.Latest(Taken.Took)
	return s.Is == nil && !s.GetAbsent() && s.GetIn() == "" && slices.ContainsFunc(last.Effects().GetMessages(), func(m *saccadev1.Message) bool {
		return hasAny(m.GetText(), r.Bound(s.PlanStep).GetExpect())
	})
}

// shows reports whether the page has a text. What fields hold is no text of the page's.
func (r *Run) shows(s Step) bool {
	text := r.textIn(s.GetIn())
	visible := r.Page.Among(func(*saccadev1.Element) bool { return true })
	return hasAny(text, s.GetExpect()) || visible.Find(ground.Query{Descriptions: s.wanted(), Least: ground.Exact}).Fit > ground.NoFit ||
		s.GetIn() == "" && slices.ContainsFunc(s.wanted(), func(d phrase.Description) bool { // "the Saved message"
			return d.Role != "" && d.Scope == "" && hasAny(text, []string{d.Name})
		})
}

// textIn gives the text of the rows that have some words, or else that under a heading; all of it for no words.
func (r *Run) textIn(scope string) (text string) {
	if scope == "" {
		return r.Page.GetText() + " ; " + r.Page.GetDialog().GetMessage()
	}
	for _, record := range r.recordsWith(scope) {
		text += strings.Join(record.Cells, " ; ") + " ; "
	}
	if text != "" || !r.hasHeading(scope) {
		return text
	}
	return strings.Join(r.linesUnder(scope), " ; ")
}

func (r *Run) linesUnder(heading string) (lines []string) {
	within := false
	for line := range strings.Lines(r.Page.GetText()) {
		if line = strings.TrimSpace(line); slices.Contains(r.Page.GetHeadings(), line) {
			within = hasAny(line, []string{heading})
		} else if within {
			lines = append(lines, line)
		}
	}
	return lines
}

func (r *Run) hasHeading(name string) bool {
	return hasAny(strings.Join(r.Page.GetHeadings(), " ; "), []string{name})
}

func hasAny(text string, names []string) bool {
	key := lexicon.KeyOf(text)
	return slices.ContainsFunc(names, func(name string) bool { return key.Contains(lexicon.KeyOf(name)) })
}
