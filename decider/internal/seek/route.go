package seek

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
)

// towards gives the next look on the way to a door: through the last door of that way which is in sight, or else back.
func (s *Seeker) towards(target int32) []*saccadev1.Action {
	search, way := s.progress.GetSearch(), s.way(target)
	here := append(s.way(search.GetAt()), 0)
	// A drawer may leave the page in sight, and still be in the way.
	if i := slices.IndexFunc(here, func(i int32) bool { return i != 0 && s.doors()[i].GetLayer() }); i >= 0 && !slices.Contains(way, here[i]) && s.doors()[here[i]].GetKind() != navigation && !s.doors()[0].GetLayer() && len(s.page.Visible(s.page.Layered)) > 0 {
		search.At = s.doors()[here[i]].GetParent()
		return s.Close()
	}
	for _, i := range slices.Backward(way) {
		door := s.doors()[i]
		if i == search.GetAt() { // the next door is not where it was
			return nil
		}
		if !slices.Contains(here, door.GetParent()) && door.GetKind() != navigation || slices.Contains(here, i) && door.GetKind() != navigation && door.GetStep().GetFound().GetRole() != "tab" {
			continue
		}
		if actions := s.through(door); len(actions) > 0 && door.GetTries() < mostTries+int32(len(s.doors())) {
			if search.Trying, search.Retreats, search.Before = i, 0, nil; door.GetKind() != navigation {
				for _, e := range s.page.Visible(func(e *saccadev1.Element) bool { return !e.GetDisabled() && e.GetRecord().GetCount() < 2 }) {
					search.Before = append(search.Before, sign(e))
				}
				search.Before = search.Before[:min(len(search.Before), 300)]
			}
			if !search.GetOver() {
				s.doors()[target].Tries++
			}
			return actions
		}
	}
	if search.GetAt() == 0 && target != 0 {
		return nil
	}
	return s.retreat(append([]int32{0}, way...))
}

// Close gives the look that puts the top layer away.
func (s *Seeker) Close() []*saccadev1.Action {
	if closers := s.page.Closers(); len(closers) > 0 {
		return []*saccadev1.Action{verdict.Click(closers[0])}
	}
	return []*saccadev1.Action{verdict.Press("Escape", nil)}
}

// retreat closes what the last door opened, or else loads the nearest place on a way that has an address of its own.
func (s *Seeker) retreat(way []int32) []*saccadev1.Action {
	search := s.progress.GetSearch()
	at := s.doors()[search.GetAt()]
	if search.Retreats++; search.GetRetreats() > mostRetreats {
		return nil
	}
	search.Before = nil
	if parent := s.doors()[at.GetParent()]; at.GetAddress() == parent.GetAddress() && search.GetAt() != 0 && at.GetLayer() && len(s.page.Visible(s.page.Layered)) > 0 {
		if search.At = at.GetParent(); parent.GetLayer() { // the Close button would close both
			return []*saccadev1.Action{verdict.Press("Escape", nil)}
		}
		return s.Close()
	}
	for n, i := range slices.Backward(way) {
		door := s.doors()[i]
		if !door.GetSeen() || n > 0 && door.GetAddress() == s.doors()[way[n-1]].GetAddress() {
			continue
		}
		to := &saccadev1.Navigate{To: &saccadev1.Navigate_Url{Url: door.GetAddress()}}
		if door.GetAddress() == s.page.GetUrl() {
			if search.GetOver() && search.Fallback == nil || slices.Contains(s.way(search.GetAt()), way[len(way)-1]) || s.onlyParts(i) {
				search.At = i // it is the same page, with more of it open
				return nil
			}
			to.To = &saccadev1.Navigate_History{History: saccadev1.HistoryMove_HISTORY_MOVE_RELOAD}
		}
		search.At = i
		return []*saccadev1.Action{{Kind: &saccadev1.Action_Navigate{Navigate: to}}}
	}
	return nil
}

// current gives the steps to the places and the tabs that the page marks as on show.
func (s *Seeker) current() (steps []*saccadev1.PlanStep) {
	for _, e := range s.page.Visible(func(e *saccadev1.Element) bool {
		return e.GetSelected() && (s.page.Navigates(e) || e.GetRole() == "tab") && s.harmless(e) && !Commanding(e) && !effect.LeadsAway(e)
	}) {
		steps = append(steps, s.door(e, part, 0, Want{}).GetStep())
	}
	return steps
}

// home gives the next look that puts back what was on show before a search which has found nothing.
func (s *Seeker) home() []*saccadev1.Action {
	search := s.progress.GetSearch()
	for _, door := range s.doors() { // a row that stayed selected would be swept up by a later command
		if search.GetAt() != 0 || !door.GetSeen() || door.GetKind() != record || door.GetStep().GetFound().GetRole() != "checkbox" || door.GetTries() > 2*mostTries {
			continue
		}
		if boxes := s.page.Pinned(NameOf(door), door.GetStep().GetFound()); len(boxes) == 1 && boxes[0].GetChecked() && !boxes[0].GetHidden() {
			door.Tries += 2 * mostTries
			return []*saccadev1.Action{verdict.Click(boxes[0])}
		}
	}
	for search.GetAt() == 0 && search.GetLooks() > 0 && len(search.GetHomes()) > 0 && s.page.GetFingerprint() != s.doors()[0].GetFingerprint() {
		step := search.GetHomes()[0]
		search.Homes = search.GetHomes()[1:]
		if alike := s.page.Pinned(strings.Join(step.GetGo(), ""), step.GetFound()); len(alike) == 1 && !alike[0].GetSelected() && !alike[0].GetHidden() {
			return []*saccadev1.Action{verdict.Click(alike[0])}
		}
	}
	return nil
}

// onlyParts reports whether nothing but tabs, menus and sections lies between a place and the page. A run may have
// entered something there, which loading the page again would lose.
func (s *Seeker) onlyParts(place int32) bool {
	for at := s.progress.GetSearch().GetAt(); at != place && at != 0; at = s.doors()[at].GetParent() {
		if s.doors()[at].GetKind() != part {
			return false
		}
	}
	return true
}

// through gives the actions that open a door; none if it is not in sight.
func (s *Seeker) through(door *deciderv1.Door) []*saccadev1.Action {
	step := door.GetStep()
	if step.GetScroll() != "" {
		if further := s.page.ScrollList(ground.InContent); further != nil {
			return []*saccadev1.Action{further}
		}
		return nil
	}
	for _, e := range s.page.Pinned(strings.Join(step.GetHover(), "")+NameOf(door)+step.GetIn(), step.GetFound()) {
		switch {
		case e.GetDisabled() || door.GetKind() == navigation && !door.GetSeen() && e.GetHref() != door.GetAddress():
		case e.GetHidden():
		case step.GetSearch() != "":
			return []*saccadev1.Action{verdict.Fill(e, step.GetSearch()), verdict.Press("Enter", e)}
		case len(step.GetHover()) > 0:
			return []*saccadev1.Action{verdict.Hover(e)}
		case step.GetButton() != "":
			return []*saccadev1.Action{verdict.RightClick(e)}
		default:
			return []*saccadev1.Action{verdict.Click(e)}
		}
	}
	return nil
}
