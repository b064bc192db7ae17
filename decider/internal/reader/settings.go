package reader

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/calendar"
	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/mention"
	"github.com/saccade-run/saccade/decider/internal/seek"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/lazy"
)

// settings finds the controls that the words give values to, each with the words that it accounts for. tied lists
// the rivals of one that has any.
func (l *linker) settings() (chosen []reading, tied []*saccadev1.Element) {
	if !l.c.act.givesValue() && !l.c.act.outcome() && l.c.act != answer && !l.c.verb.is("turns_to") {
		return nil, nil
	}
	var all []reading
	inLayer := l.cursor.GetOpened() && len(l.Page.Visible(ground.InDialog)) > 0
	for _, e := range l.Page.GetElements() {
		if e.GetDisabled() || e.GetReadOnly() && e.GetRole() != "combobox" || inLayer && !l.Page.Layered(e) || ground.IsSearchField(e) && e.GetRole() != "combobox" && !l.picks(e) {
			continue
		}
		var found []reading
		switch {
		case len(e.GetOptions()) > 0:
			found = l.options(e)
		case ground.TakesValue(e) && len(l.cursor.GetAccounted()) > 0 && l.Trail.Unsent().Has(func(t interpreter.Taken) bool { return t.Entered() && l.Current(t) == e }): // it has its value
		case ground.TakesValue(e):
			found = l.texts(e)
		case e.GetRole() == "radio":
			found = l.choice(e, e.GetName(), tickStep("", "", true))
		case ground.Toggle.Has(e):
			found = l.toggle(e)
		case (ground.IsOption(e) || l.Page.Layered(e) && ground.Pressable(e) && !seek.Commanding(e) && !interpreter.Commits(e)) && !e.GetHidden() && l.cursor.GetOpened(), l.c.act == set && ground.Pressable(e) && !seek.Commanding(e) && !l.Page.Navigates(e) && e.GetRole() != "tab" && e.GetRecord().GetCount() < 2:
			found = slices.DeleteFunc(l.choice(e, e.GetName(), &planStep{Click: []string{""}}), func(r reading) bool { return r.own == r.gives && !l.cursor.GetOpened() })
		}
		for _, r := range found {
			if r, ok := l.placed(r); ok {
				all = append(all, r)
			}
		}
	}
	var done, given terms
	for {
		all = slices.DeleteFunc(all, func(r reading) bool {
			left := l.open.With(l.w.Kinds.And(l.free)).Without(done)
			if len(chosen) > 0 || len(l.cursor.GetAccounted()) > 0 {
				left = l.open.Without(done, l.place)
			}
			return !cmp.Or(r.gives, r.own).Meets(left.With(l.firm().And(l.free).Without(given))) && (len(chosen) > 0 && r.gives.Meets(l.free) || !r.own.Meets(left)) || r.gives.Meets(given) ||
				slices.ContainsFunc(chosen, func(c reading) bool { return c.element == r.element || !l.together(c, r) })
		})
		top, rivals := best(all)
		if top.element == nil {
			return chosen, tied
		}
		if len(tied) == 0 {
			tied = rivals
		}
		// What stands around one control may be another's value.
		for _, v := range l.values {
			if v.terms != top.gives && l.cursor.GetOpened() && !l.place.With(l.opened).Meets(v.terms) && !top.own.Meets(v.terms) {
				top.around = top.around.Without(v.terms)
			}
		}
		chosen, done, given = append(chosen, top), done.With(top.all()), given.With(top.gives)
	}
}

// together reports whether two controls may get values from one clause.
func (l *linker) together(first, second reading) bool {
	a, b := first.element, second.element
	if own, other := second.own.Without(first.own), first.own.Without(l.verb); first.gives.Empty() && second.gives.Empty() && !own.Empty() && !other.Empty() &&
		!span(l.w.Tokens[min(own.First(), other.First()):max(lastOf(own), lastOf(other))]).has("joint") { // one name is one switch's
		return false
	}
	sameGroup := a.GetRole() == "radio" && b.GetRole() == "radio" && a.GetSection() == b.GetSection() && a.GetHint() == b.GetHint() && a.GetRow() == b.GetRow()
	return !sameGroup && l.Page.Layered(a) == l.Page.Layered(b)
}

// label holds the texts that a control goes by against some terms, and gives the one that fits best.
func (l *linker) label(e *saccadev1.Element, among terms) (label mention.Cover) {
	names := []string{e.GetName(), e.GetColumn()}
	if !strings.ContainsFunc(e.GetName(), lexicon.IsWordly) || e.GetName() == e.GetPlaceholder() {
		names = append(names, hintWords(e), e.GetSection(), e.GetRow())
	}
	for i, name := range append(names, e.GetPlaceholder()) {
		for _, own := range []string{name, withoutBrackets(name)} {
			if cover := l.w.Cover(own, among); cover.Said > 0 && (label.Said == 0 || cover.Merit() > label.Merit()+float64(min(i, 1))) {
				label = cover
			}
		}
	}
	return label
}

var hump = lazy.Regexp(`([a-z])([A-Z])`)

func hintWords(e *saccadev1.Element) string { return hump().ReplaceAllString(e.GetHint(), "$1 $2") }

func withoutBrackets(label string) string {
	head, _, _ := strings.Cut(label, " (")
	return head
}

// texts pairs a field with each value that may be its own: by its label, or in a form that was opened, by its kind.
func (l *linker) texts(e *saccadev1.Element) (found []reading) {
	for _, v := range slices.Concat(l.values, l.following(e)) {
		if v.lead == former || v.text == "" || !v.terms.Within(l.free) || v.lead == loose && v.terms.Within(l.aside) || l.c.verb.is("gives_state") {
			continue
		}
		cue := v.cue.Without(l.w.Names.Without(l.free))
		label := l.label(e, cue)
		if after := l.label(e, v.tail.And(l.free)); after.Most() && after.Merit() > label.Merit() && (v.lead == loose || label.Said == 0) {
			label, cue = after, v.tail
		}
		if v.lead == loose && v.terms.Within(l.w.In(e.GetName())) || v.lead == called && l.c.act != rename && e.GetFilled() && !l.cursor.GetOpened() {
			continue
		}
		r := reading{element: e, step: &planStep{Set: []string{""}, To: cmp.Or(l.named(words(v.text)), new(plainAmount(v.text, l.w.Tokens[v.terms.First()].Literal(), e)))}, gives: v.terms, own: v.terms.With(label.Terms), merit: label.Merit()}
		spare := cue.And(l.free).And(l.w.Needed()).Without(label.Terms, l.verb, l.place, l.opened, l.w.In(e.GetSection(), e.GetDescription()))
		labelled := label.Most() || label.Said > 0 && !label.Alters && spare.Empty()
		if l.seeker.Away() && !label.Whole() && !label.Terms.Meets(l.w.Needed()) && !label.Terms.Has(lastOf(cue.And(l.w.Content()))) { // "Topic title" is not "topics per page"
			labelled = false
		}
		if v.lead == loose && !l.cursor.GetOpened() && l.c.act != create || label.Terms.Within(l.verb) { // it may as well name a record
			labelled = label.Whole() && !l.c.act.is(turnOn, turnOff) && (l.c.act != answer || l.w.Tokens[v.terms.First()].Literal())
		}
		// The words nearest to a value are likeliest its label.
		if nearest := lastOf(cue.And(l.w.Content()).Without(l.w.Idle)); label.Terms.Has(nearest) {
			r.merit++
		}
		if l.c.act == create && l.seeker.Editing() && l.object.Meets(v.terms) && label.Most() { // "add the tag 'Urgent' to the template"
			if r.own = r.own.With(l.verb); e.GetFilled() {
				r.step = &planStep{Append: r.step.GetSet(), To: new(", " + r.step.GetTo())}
			}
			if e.GetFilled() && !strings.Contains(strings.ToLower(e.GetName()+e.GetPlaceholder()+e.GetDescription()), "comma") {
				continue
			}
		}
		held := l.w.Cover(e.GetValue(), l.free.Without(v.terms))
		switch kin := l.suits(e, v); {
		case labelled && (v.lead != loose || l.c.act != command || l.cursor.GetOpened() || kin > 0):
			r.merit += kin
		case kin > 0 && (l.cursor.GetOpened() || l.c.act.is(rename, create, command, answer) || held.Whole()):
			r.own, r.merit = v.terms, kin
		case v.lead == becomes && l.w.Cover(e.GetSection(), cue).Whole() && l.alone(e):
			r.own, r.merit = v.terms.With(l.w.In(e.GetSection()).And(cue)), 1
		default:
			continue
		}
		if held.Whole() && v.lead == becomes {
			r.own, r.merit = r.own.With(held.Terms), r.merit+1
		}
		if v.lead == called || l.c.act == rename {
			r.own = r.own.With(mention.Span(v.terms.First()-2, v.terms.First()).Without(l.w.Names, l.verb))
		}
		if l.c.act == rename {
			r.own = r.own.With(l.verb)
		}
		if v.lead == becomes {
			r.merit++
		}
		found = append(found, r)
	}
	return found
}

var amount = lazy.Regexp(`^[$€£¥]?((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)%?$`)

// plainAmount gives "$1,250.00" as a field for a number takes it. A field that shows a sign or commas keeps them.
func plainAmount(text string, quoted bool, field *saccadev1.Element) string {
	shown := field.GetValue() + field.GetPlaceholder()
	numeric := field.GetRole() == "spinbutton" || class("amount_label").In(lexicon.KeyOf(field.GetName()+" "+field.GetHint())) || amount().MatchString(cmp.Or(field.GetValue(), field.GetPlaceholder()))
	if m := amount().FindStringSubmatch(text); m != nil && (numeric || m[0] == m[1] && !quoted) && !isMoney(shown) && !strings.HasSuffix(shown, "%") {
		return strings.ReplaceAll(m[1], ",", "")
	}
	return text
}

func lastOf(s terms) int {
	last := -1
	for last = range s.All() {
	}
	return last
}

// suits says how well a value's own form speaks for a field.
func (l *linker) suits(e *saccadev1.Element, v value) float64 {
	label := lexicon.KeyOf(e.GetName() + " ; " + e.GetPlaceholder() + " ; " + e.GetHint())
	_, isDate := calendar.Moment(v.text)
	isDate = isDate || words(v.text).is("dated")
	names := v.lead == called || v.lead == becomes && l.c.act == rename || v.lead == loose && l.c.act == create && l.object.Meets(v.terms) && l.w.Tokens[v.terms.First()].Literal()
	switch {
	case names && l.c.act == rename && l.w.Cover(e.GetValue(), l.free.Without(v.terms)).Whole():
		return 4
	case names && l.c.act == rename && l.w.Names.Without(v.terms, l.place, l.opened).Meets(l.open),
		names && l.c.act == rename && e.GetFilled() && !l.seeker.Editing() && !l.cursor.GetOpened() && l.object.Meets(l.w.Names) && !l.w.In(e.GetValue()).Meets(l.object):
		return 0
	case names && l.c.act == rename && l.verb.Meets(l.w.In(e.GetName())) && l.object.Meets(l.w.In(e.GetName())), names && class("name_label").Is(lexicon.KeyOf(e.GetName())):
		return 3
	case names && class("name_label").In(label) && !class("other_name").In(label):
		return 2
	case l.picks(e) && v.lead == loose && l.w.Tokens[v.terms.First()].Capital() && !isDate && span(l.w.Tokens[:v.terms.First()]).withoutLast("kind_word").ends("party_lead") > 0,
		isDate && (strings.HasPrefix(e.GetInputType(), "date") || e.GetFormat() != "" || class("date_label").In(label)),
		isMoney(v.text) && amount().MatchString(v.text) && class("amount_label").In(label),
		strings.Contains(v.text, "@") && !strings.Contains(v.text, " ") && (e.GetInputType() == "email" || class("address_label").In(label) || e.GetName() == "To"),
		v.terms.First() > 0 && span(l.w.Tokens[:v.terms.First()]).ends("says_lead") > 0 && ground.IsMultiline(e):
		return 1.5
	case l.cursor.GetOpened() && l.alone(e) && (names || !e.GetFilled() || v.lead == becomes) && (v.lead != loose || l.w.Tokens[v.terms.First()].Literal() || isDatum(l.w.Tokens[v.terms.First()])):
		return 0.5
	}
	return 0
}

// picks reports whether a field of the form in hand is for whom the record is.
func (l *linker) picks(field *saccadev1.Element) bool {
	name := words(field.GetName())
	return l.cursor.GetOpened() && field.GetEditable() && field.GetLandmark() != "banner" && name.starts("party_label") > 0
}

// alone reports whether a field is the only one of its layer, its form or its section.
func (l *linker) alone(field *saccadev1.Element) bool {
	return len(l.Page.Visible(func(e *saccadev1.Element) bool {
		return e != field && e.GetEditable() && !ground.IsSearchField(e) && l.Page.Layered(e) == l.Page.Layered(field) && (l.Page.Layered(e) || e.GetForm() == field.GetForm() && e.GetSection() == field.GetSection())
	})) == 0
}

func (l *linker) options(list *saccadev1.Element) (found []reading) {
	if class("action_list").In(lexicon.KeyOf(list.GetName())) && l.label(list, l.free).Said == 0 { // its options are no states
		return nil
	}
	for _, option := range list.GetOptions() {
		if !option.GetDisabled() {
			found = append(found, l.choice(list, option.GetLabel(), &planStep{Set: []string{""}, To: new(option.GetLabel())})...)
		}
	}
	return found
}

// choice reads words as an option of a list or a group: by naming it, or by asking for the state that it stands for.
func (l *linker) choice(e *saccadev1.Element, option string, step *planStep) []reading {
	among := l.free.Without(l.verb, l.spare.And(l.formerTerms()))
	group := func(but terms) mention.Cover {
		cover := l.label(e, among.Without(but))
		if len(e.GetOptions()) == 0 || cover.Said == 0 {
			cover = l.w.Cover(cmp.Or(e.GetSection(), e.GetRow(), e.GetColumn()), among.Without(but))
		}
		return cover
	}
	if on, stands := polarityOf(option); stands {
		own := l.w.Cover(withoutPolarity(option), among)
		label := group(own.Terms)
		if wanted, said, ok := l.polarity(own.Terms.With(label.Terms)); ok && (own.Most() || own.Unsaid == 0 || withoutPolarity(option) == "") && (own.Said > 0 || label.Most()) {
			if wanted != on {
				return nil
			}
			return []reading{{element: e, step: step, own: own.Terms.With(label.Terms, said), merit: own.Merit() + max(label.Merit(), 0)/float64(1+min(own.Said, 1))}}
		}
	}
	firm := l.firm().And(l.free)
	if l.c.act.is(set, rename) && !firm.Empty() && !l.cursor.GetOpened() {
		among = firm.With(l.aside.Without(l.spare))
	}
	// A name that has led to the form may be wanted in it too, by a label that is still unaccounted for.
	if l.cursor.GetOpened() && l.label(e, l.open).Most() && len(e.GetOptions()) > 0 {
		among = among.With(l.w.Names.Without(l.firm()))
	}
	var found []reading
	for _, scope := range l.scopesFor(option, among) {
		cover := l.w.Cover(option, scope)
		// "Chase 6742" is enough for "Chase checking ••6742", and so is a long option's telling word.
		part := slices.ContainsFunc(l.values, func(v value) bool {
			need := v.terms.And(l.w.Needed())
			return v.lead != former && !need.Empty() && need.Within(cover.Terms) && (v.lead == becomes || l.cursor.GetOpened()) && !cover.Alters
		})
		if !cover.Whole() && !l.w.Cover(withoutBrackets(option), scope).Whole() && !part || cover.Terms.Empty() || l.c.act == turnOff {
			continue
		}
		among = l.free.Without(l.verb)
		label := group(cover.Terms)
		if label.Alters {
			label = mention.Cover{}
		}
		// "Mark it as spam" is not about any list that has that option.
		foreign := l.c.act == command && len(e.GetOptions()) > 0 && !l.cursor.GetOpened() && !mention.Of(e.GetName()).Needed().Empty() && !l.w.In(e.GetName()).Meets(l.verb) && !class("classifier").In(lexicon.KeyOf(e.GetName()))
		if label.Said == 0 && (!cover.Terms.Meets(l.w.Needed()) || foreign) {
			continue
		}
		r := reading{element: e, step: step, gives: cover.Terms, own: cover.Terms.With(label.Terms), merit: 0.8*cover.Merit() + max(label.Merit(), 0)}
		if cover.Terms.Meets(firm) {
			r.merit++
		}
		found = append(found, r)
	}
	return found
}

// scopesFor gives the terms that an option is held against: each value that speaks of it alone, and all together.
func (l *linker) scopesFor(option string, among terms) (scopes []terms) {
	said := l.w.In(option).And(among)
	if said.Empty() {
		return nil
	}
	for _, v := range l.values {
		if v.terms.Meets(said) && v.terms.And(among) != among {
			scopes = append(scopes, v.terms.And(among))
		}
	}
	return append(scopes, among)
}

func (l *linker) formerTerms() (all terms) {
	for _, v := range l.values {
		if v.lead == former {
			all = all.With(v.terms)
		}
	}
	return all
}

// polarityOf reads a label that stands for a state: "Off", "Disable hover actions", "Conversation view on".
func polarityOf(label string) (on, stands bool) {
	s := words(label)
	for _, side := range []struct {
		name string
		on   bool
	}{{"says_off", false}, {"says_on", true}} {
		if s.starts(side.name) > 0 || s.ends(side.name) > 0 && s.ends("state") > 0 {
			return side.on, true
		}
	}
	return true, false
}

func withoutPolarity(label string) string {
	s := words(label)
	s = s[max(s.starts("says_off"), s.starts("says_on")):]
	return s[:len(s)-s.ends("state")].String()
}

// polarity says whether the words want a thing on or off, and which words say so: those beside its label, or else the verb.
func (l *linker) polarity(label terms) (on bool, said terms, ok bool) {
	s, from, to := span(l.w.Tokens), label.First(), lastOf(label)+1
	if from < 0 {
		return false, said, false
	}
	for i := to; i < len(s) && (s[i:].starts("joint") == 0 || s[i].Capital()); i++ {
		n, tag := class("state").Prefix(s[i:])
		if !l.w.Glue.Has(i) && !l.w.Idle.Has(i) && n == 0 && !l.c.act.is(set, noted) {
			break
		}
		if n > 0 && (i+n == len(s) || s[i+n:].starts("joint") > 0 || s[i:].starts("switched") == 0) {
			return tag == "on", mention.Span(i, i+n), true
		}
	}
	for i := from - 1; i >= lastOf(l.verb)+1 && s[i:].starts("joint") == 0; i-- {
		for name, on := range map[string]bool{"asks_off": false, "asks_on": true} {
			if n := s[i:].starts(name); n > 0 && !s[i].Capital() && !label.Has(i) {
				return on, mention.Span(i, i+n), true
			}
		}
	}
	switch {
	case l.c.act.is(turnOff, untick, clearOut), l.c.verb.is("takes_away") && !l.verb.Meets(label):
		return false, l.verb, true
	case l.c.act.is(turnOn, tick), l.verb.Meets(label), l.cursor.GetOpened(), l.c.verb.is("puts_on"):
		return true, l.verb, true
	}
	// "Mark it as important", "make the deck available offline"
	return true, l.verb, l.c.act == choose || l.marks() && (l.firm().Empty() || l.firm().And(l.w.Needed()).Within(label))
}

// toggle reads words as the state of a box or a switch.
func (l *linker) toggle(e *saccadev1.Element) []reading {
	if ground.Called(class("selects_row"), e) || e.GetName() != "" && interpreter.SelectsRow(e) || ground.Called(class("selects_all"), e) || e.GetRecord().GetCount() > 1 && slices.Equal(l.Page.Cells(e)[:min(1, len(l.Page.Cells(e)))], []string{e.GetName()}) && len(l.Page.Named(class("selects_all"), ground.IsBox)) > 0 {
		return nil
	}
	among := l.free.Without(l.formerTerms())
	if !l.c.act.is(command) || l.c.verb.is("takes_away") || l.marks() {
		among = among.Without(l.verb)
	}
	positive, stands := polarityOf(e.GetName())
	label := l.label(e, among)
	if plain := l.w.Cover(withoutPolarity(e.GetName()), among); stands && !l.w.In(words(e.GetName())[:1].String()).Meets(among.Without(l.verb)) && plain.Said > 0 {
		label = plain
	} else if label.Said > 0 {
		positive = true
	}
	undone := false
	for i := range among.All() { // "unstar"
		if rest, ok := strings.CutPrefix(l.w.Tokens[i].Word, "un"); ok && label.Said == 0 && mention.Of(rest).Cover(withoutPolarity(e.GetName()), mention.One(0)).Most() {
			label, undone = mention.Cover{Terms: mention.One(i), Said: 1}, true
		}
	}
	// A switch that has no name to speak of is its row's, or its section's.
	if generic := withoutPolarity(withoutBrackets(e.GetName())) == "" || class("generic_label").Is(lexicon.KeyOf(e.GetName())); label.Said == 0 && generic && l.c.act != command {
		has, _, named := l.w.Row(l.Page.Cells(e), among)
		if label = l.w.Cover(e.GetSection(), among); named {
			label = mention.Cover{Terms: has, Said: 1}
		} else if way := l.seeker.Way(); label.Said == 0 && len(way) > 0 && l.seeker.Fresh(e) && way[len(way)-1].GetKind() != deciderv1.DoorKind_DOOR_KIND_UNSPECIFIED {
			label = l.w.Cover(withoutPolarity(seek.NameOf(way[len(way)-1])), among)
		}
	}
	all := l.open.Without(label.Terms, l.place, l.opened, l.w.In(e.GetSection(), e.GetDescription(), e.GetRow())).Empty()
	if !label.Most() && (label.Said == 0 || label.Alters || !all || !label.Terms.Meets(l.w.Needed()) || 3*label.Said < label.Unsaid) {
		if about := l.w.Cover(e.GetDescription(), among); about.Said < 2 || !all || about.Alters {
			return nil
		} else if label.Said == 0 {
			label = mention.Cover{Terms: about.Terms, Said: 1, Unsaid: 1}
		}
	}
	on, said, ok := l.polarity(label.Terms)
	if l.c.verb.is("takes_away") && (e.GetChecked() != positive || label.Terms.Within(l.w.Names) && e.GetRecord().GetCount() > 1 && !l.cursor.GetOpened()) {
		return nil // what is not there may be elsewhere
	}
	if undone {
		on, said, ok = false, l.verb, true
	}
	if !ok || l.c.act == command && (!l.verb.Within(said.With(label.Terms)) || !label.Terms.Meets(l.w.Needed())) && !l.cursor.GetOpened() {
		return nil
	}
	return []reading{{element: e, step: &planStep{Set: []string{""}, To: new(strconv.FormatBool(on == positive))}, own: label.Terms.With(said), merit: label.Merit()}}
}

// onlyGives reports whether the verb says no more than that a control gets its value: "move it to Done", "add a
// comment that says Yes".
func (l *linker) onlyGives(r reading) bool {
	field := r.element
	if l.c.act == create {
		return field.GetEditable() && !field.GetFilled() && l.w.In(field.GetName(), field.GetPlaceholder()).Meets(l.object.Without(l.w.Names)) && (l.clause(1) != nil && l.clause(1).saves() || l.identified)
	}
	return !r.gives.Empty() && (l.w.In(field.GetName()).Meets(l.verb) || !field.GetEditable() && (l.c.verb.is("puts_on") || l.c.verb.is("moves")) && !field.GetHidden() && !seek.Everywhere(r.step.GetTo()))
}

// following gives the plain words after a field's label as its value: "with username kim".
func (l *linker) following(field *saccadev1.Element) []value {
	label := l.label(field, l.w.All().Without(l.verb, l.object))
	s, from := span(l.w.Tokens), lastOf(label.Terms)+1
	if !label.Whole() || l.c.act != create || !l.cursor.GetOpened() {
		return nil
	}
	to := from
	for to < len(s) && l.open.Has(to) && !isName(s[to]) {
		to++
	}
	if to == from || to < len(s) && s[to:].starts("joint") == 0 {
		return nil
	}
	return []value{{terms: mention.Span(from, to), text: s[from:to].String(), cue: label.Terms}}
}

// sender finds the button that accounts for the last words of a clause, once its values are entered: the "Add" of
// "add the tag Travel", or "Save as draft".
func (l *linker) sender(settings []reading, left terms) *saccadev1.Element {
	field := l.Edited()
	if len(settings) > 0 {
		field = settings[0].element
	}
	if left.Empty() || field == nil || len(settings) == 0 && len(l.cursor.GetAccounted()) == 0 {
		return nil
	}
	var found []reading
	for _, e := range l.Page.Visible(func(e *saccadev1.Element) bool {
		near := e.GetForm() == field.GetForm() && (e.GetForm() != 0 || e.GetSection() == field.GetSection()) || l.Page.Layered(e) && l.Page.Layered(field)
		return ground.Pressable(e) && !l.Page.Navigates(e) && near && (ground.IsButton(e) || interpreter.Commits(e)) && (e.GetRecord().GetCount() < 2 || ground.InOneRecord(e, field))
	}) {
		cover := l.w.Cover(e.GetName(), l.w.Content())
		makes := l.c.act.is(create, answer) && left.Within(l.verb.With(cover.Terms)) && interpreter.Commits(e) && !field.GetFilled() && l.w.In(e.GetName(), e.GetSection(), field.GetName(), field.GetPlaceholder()).Meets(l.object.Without(l.w.Names))
		if left.Within(cover.Terms) && cover.Most() || makes {
			found = append(found, reading{element: e, own: l.verb, merit: cover.Merit()})
		}
	}
	if top, rivals := best(found); len(rivals) == 0 {
		return top.element
	}
	return nil
}
