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
	if s.Is != nil {
		m := r.inRecord(Step{PlanStep: &saccadev1.PlanStep{Read: s.GetExpect(), In: s.GetIn(), Found: s.GetFound()}}, read)
		state, isState := State(s.GetIs())
		held, hasState := State(m.Value)
		same := lexicon.KeyOf(m.Value) == lexicon.KeyOf(s.GetIs()) && strings.HasPrefix(m.Value, "-") == strings.HasPrefix(s.GetIs(), "-") || isState && hasState && state == held
		switch {
		case m.Fit == ground.NoFit || m.Stop != nil:
			return m
		case same == s.GetAbsent():
			return stop(saccadev1.Reason_REASON_CHECK_FAILED, "%s is %s.", words.Quote(s.name()), words.Quote(m.Value))
		}
		return done
	}
	if shown := r.shows(s); shown && s.GetAbsent() {
		return stop(saccadev1.Reason_REASON_CHECK_FAILED, "the page still shows %s.", words.Quote(s.name()))
	} else if !shown && !s.GetAbsent() {
		return stop(saccadev1.Reason_REASON_CHECK_FAILED, "the page does not show %s.", words.Quote(s.name()))
	}
	return done
}

// shows reports whether the page has a text, or has said it in answer to the last action, perhaps in a toast that
// has gone since. What fields hold is no text of the page's.
func (r *Run) shows(s Step) bool {
	texts := []string{r.Page.GetText(), r.Page.GetDialog().GetMessage()}
	if last, _ := r.Trail.Latest(Taken.Took); !s.GetAbsent() {
		for _, message := range last.Effects().GetMessages() {
			texts = append(texts, message.GetText())
		}
	}
	if s.GetIn() != "" {
		texts = nil
		for _, record := range r.recordsWith(s.GetIn()) {
			texts = append(texts, record.Cells...)
		}
	}
	text := lexicon.KeyOf(strings.Join(texts, " ; "))
	return slices.ContainsFunc(s.GetExpect(), func(name string) bool { return text.Contains(lexicon.KeyOf(name)) }) ||
		r.Page.Among(func(*saccadev1.Element) bool { return true }).Find(ground.Query{Descriptions: s.wanted(), Least: ground.Exact}).Fit > ground.NoFit ||
		s.GetIn() == "" && slices.ContainsFunc(s.wanted(), func(d phrase.Description) bool {
			return d.Role != "" && d.Scope == "" && text.Contains(lexicon.KeyOf(d.Name))
		})
}
