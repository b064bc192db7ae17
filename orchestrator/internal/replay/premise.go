package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	controls "github.com/saccade-run/saccade/services/effect"
)

// mostPremises bounds what is kept of one page.
const mostPremises = 200

// premises is how the controls stood that a run left alone, as digests by the control. A decider takes no step
// for what is already so, and the run's steps are enough only while that stays true.
type premises map[string]string

func controlOf(e *saccadev1.Element) string { return digest(e.GetRole(), e.GetName(), e.GetRow())[:12] }

func standingOf(e *saccadev1.Element) string {
	return digest(fmt.Sprint(e.GetChecked(), e.GetValue()))[:8]
}

// premisesOn takes every box and list for one, since a model may have judged any. A text, and all that a plan
// left alone, counts only if the goal speaks of it.
func (in inputs) premisesOn(page *saccadev1.Observation, moves []Move) premises {
	touched, planned := map[string]bool{}, true
	for _, m := range moves {
		for _, s := range m.dispatched() {
			target := s.GetTarget()
			touched[controlOf(target)], planned = true, planned && s.GetRationale().GetPlanned() && cmp.Or(s.GetRationale().GetFirstSource(), builtIn) == builtIn
			if target.GetRole() == "radio" { // which moves the others of its group
				touched[target.GetSection()+target.GetHint()] = true
			}
		}
	}
	spoken := strings.ToLower(in.spelled)
	mentioned := func(text string) bool {
		return slices.ContainsFunc(word().FindAllString(strings.ToLower(text), 8), func(w string) bool { return len(w) > 2 && strings.Contains(spoken, w) })
	}
	found := premises{}
	for _, e := range page.GetElements() {
		chosen := e.Checked != nil || len(e.GetOptions()) > 0
		if !chosen && !e.GetEditable() || e.GetSensitive() || controls.Searches(e) || touched[controlOf(e)] || e.GetRole() == "radio" && touched[e.GetSection()+e.GetHint()] {
			continue
		}
		if len(found) < mostPremises && (chosen && !planned || mentioned(e.GetName()) || mentioned(e.GetValue())) {
			found[controlOf(e)] = standingOf(e)
		}
	}
	return found
}

// brokenOn returns a control that does not stand as it did; nil if there is none. Of controls that look alike,
// one that does is enough.
func (p premises) brokenOn(page *saccadev1.Observation) (broken *saccadev1.Element) {
	if len(p) == 0 {
		return nil
	}
	differing, held := map[string]*saccadev1.Element{}, map[string]bool{}
	for _, e := range page.GetElements() {
		if e.Checked == nil && len(e.GetOptions()) == 0 && !e.GetEditable() {
			continue
		}
		if control := controlOf(e); p[control] == standingOf(e) {
			held[control] = true
		} else if p[control] != "" {
			differing[control] = e
		}
	}
	for control, e := range differing {
		if !held[control] {
			return e
		}
	}
	return nil
}
