// Package evidence judges whether a run has succeeded, from its receipts and its pages alone. Who decided its
// steps, and what its check says, are no part of that.
package evidence

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	recordpb "github.com/saccade-run/saccade/proto/saccade/orchestrator/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
	"github.com/saccade-run/saccade/services/words"
)

// Objection is a fact that prevents a success.
type Objection struct {
	Kind   saccadev1.ObjectionKind
	Detail string
	// Mendable says that more steps could set it right, and would send nothing a second time.
	Mendable bool
	// Passing says that the page may yet set it right by itself.
	Passing bool
}

func object(kind saccadev1.ObjectionKind, format string, args ...any) *Objection {
	return &Objection{Kind: kind, Detail: fmt.Sprintf(format, args...)}
}

// move is the dispatched steps of one decision, between two pages. A page is nil if it was not seen.
type move struct {
	steps         []*saccadev1.Step
	before, after *saccadev1.Observation
	// sought is set if a look led to its first page.
	sought bool
}

func (m *move) last() *saccadev1.Step { return m.steps[len(m.steps)-1] }
func (m *move) planned() bool         { return m.last().GetRationale().GetPlanned() }
func (m *move) commands() bool        { return slices.ContainsFunc(m.steps, Commands) }
func (m *move) wrote() bool           { return slices.ContainsFunc(m.steps, Wrote) }

// fixed reports whether it is of a plan that nobody will change.
func (m *move) fixed() bool { return m.planned() && !m.last().GetRationale().GetMendable() }

// loaded reports whether it led to another document.
func (m *move) loaded() bool {
	return slices.ContainsFunc(m.steps, func(s *saccadev1.Step) bool { return effectsOf(s).GetHttpStatus() != 0 || effectsOf(s).GetNewTab() })
}

// left reports whether it led to another address, perhaps within one document.
func (m *move) left() bool {
	return m.loaded() || slices.ContainsFunc(m.steps, func(s *saccadev1.Step) bool { return effectsOf(s).GetNavigated() })
}

func effectsOf(step *saccadev1.Step) *saccadev1.Effects { return step.GetReceipt().GetEffects() }

func named(step *saccadev1.Step) string { return words.Action(step.GetAction(), step.GetTarget()) }

// Edits reports whether a step gave a control a value.
func Edits(step *saccadev1.Step) bool {
	action, target := step.GetAction(), step.GetTarget()
	picks := action.GetClick() != nil && action.GetClick().GetButton() <= saccadev1.MouseButton_MOUSE_BUTTON_LEFT &&
		(target.GetRole() == "option" || target.GetRole() != "button" && target != nil && target.Checked != nil)
	return picks || effect.Types(action) || action.GetSelect() != nil || action.GetCheck() != nil || action.GetUpload() != nil
}

// Commands reports whether a step told the page to do something.
func Commands(step *saccadev1.Step) bool {
	return !Edits(step) && effect.Commands(step.GetAction(), step.GetTarget())
}

// Wrote reports whether a server accepted a write of a step's.
func Wrote(step *saccadev1.Step) bool {
	return slices.ContainsFunc(effectsOf(step).GetWrites(), effect.WriteAccepted)
}

// Dossier is what a run has done and seen. The zero value is an empty one.
type Dossier struct {
	moves []*move
	// page is the latest, and readable the latest that no dialog of the browser's hid.
	page, readable *saccadev1.Observation
	// open is set while more steps may join the last move.
	open bool
	// away is set from a look to the next step. The pages above then stand still, and lookedAt is the latest.
	away     bool
	lookedAt *saccadev1.Observation
}

// Looked notes a move that was made only to see more. What it shows speaks neither for the run nor against it.
func (d *Dossier) Looked() {
	if !d.away {
		d.away, d.open, d.lookedAt = true, false, d.readable
	}
	if len(d.moves) == 0 {
		d.page, d.readable = nil, nil
	}
}

// Took adds a step that was dispatched. The caller may yet add late writes and messages to its receipt.
func (d *Dossier) Took(step *saccadev1.Step) {
	if d.away {
		d.page, d.readable = d.lookedAt, d.lookedAt
	}
	if !d.open {
		d.moves, d.open, d.away = append(d.moves, &move{before: d.readable, sought: d.away}), true, false
	}
	last := d.moves[len(d.moves)-1]
	last.steps = append(last.steps, step)
}

// Saw adds the page as it is now. With nil, it only ends a move.
func (d *Dossier) Saw(page *saccadev1.Observation) {
	if d.away {
		if page.GetDialog() == nil {
			d.lookedAt = page
		}
		return
	}
	if d.page, d.open = page, false; page.GetDialog() == nil {
		d.readable = page
	}
	if len(d.moves) > 0 {
		d.moves[len(d.moves)-1].after = page
	}
}

func (d *Dossier) steps() (all []*saccadev1.Step) {
	for _, m := range d.moves {
		all = append(all, m.steps...)
	}
	return all
}

// Halts returns what forbids any further step; nil if nothing does.
func (d *Dossier) Halts() *Objection {
	for _, step := range d.steps() {
		// What was typed may yet be sent with its form.
		if objection := failedWrite(step); objection != nil && !effect.Types(step.GetAction()) {
			return objection
		}
	}
	if len(d.moves) == 0 || d.open || d.page.GetDialog().GetKind() == "alert" { // the page is not left hanging on that
		return nil
	}
	if last := d.moves[len(d.moves)-1]; last.planned() && last.loaded() {
		if objection := d.errorStatus(); objection != nil {
			return objection
		}
	}
	for _, m := range d.moves {
		if m.wrote() && m.commands() && !isLoginWall(m.before) && isLoginWall(m.after) && !m.leadsToLogin() {
			return object(saccadev1.ObjectionKind_OBJECTION_KIND_LOGIN_WALL, "the step to %s was answered with a login, so what it sent may be lost", named(m.last()))
		}
	}
	if objection, cause := d.standingComplaint(); objection != nil && cause.commands() && (cause.wrote() || cause.fixed()) {
		return objection
	}
	return nil
}

// Against returns what prevents a success now; nil if nothing does.
func (d *Dossier) Against(latitude *recordpb.Latitude) *Objection {
	for _, step := range d.steps() {
		if objection := failedWrite(step); objection != nil {
			return objection
		}
	}
	complaint, _ := d.standingComplaint()
	return cmp.Or(d.Halts(), d.errorStatus(), complaint, d.loginWall(latitude), d.openQuestion(latitude), d.uncommittedEdit(latitude), d.stillSaving())
}

func failedWrite(step *saccadev1.Step) *Objection {
	for _, write := range effectsOf(step).GetWrites() {
		switch {
		case write.GetState() == saccadev1.WriteState_WRITE_STATE_REJECTED:
			return object(saccadev1.ObjectionKind_OBJECTION_KIND_WRITE_REJECTED, "after the step to %s, %s", named(step), words.Write(write))
		case effect.WriteFailed(write), effect.WritePending(write):
			return object(saccadev1.ObjectionKind_OBJECTION_KIND_WRITE_UNANSWERED, "it is not known whether the step to %s took effect: %s", named(step), words.Write(write))
		}
	}
	return nil
}

// errorStatus passes over a start page, or one that a look led to, that the run has worked on: applications are often served for any
// address, with the status 404.
func (d *Dossier) errorStatus() *Objection {
	const firstError = 400
	status, moves := d.page.GetHttpStatus(), d.moves
	for i, m := range d.moves {
		if m.sought {
			moves = d.moves[i:]
		}
	}
	if status < firstError || len(moves) > 0 && moves[0].before.GetHttpStatus() == status && !slices.ContainsFunc(moves, (*move).loaded) {
		return nil
	}
	return object(saccadev1.ObjectionKind_OBJECTION_KIND_ERROR_STATUS, "the server answered with HTTP status %d", status)
}

// newLines returns the lines of text that a move brought.
func (m *move) newLines() []string {
	if m.before == nil {
		return nil
	}
	old := map[string]bool{"": true}
	for line := range strings.SplitSeq(m.before.GetText(), "\n") {
		old[line] = true
	}
	return slices.DeleteFunc(strings.Split(m.after.GetText(), "\n"), func(line string) bool { return old[line] })
}

func shown(page *saccadev1.Observation, is func(*saccadev1.Element) bool) (found []*saccadev1.Element) {
	for _, e := range page.GetElements() {
		if !e.GetHidden() && is(e) {
			found = append(found, e)
		}
	}
	return found
}

func isButton(e *saccadev1.Element) bool {
	return e.GetRole() == "button" || e.GetRole() == "clickable"
}

func inDialog(e *saccadev1.Element) bool { return e.GetLandmark() == "dialog" }
