// Package mention holds some words against a page's own: which of them a label, a row or a heading accounts
// for, and how much of that text they say in turn. Order and form do not matter, and words that people use for
// one another count.
package mention

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
)

var glue, idle, kinds = lexicon.Get("function_word"), lexicon.Get("idle_word"), lexicon.Get("kind_word")

// Words is a run of terms, one for each token.
type Words struct {
	Tokens []lexicon.Token
	// Glue joins the others. Idle words say what sort of control is meant, and Kinds what sort of record: a page
	// need not have them. Names are marked by quotes, a capital or a digit. The rest are plain.
	Glue, Idle, Kinds, Names Set

	aliases []alias
	seen    map[string]*found
}

// alias is what a text may have in the place of some terms.
type alias struct {
	terms Set
	roots lexicon.Key
	own   bool
}

// found is what a text has.
type found struct {
	roots   lexicon.Key
	aliases []alias
	terms   Set
}

// Of makes the terms of a text.
func Of(text string) *Words { return New(lexicon.Tokenize(text, nil)) }

// New makes the terms of some tokens.
func New(tokens []lexicon.Token) *Words {
	w := &Words{Tokens: tokens[:min(len(tokens), MaxTerms)], seen: map[string]*found{}}
	roots := make([]lexicon.Key, len(w.Tokens))
	for i, t := range w.Tokens {
		owner := i+1 < len(w.Tokens) && w.Tokens[i+1].Word == "'s" && !t.Known() && !kinds.Is(lexicon.KeyOf(t.Word))
		if t.Literal() || t.Capital() || owner || strings.ContainsAny(t.Word, "0123456789@#") {
			w.Names = w.Names.With(One(i))
		}
		roots[i] = lexicon.Roots(t.Text)
		if !t.Literal() && (!strings.ContainsFunc(t.Text, lexicon.IsWordly) || t.Word == "'s" || roots[i] == "" || honorific.Starts(w.Tokens[i:]) && t.Capital() || t.Word == "i" || strings.HasPrefix(t.Word, "i'")) {
			w.Glue, w.Names, roots[i] = w.Glue.With(One(i)), w.Names.Without(One(i)), ""
		}
	}
	for i := range w.Tokens {
		w.addAliases(roots, i)
		for class, set := range map[*lexicon.Class]*Set{glue: &w.Glue, idle: &w.Idle, kinds: &w.Kinds} {
			n, _ := class.Prefix(w.Tokens[i:])
			if n == 0 && class != glue && !w.Tokens[i].Han() && class.Is(lexicon.KeyOf(w.Tokens[i].Word)) { // a plural
				n = 1
			}
			*set = set.With(Span(i, i+n).Without(w.Names))
		}
	}
	w.Idle = w.Idle.Without(w.Glue)
	w.Kinds = w.Kinds.Without(w.Glue, w.Idle)
	return w
}

// addAliases adds what may stand for the term at an index, alone and with those after it.
func (w *Words) addAliases(roots []lexicon.Key, i int) {
	const longest = 4
	if roots[i] == "" {
		return
	}
	w.aliases = append(w.aliases, alias{One(i), roots[i], true})
	if t := w.Tokens[i]; !t.Literal() && roots[i].Len() == 2 { // "e-mail"
		w.aliases = append(w.aliases, alias{One(i), lexicon.Roots(strings.ReplaceAll(t.Word, "-", "")), true})
	}
	joined := lexicon.Key(" ")
	for j := i; j < min(i+longest, len(roots)) && roots[j] != "" && !w.Tokens[j].Literal(); j++ {
		joined += roots[j][1:]
		for _, other := range lexicon.Akin(joined) {
			w.aliases = append(w.aliases, alias{Span(i, j+1), other, other == joined})
		}
		if j == i+1 && !w.Tokens[i].Han() { // "cash back"
			w.aliases = append(w.aliases, alias{Span(i, j+1), lexicon.Roots(w.Tokens[i].Word + w.Tokens[j].Word), true})
		}
	}
}

// All is every term.
func (w *Words) All() Set { return Span(0, len(w.Tokens)) }

// Content is the terms that are no glue.
func (w *Words) Content() Set { return w.All().Without(w.Glue) }

// Needed is the terms that a page has to account for.
func (w *Words) Needed() Set { return w.Content().Without(w.Idle, w.Kinds) }

func (w *Words) look(text string) *found {
	f := w.seen[text]
	if f != nil {
		return f
	}
	key := lexicon.KeyOf(text)
	f = &found{roots: key.Roots()}
	var pairs []lexicon.Key
	if own := key.Words(); len(own) <= 8 {
		for i := 1; i < len(own); i++ {
			pairs = append(pairs, (own[i-1][:len(own[i-1])-1] + own[i][1:]).Roots())
		}
	}
	for _, a := range w.aliases {
		if i := slices.Index(pairs, a.roots); i >= 0 && a.own {
			a.roots = (key.Words()[i] + key.Words()[i+1][1:]).Roots()
		}
		if f.roots.Contains(a.roots) {
			f.aliases, f.terms = append(f.aliases, a), f.terms.With(a.terms)
		}
	}
	w.seen[text] = f
	return f
}

// In gives the terms that any of some texts has, apart from glue.
func (w *Words) In(texts ...string) (terms Set) {
	for _, text := range texts {
		if text != "" {
			terms = terms.With(w.look(text).terms)
		}
	}
	return terms.Without(w.Glue)
}

// Fitting is In, but for the names of which a text has only a part, and other words besides.
func (w *Words) Fitting(texts ...string) (terms Set) {
	for _, text := range texts {
		has := w.In(text)
		for _, name := range w.Groups(w.All()) {
			if name.Meets(has) && !name.Within(has) && name.And(has).Len() == 1 && w.Cover(text, w.All()).Unsaid == 1 {
				has = has.Without(name)
			}
		}
		terms = terms.With(has)
	}
	return terms
}

// Cover is how some terms and a label agree.
type Cover struct {
	// Terms are those that the label has.
	Terms Set
	// Said and Unsaid count the label's words that the terms have and lack. Glue counts for neither, and an idle
	// word is not missed. Akin counts those that are said only by another word.
	Said, Unsaid, Akin int
	// Alters says that an unsaid word changes what the label means, as "all" and "not" do.
	Alters bool
}

// Whole reports whether all of the label is said.
func (c Cover) Whole() bool { return c.Said > 0 && c.Unsaid == 0 && !c.Alters }

// Most reports whether half of the label or more is said.
func (c Cover) Most() bool { return c.Said > 0 && c.Said >= c.Unsaid && !c.Alters }

// Merit ranks labels for the same terms.
func (c Cover) Merit() float64 { return 3*float64(c.Said) - float64(c.Unsaid) - 0.6*float64(c.Akin) }

var honorific = lexicon.Get("honorific")

var alters = lexicon.Get("alters_label")

// Cover holds a label against some of the terms.
func (w *Words) Cover(label string, among Set) (c Cover) {
	f := w.look(label)
	if !f.terms.Meets(among.Without(w.Glue)) {
		return Cover{Unsaid: 1}
	}
	for _, word := range lexicon.KeyOf(label).Words() {
		said, own := false, false
		for _, a := range f.aliases {
			if a.terms.Meets(among) && a.roots.Contains(word.Roots()) {
				said, own, c.Terms = true, own || a.own, c.Terms.With(a.terms.And(among))
			}
		}
		switch {
		case !said && alters.Is(word):
			c.Alters = true
		case glue.Is(word) && !alters.Is(word) && (!said || f.roots.Len() > 1):
		case said && !own:
			c.Said, c.Akin = c.Said+1, c.Akin+1
		case said:
			c.Said++
		case !idle.Is(word):
			c.Unsaid++
		}
	}
	return c
}

// Groups gives the names among some terms: each quotation, and each run of words with capitals or digits.
func (w *Words) Groups(among Set) (groups []Set) {
	last := -3
	for i := range w.Names.And(among).All() {
		if i == last+1 && !w.Tokens[i].Literal() && !w.Tokens[last].Literal() || i == last+2 && w.Tokens[i-1].Word == "&" {
			groups[len(groups)-1] = groups[len(groups)-1].With(One(i))
		} else {
			groups = append(groups, One(i))
		}
		last = i
	}
	return groups
}

// Weight says how much some terms tell.
func (w *Words) Weight(terms Set) float64 {
	return float64(terms.And(w.Needed()).Len()) + 0.5*float64(terms.And(w.Names).Len()) + 0.7*float64(terms.And(w.Kinds).Len()) + 0.3*float64(terms.And(w.Idle).Len())
}

// Text spells some terms out.
func (w *Words) Text(terms Set) string {
	var text strings.Builder
	last := -1
	for i := range terms.All() {
		if last >= 0 && (i != last+1 || w.Tokens[i].From != w.Tokens[last].To) {
			text.WriteByte(' ')
		}
		text.WriteString(w.Tokens[i].Text)
		last = i
	}
	return text.String()
}
