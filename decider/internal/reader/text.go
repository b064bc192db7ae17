package reader

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	say "github.com/saccade-run/saccade/services/words"
)

// cut is some words as a label and a value.
type cut struct {
	label, value span
	// marked says that a word or a sign parts the two.
	marked bool
}

// cuts lists the ways to part words into a label and a value, the likeliest first. The verb says which comes first.
func cuts(s span, a act) []cut {
	var labelFirst, valueFirst, bare []cut
	for i := 1; i < len(s); i++ {
		gives, into := s[i:].starts("gives"), s[i:].starts("into")
		switch a {
		case drag:
			gives, into = 0, s[i:].starts("onto")
		case choose:
			into = s[i:].starts("from")
		}
		if i+into == len(s) {
			into = 0 // "alerts on"
		}
		// After "type", only a sign or a quotation shows that the label comes first.
		if gives > 0 && i+gives < len(s) && (!a.is(typeIn, appendTo) || into == 0 || s[i+gives].Literal() && !s[i-1].Literal()) {
			labelFirst = append(labelFirst, cut{labelOf(s[:i], a), s[i+gives:], true})
		}
		if into > 0 && !slices.ContainsFunc(valueFirst, cut.namesField) && (!a.is(set, noted) || s[i].Word == "as" || s[i].Word == "for" || s[i-1].Literal() && a == noted) {
			valueFirst = append(valueFirst, cut{s[i+into:], s[:i], true})
		}
		if !s[i].Joined && gives == 0 && s[:i].ends("opens")+s[:i].ends("indefinite") == 0 && s[:i].ends("gives")+s[:i].ends("into") == 0 && (into == 0 || s[i].Capital()) {
			bare = append(bare, cut{s[:i], s[i:], false})
		}
	}
	if slices.Reverse(bare); a.is(appendTo, drag) || a == typeIn && s.endsAtField() {
		bare = nil
	}
	if a.is(typeIn, choose) {
		return slices.Concat(valueFirst, labelFirst, bare)
	}
	return slices.Concat(labelFirst, valueFirst, bare)
}

// namesField reports whether a label starts as only a field's would, so that none of it is text: "the box next to".
func (one cut) namesField() bool {
	rest := one.label.without("definite")
	return len(rest) < len(one.label) && rest.starts("role") > 0 && rest.without("role").starts("relation") > 0
}

// labelOf takes off what follows a label in "lower Rows from 30 to 10" and "bring Rows down to 10".
func labelOf(s span, a act) span {
	s = s.withoutLast("along")
	if from, _ := s.index("former_lead"); from > 0 && a == set {
		return s[:from]
	}
	return s
}

// endsAtField reports whether words go on to name where they are to be typed.
func (s span) endsAtField() bool {
	i, n := s.index("into")
	return i > 0 && i+n < len(s) && (s[i].Word == "into" || s[i-1].Literal() || isName(s[i+n]) || s.ends("role") > 0 || s[i+n:].starts("definite") > 0)
}

// withoutUse takes the verb off "use kim for the username".
func (s span) withoutUse() span {
	if len(s) > 0 && !s[0].Capital() && s.endsAtField() {
		return s.without("use")
	}
	return s
}

// valueWays lists the steps that give a control a value.
func (t *turn) valueWays(c clause, part span) (all []candidate) {
	if part = part.without("form_lead").withoutUse(); len(part) == 0 {
		return nil
	}
	in := c.before.String()
	give := func(one cut, in string, least ground.Fit) {
		if k, ok := t.giving(c, one, in); ok && (k.step.To != nil || least == ground.NoFit && c.act != appendTo) {
			k.least, k.open = least, len(one.value) > 0 && one.value.last() == part.last() && !part.last().Literal()
			all = append(all, k)
		}
	}
	if len(c.before) > 0 {
		give(cut{label: t.ownLabel(c), value: part}, "", ground.NoFit)
	}
	for _, one := range cuts(part, c.act) {
		switch {
		case one.marked && c.act == noted:
			give(one, in, ground.Partial)
		case one.marked:
			give(one, in, ground.NoFit)
		case c.act == choose: // "select Business class"
			give(one, in, ground.Synonym)
			give(cut{label: one.value, value: one.label}, in, ground.Synonym)
		case (c.act != set || !c.after.has("value_lead")) && !one.value.has("should"):
			give(one, in, ground.Synonym)
		}
		if field := t.holding(one.label); field != nil && one.marked && c.act == set {
			all = append(all, candidate{step: &planStep{Set: []string{""}, To: t.text(one.value, nil)}, element: field, move: interpreter.Move{Fit: ground.Hinted}})
		}
	}
	switch value := t.text(part, nil); {
	case c.act == choose:
		return append([]candidate{t.choice(part, in)}, all...)
	case c.act == fill || c.act == typeIn && (value == nil || t.named(part) != nil): // "fill in the email"
		give(cut{label: part}, in, ground.NoFit)
	case c.act.is(typeIn, appendTo) && value != nil && !part.endsAtField() && (len(c.before) == 0 || c.before.is("place")):
		all = append(all, t.unlabelled(c, part, value))
	case c.act == typeIn && part.ends("into_it") > 0:
		text := part.withoutLast("into_it")
		return []candidate{t.unlabelled(c, text, t.text(text, nil))}
	}
	return all
}

// additions serves `add the comment "On it" and save`, where the form for the new thing is the one in hand.
func (t *turn) additions(part span) (all []candidate) {
	if next := t.clause(1); next == nil || !next.saves() {
		return nil
	}
	for _, one := range cuts(part, typeIn) {
		label := one.label.withoutLast("called")
		if value := t.text(one.value, nil); value != nil && len(one.value) == 1 && (one.value[0].Literal() || isDatum(one.value[0])) {
			all = append(all, way(ground.Short, &planStep{Set: []string{label.String()}, To: value}))
		}
	}
	return all
}

// giving makes the step for a label and a value. It fails where the value is followed by a record: "3 for Oslo".
func (t *turn) giving(c clause, one cut, in string) (candidate, bool) {
	if one.value.bracketLength() == len(one.value) && len(one.value) > 2 { // "the username (kim)"
		one.value = one.value[1 : len(one.value)-1]
	}
	step := &planStep{Set: []string{one.label.String()}, In: in, To: t.text(one.value, one.label)}
	if c.act == appendTo {
		step.Set, step.Append = nil, step.GetSet()
	}
	return candidate{step: step}, c.act != set || len(one.value) < 2 || !isDatum(one.value[0]) || one.value[1:].starts("at") == 0
}

// ownLabel gives the words before the verb or, in From 和 To 分别填 Oslo 和 Bergen, those for the value in hand.
func (t *turn) ownLabel(c clause) span {
	labels, values := c.before.partEnds(noted), c.after.partEnds(c.act)
	n := slices.IndexFunc(values, func(end int) bool { return end > int(t.cursor.GetTaken()) })
	if len(labels) != len(values) || n < 0 {
		return c.before
	}
	return c.before[slices.Insert(labels, 0, 0)[n]:c.before.partEnds(noted)[n]].trimmed()
}

// holding finds the field that is called by its value: "change 4 to 5", "the 30 in the rows box".
func (t *turn) holding(label span) *saccadev1.Element {
	label = label.without("definite")
	if !label[0].Literal() && !isDatum(label[0]) {
		return nil
	}
	fields := t.Page.Visible(func(e *saccadev1.Element) bool { return e.GetEditable() && e.GetValue() == label[0].Text })
	if rest := label[1:]; len(rest) > 0 {
		said := lexicon.KeyOf(rest.without("within").withoutLast("role").String())
		fields = slices.DeleteFunc(fields, func(e *saccadev1.Element) bool { return !lexicon.KeyOf(e.GetName()).Contains(said) })
	}
	return ground.OneOf(fields, ground.Hinted).Element
}

// choice takes an option that is named without its list.
func (t *turn) choice(name span, in string) candidate {
	step, found := t.SettledChoice(name.String(), in)
	k := candidate{step: step, element: found.Element, move: interpreter.Move{Fit: found.Fit, Match: found}}
	if len(found.Tied) > 0 {
		k.move.Stop = t.Tied(found.Tied)
	} else if found.Element == nil {
		k.move.Lacks, k.move.Kind = name.bare(), ground.Choice
	}
	return k
}

// unlabelled enters a text that comes without a field.
func (t *turn) unlabelled(c clause, part span, value *string) candidate {
	step := &planStep{Set: []string{""}, To: value}
	m := t.UnnamedField(step.GetTo())
	if c.act == appendTo {
		step.Set, step.Append = nil, step.GetSet()
	}
	return candidate{step: step, element: m.Element, move: m, open: !part.last().Literal()}
}

// runsOn stops a text without quotes that goes on to give another control its value: "kim / Email = k@x.org".
func (t *turn) runsOn(text string, field *saccadev1.Element) *verdict.Answer {
	s, said := words(text), lexicon.KeyOf(text)
	for _, e := range t.Page.Visible(ground.Control.Has) {
		label := lexicon.KeyOf(e.GetName())
		if e == field || label == "" || !said.Contains(label) {
			continue
		}
		given := slices.ContainsFunc(e.GetOptions(), func(o *saccadev1.Option) bool { return said.Contains(lexicon.KeyOf(o.GetLabel())) })
		for i := 2; i < len(s)-1; i++ {
			given = given || s[i:].starts("value_lead") > 0 && lexicon.KeyOf(s[1:i].String()).EndsWith(label)
		}
		if given {
			return verdict.Stop(abstained, "the text %s runs on into the label of %s. Quote it.", say.Quote(text), ground.Label(e))
		}
	}
	return nil
}

// named gives the caller's text that some words name; nil if there is none.
func (t *turn) named(s span) *string {
	for _, name := range []span{s, s.withoutLast("role")} { // a text may itself be called "item" or "link"
		key := lexicon.KeyOf(name.String())
		if i := slices.IndexFunc(t.Texts, func(text *saccadev1.Text) bool { return key.Equal(lexicon.KeyOf(text.GetName())) }); i >= 0 && !s.hasLiteral() {
			return new(t.Texts[i].GetValue())
		}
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
