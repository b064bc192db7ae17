package local

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/goal"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// leastTitle is the fewest words by which a name is told from a chance likeness.
const leastTitle = 3

// read is parse, with a second try for a goal that spells out a title from the page, such as "Backup fails
// every night", whose words would otherwise call for a model.
func read(request *deciderv1.DecideRequest) ([]goal.Clause, bool) {
	text := request.GetGoal()
	clauses, turnsPages := parse(text, request.GetTexts())
	unread := slices.IndexFunc(clauses, func(c goal.Clause) bool { return len(c.Readings) == 0 })
	if unread < 0 {
		return clauses, turnsPages
	}
	// What has been clicked counts too, so that the goal reads the same on later pages.
	var named []*saccadev1.Element
	for _, step := range request.GetHistory() {
		named = append(named, step.GetTarget())
	}
	title := ""
	for _, e := range append(named, request.GetObservation().GetElements()...) {
		name := e.GetName()
		if len(name) > len(title) && strings.Contains(clauses[unread].Text+" ", " "+name+" ") && len(strings.Fields(name)) >= leastTitle && !strings.Contains(name, `"`) {
			title = name
		}
	}
	if title == "" {
		return clauses, turnsPages
	}
	return parse(strings.Replace(text, title, `"`+title+`"`, 1), request.GetTexts())
}
