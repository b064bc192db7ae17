package reader

import (
	"slices"

	"github.com/saccade-run/saccade/decider/internal/ground"
	"github.com/saccade-run/saccade/decider/internal/interpreter"
	"github.com/saccade-run/saccade/decider/internal/lexicon"
	"github.com/saccade-run/saccade/decider/internal/mention"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func isCourtesy(s span) bool {
	s = s.withoutLast("colon")
	return s.is("chatter") || s.is("trail") || s.is("lead") || s.is("preamble") || s.is("zh_waited") || s.starts("zh_others") > 0 && s.withoutLast("zh_particle").ends("zh_leave") > 0
}

// isRemark reports whether words are a statement or a courtesy, and no order.
func isRemark(s span) bool {
	if isCourtesy(s) {
		return true
	}
	wishes := s.starts("wishes") > 0
	if s = s.withoutLead(); isCourtesy(s) || isChineseRemark(s) {
		return true
	}
	if orderOf(s).found() {
		return false
	}
	i, _ := s.index("finite")
	if i > 0 && (s[:i].has("colon") || s[:i].has("joint") || statesValue(s)) {
		return false
	}
	return wishes || i > 0 || s.starts("subject")+s.starts("exists")+s.starts("whenever")+s.starts("reason") > 0 || s.ends("foreseen") > 0 && len(s) > s.ends("foreseen")
}

// announces reports whether an order is only the wish that the gestures after it fulfil, as in "I need to cancel my
// order. Open Orders and click Cancel".
func announces(s segment, later []segment) bool {
	if len(later) == 0 || s.starts("wishes")+s.starts("zh_desire") == 0 || !orderOf(s.span).act.outcome() {
		return false
	}
	joint := later[0].joint
	apart := slices.ContainsFunc(joint, isStop) && !joint.has("then") || joint.has("consequence") || joint.is("zh_stop")
	return apart && orderOf(later[0].span).act.is(open, click) && orderOf(later[len(later)-1].span).act.is(click, submit, command, accept)
}

// statesValue reports whether a statement is a note in other words: "the email is kim@x.org", "hours is 3".
func statesValue(s span) bool {
	i, n := s.index("is")
	if i <= 0 || i+n == len(s) || s.starts("subject")+s.starts("whenever")+s.starts("hedge") > 0 {
		return false
	}
	value := s[i+n:]
	return value[0].Literal() || isDatum(value[0]) || s[:i].without("article").is("field_name") && value.starts("degree")+value.starts("blank") == 0
}

// remark deals with a statement, and reports whether it is understood. What is only background becomes the topic of
// the order after it.
func (p *parser) remark(s span) bool {
	text := s.String()
	if s.starts("wishes") == 0 {
		s = s.withoutLead().without("reason")
	}
	if isCourtesy(s) {
		return true
	}
	if c, ok := p.impliedOrder(s); ok {
		c.text = text
		p.add(c)
		return true
	}
	place := s.without("lies").without("tucked")
	switch i, n := s.index("zh_exists"); {
	case s.has("hedge") && s.starts("whenever") == 0, s[0].Word == "for" && s[1:].starts("every") > 0:
		return false
	case s.starts("exists") > 0 && slices.ContainsFunc(s, isName):
		p.topic = s.without("exists")
	case i > 0 && i+n < len(s): // Trips 下面有个 Archive
		p.topic = slices.Concat(s[:i].withoutLast("zh_inside"), words("的"), s[i+n:])
		if s[:i].withoutLast("zh_inside").is("site") {
			p.topic = s[i+n:]
		}
	case s.starts("lies") > 0 && place.starts("lies_in") > 0 && p.last() != nil:
		if place = place.without("lies_in"); isDatum(place[0]) { // "it's under 50"
			return false
		}
		p.last().topic = slices.Concat(p.last().topic, place)
		if last := p.last(); len(last.before) == 0 && last.act.is(click, open) && slices.ContainsFunc(place, isName) {
			last.before = place
		}
	case p.asksForMore(s):
		return false
	default:
		p.topic, p.remarks = slices.Concat(p.topic, words(";"), s), slices.Concat(p.remarks, words(";"), s)
	}
	return true
}

// impliedOrder gives the order that a statement stands for, if it stands for one.
func (p *parser) impliedOrder(s span) (clause, bool) {
	if c, ok := p.told(s); ok {
		return c, true
	}
	alone := len(p.orders) == 0
	should, n := s.index("should")
	switch {
	case s.starts("whenever") > 0 && s.ends("foreseen") > 0 && slices.ContainsFunc(s[1:], isName):
		return clause{act: wait, after: s.without("whenever").withoutLast("foreseen")}, true
	case s.starts("deferring") > 0 && s.ends("myself") > 0:
		c := p.read(segment{span: s.without("deferring").withoutLast("myself")})
		c.negated = true
		return c, true
	case s.has("forbidden"):
		return clause{act: submit, negated: true, verb: s[len(s)-1:]}, true
	case should > 0 && should+n < len(s) && !s[:should].is("pronoun") && !s[should:].is("foreseen") &&
		(alone || s[should+n:].hasLiteral() || s[should+n:].is("state") || s[should:].starts("is") > 0):
		return p.wanted(s[:should], s[should+n:].without("get")), true
	case s.starts("unwanted") > 0 && alone:
		return clause{act: turnOff, after: s.without("unwanted").withoutLast("trail")}, true
	case s.starts("wishes") > 0 && alone && s.ends("page_noun") > 0:
		return clause{act: open, after: s.without("wishes")}, true
	case s.starts("wishes") > 0 && alone:
		return clause{act: turnOn, after: s.without("wishes")}, true
	}
	return clause{}, false
}

// wanted reads "Rows should be 10" and "Alerts should be off in the app".
func (p *parser) wanted(label, value span) clause {
	if i, n := label.index("consequence"); i > 0 && i+n < len(label) { // "I got married, so my name"
		p.topic, label = slices.Concat(p.topic, words(";"), label[:i].trimmed()), label[i+n:]
	}
	state := value
	if i, _ := value[min(2, len(value)):].index("at"); i >= 0 {
		state = value[:i+2]
	}
	c := clause{act: set, after: slices.Concat(label, words("to"), withoutAsides(set, value).withoutLast("trail")), topic: p.topic}
	if on, isState := stateOf(state); isState && on {
		c.act, c.after = turnOn, label
	} else if isState {
		c.act, c.after = turnOff, label
	}
	return c
}

// asksForMore reports whether a statement may want something that the orders do not say.
func (p *parser) asksForMore(s span) bool {
	said := mention.New(s)
	unmet := said.Content().Without(said.In(p.orders.String()))
	foretells := s.ends("foreseen") > 0 || s.has("foretells")
	self := s.without("copula")
	switch last := p.last(); {
	case s.starts("wishes") > 0: // something has to show that the steps fulfil it
		return unmet == said.Content()
	case s.starts("copula") > 0 && self.starts("degree") == 0 && !plainVerb(self)[0].Respelled: // it may be what a form is to say
		return true
	case s.starts("subject") > 0 && s.has("singles_out"), s.has("obliges") && !foretells && s.starts("unwanted") == 0:
		return true
	case last == nil || foretells:
		return false
	case last.act.is(typeIn, set, noted) && len(last.after) > 0 && !last.after.hasLiteral() && !last.after.endsAtField(): // it may be more of the text
		return true
	}
	return said.Names.Without(mention.One(0)).Meets(unmet) || slices.ContainsFunc(s, isDatum) || s.has("field_name")
}

// unmetRemark stops a form from being sent while a remark names a box or an option of it that no step has set.
func (t *turn) unmetRemark(c clause) *verdict.Answer {
	if len(c.remarks) == 0 {
		return nil
	}
	said, ordered := lexicon.KeyOf(c.remarks.String()), lexicon.KeyOf(t.Rest(nil))
	unmet := func(name string) bool {
		return name != "" && said.Contains(lexicon.KeyOf(name)) && !ordered.Contains(lexicon.KeyOf(name))
	}
	for _, e := range t.Page.Visible(ground.Control.Has) {
		named := ground.Toggle.Has(e) && unmet(e.GetName()) || slices.ContainsFunc(e.GetOptions(), func(o *saccadev1.Option) bool { return !o.GetSelected() && unmet(o.GetLabel()) })
		if named && !t.Trail.Has(func(taken interpreter.Taken) bool {
			return t.Current(taken) == e || e.GetRecord().GetCount() > 1 && taken.GetTarget().GetName() == e.GetName()
		}) {
			return verdict.Stop(abstained, "A remark speaks of %s, but no step sets it. Give every value as an order.", ground.Label(e))
		}
	}
	return nil
}

func stateOf(s span) (on, ok bool) {
	tag, ok := class("state").Whole(s)
	return tag == "on", ok
}
