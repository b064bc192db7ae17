package local

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var looseWord = lexicon.Get("loose_word")

// lastResort tries the ways to take a clause that need the run so far, or that the scorer has no rule for.
// Each accounts for every word, and takes only an element that has no rival.
func (p *planner) lastResort() move {
	for _, way := range []func(goal.Reading) move{p.asSentence, p.inSequel, p.withinOpened, p.byItsValue, p.byItsOpening, p.byItsSetting} {
		for _, r := range p.clauses[p.at].Readings {
			if r.Extra > 0 {
				continue
			}
			if m := way(r); m.fit > ground.NoFit && m.stop == nil && !typesDescription(r, m) {
				return m
			}
		}
	}
	return move{}
}

// withinOpened drops a scope that names the tab, page or section which the run has just opened.
func (p *planner) withinOpened(r goal.Reading) move {
	last, ok := p.history.latest(func(s step) bool { return s.took() && s.GetAction().GetClick() != nil })
	if !ok || r.Scope.Empty() || last.stage == sending || !slices.ContainsFunc(r.Scope.Descriptions(), func(d goal.Description) bool {
		return d.Scope == "" && d.Role != "row" && lexicon.KeyOf(d.Name).Equal(lexicon.KeyOf(last.GetTarget().GetName()))
	}) {
		return move{}
	}
	r.Scope = goal.Phrase{}
	m := p.plan(r)
	if m.fit == ground.NoFit {
		m = p.asSentence(r)
	}
	if pressable(m.element) && m.element.GetRecord().GetCount() > 1 && m.element.GetRow() != "" { // another record's
		return move{}
	}
	return m
}

// byItsValue serves "change 30 to 10" and "change the 30 in the rows box to 10", where one such field holds 30.
func (p *planner) byItsValue(r goal.Reading) move {
	if r.Action != goal.Set || r.Guessed || !r.Scope.Empty() {
		return move{}
	}
	holders := p.page.Visible(func(e *saccadev1.Element) bool {
		place, holds := strings.CutPrefix(strings.TrimPrefix(r.Target.Bare(), "the ")+" ", e.GetValue()+" ")
		return takesValue(e) && e.GetValue() != "" && holds && !slices.ContainsFunc(lexicon.KeyOf(place).Words(), func(word lexicon.Key) bool {
			return !looseWord.Is(word) && !lexicon.KeyOf(e.GetName()).Contains(word)
		})
	})
	if len(holders) != 1 {
		return move{}
	}
	return p.on(oneOf(holders, ground.Unnamed), func(e *saccadev1.Element) move { return p.giveValue(e, r) })
}

// byItsOpening serves "the box that starts with Email me".
func (p *planner) byItsOpening(r goal.Reading) move {
	opening := lexicon.KeyOf(r.Target.Opening().Bare())
	test, known := map[goal.Action]func(*saccadev1.Element) bool{
		goal.Click: pressable, goal.Open: pressable, goal.Tick: ground.Toggle.Has, goal.Untick: ground.Toggle.Has,
	}[r.Action]
	if !known || opening == "" || !r.Scope.Empty() {
		return move{}
	}
	found := p.page.Visible(func(e *saccadev1.Element) bool { return test(e) && lexicon.KeyOf(e.GetName()).StartsWith(opening) })
	if len(found) != 1 {
		return move{}
	}
	return p.onlyOn(found[0], r)
}

// byItsSetting takes the element whose whole name is among the words, if the page has no namesake and the
// other words only say what kind of control it is, or what page or section it is in: "the profile's Last name".
func (p *planner) byItsSetting(r goal.Reading) move {
	kind, known := map[goal.Action]ground.Kind{
		goal.Click: ground.Anything, goal.Open: ground.Anything, goal.Fill: ground.Field, goal.Clear: ground.Field,
		goal.Set: ground.Control, goal.Choose: ground.List, goal.Tick: ground.Toggle, goal.Untick: ground.Toggle,
	}[r.Action]
	if !known || r.Terse || r.Target.Empty() || r.Target.Quoted() {
		return move{}
	}
	e := p.page.FindInSetting(r.Target.String(), r.Scope.String(), kind, looseWord)
	if e == nil || kind == ground.Anything && takesValue(e) {
		return move{}
	}
	return p.onlyOn(e, r)
}

// onlyOn plans a reading as if it named an element, on a page that has no other.
func (p *planner) onlyOn(e *saccadev1.Element, r goal.Reading) move {
	within := *p
	within.page = p.pageOf([]*saccadev1.Element{e})
	r.Target, r.Scope = goal.NewPhrase("“"+e.GetName()+"”"), goal.Phrase{}
	m := within.plan(r)
	m.fit, m.match = min(m.fit, ground.Partial), ground.Match{}
	return m
}
