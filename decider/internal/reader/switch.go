package reader

import (
	"slices"
	"strconv"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/mention"
	"github.com/saccade-run/saccade/decider/internal/seek"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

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
	s, from, to := span(l.w.Tokens), label.First(), label.Last()+1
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
	for i := from - 1; i >= l.verb.Last()+1 && s[i:].starts("joint") == 0; i-- {
		for name, on := range map[string]bool{"asks_off": false, "asks_on": true} {
			if n := s[i:].starts(name); n > 0 && !s[i].Capital() && !label.Has(i) {
				return on, mention.Span(i, i+n), true
			}
		}
	}
	switch {
	case l.c.act.is(turnOff, untick, clearOut), l.c.verb.is("takes_away") && !l.verb.Meets(label), l.goesOnTurningOff(label):
		return false, l.verb, true
	case l.c.act.is(turnOn, tick), l.verb.Meets(label), l.cursor.GetOpened(), l.c.verb.is("puts_on"):
		return true, l.verb, true
	}
	// "Mark it as important", "make the deck available offline"
	return true, l.verb, l.c.act == choose || l.marks() && (l.firm().Empty() || l.firm().And(l.w.Needed()).Within(label))
}

// goesOnTurningOff reports whether what looks like a verb is one more name in a list with one last word: "turn off
// payment and transfer alerts".
func (l *linker) goesOnTurningOff(label terms) bool {
	at := int(l.cursor.GetClause())
	if at == 0 || l.c.act != command || !l.verb.Meets(label) || !l.c.joint.is("list") || !l.clauses[at-1].act.is(turnOff, untick) || len(l.clauses[at-1].after) == 0 {
		return false
	}
	earlier, head := l.clauses[at-1].after, l.w.Tokens[label.Last()].Text
	sibling := mention.Of(earlier.last().Text + " " + head)
	return mention.Of(head).In(earlier.String()).Empty() && len(l.Page.Visible(func(e *saccadev1.Element) bool {
		return ground.Toggle.Has(e) && sibling.In(e.GetName()) == sibling.All()
	})) > 0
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
	if l.c.verb.is("takes_away") && (e.GetChecked() != positive || label.Terms.Within(l.w.Names) && (e.GetRecord().GetCount() > 1 || !label.Terms.Meets(l.object)) && !l.cursor.GetOpened()) {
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
