package interpreter

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

var consentNoun, consentRefused, putsAway = lexicon.Get("consent_noun"), lexicon.Get("consent_refused"), lexicon.Get("puts_away")

// fewInBanner is the most controls that a banner is taken to have.
const fewInBanner = 6

// uncovered tries a step on the elements that are covered. If one fits better than what can be reached, the
// cover is dealt with or reported.
func (r *Run) uncovered(reachable Move, try func(*Run) Move) Move {
	if len(r.Page.GetCovered()) == 0 || reachable.Fit == ground.Exact || reachable.Fit > ground.NoFit && r.ownsLayer() {
		return reachable
	}
	m := try(r.within(r.Page.GetCovered()))
	switch {
	case m.Fit <= reachable.Fit || m.Element == nil:
		return reachable
	case m.Action == nil && m.Stop == nil:
		return m
	}
	way := r.Uncover()
	if way.Action == nil {
		offers := r.Page.Visible(ground.InDialog)
		if len(offers) == 0 {
			offers = r.Page.Visible(ground.IsButton)
		}
		// The cover may be a veil that lifts once the page has loaded, and this reason makes the loop wait.
		way = stop(targetMissing, "%s is covered by a dialog or a banner. Say what to do there first. The page offers: %s.", words.Element(m.Element), labels(offers))
	}
	way.Fit, way.Match = m.Fit, m.Match
	return way
}

// ownsLayer reports whether the dialog on show is one that the run has opened. Putting that away would undo a step.
func (r *Run) ownsLayer() bool {
	last, ok := r.Trail.Latest(func(t Taken) bool { return t.Took() && t.GetAction().GetClick() != nil && t.Stage != uncover })
	moves := r.GetMoves()
	return (ok && !last.Left() || len(moves) > 0 && moves[len(moves)-1].GetStage() == Look) && len(r.Page.Visible(ground.InDialog)) > 0
}

// Uncover finds a way to clear the page that commits the user to nothing: consent is refused, never given.
func (r *Run) Uncover() Move {
	last, _ := r.Trail.Latest(Taken.Took)
	if len(r.Page.GetCovered()) == 0 || len(r.tried(uncover, nil)) >= maxTries {
		return Move{}
	}
	if field := r.lastField(); last.GetAction().GetFill() != nil && field.GetFocused() && !r.ownsLayer() || field.GetExpanded() {
		// A list of suggestions or a calendar. Escape would close a dialog around it, or empty a search field.
		key := "Escape"
		if ground.InDialog(field) || field.GetInputType() == "search" {
			key = "Tab"
		}
		return Move{Fit: ground.Exact, Action: verdict.Press(key, field), Element: field, Stage: uncover}
	}
	var ways []*saccadev1.Element
	if consentNoun.In(lexicon.KeyOf(r.Page.GetText())) {
		ways = r.Page.Named(consentRefused, ground.Pressable)
	}
	if len(ways) == 0 && !r.ownsLayer() {
		marked := len(r.Page.Visible(ground.InDialog)) > 0
		ways = r.Page.Named(putsAway, func(e *saccadev1.Element) bool {
			// Where no dialog is marked, only a page that is all but covered shows whose button it is.
			return ground.Pressable(e) && e.GetRow() == "" && (ground.InDialog(e) || !marked && len(r.Page.GetElements()) <= fewInBanner)
		})
	}
	if i := slices.IndexFunc(ways, func(e *saccadev1.Element) bool { return len(r.tried(uncover, e)) == 0 }); i >= 0 {
		return Move{Fit: ground.Exact, Action: verdict.Click(ways[i]), Element: ways[i], Stage: uncover}
	}
	return Move{}
}
