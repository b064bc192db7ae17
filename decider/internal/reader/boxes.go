package reader

import (
	"slices"
	"strconv"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/phrase"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	say "github.com/saccade-run/saccade/services/words"
)

// counted gives the 2 of "first two rows"; 0 for other words.
func counted(s span) int {
	if len(s) < 3 || s[0].Word != "first" {
		return 0
	}
	n, _ := phrase.Number(s[1:2])
	return n
}

func tickStep(name, in string, on bool) *planStep {
	return &planStep{Set: []string{name}, In: in, To: new(strconv.FormatBool(on))}
}

func (c clause) takesManyBoxes() bool {
	object := c.after.without("article")
	return c.act.is(tick, untick, choose, clearOut, turnOn, turnOff) && (object.starts("every")+object.starts("nothing")+counted(object) > 0 || c.verb.is("zh_every"))
}

// boxes reads a clause about several boxes: "tick all except Fax", "select nothing", "tick the first two rows".
func (t *turn) boxes(c clause) (Result, bool) {
	object := c.after.without("article")
	on := !c.act.is(untick, clearOut, turnOff) && object.starts("nothing") == 0
	result := Result{Unrepeatable: "which boxes " + say.Quote(c.text) + " takes depends on the page"}
	if n := counted(object); n > 0 {
		for i := range min(n, 50) {
			result.Steps = append(result.Steps, steps(tickStep("checkbox", "row "+strconv.Itoa(i+1), on)).Steps...)
		}
		t.advance(c)
		return result, true
	}
	rest := object[max(object.starts("every"), object.starts("nothing")):]
	if c.verb.is("zh_every") {
		rest = object
	}
	var excepted span
	if i, n := rest.index("except"); n > 0 {
		rest, excepted = rest[:i], rest[i+n:].withoutLast("zh_besides")
	}
	rest = rest[rest.starts("boxes"):].trimmed()
	if len(rest) > 0 && rest.starts("within") == 0 { // "all the blue ones"
		return Result{Stop: notUnderstood(c.text)}, !c.act.outcome() && c.act != clearOut
	}
	scope := rest.without("within").String() + c.before.String()
	boxes := t.Page.Visible(func(e *saccadev1.Element) bool {
		return ground.IsBox(e) && !e.GetDisabled() && (scope == "" || t.Page.Of([]*saccadev1.Element{e}).Find(ground.Query{Descriptions: phrase.Describe(scope, "checkbox")}).Element != nil)
	})
	for ends := excepted.partEnds(tick); len(excepted) > 0; ends = excepted.partEnds(tick) {
		m := t.Try(steps(tickStep(excepted[:ends[0]].String(), "", false)).Steps[0])
		if m.Match.Element == nil {
			return Result{Stop: verdict.Stop(saccadev1.Reason_REASON_TARGET_MISSING, "For %s: no one box fits %s.", say.Quote(c.text), say.Quote(excepted[:ends[0]].bare()))}, true
		}
		// One that is excepted from ticking is cleared, and a box that ticks all the others would take it along.
		if on {
			result.Steps = append(result.Steps, t.on(m.Match.Element, tickStep("", "", false)))
		}
		boxes = slices.DeleteFunc(boxes, func(e *saccadev1.Element) bool { return e == m.Match.Element || ground.Called(class("selects_all"), e) })
		excepted = excepted[ends[0]:].trimmed()
	}
	if len(boxes) == 0 {
		return Result{}, false
	}
	if slices.ContainsFunc(boxes, func(e *saccadev1.Element) bool { return e.GetForm() != boxes[0].GetForm() }) {
		return Result{Stop: verdict.Stop(abstained, "For %s: the boxes are in several forms. Name the section.", say.Quote(c.text))}, true
	}
	for _, box := range boxes {
		result.Steps = append(result.Steps, t.on(box, tickStep("", "", on)))
	}
	t.cursor.Uncommitted = t.cursor.GetUncommitted() || c.act.outcome()
	t.advance(c)
	return result, true
}

// othersTicked serves "tick A only": beside the boxes that the plan ticks, their form may have none ticked.
func (t *turn) othersTicked(c clause, box *saccadev1.Element) *verdict.Answer {
	for _, e := range t.Page.Visible(func(e *saccadev1.Element) bool {
		return ground.IsBox(e) && e.GetChecked() && e != box && e.GetForm() == box.GetForm()
	}) {
		if !t.Trail.Has(func(taken interpreter.Taken) bool { return t.Current(taken) == e }) && t.mentions(c).In(e.GetName()).Empty() {
			return verdict.Final(verdict.Stop(abstained, "For %s: %s was ticked already. Say whether to untick it.", say.Quote(c.text), ground.Label(e)))
		}
	}
	return nil
}
