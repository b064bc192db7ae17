package local

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

var (
	consentNoun    = lexicon.Get("consent_noun")
	consentGiven   = lexicon.Get("consent_given")
	consentRefused = lexicon.Get("consent_refused")
	putsAway       = lexicon.Get("puts_away")
)

// underCover looks for the clause's element among those that are covered. If one fits better than what
// can be reached, the cover is dealt with or reported.
func (p *planner) underCover(reachable move) (move, bool) {
	if len(p.page.GetCovered()) == 0 || reachable.fit == ground.Exact || reachable.fit > ground.NoFit && p.openedDialog() {
		return move{}, false
	}
	beneath := *p
	beneath.page = p.pageOf(p.page.GetCovered())
	m, _ := beneath.bestReading()
	switch {
	case m.fit <= reachable.fit || m.stop != nil && m.element == nil && reachable.fit > ground.NoFit:
		return move{}, false
	case m.action == nil && m.stop == nil:
		return m, true
	}
	if way := p.uncover(); way.action != nil && p.tried(uncovering) < maxTries {
		return way, true
	}
	what := "what it names"
	if m.element != nil {
		what = words.Element(m.element)
	}
	offers := p.page.Visible(inDialog)
	if len(offers) == 0 {
		offers = p.page.Visible(isButton)
	}
	// The cover may be a veil that lifts once the page has loaded, and this reason makes the loop wait.
	return move{stop: p.stop(saccadev1.Reason_REASON_TARGET_MISSING, "%s is covered by a dialog or a banner. Say in the goal what to do there first. The page offers: %s.",
		what, labels(offers))}, true
}

// openedDialog reports whether the dialog on show is one that the goal asked for. Putting that away would undo a step.
func (p *planner) openedDialog() bool {
	last, ok := p.history.latest(func(s step) bool { return s.took() && s.GetAction().GetClick() != nil && s.stage != uncovering })
	return ok && !last.left() && len(p.page.Visible(inDialog)) > 0
}

// uncover finds a way to clear the page that commits the user to nothing: consent is refused, never given.
func (p *planner) uncover() move {
	last, _ := p.history.latest(step.took)
	if field := p.lastField(); field != nil && last.GetAction().GetFill() != nil && field.GetFocused() {
		// A list of suggestions or a calendar. Escape would close a dialog around it, or empty a search field.
		key := "Escape"
		if inDialog(field) || field.GetInputType() == "search" {
			key = "Tab"
		}
		return move{action: verdict.Press(key, field), element: field, stage: uncovering}
	}
	var ways []*saccadev1.Element
	if consentNoun.In(lexicon.KeyOf(p.page.GetText())) {
		ways = p.named(consentRefused, pressable)
	}
	if len(ways) == 0 && !p.openedDialog() {
		marked := len(p.page.Visible(inDialog)) > 0
		ways = p.named(putsAway, func(e *saccadev1.Element) bool {
			// Where no dialog is marked, only a page that is all but covered shows whose button it is.
			return pressable(e) && e.GetRow() == "" && (inDialog(e) || !marked && len(p.page.GetElements()) <= fewInBanner)
		})
	}
	if i := slices.IndexFunc(ways, func(e *saccadev1.Element) bool { return !p.hasWorked(e, uncovering) }); i >= 0 {
		return move{action: verdict.Click(ways[i]), element: ways[i], stage: uncovering}
	}
	return move{}
}

// fewInBanner is the most controls that a banner is taken to have.
const fewInBanner = 6

// answerConsent carries out "accept the cookies" or "reject cookies", whatever the banner's words for it.
func (p *planner) answerConsent() move {
	said := lexicon.KeyOf(p.clauses[p.at].Text)
	if !consentNoun.In(said) {
		return move{}
	}
	var buttons []*saccadev1.Element
	switch {
	case consentRefused.In(said) || putsAway.In(said):
		buttons = append(p.named(consentRefused, pressable), p.named(putsAway, inDialog)...)
	case consentGiven.In(said):
		buttons = p.named(consentGiven, pressable)
	}
	if len(buttons) == 0 || !consentNoun.In(lexicon.KeyOf(p.page.GetText())) {
		return move{}
	}
	return move{action: verdict.Click(buttons[0]), element: buttons[0]}
}
