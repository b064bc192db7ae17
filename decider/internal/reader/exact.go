package reader

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// candidate is a step that a clause's next words may stand for, as they stand.
type candidate struct {
	step *planStep
	// element is what the step is for, if its words do not say.
	element *saccadev1.Element
	// least is the worst fit that counts.
	least ground.Fit
	move  interpreter.Move
	// end is where its words end, among those after the verb.
	end int
	// open says that it ends in a text without quotes, of which the next words may be more.
	open bool
}

// firm reports whether the words need no second look. Far from where they were meant, they need to fit well.
func (k candidate) firm(c clause, away bool) bool {
	switch {
	case k.move.Stop != nil && k.move.Stop.GetStop().GetReason() != saccadev1.Reason_REASON_TARGET_MISSING && k.move.Fit >= ground.Short && !c.act.outcome() && !away && len(k.move.Match.Tied) > 0:
		return false
	case k.move.Stop != nil:
		return false
	case c.act.outcome() && k.move.Unwritten:
		return false
	case away || c.act.outcome():
		return k.move.Fit >= ground.Hinted
	}
	return k.move.Fit > ground.NoFit
}

// partEnds lists where the first part of some words may end: at each joint, and in notes after each value.
func (s span) partEnds(a act) (ends []int) {
	depth := 0
	for i := 1; i < len(s); i++ {
		depth += map[string]int{"(": 1, ")": -1}[s[i-1].Word]
		valued := a.is(noted, set, fill) && i > 1 && (s[i-1].Literal() || s[i-1:].starts("switched") > 0) && s[i:].starts("function_word") == 0 && !isMark(s[i])
		if joint := s[i:].starts("joint") > 0 && !s[i].Capital() || s[i].Word == "or" || s[i].Word == "/" && a == open; s[i:].without("opens").starts("same_for") > 0 && s[i].Word == "(" || depth <= 0 && (joint && s[i-1:].starts("joint") == 0 || valued) {
			ends = append(ends, i)
		}
	}
	return append(ends, len(s))
}

// exact finds the step for which a clause's next words fit the page best. A name may run over a joint, as in
// "Terms and Conditions", but only if the page has it whole.
func (t *turn) exact(c clause) (best candidate) {
	taken := int(t.cursor.GetTaken())
	rest := c.after[taken:].trimmed()
	skipped := slices.IndexFunc(c.after[taken:], func(own token) bool { return len(rest) > 0 && own.From == rest[0].From })
	ends := rest.partEnds(c.act)
	for n, end := range ends[:min(len(ends), 8)] {
		k := t.bestOf(c, rest[:end], end < len(rest))
		k.end = taken + max(skipped, 0) + end
		whole := n > 0 && k.move.Fit >= ground.Short && k.move.Stop == nil && !k.open && k.move.Match.Element != nil && t.bridges(k, rest[:end], ends[0])
		if n == 0 || whole || best.move.Fit <= ground.Unnamed && k.move.Fit > best.move.Fit && k.step.GetSet() != nil && k.move.Stop == nil {
			best = k
		} else if best.open && best.end == taken+skipped+ends[n-1] && !t.startsMore(c, rest[ends[n-1]:end].trimmed()) && k.move.Fit >= best.move.Fit && k.open {
			best = k
		}
	}
	return best
}

// bridges reports whether what was found has words from both sides of a joint.
func (t *turn) bridges(k candidate, said span, joint int) bool {
	e := k.move.Match.Element
	own := lexicon.KeyOf(e.GetName() + " " + e.GetSection() + " " + e.GetRow() + " " + k.step.GetTo())
	return own.Contains(lexicon.KeyOf(said[joint-1 : min(len(said), joint+2)].String()))
}

// startsMore reports whether the words after a text are an order of their own, and no more of the text.
func (t *turn) startsMore(c clause, next span) bool {
	c.before = nil
	t2 := *t
	return t2.bestOf(c, next, false, true).move.Fit > ground.Unnamed || next.has("value_lead") || next.hasLiteral() || slices.ContainsFunc(next, isDatum) && len(next) > 1
}

// bestOf tries each way to take a part of a clause. A later part may also be a note, with no verb of its own.
func (t *turn) bestOf(c clause, part span, more bool, later ...bool) (best candidate) {
	if t.Ahead = t.Guess(t.cursor, 1); more {
		t.Ahead = &planStep{Click: []string{c.after[slices.IndexFunc(c.after, func(own token) bool { return own.From == part.last().From })+1:].trimmed().String()}}
	}
	all := t.ways(c, part)
	if (t.cursor.GetTaken() > 0 || len(later) > 0) && c.act != noted {
		all = append(all, t.ways(clause{act: noted, it: c.it}, part)...)
	}
	for _, k := range all {
		step := steps(k.step).Steps[0]
		if k.element != nil {
			step = t.on(k.element, k.step)
		}
		if step.Note.Gesture = c.act.is(typeIn, fill, clearOut); k.move.Fit == ground.NoFit && k.move.Lacks == "" {
			k.move = t.Try(step)
		} else if k.element != nil && k.move.Stop == nil {
			fit := k.move.Fit
			k.move = t.Try(step)
			k.move.Fit = min(k.move.Fit, fit)
		}
		// Words with no verb of clicking may be a field's label, and clicking a field achieves nothing.
		idle := len(k.step.GetClick())+len(k.step.GetGo()) > 0 && !c.act.is(click, focus, open, doubleClick, rightClick) && ground.TakesValue(k.move.Match.Element)
		if k.move.Fit < k.least || idle || k.move.Unwritten && !c.act.is(typeIn, fill, set) {
			k.move = interpreter.Move{Lacks: k.move.Lacks, Kind: k.move.Kind}
		}
		if rank(k) > rank(best) || best.step == nil || rank(best) == 0 && best.move.Lacks == "" {
			best = k
		}
	}
	return best
}

func rank(k candidate) int {
	switch {
	case k.move.Fit == ground.NoFit:
		return 0
	case k.move.Stop != nil && len(k.move.Match.Tied) == 0, k.move.Unwritten:
		return 1 + int(k.move.Fit)/4
	}
	return 2 + int(k.move.Fit)
}

// ways lists the steps that a part of a clause may stand for, the likeliest first.
func (t *turn) ways(c clause, part span) (all []candidate) {
	in := c.before.String()
	if c.act.is(click, open, hover, tick, untick, doubleClick, rightClick, expand, collapse, command) && len(c.it) > 0 {
		if part.is("pronoun") || len(part) == 0 && c.act != command {
			part = c.it
		} else if part.starts("possessive") > 0 && in == "" && !part[0].Capital() {
			own := c
			own.before, own.it = c.it, nil
			all = t.ways(own, part)
		}
	}
	if c.act.is(tick, choose) {
		part = part.withoutLast("alone")
	}
	name := []string{part.String()}
	add := func(least ground.Fit, step *planStep) { all = append(all, candidate{step: step, least: least}) }
	switch c.act {
	case click:
		add(0, &planStep{Click: name, In: in})
	case doubleClick:
		add(0, &planStep{Click: name, In: in, Count: 2})
	case rightClick:
		add(0, &planStep{Click: name, In: in, Button: "right"})
	case focus:
		m := t.Try(steps(&planStep{Set: name, In: in}).Steps[0])
		all = append(all, candidate{step: &planStep{Click: name}, element: m.Match.Element, move: m})
	case open, locate:
		if add(0, &planStep{Go: name, In: in}); c.after.is("pronoun") {
			add(0, &planStep{Go: []string{"the result"}})
		}
	case hover:
		add(0, &planStep{Hover: name, In: in})
	case expand, collapse:
		add(0, &planStep{Expand: []string{cmp.Or(name[0], "section")}, In: in, To: map[bool]*string{true: new("false")}[c.act == collapse]})
	case drag:
		for _, cut := range cuts(part, drag) {
			add(0, &planStep{Drag: []string{cut.value.String()}, To: new(cut.label.String())})
			add(ground.Unnamed, &planStep{Set: []string{cut.value.String()}, To: new(cut.label.bare())})
		}
	case tick, untick, turnOn, turnOff, accept:
		add(0, tickStep(name[0], in, !c.act.is(untick, turnOff)))
	case toggle:
		m := t.Try(steps(tickStep(name[0], in, true)).Steps[0])
		add(0, tickStep(name[0], in, !m.Match.Element.GetChecked()))
		add(ground.Synonym, &planStep{Click: name, In: in})
	case clearOut, keep:
		label := part.without("held", "within").withoutLast("blank", "stays").String()
		add(0, &planStep{Set: []string{label}, In: in, To: new("")})
		add(ground.Synonym, tickStep(label, in, false))
	}
	if c.act.is(noted, typeIn, fill, set, choose, appendTo) {
		all = append(all, t.valueWays(c, part)...)
	}
	if c.act.outcome() || c.act.is(noted, clearOut, login, answer, sortBy, keep, fill) {
		// A control may bear the whole clause as its name: "Save as draft".
		whole := part
		if t.cursor.GetTaken() == 0 {
			whole = slices.Concat(c.verb, part)
		}
		if step := (&planStep{Click: []string{whole.String()}, In: in}); c.act == noted && len(whole) > 0 {
			add(ground.Synonym, &planStep{Go: step.Click, In: in})
			add(ground.Synonym, tickStep(whole.String(), in, true))
			all[len(all)-2], all[len(all)-1] = all[len(all)-1], all[len(all)-2]
		} else if len(whole) > 0 && !c.act.is(create) {
			add(ground.Synonym, step)
		}
	}
	return all
}

// cut is some words as a label and a value.
type cut struct {
	label, value span
	// marked says that a word or a sign parts the two.
	marked bool
}

// cuts lists the ways to part words into a label and a value. The verb says which comes first.
func cuts(s span, a act) (all []cut) {
	var bare []cut
	for i := 1; i < len(s); i++ {
		if n := s[i:].starts("gives"); n > 0 && i+n < len(s) && (a != typeIn || s[i].Word != "to" || s[i+n].Literal()) && a != drag {
			label := s[:i].withoutLast("along")
			if from, _ := label.index("former_lead"); from > 0 && a == set {
				label = label[:from]
			}
			all = append(all, cut{label, s[i+n:], true})
		}
		if n := s[i:].starts(map[bool]string{true: "onto", false: "into"}[a == drag]); n > 0 && i+n < len(s) && (!a.is(set, noted) || s[i].Word == "as" || s[i].Word == "for" || s[i-1].Literal() && a == noted) {
			all = append(all, cut{s[i+n:], s[:i], true})
		}
		if s[i].Han() && s[i].Joined || s[i:].starts("gives") > 0 || s[i-1:].starts("gives") > 0 {
			continue
		}
		bare = append([]cut{{s[:i], s[i:], false}}, bare...)
	}
	if a.is(appendTo, drag) {
		return all
	}
	return append(all, bare...)
}

// valueWays lists the steps that give a control a value.
func (t *turn) valueWays(c clause, part span) (all []candidate) {
	part = part.without("form_lead")
	add := func(label, value span, in string, least ground.Fit) {
		k := candidate{step: &planStep{Set: []string{label.String()}, In: in, To: t.text(value, label)}, least: least}
		k.open = len(value) > 0 && value.last().To == part.last().To && !value.last().Literal()
		if c.act == appendTo {
			k.step.Set, k.step.Append = nil, k.step.GetSet()
		}
		if _, isState := stateOf(value); len(value) > 1 && isDatum(value[0]) && value[1:].starts("at") > 0 && c.act == set || k.step.To == nil && (least > 0 && !isState || c.act == appendTo) {
			return
		}
		all = append(all, k)
	}
	if len(part) == 0 {
		return nil
	}
	if len(c.before) > 0 {
		labels, values := c.before, part
		if ends := labels.partEnds(noted); len(ends) > 1 && len(c.after.partEnds(c.act)) == len(ends) { // From 和 To 分别填 Oslo 和 Bergen
			n := len(c.after[:t.cursor.GetTaken()+1].partEnds(c.act)) - 1
			labels = labels[append([]int{0}, ends...)[n]:ends[n]].trimmed()
		}
		add(labels, values, "", 0)
	}
	for _, cut := range cuts(part, c.act) {
		least := ground.Synonym
		if cut.marked {
			least = map[bool]ground.Fit{true: ground.Partial}[c.act == noted]
		}
		add(cut.label, cut.value, c.before.String(), least)
		if c.act == choose && !cut.marked { // "select Business class"
			add(cut.value, cut.label, c.before.String(), least)
		}
	}
	switch value := t.text(part, nil); {
	case c.act == choose:
		step, found := t.Choice(part.String(), c.before.String())
		k := candidate{step: step, element: found.Element, move: interpreter.Move{Fit: found.Fit, Match: found}}
		if len(found.Tied) > 0 {
			k.move.Stop = interpreter.Ambiguous(found.Tied)
		} else if found.Element == nil {
			k.move.Lacks, k.move.Kind = part.bare(), ground.Choice
		}
		all = append([]candidate{k}, all...)
	case c.act == fill || c.act == typeIn && (value == nil || t.named(part) != nil): // "fill in the email"
		add(part, nil, c.before.String(), 0)
	case c.act.is(typeIn, appendTo) && value != nil && !part.endsAtField():
		m := t.UnnamedField(*value)
		step := &planStep{Set: []string{""}, To: value}
		if c.act == appendTo {
			step = &planStep{Append: []string{""}, To: value}
		}
		all = append(all, candidate{step: step, element: m.Element, move: m, open: !part.last().Literal()})
	}
	return all
}

// endsAtField reports whether words go on to name where they are to be typed.
func (s span) endsAtField() bool {
	i, n := s.index("into")
	return i > 0 && i+n < len(s) && (s[i].Word == "into" || s[i-1].Literal() || isName(s[i+n]) || s.ends("role") > 0 || s[i+n:].starts("definite") > 0)
}

// named gives the caller's text that some words name; nil if there is none.
func (t *turn) named(s span) *string {
	key := lexicon.KeyOf(s.withoutLast("role").String())
	if i := slices.IndexFunc(t.Texts, func(text *saccadev1.Text) bool { return key.Equal(lexicon.KeyOf(text.GetName())) }); i >= 0 && !s.hasLiteral() {
		return new(t.Texts[i].GetValue())
	}
	return nil
}

// text finds what to enter: a text that the caller named, what the words spell out, or the caller's one text
// without a name. It is nil where the words only describe one.
func (t *turn) text(value, label span) *string {
	if len(value) == 0 {
		value = label
	} else if spelled, ok := value.spelled(); ok && t.named(value) == nil {
		return &spelled
	}
	typed := 0
	for _, c := range t.clauses {
		if c.act.is(typeIn, fill, set, search) {
			typed++
		}
	}
	if named := t.named(value); named != nil || len(t.Texts) != 1 || typed != 1 || t.Texts[0].GetName() != "" || value.hasLiteral() {
		return named
	}
	return new(t.Texts[0].GetValue())
}

// take makes a candidate the next step.
func (t *turn) take(c clause, k candidate) Result {
	if k.move.Stop != nil && (k.element != nil || len(k.move.Match.Tied) > 0 || k.step.GetSet() != nil && k.step.GetSet()[0] == "") {
		return Result{Stop: k.move.Stop}
	}
	result, e := steps(k.step), k.move.Match.Element
	if k.element != nil {
		result.Steps[0] = t.on(k.element, k.step)
	}
	result.Steps[0].Note.Gesture = c.act.is(typeIn, fill, clearOut)
	if c.act == toggle || k.move.Unwritten {
		result.Unrepeatable = "what " + strconv.Quote(c.text) + " enters is not the same each time"
	}
	if c.act.is(tick, choose) && ground.IsBox(e) && (c.after.ends("alone") > 0 || c.after.ends("no_more") > 0) {
		result.Stop = t.othersTicked(c, e)
	}
	switch acts := len(k.step.GetClick())+len(k.step.GetGo()) > 0; {
	case acts && interpreter.Commits(e):
		t.cursor.Uncommitted, t.cursor.Opened = false, false
		fallthrough
	case acts && c.act.outcome():
		t.cursor.Questions = map[bool]int32{true: mostQuestions}[c.act.outcome()]
	case c.act.outcome():
		t.cursor.Uncommitted = true
	}
	rest := c.after[k.end:].trimmed()
	if second := t.repeated(c, k, rest); second != nil {
		result.Steps, rest = append(result.Steps, steps(second).Steps...), nil
	}
	if t.cursor.Taken = int32(k.end); len(rest) == 0 || rest.is("no_more") || rest.is("afterword") {
		t.advance(c)
	}
	return result
}

// repeated gives the second field of "4711 (same for Repeat PIN)" and "the password, and repeat it" its value.
func (t *turn) repeated(c clause, k candidate, rest span) *planStep {
	next := t.clause(1)
	switch {
	case k.step.To == nil:
	case rest.without("opens").starts("same_for") > 0:
		return &planStep{Set: []string{span(slices.DeleteFunc(slices.Clone(rest.without("opens", "same_for")), isMark)).String()}, To: k.step.To}
	case rest.is("repeats_it"), len(rest) == 0 && next != nil && words(next.text).is("repeats_it") && k.move.Element.GetInputType() == "password":
		if len(rest) == 0 {
			t.advance(c)
		}
		return &planStep{Set: class("second_password").Texts(""), To: k.step.To}
	}
	return nil
}
