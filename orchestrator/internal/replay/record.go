package replay

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"

	"google.golang.org/protobuf/encoding/protojson"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// record turns a run that succeeded into an entry, or says why it is not worth one. end.Page is the page
// on which the goal was found done; nil if a check ended the run.
func (in inputs) record(moves []Move, end Move) (store.Entry, error) {
	s := script{Whole: true}
	moves = slices.DeleteFunc(slices.Clone(moves), func(m Move) bool { return len(m.dispatched()) == 0 })
	steps, searched := 0, false
	for i, m := range moves {
		after := end.Page
		if i+1 < len(moves) {
			after = moves[i+1].Page
		}
		stored := move{Origin: origin(m.Page.GetUrl()), Effect: in.recordEffect(m, after), Awaited: m.Awaited, Premises: in.premisesOn(m.Page, moves)}
		for _, taken := range m.dispatched() {
			if taken.GetReceipt().GetFailed() {
				return store.Entry{}, errors.New("one of its actions did not take")
			}
			one, afresh := in.recordStep(taken, m.Page)
			// What is picked after a search depends on the value, also if its words do not show that.
			if d := one.Target; searched && d != nil && mayBeResult(taken.GetTarget()) {
				if searched = false; !strings.Contains(d.words(), slotOpen) {
					d.Among = in.among(taken.GetTarget(), m.Page)
				}
			}
			searched = searched || in.searchesForVar(one)
			if stored.Steps = append(stored.Steps, one); afresh != "" {
				stored.Afresh = afresh
			}
		}
		s.Moves, steps = append(s.Moves, stored), steps+len(stored.Steps)
	}
	if !slices.ContainsFunc(s.Moves, func(m move) bool { return m.Afresh == "" }) {
		return store.Entry{}, errors.New("it has no step that could be replayed")
	}
	if end.Page != nil {
		s.End = in.recordLastPage(moves, end)
	}
	now := time.Now()
	entry := store.Entry{ID: in.theseValues, Goal: in.shown(in.goal), URL: in.start, Vars: in.names, Steps: steps, Created: now, Used: now}
	if !slices.ContainsFunc(in.vars, func(v value) bool { return !in.accountsFor(s, v) }) && !in.choosesUnseen(s) {
		entry.ID = in.anyValues
	}
	var err error
	entry.Script, err = json.Marshal(s)
	return entry, err
}

// accountsFor reports whether a script shows what a var did, so that it will do the same for another
// value. A value that shows nowhere may have steered the run unseen, as "L" picks "Large"; and one that
// is typed may be in a target's words by chance, as "2" is in "Step 2".
func (in inputs) accountsFor(s script, v value) bool {
	var entered, aimed, inControl bool
	for _, m := range s.Moves {
		for _, one := range m.Steps {
			entered = entered || strings.Contains(string(one.Action), v.slot())
			for _, d := range []*description{one.Target, one.Destination} {
				if d != nil && strings.Contains(d.words(), v.slot()) {
					aimed = true
					inControl = inControl || d.InputType != "" && d.InputType != "checkbox" && d.InputType != "radio" && strings.Contains(d.Name, v.slot())
				}
			}
		}
	}
	if entered && dateLike().MatchString(v.text) {
		return false
	}
	if entered && aimed {
		slight := len(v.text) < 3 || len(v.text) < 4 && !strings.ContainsFunc(v.text, unicode.IsLetter)
		return !slight && !inControl
	}
	return entered || aimed
}

// choosesUnseen reports whether a script picks one of several things by words that are neither a var's nor the
// goal's. A var may have decided that, even if another step shows it.
func (in inputs) choosesUnseen(s script) bool {
	spoken := strings.ToLower(in.goal)
	unexplained := func(picked string) bool {
		return !strings.Contains(picked, slotOpen) && !slices.ContainsFunc(word().FindAllString(strings.ToLower(picked), -1), func(w string) bool {
			return len(w) > 2 && strings.Contains(spoken, w)
		})
	}
	for _, m := range s.Moves {
		for _, one := range m.Steps {
			action, d := new(saccadev1.Action), one.Target
			switch {
			case d == nil || d.Among != "" || protojson.Unmarshal(one.Action, action) != nil:
			case action.GetSelect() != nil && unexplained(strings.Join(action.GetSelect().GetOptions(), " ")),
				(d.Role == "radio" || d.Role == "option" || d.Role == "checkbox") && unexplained(d.words()),
				d.Row != "" && action.GetClick() != nil && one.Source != builtIn && unexplained(d.Row):
				return true
			}
		}
	}
	return false
}

func (in inputs) searchesForVar(s step) bool {
	d := s.Target
	return d != nil && (d.Role == "searchbox" || d.Role == "combobox" || d.Landmark == "search" || searching().MatchString(d.Name+" "+d.Hint)) &&
		slices.ContainsFunc(in.vars, func(v value) bool { return strings.Contains(string(s.Action), v.slot()) }) && s.Operation != "select"
}

func mayBeResult(e *saccadev1.Element) bool {
	return e.GetRole() == "link" || e.GetRole() == "option" || e.GetRow() != "" && !e.GetDefaultButton() && !e.GetEditable()
}
