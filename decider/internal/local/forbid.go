package local

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/calendar"
	"github.com/saccade-run/saccade/decider/internal/local/goal"
	"github.com/saccade-run/saccade/decider/internal/local/ground"
	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/effect"
	"github.com/saccade-run/saccade/services/words"
)

func prohibits(clauses []goal.Clause) bool {
	return slices.ContainsFunc(clauses, func(c goal.Clause) bool { return c.Negated })
}

// Prohibits reports whether a goal forbids anything.
func Prohibits(request *deciderv1.DecideRequest) bool {
	clauses, _ := read(request)
	return prohibits(clauses)
}

// forbidden stops a move that a negated clause rules out.
func (p *planner) forbidden(m move) *verdict.Answer {
	// "Go to Export, but don't export" forbids the button, not the way to it.
	visits := p.clauses[p.at].Is(goal.Open, goal.Click) && m.stage == doing && (effect.LeadsAway(m.element) || m.element.GetRole() == "tab")
	sends := m.stage == sending && !p.clauses[p.at].Is(goal.Search) && !called(previews, m.element)
	for i, clause := range p.clauses {
		if (!visits || i <= p.at+1) && rulesOut(clause, m, sends, p.page) {
			return verdict.Final(p.stop(abstained, "that would go against %s.", words.Quote(clause.Text)))
		}
	}
	return nil
}

// rulesOut reports whether a clause forbids a move. sends says that the move sends a form.
func rulesOut(clause goal.Clause, m move, sends bool, page *ground.Page) bool {
	if !clause.Negated || m.element == nil || m.action.GetCheck() != nil && !m.action.GetCheck().GetChecked() {
		return false
	}
	return slices.ContainsFunc(clause.Readings, func(r goal.Reading) bool {
		if r.Action == goal.Choose && r.Terse && !r.Target.Empty() { // "don't create it" is no list called Create
			return false
		}
		query := ground.Query{Descriptions: r.Descriptions(), Least: ground.Synonym}
		if r.Action == goal.Choose {
			query.Descriptions = r.Value.Descriptions()
		}
		return sends && aboutSending(r) || page.Find(query).Element == m.element
	})
}

// aboutSending reports whether a reading is "submit", "save it" or the like.
func aboutSending(r goal.Reading) bool {
	said := lexicon.KeyOf(r.Target.Bare())
	rest := commitVerbs.Strip(said)
	return r.Action == goal.Submit || r.Action == goal.Command && rest != said && (rest == "" || generic.Is(rest) || formNoun.Is(rest))
}

// Vet holds a model's decision to what this decider keeps to itself: the goal's prohibitions, and the form in
// which a field takes a date.
func Vet(request *deciderv1.DecideRequest, answer *verdict.Answer) {
	if answer.GetAct() == nil {
		return
	}
	clauses, _ := read(request)
	var page *ground.Page
	if prohibits(clauses) {
		page = ground.NewPage(request.GetObservation())
	}
	elements := request.GetObservation().GetElements()
	for i, action := range answer.GetAct().GetActions() {
		at := slices.IndexFunc(elements, func(e *saccadev1.Element) bool { return e.GetRef() == strings.TrimPrefix(words.Target(action), "@") })
		if at < 0 {
			continue
		}
		stop := vet(move{action: action, element: elements[at]}, clauses, page)
		if stop != nil && i == 0 {
			answer.Verdict = stop.GetVerdict()
		} else if stop != nil { // what comes before it may be all that the goal wants
			answer.GetAct().Actions = answer.GetAct().GetActions()[:i]
		}
		if stop != nil {
			return
		}
	}
}

func vet(m move, clauses []goal.Clause, page *ground.Page) *verdict.Answer {
	e := m.element
	if fill := m.action.GetFill(); fill != nil {
		text, err := calendar.ForField(fill.GetText(), e)
		if err != nil {
			return verdict.Stop(saccadev1.Reason_REASON_NO_TEXT_SOURCE, "For %s, %v.", words.Element(e), err)
		}
		fill.Text = text
	}
	name := lexicon.KeyOf(e.GetName())
	commits := soundsLikeSending(e) && (commitVerbs.In(name) || submitVerbs.In(name)) || e.GetDefaultButton() && e.GetLandmark() != "search" && !passesOn.Is(name)
	sends := m.action.GetClick() != nil && commits || m.action.GetPress().GetKey() == "Enter" && !ground.IsSearchField(e)
	for _, clause := range clauses {
		if !effect.LeadsAway(e) && e.GetRole() != "tab" && rulesOut(clause, m, sends, page) {
			return verdict.Final(verdict.Stop(abstained, "The model chose to %s, which would go against %s.", words.Action(m.action, e), words.Quote(clause.Text)))
		}
	}
	return nil
}

var (
	passesOn = lexicon.Get("passes_on")
	previews = lexicon.Get("previews")
)
