package local

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// stage is what a step does for its clause.
type stage string

const (
	// doing carries the clause out.
	doing stage = ""
	// sending does so by sending a form.
	sending stage = "send"
	// The others prepare for it.
	revealing stage = "reveal"
	typing    stage = "type"
	clearing  stage = "dismiss alert"
	// uncovering puts away what lies over the clause's element, and looking scrolls or turns towards it.
	uncovering stage = "uncover"
	looking    stage = "look"
	// turning goes on to the next page of a list.
	turning stage = "turn page"
	// setting does a part of the clause; the page shows when all of it is done.
	setting stage = "set"
	// early does the last clause of its intent before the first sends the form.
	early stage = "early"
	// confirming answers a page that asks whether the clause was meant.
	confirming stage = "confirm"
	// together marks a decision of one action for each of its clauses. In the history, each is a step of its own.
	together stage = "together"
)

// intent ties a step to its clauses. It travels in Rationale.intent, as "clause 2 (reveal): click Help",
// and is all the memory that this decider has.
type intent struct {
	// first and last count from 0.
	first, last int
	stage       stage
}

func (i intent) describe(clauses []goal.Clause) string {
	label := fmt.Sprintf("clause %d", i.first+1)
	if i.last > i.first {
		label += fmt.Sprintf("-%d", i.last+1)
	}
	if i.stage != doing {
		label += " (" + string(i.stage) + ")"
	}
	var texts []string
	for _, clause := range clauses[i.first : i.last+1] {
		texts = append(texts, clause.Text)
	}
	return label + ": " + strings.Join(texts, ", ")
}

var intentLabel = regexp.MustCompile(`^clause ([1-9]\d{0,3})(?:-([1-9]\d{0,3}))?(?: \(([a-z ]+)\))?: `)

func parseIntent(text string) (intent, bool) {
	parts := intentLabel.FindStringSubmatch(text)
	if parts == nil {
		return intent{}, false
	}
	first, _ := strconv.Atoi(parts[1]) // the pattern admits only digits, or nothing
	last, _ := strconv.Atoi(parts[2])
	return intent{first - 1, max(first, last) - 1, stage(parts[3])}, true
}

// step is a step of the history that this decider chose.
type step struct {
	*saccadev1.Step
	intent
}

// took reports whether the action arrived, and the control accepted it.
func (s step) took() bool {
	return s.GetReceipt().GetOutcome() == saccadev1.Outcome_OUTCOME_DELIVERED && !s.GetReceipt().GetFailed()
}

func (s step) effects() *saccadev1.Effects { return s.GetReceipt().GetEffects() }

// left reports whether the step led to another page.
func (s step) left() bool { return s.effects().GetNavigated() || s.effects().GetNewTab() }

// stirred reports whether the page reacted in any way.
func (s step) stirred() bool {
	e := s.effects()
	return e.GetChanged() || s.left() || e.GetRequests()+int32(len(e.GetWrites())+len(e.GetMessages())) > 0 || e.GetDialog() != nil || len(e.GetDownloads()) > 0
}

// completes reports whether the step carried its clause out once. An Enter that the page ignored has
// not sent anything.
func (s step) completes() bool {
	return s.took() && (s.stage == doing || s.stage == sending && (s.stirred() || s.GetAction().GetPress() == nil))
}

// history is the steps so far.
type history []step

// readHistory fails if an action that this decider did not choose has reached the page, for then
// nothing says which clauses are done.
func readHistory(steps []*saccadev1.Step, clauses int) (history, bool) {
	var h history
	done := map[intent]int{} // how many actions of each batch have taken
	for _, s := range steps {
		i, ours := parseIntent(s.GetRationale().GetIntent())
		// A replayed step is this decider's own if it chose it the first time.
		source := cmp.Or(s.GetRationale().GetFirstSource(), s.GetRationale().GetSource())
		if ours && (source == Name || source == Vision) && i.last < clauses {
			own := step{s, i}
			if i.stage == together {
				at := min(i.first+done[i], i.last)
				if own.intent = (intent{first: at, last: at}); own.took() {
					done[i]++
				}
			}
			h = append(h, own)
		} else if s.GetReceipt().GetOutcome() != saccadev1.Outcome_OUTCOME_REFUSED {
			return nil, false
		}
	}
	return h, true
}

// pending gives the first clause that the history does not show as carried out. Clauses are taken in
// order, so all before the latest step's are done.
func (h history) pending(clauses []goal.Clause) int {
	next, times := 0, 0
	for _, s := range h {
		if s.stage == clearing {
			continue
		}
		if s.first > next {
			next, times = s.first, 0
		}
		if s.first == next && s.completes() {
			if times++; times >= clauses[s.first].Count {
				next, times = s.last+1, 0
			}
		}
	}
	return next
}

// latest returns the last step that passes a test.
func (h history) latest(test func(step) bool) (step, bool) {
	for i := len(h) - 1; i >= 0; i-- {
		if test(h[i]) {
			return h[i], true
		}
	}
	return step{}, false
}

func (h history) count(test func(step) bool) int {
	n := 0
	for _, s := range h {
		if test(s) {
			n++
		}
	}
	return n
}

// since returns the steps after the last that passes a test.
func (h history) since(test func(step) bool) history {
	for i := len(h) - 1; i >= 0; i-- {
		if test(h[i]) {
			return h[i+1:]
		}
	}
	return h
}

// entered reports whether the step gave a control a value.
func (s step) entered() bool { return s.took() && s.stage != looking && enters(s.GetAction()) }

func enters(a *saccadev1.Action) bool {
	return a.GetFill() != nil || a.GetType() != nil || a.GetSelect() != nil || a.GetCheck() != nil
}

// unsent returns the steps since a form was last sent or a page left.
func (h history) unsent() history {
	return h.since(func(s step) bool { return s.left() && !s.entered() || s.stage == sending && s.completes() })
}
