package reader

import (
	"cmp"
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
)

func way(least ground.Fit, step *planStep) candidate { return candidate{step: step, least: least} }

// ways lists the steps that a part of a clause may stand for, the likeliest first.
func (t *turn) ways(c clause, part span) (all []candidate) {
	if c.act.is(click, open, hover, tick, untick, doubleClick, rightClick, expand, collapse, command) && len(c.it) > 0 {
		switch {
		case part.pointsBack() || len(part) == 0 && c.act != command:
			part = c.it
		case part.starts("possessive") > 0 && len(c.before) == 0 && !part[0].Capital():
			own := c
			own.before, own.it = c.it, nil
			all = t.ways(own, part)
		}
	}
	if c.act.is(tick, choose) {
		part = part.withoutLast("alone").without("alone", "both")
	}
	all = append(all, t.namedWays(c, part)...)
	if c.act.is(noted, typeIn, fill, set, choose, appendTo) {
		all = append(all, t.valueWays(c, part)...)
	}
	return append(all, t.wholeWays(c, part)...)
}

// pointsBack reports whether words stand for something that was named before: "it", "that product".
func (s span) pointsBack() bool {
	return len(s) > 0 && !s[0].Capital() && (s.is("pronoun") || s.starts("aforesaid") > 0 && s[1:].is("thing"))
}

// namedWays lists the steps for which the words are only the name of an element.
func (t *turn) namedWays(c clause, part span) []candidate {
	name, in := part.String(), c.before.String()
	names := []string{name}
	pressing := &planStep{Click: names, In: in}
	switch c.act {
	case click:
		return []candidate{{step: pressing}}
	case doubleClick:
		return []candidate{{step: &planStep{Click: names, In: in, Count: 2}}}
	case rightClick:
		return []candidate{{step: &planStep{Click: names, In: in, Button: "right"}}}
	case focus:
		m := t.Try(steps(&planStep{Set: names, In: in}).Steps[0])
		return []candidate{{step: &planStep{Click: names}, element: m.Match.Element, move: m}}
	case open, locate:
		return t.openings(c, part)
	case hover:
		return []candidate{{step: &planStep{Hover: names, In: in}}}
	case expand:
		return []candidate{{step: &planStep{Expand: []string{cmp.Or(name, "section")}, In: in}}}
	case collapse:
		return []candidate{{step: &planStep{Expand: []string{cmp.Or(name, "section")}, In: in, To: new("false")}}}
	case drag:
		return dragWays(part)
	case create:
		return append(t.additions(part), rowWays(c, part)...)
	case turnOn:
		return []candidate{{step: tickStep(name, in, true)}, way(ground.Short, &planStep{Expand: []string{"show " + name}, In: in})}
	case tick, accept:
		return []candidate{{step: tickStep(name, in, true)}}
	case dismiss: // 取消 Bike
		if c.chinese() {
			return []candidate{way(ground.Short, tickStep(name, in, false))}
		}
	case command:
		if next := t.clause(1); c.verb.is("erase") && next != nil && next.saves() { // "remove the display name and save"
			return append(rowWays(c, part), way(ground.Synonym, &planStep{Set: names, In: in, To: new("")}))
		}
		return rowWays(c, part)
	case untick, turnOff:
		return []candidate{{step: tickStep(name, in, false)}}
	case toggle:
		m := t.Try(steps(tickStep(name, in, true)).Steps[0])
		return []candidate{{step: tickStep(name, in, !m.Match.Element.GetChecked())}, way(ground.Synonym, pressing)}
	case clearOut, keep:
		label := part.without("held", "within").withoutLast("blank", "stays", "zh_contents").String()
		return []candidate{{step: &planStep{Set: []string{label}, In: in, To: new("")}}, way(ground.Synonym, tickStep(label, in, false))}
	}
	return nil
}

// openings also serves "switch to Dark" and "show hidden files", where what is named is a choice and no place.
func (t *turn) openings(c clause, part span) []candidate {
	in := c.before.String()
	all := []candidate{{step: &planStep{Go: []string{part.String()}, In: in}}}
	if c.verb.starts("says_on") > 0 && len(part) > 0 {
		all = append(all, way(ground.Short, tickStep(slices.Concat(c.verb, part).String(), in, true)))
	}
	if k := t.choice(part, in); k.step.GetSet() != nil && !interpreter.SelectsRow(k.element) && (c.verb.starts("switch") > 0 || ground.Toggle.Has(k.element)) {
		k.least = ground.InContext
		all = append(all, k)
	}
	if c.after.pointsBack() {
		all = append(all, candidate{step: &planStep{Go: []string{"the result"}}})
	}
	return all
}

// rowWays serves the commands whose record is told by position, or stands inside the name of their button: "delete
// the last ticket", "add the Blue Mug to the cart". "Export as CSV" may be a link to the format.
func rowWays(c clause, part span) (all []candidate) {
	if part.without("definite").starts("ordinal") > 0 && len(c.before) == 0 {
		all = append(all, way(ground.Synonym, &planStep{Click: []string{c.verb.String()}, In: part.String()}))
	}
	if i := lastIndex(part, func(t token) bool { return t.Word == "to" }); i > 0 && i+1 < len(part) && slices.ContainsFunc(part[:i], isSpecific) {
		all = append(all, way(ground.Short, &planStep{Click: []string{slices.Concat(c.verb, part[i:]).String()}, In: part[:i].String()}))
	}
	if format := part.without("value_lead", "definite"); c.verb.is("exports") && format.is("file_format") {
		all = append(all, way(ground.Short, &planStep{Click: []string{format.String()}}))
	}
	return all
}

// isSpecific reports whether a word is a name, also that of a file.
func isSpecific(t token) bool { return isName(t) || strings.Contains(t.Word, ".") }

func dragWays(part span) (all []candidate) {
	for _, cut := range cuts(part, drag) {
		thing := []string{cut.value.String()}
		all = append(all, candidate{step: &planStep{Drag: thing, To: new(cut.label.String())}}, way(ground.Unnamed, &planStep{Set: thing, To: new(cut.label.bare())}))
	}
	return all
}

// wholeWays serves the controls that bear the whole clause as their name: "Save as draft", "Hide my address".
func (t *turn) wholeWays(c clause, part span) []candidate {
	if t.cursor.GetTaken() == 0 {
		part = slices.Concat(c.verb, part)
	}
	name, in := []string{part.String()}, c.before.String()
	box := way(ground.Synonym, tickStep(name[0], in, true))
	switch {
	case len(part) == 0 || c.act == create:
	case c.act == noted:
		return []candidate{box, way(ground.Synonym, &planStep{Go: name, In: in})}
	case c.act.is(turnOn, turnOff) && t.cursor.GetTaken() == 0:
		box.least = ground.Short
		return []candidate{box, way(ground.Synonym, &planStep{Click: name, In: in})}
	case c.act.outcome() || c.act.is(clearOut, login, answer, sortBy, keep, fill):
		return []candidate{way(ground.Synonym, &planStep{Click: name, In: in})}
	}
	return nil
}
