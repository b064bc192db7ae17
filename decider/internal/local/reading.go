package local

import (
	"regexp"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
)

// bestReading takes the reading of the clause that fits the page best, and of those the likeliest. If none
// fits, lacking says what the likeliest did not find.
func (p *planner) bestReading() (best move, lacking func() *verdict.Answer) {
	if m, ok := p.nextBox(); ok {
		return m, nil
	}
	best, lacking = p.bestOfReadings()
	return p.inComingForm(best), lacking
}

func (p *planner) bestOfReadings() (best move, lacking func() *verdict.Answer) {
	clause := p.clauses[p.at]
	for _, reading := range clause.Readings {
		m := p.plan(reading)
		m.extra = max(m.extra, reading.Extra)
		// Clauses are joined only for a name that is on the page whole.
		if reading.Extra > 0 && (m.fit < ground.Short || m.action.GetFill() != nil && !reading.Terse || m.stage == revealing && reading.Action == goal.Set || m.stop != nil || !p.bridges(reading, m)) {
			continue
		}
		if typesDescription(reading, m) {
			continue
		}
		// In "tick Oslo and Porto", Porto is a box before it is a link.
		if reading.Action == goal.Name && best.fit > ground.NoFit && isBox(best.element) && effect.LeadsAway(m.element) {
			continue
		}
		// Where "set Role to Editor for Ada" cannot be one value, its end says whose role it is.
		narrows := best.stop != nil && reading.Action == goal.Set && !reading.Scope.Empty() && m.fit > ground.NoFit && m.stop == nil
		// A list that lacks the option shows that the words were cut in the wrong place.
		narrows = narrows || best.lacksOption() && m.action.GetSelect() != nil && m.fit >= ground.InContext && !reading.Terse
		if m.fit > best.fit || reading.Extra > 0 || narrows {
			best = m
		}
		if best.fit == ground.Exact && (best.stop == nil || reading.Action != goal.Set && !best.lacksOption()) || best.extra > 0 {
			break
		}
		if m.fit == ground.NoFit && lacking == nil {
			lacking = m.missing
		}
	}
	return best, lacking
}

// bridges reports whether a joined reading found one text on the page that runs across its clauses. A name
// from one clause and a row from the next would swallow an instruction.
func (p *planner) bridges(r goal.Reading, m move) bool {
	e := m.match.Element
	valued := r.Action == goal.Choose || r.Action == goal.Set
	if e == nil || valued && takesValue(e) && len(e.GetOptions()) == 0 { // the value goes in whole, or is looked for later
		return true
	}
	option, _ := findOption(e, r.Value)
	boxes := p.page.Visible(isBox)
	namesBox := func(text string) bool {
		return slices.ContainsFunc(boxes, func(box *saccadev1.Element) bool { return lexicon.KeyOf(box.GetName()).Equal(lexicon.KeyOf(text)) })
	}
	for i := p.at; i < p.at+r.Extra; i++ {
		before, after := lexicon.KeyOf(p.clauses[i].Text).Words(), lexicon.KeyOf(p.clauses[i+1].Text).Words()
		if len(before) == 0 || len(after) == 0 {
			continue
		}
		before, after = before[max(0, len(before)-2):], after[:min(2, len(after))]
		spans := func(text string) bool {
			key := lexicon.KeyOf(text)
			return slices.ContainsFunc(before, key.Contains) && slices.ContainsFunc(after, key.Contains)
		}
		// The row of one box in a group has the names of the others, which are no one text.
		joins := func(text string) bool {
			pieces := joint.Split(text, -1)
			for j := 1; j < len(pieces); j++ {
				if slices.ContainsFunc(before, lexicon.KeyOf(pieces[j-1]).EndsWith) && slices.ContainsFunc(after, lexicon.KeyOf(pieces[j]).StartsWith) &&
					!namesBox(pieces[j-1]) && !namesBox(pieces[j]) {
					return true
				}
			}
			return false
		}
		if !spans(e.GetName()) && !spans(e.GetHint()) && !spans(option.GetLabel()) && !spans(strings.Join(m.action.GetSelect().GetOptions(), " ")) &&
			!joins(e.GetSection()) && !joins(e.GetRow()) {
			return false
		}
	}
	return true
}

// joint matches what a goal is cut at, and a name may hold.
var joint = regexp.MustCompile(`(?i)[,.&+，、和与]| and `)
