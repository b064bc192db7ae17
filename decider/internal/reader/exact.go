package reader

import (
	"slices"
	"strconv"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/mention"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// mostJoints is the most joints that one name or text is taken to run over.
const mostJoints = 7

// candidate is a step that a clause's next words may stand for, as they stand.
type candidate struct {
	step *planStep
	// element is what the step is for, if its words do not say.
	element *saccadev1.Element
	// least is the worst fit that counts.
	least ground.Fit
	move  interpreter.Move
	// said is its words.
	said string
	// end is where its words end, among those after the verb.
	end int
	// open says that it ends in a text without quotes, of which the next words may be more.
	open bool
}

// firm reports whether the words need no second look. Far from where they were meant, they need to fit well.
func (k candidate) firm(c clause, away bool) bool {
	switch {
	case k.move.Stop != nil, c.act.outcome() && k.move.Unwritten:
		return false
	case c.act == command && k.presses() && ground.IsBox(k.move.Element): // a click would turn off what is on
		return false
	case away || c.act.outcome():
		return k.move.Fit >= ground.Hinted
	}
	return k.move.Fit > ground.NoFit
}

// rank puts a step that can be taken before one that stops or lacks its text.
func (k candidate) rank() int {
	switch {
	case k.move.Fit == ground.NoFit:
		return 0
	case k.move.Stop != nil && len(k.move.Match.Tied) == 0, k.move.Unwritten:
		return 1 + int(k.move.Fit)/4
	}
	return 2 + int(k.move.Fit)
}

func (k candidate) presses() bool { return len(k.step.GetClick())+len(k.step.GetGo()) > 0 }

// partEnds lists where the first part of some words may end: at each joint, and in notes after each value.
func (s span) partEnds(a act) (ends []int) {
	for i := 1; i < len(s); i++ {
		rest := s[i:]
		if n := rest.bracketLength(); n > 0 && rest[1:].starts("same_for") == 0 && !rest[:n].is("both_times") {
			i += n - 1
			continue
		}
		joint := rest.starts("joint") > 0 && !s[i].Capital() && rest.starts("gives") < 2 || s[i].Word == "or" || s[i].Word == "/" && a == open
		if rest.starts("arrow") > 0 && a.givesValue() && len(rest) > 1 && (rest[1].Literal() && a != noted || isDatum(rest[1])) { // "quantity -> 3"
			continue
		}
		valued := a.is(noted, set, fill) && i > 1 && (s[i-1].Literal() || s[i-1:].starts("switched") > 0 && !s[i-1].Capital() && a == noted) && rest.starts("function_word") == 0 && !isMark(s[i])
		if joint && s[i-1:].starts("joint") == 0 || valued || a == noted && s.relabelledAt(i) || rest.bracketLength() > 0 || rest.is("both_times") && a.givesValue() {
			ends = append(ends, i)
		}
	}
	return append(ends, len(s))
}

// relabelledAt reports whether a note's next label starts at a word, with no mark before it: "user: ada pass: x1".
func (s span) relabelledAt(i int) bool {
	label := s[i:].starts("field_name")
	if i >= 2 && s[i-2:].starts("colon") > 0 {
		label = max(label, 1)
	}
	return label > 0 && s[i+label:].starts("colon") > 0 && s[:i-1].has("colon") && !isMark(s[i-1])
}

// listsBoxes reports whether a clause is a list of things to tick. Each of those has to be on the page as it is named.
func (c clause) listsBoxes() bool {
	return c.act.is(tick, untick, choose) && len(c.after.partEnds(c.act)) > 1 && !c.after.has("definite") && len(c.before) == 0
}

// exact finds the step for which a clause's next words fit the page best. A name may run over a joint, as in
// "Terms and Conditions", but only if the page has it whole. A text runs on until something else starts.
func (t *turn) exact(c clause) (best candidate) {
	rest := c.after[t.cursor.GetTaken():].trimmed()
	start := max(0, slices.IndexFunc(c.after, func(own token) bool { return len(rest) > 0 && own == rest[0] }))
	ends := rest.partEnds(c.act)
	for n, end := range ends[:min(len(ends), mostJoints+1)] {
		k := t.bestOf(c, rest[:end], rest[end:].trimmed(), t.cursor.GetTaken() > 0)
		k.end = start + end
		switch {
		case n == 0, k.bridges(rest[:end], ends[n-1]):
		case best.move.Fit <= ground.Unnamed && k.move.Fit > best.move.Fit && k.step.GetSet() != nil && k.move.Stop == nil &&
			c.act.is(typeIn, fill, set, noted) && !rest[:ends[0]].endsAtField(): // "type bread and butter into Notes"
		case best.open && k.open && (k.move.Stop == nil || k.move.Match.Element.GetEditable()) && best.end == start+ends[n-1] && k.move.Fit >= best.move.Fit && !t.startsMore(c, rest[ends[n-1]:end]):
		default:
			continue
		}
		best = k
	}
	if radio, length := t.sentenceOfControls(c, rest); best.rank() == 0 && length > 0 {
		best, best.end = radio, start+length
	}
	return best
}

// sentenceOfControls finds the radio button of "pick repeat every 3", whose other words are for the control beside it.
func (t *turn) sentenceOfControls(c clause, s span) (radio candidate, length int) {
	const longestName = 3
	for i := 1; c.act == choose && i <= longestName && i+1 < len(s); i++ {
		radio = t.choice(s[:i], c.before.String())
		if radio.element.GetRole() != "radio" || radio.move.Fit < ground.Short {
			continue
		}
		if beside := t.bestOf(clause{act: noted}, s[i:], nil, false).move; beside.Plain() && ground.Level(beside.Element, radio.element) {
			return radio, i
		}
	}
	return candidate{}, 0
}

// bridges reports whether what was found has the words from both sides of a joint.
func (k candidate) bridges(said span, joint int) bool {
	e := k.move.Match.Element
	if k.move.Fit < ground.Short || k.move.Stop != nil || e == nil {
		return false
	}
	own := []string{e.GetName(), e.GetSection()}
	if !ground.Toggle.Has(e) {
		own = append(own, e.GetRow())
	}
	if option, _ := interpreter.Option(e, k.step.GetTo()); option != nil {
		own = append(own, option.GetLabel())
	}
	after := said[joint:].trimmed()
	around := lexicon.KeyOf(said[joint-1 : len(said)-len(after)+min(1, len(after))].String())
	return len(after) > 0 && around.Len() > 1 && slices.ContainsFunc(own, func(text string) bool { return lexicon.KeyOf(text).Contains(around) })
}

// startsMore reports whether the words after a text, from their joint on, are no more of the text.
func (t *turn) startsMore(c clause, joined span) bool {
	next := joined.trimmed()
	if len(next) == 0 || next.is("afterword") || next.is("repeats_it") || next.is("both_times") || next.without("opens").starts("same_for") > 0 {
		return true
	}
	if len(c.before) > 0 && c.chinese() { // 分别填 Oslo 和 Bergen
		return len(c.before.partEnds(noted)) > 1
	}
	looksOrdered := joined[0].Word == "and" && len(next) > 2 && !isName(next[0]) && next[1:].starts("article") > 0 // "and store the changes"
	c.before = nil
	return looksOrdered || next.has("value_lead") || next.hasLiteral() || len(next) > 1 && slices.ContainsFunc(next, isDatum) ||
		t.bestOf(c, next, nil, true).move.Fit > ground.Unnamed
}

// bestOf tries each way to take a part of a clause, which more may follow. A later part may also be a note, with no
// verb of its own.
func (t *turn) bestOf(c clause, part, more span, later bool) (best candidate) {
	if t.Ahead = t.Guess(t.cursor, 1); len(more) > 0 {
		t.Ahead = &planStep{Click: []string{more.String()}}
	}
	all := t.ways(c, part)
	if later && c.act != noted && (!c.act.is(tick, untick) || part.has("gives")) {
		all = append(all, t.ways(clause{act: noted, it: c.it}, part)...)
	}
	for _, k := range all {
		k.said = part.withoutLast("role").String()
		if k.move = t.try(c, k); k.rank() > best.rank() || best.step == nil || best.rank() == 0 && best.move.Lacks == "" {
			best = k
		}
	}
	return best
}

// try says what a candidate comes to on the page.
func (t *turn) try(c clause, k candidate) interpreter.Move {
	m := k.move
	if m.Stop == nil && m.Lacks == "" {
		if m = t.Try(t.stepOf(c, k)); k.element != nil {
			m.Fit = min(m.Fit, k.move.Fit)
		}
	}
	if m.Fit < k.least || !k.suits(c, m.Match) || m.Unwritten && !c.act.is(typeIn, fill, set) {
		return interpreter.Move{Lacks: m.Lacks, Kind: m.Kind}
	}
	if e := m.Match.Element; k.open && m.Stop == nil && e.GetEditable() {
		m.Stop = t.runsOn(k.step.GetTo(), e)
	}
	return m
}

// suits reports whether what a candidate has found can be what its clause means.
func (k candidate) suits(c clause, found ground.Match) bool {
	e := found.Element
	switch {
	case len(k.step.GetGo()) > 0 && ground.Toggle.Has(e): // a click might turn it off
		return false
	case k.presses(): // words with no verb of clicking may be a field's label, and clicking a field achieves nothing
		return c.act.is(click, focus, open, doubleClick, rightClick) || !ground.TakesValue(e)
	case c.act.is(command, create): // what is removed has to be there, and what is added may replace nothing
		return e.GetEditable() && e.GetFilled() == (c.act == command)
	case len(k.step.GetExpand()) > 0 && c.act == turnOn:
		return e != nil && e.Expanded != nil
	case c.act.is(turnOn, turnOff):
		return !interpreter.SelectsRow(e)
	case c.act.is(tick, untick, choose) && ground.IsBox(e) && !interpreter.SelectsRow(e):
		// The boxes of a list stand in one another's context, so a missing one would pass for its neighbour's.
		others := mention.Of(k.said)
		unsaid := others.All().Without(others.In(e.GetName(), e.GetSection()))
		return !c.listsBoxes() || found.Fit >= ground.Synonym && k.step.GetTo() != "" && !unsaid.Meets(others.In(e.GetRow())) || unsaid.Empty() && found.Fit > ground.Unnamed
	}
	return true
}

func (t *turn) stepOf(c clause, k candidate) interpreter.Step {
	step := steps(k.step).Steps[0]
	if k.element != nil {
		step = t.on(k.element, k.step)
	}
	step.Note.Gesture = c.act.is(typeIn, fill, clearOut)
	return step
}

// overrule stops a looser reading of words that are meant as they stand: the names in a list of boxes, and a value
// which the list that they name does not offer.
func (t *turn) overrule(c clause, k candidate, loose Result) *verdict.Answer {
	list := k.move.Match.Element
	switch {
	case c.listsBoxes() && k.move.Stop != nil:
		return k.move.Stop
	case len(loose.Steps) == 0:
		return nil
	case c.listsBoxes():
		return verdict.Stop(saccadev1.Reason_REASON_TARGET_MISSING, "%s", k.move.Missing(t.Page))
	case len(list.GetOptions()) == 0 || k.move.Fit < ground.Short || k.step.GetTo() == "":
		return nil
	}
	step := loose.Steps[0]
	if t.Page.ByRef(step.Note.GetRef()).GetEditable() || ground.Opposite(step.GetTo(), k.step.GetTo()) {
		return k.move.Stop
	}
	return nil
}

// take makes a candidate the next step.
func (t *turn) take(c clause, k candidate) Result {
	if k.move.Stop != nil && (k.element != nil || len(k.move.Match.Tied) > 0 || k.step.GetSet() != nil && (k.step.GetSet()[0] == "" || k.open)) {
		return Result{Stop: k.move.Stop}
	}
	result, e := Result{Steps: []interpreter.Step{t.stepOf(c, k)}}, k.move.Match.Element
	if c.act == toggle || k.move.Unwritten {
		result.Unrepeatable = "what " + strconv.Quote(c.text) + " enters is not the same each time"
	}
	switch {
	case c.act.is(tick, choose) && ground.IsBox(e) && (c.after.ends("alone")+c.after.starts("alone")+c.after.ends("no_more") > 0):
		result.Stop = t.othersTicked(c, e)
	case k.presses() && interpreter.Commits(e):
		t.cursor.Uncommitted, t.cursor.Opened, result.Stop = false, false, t.unmetRemark(c)
	case !k.presses() && c.act.outcome() && c.act != accept && len(k.step.GetExpand()) == 0:
		t.cursor.Uncommitted = true
	}
	if k.presses() && c.act.outcome() {
		t.cursor.Questions = mostQuestions
	} else if k.presses() {
		t.cursor.Questions = 0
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
	if k.step.To == nil {
		return nil
	}
	next := t.clause(1)
	if len(rest) == 0 && next != nil && (words(next.text).is("repeats_it") && k.move.Element.GetInputType() == "password" || words(next.text).starts("same_for") > 0) {
		rest = words(next.text)
		t.advance(c)
	}
	switch {
	case rest.without("opens").starts("same_for") > 0:
		return &planStep{Set: []string{slices.DeleteFunc(slices.Clone(rest.without("opens", "same_for")), isMark).String()}, To: k.step.To}
	case rest.is("repeats_it"), rest.is("both_times"):
		return &planStep{Set: class("second_password").Texts(""), To: k.step.To}
	}
	return nil
}
