package reader

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/calendar"
	"github.com/saccade-run/saccade/decider/internal/mention"
)

type terms = mention.Set

// lead is the word that brings a value in.
type lead int

const (
	// loose values may as well be names of records or labels.
	loose lead = iota
	// becomes is the "to" of "change it to", and the "as" of "mark it as".
	becomes
	// called is "called", "named" and "titled".
	called
	// former is the "from" of "from Draft to Sent".
	former
)

// value is some words that a control may be given.
type value struct {
	terms terms
	text  string
	lead  lead
	// cue is the words before it that may be its label, and tail those after it.
	cue, tail terms
}

// marks reports whether a verb leaves it to a state after it what is done: "mark it read", "tag it as Science".
func marks(verb, after span) bool { return verb.is("marks") || verb.is("classes") && after.has("as") }

// valuesOf finds the values among a clause's words, from the first after its verb.
func valuesOf(a act, s span, verb, first, end int) (values []value) {
	changes := a.is(set, rename) || marks(s[verb:first], s[first:end])
	part, last := 0, verb // where the part in hand starts, and where the value before it ends
	for i := first; i < end; i++ {
		if s[i:].starts("joint") > 0 && !s[i].Capital() {
			part, last = i+1, i+1
			continue
		}
		v, from := value{}, i
		switch rest := s[i:end]; {
		case s[i].Capital():
		case rest.starts("called") > 0:
			v.lead, from = called, i+rest.starts("called")
		case a.is(set, rename) && rest.starts("former_lead") > 0 && rest.fromTo():
			v.lead, from = former, i+rest.starts("former_lead")
		case changes && rest.starts("value_lead") > 0, rest.starts("sets_to") > 0:
			v.lead, from = becomes, i+max(rest.starts("value_lead"), rest.starts("sets_to"))
		}
		from += s[from:end].starts("text_noun")
		to := from + valueLength(s[from:end], v.lead != loose)
		if next, _ := s[from:to].index("value_lead"); v.lead == former && next > 0 {
			to = from + next
		}
		if to == from {
			continue
		}
		if v.terms, v.text = mention.Span(from, to), s[from:to].bare(); v.lead == becomes && changes || v.lead == called {
			v.cue = mention.Span(part, i)
		} else {
			v.cue = mention.Span(last, from)
		}
		v.tail = mention.Span(to, to+tailLength(s[to:end]))
		if _, spelled := s[from:to].spelled(); !spelled {
			v.text = ""
		}
		// Without quotes or capitals, nothing shows that the words after a lead are all one value.
		if values = append(values, v); v.lead == loose || isName(s[from]) {
			// A name that a value follows closely may be a part of that one's label: "HPI content '...'".
			if i = to - 1; v.lead != loose || s[from].Literal() || !s[to:end].isLabelEnd() {
				last = to
			}
		}
	}
	// In "set Draft as the default", the value comes first.
	if i := slices.IndexFunc(values, func(v value) bool { return v.lead == becomes && s[v.terms.First()-1].Word == "as" }); i >= 0 && a == set {
		values[i].lead = loose
		values = slices.Delete(values, i, i+1)
	}
	return values
}

func isMoney(text string) bool { return strings.ContainsAny(text, "$€£¥") }

// valueLength measures the value that some words start with. Only after a lead may it be plain words.
func valueLength(s span, led bool) int {
	if len(s) == 0 || s[0].Literal() {
		return min(len(s), 1)
	}
	for n := min(len(s), 8); n > 1; n-- {
		if _, ok := calendar.Moment(s[:n].String()); ok && isName(s[0]) && isName(s[n-1]) {
			return n
		}
	}
	n := 0
	switch {
	case !led && s.starts("day_word") > 0:
		return 1
	case isDatum(s[0]) && !s[0].Capital() && (!led || len(s) == 1 || !s[1].Capital()):
		return 1 + s[1:].starts("unit")
	case led:
		for n < len(s) && (n == 0 || !s[n:].endsValue()) {
			n++
		}
	default:
		for n < len(s) && !s[n].Literal() && (s[n].Capital() && isName(s[n]) || n > 0 && n+1 < len(s) && s[n].Word == "&") {
			n++
		}
	}
	return n
}

// isLabelEnd reports whether a value comes next, or after one more word of its label.
func (s span) isLabelEnd() bool {
	if len(s) > 1 && !isName(s[0]) && s.starts("function_word")+s.starts("joint") == 0 {
		s = s[1:]
	}
	return len(s) > 0 && (s[0].Literal() || isDatum(s[0]))
}

// fromTo reports whether "from" brings in a value that "to" follows at once.
func (s span) fromTo() bool {
	rest := s[s.starts("former_lead"):]
	for n := 1; n < len(rest); n++ {
		if rest[n:].starts("value_lead") > 0 && !rest[n].Capital() {
			return rest[n].Word != "as" && !rest[:n].has("joint")
		}
	}
	return false
}

// endsValue reports whether a value without quotes ends before some words: at a joint, or where a place is named.
func (s span) endsValue() bool {
	n := max(s.starts("at"), s.starts("with"), s.starts("value_lead"))
	placed := n > 0 && n < len(s) && (isName(s[n]) || s[n:].starts("article") > 0 || s[n:].starts("kind_word") > 0 || s.starts("with") > 0 || s.ends("idle_word") > 0)
	return s[0].Word == "(" || s[0].Literal() || !s[0].Capital() && (s.starts("joint") > 0 && s[0].Word != "&" || placed)
}

// tailLength measures the words after a value that may be its label: "as the title", "tag".
func tailLength(s span) (n int) {
	if len(s) > 0 && s[0].Word == "'s" { // "today's date"
		return min(2, len(s))
	}
	for n = s.starts("into"); n < len(s) && s[n:].starts("joint") == 0 && (s[n:].starts("article") > 0 || s[n:].starts("function_word") == 0 && !s[n].Literal() && !isDatum(s[n])); {
		n++
	}
	return n
}
