package goal

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
)

var (
	exists        = lexicon.Get("exists")
	finite        = lexicon.Get("finite")
	lies          = lexicon.Get("lies")
	liesIn        = lexicon.Get("lies_in")
	liesVerb      = lexicon.Get("lies_verb")
	opensSentence = lexicon.Get("opens_sentence")
	subject       = lexicon.Get("subject")
	theOne        = lexicon.Get("the_one_that")
	tucked        = lexicon.Get("tucked")
	wh            = lexicon.Get("wh")
	wishes        = lexicon.Get("wishes")
)

// maxSubject is the most words before a statement's verb.
const maxSubject = 6

func isStatement(p Phrase) bool {
	_, ok := subjectOf(p)
	return ok
}

// subjectOf reports whether words are a statement, and gives its subject unless that is a pronoun.
func subjectOf(p Phrase) (Phrase, bool) {
	if len(p.tokens) < 2 || colon.Index(p.tokens) >= 0 || hedge.Starts(p.tokens) {
		return Phrase{}, false
	}
	if isSubject(p) {
		return Phrase{}, true
	}
	if plainVerb.Starts(p.tokens) && !p.tokens[0].Respelled || locative.Starts(p.tokens) || not.Starts(p.tokens) || wh.Starts(p.tokens) || verb.Starts(p.tokens) && definite.Index(p.tokens) == 1 {
		return Phrase{}, false
	}
	for i := 1; i < min(len(p.tokens), maxSubject+1); i++ {
		t := p.tokens[i]
		past := strings.HasSuffix(t.Word, "ed") && len(p.tokens) > 3 && (article.Starts(p.tokens) || p.tokens[i-1].Capital())
		if !t.Capital() && (finite.Starts(p.tokens[i:]) || past) && len(p.tokens) > 2 {
			return p.to(i), true
		}
	}
	return Phrase{}, false
}

// isName reports whether the i-th word is marked as a name or a value, by quotes, a digit or a capital
// that the start of a sentence does not explain.
func (p Phrase) isName(i int) bool {
	t := p.tokens[i]
	return t.Literal() || strings.ContainsAny(t.Word, "0123456789@") || t.Capital() && !speaker.Starts(p.tokens[i:]) && !isSubject(p.from(i)) && (i > 0 || !opensSentence.Starts(p.tokens))
}

// names gives the runs of such words.
func (p Phrase) names() (runs []Phrase) {
	for i := 0; i < len(p.tokens); i++ {
		from := i
		for i < len(p.tokens) && p.isName(i) {
			i++
		}
		if i > from {
			runs = append(runs, p.to(i).from(from))
		}
	}
	return runs
}

// topicOf gives what "it" means after a remark: the thing that is said to be there, or the one name in it.
func topicOf(p Phrase) Phrase {
	if p.ends(question) {
		p = p.to(len(p.tokens) - 1)
	}
	if i := exists.Index(p.tokens); i == 0 || i > 0 && locative.Starts(p.without(tucked).tokens) {
		p = p.from(i).without(exists).without(some)
		for shorter := p.withoutLast(pointing); len(shorter.tokens) < len(p.tokens); shorter = p.withoutLast(pointing) {
			p = shorter
		}
		return p
	}
	if rest := p.without(wishes); wishes.Starts(p.tokens) && definite.Starts(rest.tokens) {
		return rest
	}
	if who, _ := subjectOf(p); len(who.names()) > 0 {
		return who
	}
	if names := p.names(); len(names) == 1 {
		return names[0]
	}
	return Phrase{}
}

// located reads "it's under Help" and "Billing is under Settings". thing is empty for "it".
func located(p Phrase) (thing, where Phrase) {
	rest := p.without(lies)
	if theOne.Starts(p.tokens) {
		rest = p.without(theOne)
	} else if !lies.Starts(p.tokens) {
		i := liesVerb.Index(p.tokens)
		if i < 1 || i > maxSubject || verb.Starts(p.tokens) && !p.tokens[0].Capital() || plainVerb.Starts(p.tokens) || isSubject(p) {
			return Phrase{}, Phrase{}
		}
		thing, rest = p.to(i), p.from(i).without(liesVerb)
	}
	rest = rest.without(tucked)
	n, _ := liesIn.Prefix(rest.tokens)
	if theOne.Starts(p.tokens) {
		n, _ = within.Prefix(rest.tokens)
	}
	if n > 0 && n < len(rest.tokens) && !rest.tokens[0].Capital() {
		where = rest.from(n)
		if slices.ContainsFunc(where.tokens, func(t token) bool { return t.Capital() || t.Literal() }) || where.withoutArticle().is(place) || where.ends(scopeNoun) {
			return thing, where
		}
	}
	return Phrase{}, Phrase{}
}

// mentions reports whether a phrase has a word, but for its ending.
func (p Phrase) mentions(word token) bool {
	key := lexicon.KeyOf(word.Text)
	return key != "" && slices.ContainsFunc(p.tokens, func(t token) bool { return lexicon.KeyOf(t.Text).Contains(key) })
}

// asStatement keeps the readings that suit a statement which is no remark: it may give a value, or be the
// label of a box. Anything else that it says is not understood, and so stops the goal before its first step.
func asStatement(s *segment, readings []Reading) []Reading {
	who, ok := subjectOf(s.Phrase)
	apposed := s.link == listed && definite.Starts(s.tokens) && s.ends(one) && strings.HasSuffix(s.source[:s.start()], ", ")
	if !apposed && (!ok || len(s.tokens) <= 3 && !s.says(is) || !who.Empty() && (s.link > stopped || s.start() == 0)) {
		return readings
	}
	return slices.DeleteFunc(slices.Clone(readings), func(r Reading) bool {
		return !r.is(Tick, Untick, Set, Wait) || r.is(Set) && (who.Empty() || some.Starts(r.Value.tokens) && !r.Value.tokens[0].Capital()) || r.is(Tick, Untick) && s.link <= stopped && !r.Guessed
	})
}
