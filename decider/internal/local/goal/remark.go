package goal

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
)

var (
	chatter    = lexicon.Get("chatter")
	comments   = lexicon.Get("comments")
	degree     = lexicon.Get("degree")
	foretells  = lexicon.Get("foretells")
	singlesOut = lexicon.Get("singles_out")
	heralds    = lexicon.Get("heralds")
	ignore     = lexicon.Get("ignore")
	resumes    = lexicon.Get("resumes")
	copula     = lexicon.Get("copula")
	unnamed    = lexicon.Get("unnamed")
	foreseen   = lexicon.Get("foreseen")
	obliges    = lexicon.Get("obliges")
	whenever   = lexicon.Get("whenever")
	wishSight  = lexicon.Get("wish_sight")
)

// withoutRemarks drops the segments that ask for nothing, and leaves what they were about to the next.
func withoutRemarks(segments []segment) []segment {
	segments = recast(segments)
	kept := make([]segment, 0, len(segments))
	var topic Phrase
	link := listed
	for i := range segments {
		s := &segments[i]
		after := segments[i+1 : min(len(segments), i+1+maxRun)]
		if s.ready == nil && len(s.tokens) <= maxClause && !s.hasHan() && (len(kept) > 0 || len(after) > 0) && isRemark(s, kept, after) {
			if about := topicOf(s.Phrase); !about.Empty() {
				topic = about
			}
			link = min(link, s.link)
			continue
		}
		if s.link = min(s.link, link); s.topic.Empty() {
			s.topic = topic
		}
		kept, topic, link = append(kept, *s), Phrase{}, listed
	}
	return kept
}

// isRemark reports whether a segment asks for nothing, given the orders before it and all that follows.
func isRemark(s *segment, before, after []segment) bool {
	said := s.Phrase
	if wishes.Starts(s.spoken.tokens) && s.spoken.end() >= s.end() {
		said = Phrase{s.source, s.spoken.tokens}
	}
	ordered := stated(s.readings()) && !s.tokens[0].Respelled
	switch {
	case purpose.Starts(s.tokens) && len(after) > 0 && after[0].link == listed && s.link <= stopped:
		why := s.without(purpose) // "To change it, open Account"
		return !why.tokens[0].Capital() && colon.Index(s.tokens) < 0 && !s.hasLiteral() && stated(after[0].readings()) && (verb.Starts(why.tokens) || aim.Starts(why.tokens) || article.Starts(why.tokens[1:])) && !givesValue(Clause{Readings: read(why)})
	case len(before) == 0 && len(s.tokens) == 2 && s.tokens[0].Text == "wrong":
		return true
	case s.withoutLast(question).is(chatter):
		// Among orders, one word may be a name.
		return len(before) == 0 || len(s.tokens) > 1 && (!s.tokens[0].Capital() || s.link <= stopped)
	case s.is(resumes):
		return len(before) > 0 && slices.ContainsFunc(before[len(before)-1].readings(), func(r Reading) bool { return r.is(Set) })
	case ignore.Starts(s.tokens) && !s.is(ignore):
		return len(after) > 0 && len(s.names()) == 0 && !s.says(singlesOut) && !s.says(thought) && !s.without(ignore).says(pronoun)
	case comments.Starts(s.tokens), s.tokens[0].Respelled && comments.Starts(NewPhrase(s.source[s.start():s.end()]).tokens):
		return len(before) > 0 && s.link == listed
	case whenever.Starts(s.tokens) && s.ends(foreseen):
		return len(s.names()) == 0 && len(s.tokens) <= maxSubject+2 && !s.says(not)
	case s.says(hedge) || hedge.Starts(s.tokens):
		return false
	case len(before) > 0 && s.link >= stopped && !s.reason && inProse(&before[len(before)-1]):
		return false
	case wishes.Starts(said.tokens):
		return served(s, said.without(wishes), after)
	case len(before) > 0 && exists.Starts(s.spoken.tokens) && s.spoken.tokens[0].Word == "you" && len(s.names()) == 0:
		return true // "you should see a confirmation"
	case len(before) == 0 && !s.spoken.Empty() && s.spoken.start() < s.start() && !ordered && strings.HasPrefix(s.source[s.spoken.end():], "?"):
		return served(s, s.Phrase, after)
	case exists.Starts(s.tokens), locative.Starts(s.without(tucked).tokens) && s.says(exists) && !ordered:
		return len(after) > 0 && (pointsBack(after) || !s.tokens[0].Capital() == (s.tokens[0].Word == "see") && !dropsData(s, before, after)) && (s.tokens[0].Word != "see" || s.ends(question))
	case wh.Starts(s.tokens) && s.ends(question):
		return len(before) == 0 && slices.ContainsFunc(after, namesTarget)
	case s.ends(foreseen) && !ordered && len(s.tokens) > 3 && (article.Starts(s.tokens) || some.Starts(s.tokens)) && len(s.names()) == 0:
		return true
	case s.reason && !ordered && len(after) > 0 && !after[0].reason || s.reason && isStatement(s.Phrase) && !ordered:
		return !givesField(s, after) && !dropsLiteral(s, after)
	}
	who, ok := subjectOf(s.Phrase)
	if !ok || ordered || s.says(obliges) && !foretells.Starts(s.tokens) || s.without(subject).says(desire) {
		return false
	}
	// After an order, a statement may say which element was meant, or what else is to be so.
	if len(before) > 0 && !s.says(foretells) && (s.says(singlesOut) || len(s.names()) > 0 || !speaker.Starts(s.tokens) && (s.says(definite) || s.says(within) || len(after) == 0 && !who.Empty())) {
		return false
	}
	// Without a pronoun, only a whole sentence is sure to be no name.
	whole := s.link <= stopped && s.tokens[0].Capital() && (len(after) == 0 || after[0].link <= stopped || startsOrder(after[0].tokens))
	return (who.Empty() || whole) && !givesField(s, after) && !dropsData(s, before, after)
}

// inProse reports whether a segment ends in an unquoted text, which a sentence after it may continue.
func inProse(s *segment) bool {
	readings := s.readings()
	return s.ready == nil && len(readings) > 0 && readings[0].endsOpen(s.Phrase) && !readings[0].is(Search, Filter)
}

// givesField reports whether a statement may give a field its value, as "the city is Oslo" does.
func givesField(s *segment, after []segment) bool {
	return slices.ContainsFunc(s.readings(), func(r Reading) bool {
		if !r.is(Set) || isSubject(s.Phrase) || r.Target.is(pronoun) {
			return false
		}
		first := r.Value.tokens[0]
		if first.Literal() || first.Capital() || r.Value.isName(0) {
			return !slices.ContainsFunc(after, func(a segment) bool { return a.mentions(first) })
		}
		return !s.reason && !degree.Starts(r.Value.tokens) && (len(after) == 0 || slices.ContainsFunc(after, func(a segment) bool { return a.sends() }) && (!after[0].does(Open) || r.Target.ends(fieldName) || some.Starts(r.Value.tokens)))
	})
}

// dropsLiteral reports whether a remark has a quotation that the rest of the goal neither repeats nor points to.
func dropsLiteral(s *segment, after []segment) bool {
	return slices.ContainsFunc(s.tokens, func(t token) bool {
		return t.Literal() && !slices.ContainsFunc(after, func(a segment) bool { return a.mentions(t) }) && (topicOf(s.Phrase).Empty() || !pointsBack(after))
	})
}

// dropsData reports whether a statement may be what a form is to say: "I am a student. Submit."
func dropsData(s *segment, before, after []segment) bool {
	if dropsLiteral(s, after) {
		return true
	}
	sent := len(after) - 1
	for sent >= 0 && !after[sent].sends() {
		sent--
	}
	if sent < 0 {
		return false
	}
	filled := slices.ContainsFunc(after[:sent], func(a segment) bool { return a.fills() })
	unused := slices.ContainsFunc(s.names(), func(name Phrase) bool {
		return name.start() > s.start() && !slices.ContainsFunc(after, func(a segment) bool { return a.mentions(name.tokens[0]) })
	})
	if trait := s.without(copula).without(some); copula.Starts(s.tokens) && len(trait.tokens) == 1 && !trait.isName(0) {
		return true
	}
	return unused && !pointsBack(after[:sent]) || !filled && (sent == 0 || len(before) > 0) || len(before) > 0 && before[len(before)-1].fills()
}
