package evidence

import (
	"slices"

	recordpb "github.com/saccade-run/saccade/proto/saccade/orchestrator/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
)

// isLoginWall wants a page to call itself a login: any small form may have a password field. One that asks only
// for a name at first, or for nothing, needs the address of a login too.
func isLoginWall(page *saccadev1.Observation) bool {
	const fewElements = 15
	headed := login().MatchString(page.GetTitle()) || slices.ContainsFunc(page.GetHeadings(), login().MatchString)
	if page.GetBarrier() != saccadev1.Barrier_BARRIER_LOGIN {
		return headed && effect.LoginAddress(page.GetUrl()) && len(page.GetElements()) <= fewElements &&
			len(shown(page, func(e *saccadev1.Element) bool {
				return e.GetEditable() || isButton(e) && login().MatchString(e.GetName())
			})) > 0
	}
	return headed || effect.LoginAddress(page.GetUrl()) || len(shown(page, func(e *saccadev1.Element) bool { return isButton(e) && login().MatchString(e.GetName()) })) > 0
}

// leadsToLogin reports whether a login is what should come of a move, as of logging out or of signing up.
func (m *move) leadsToLogin() bool {
	name := m.last().GetTarget().GetName()
	return leavesAccount().MatchString(name) || slices.ContainsFunc(m.newLines(), passwordChanged().MatchString) || slices.ContainsFunc(m.newMessages(), func(message *saccadev1.Message) bool {
		return !message.GetError() && goodNews().MatchString(message.GetText()) && !complaint().MatchString(message.GetText())
	})
}

func (d *Dossier) loginWall(latitude *recordpb.Latitude) *Objection {
	if !isLoginWall(d.page) {
		return nil
	}
	// From here on the run has been at the wall.
	from := len(d.moves)
	for from > 0 && isLoginWall(d.moves[from-1].before) {
		from--
	}
	typed := false
	for _, m := range d.moves[from:] {
		typed = typed || slices.ContainsFunc(m.steps, func(s *saccadev1.Step) bool { return s.GetTarget().GetInputType() == "password" && Edits(s) })
		if typed && m.commands() && m.loaded() && m.after.GetBarrier() == saccadev1.Barrier_BARRIER_LOGIN && m == d.moves[len(d.moves)-1] && !m.leadsToLogin() {
			return object(saccadev1.ObjectionKind_OBJECTION_KIND_LOGIN_WALL, "the password was sent, and the page asks for it again")
		}
	}
	workedOn := from < len(d.moves) && (typed || d.moves[len(d.moves)-1].planned())
	if latitude.GetLogin() || workedOn || from > 0 && d.moves[from-1].leadsToLogin() {
		return nil
	}
	return object(saccadev1.ObjectionKind_OBJECTION_KIND_LOGIN_WALL, "the run has ended at a login, which its goal did not ask for")
}
