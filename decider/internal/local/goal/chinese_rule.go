package goal

import (
	_ "embed" // for the rules
	"slices"
	"strings"
	"sync"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
)

//go:embed chinese.txt
var chinese string

var rewritings = sync.OnceValue(loadRewritings)

// maxRemark is the most characters in a noun or a remark that is passed over.
const maxRemark = 8

// rewriting is a rule of chinese.txt.
type rewriting struct {
	pattern []term
	outcome []string
	again   bool
}

// term is a class, a slot, or a choice of words.
type term struct {
	name     string
	class    *lexicon.Class
	words    [][]token
	optional bool
}

func (t *term) slot() bool { return t.class == nil && t.words == nil }

func loadRewritings() []rewriting {
	var loaded []rewriting
	for line := range strings.Lines(chinese) {
		fields := strings.Fields(line)
		arrow := slices.IndexFunc(fields, func(f string) bool { return f == "=>" || f == "->" })
		if arrow < 0 || fields[0] == "#" {
			continue
		}
		r := rewriting{outcome: fields[arrow+1:], again: fields[arrow] == "->"}
		for _, field := range fields[:arrow] {
			var t term
			switch t.name, t.optional = strings.CutSuffix(field, "?"); {
			case field[0] == '{':
				t.class = lexicon.Get(strings.Trim(t.name, "{*}"))
			case field[0] < 'A' || field[0] > 'Z':
				for word := range strings.SplitSeq(t.name, "|") {
					t.words = append(t.words, lexicon.Tokenize(word, nil))
				}
			}
			r.pattern = append(r.pattern, t)
		}
		loaded = append(loaded, r)
	}
	return loaded
}

// rewrite applies the first rule that fits a piece. earlier is the order before it, and later the pieces after.
func rewrite(p, earlier Phrase, later []piece) (text string, again, ok bool) {
	if len(p.tokens) > maxClause || p.says(hedge) && zhGives.Index(p.tokens) < 0 {
		return "", false, false
	}
	// With no step after it, 进去 is an order.
	if p.is(zhWaited) && !slices.ContainsFunc(later, func(p piece) bool { return !p.Empty() }) {
		return "", false, false
	}
	f := fitting{start: p.start(), earlier: earlier, later: later}
	for i := range rewritings() {
		if f.rewriting = &rewritings()[i]; f.possible(p) && f.fits(0, p) {
			return f.text(), f.again, true
		}
	}
	return "", false, false
}

// possible is a quick test that a piece has, in order, the words that a rule cannot do without.
func (r *rewriting) possible(p Phrase) bool {
	rest, anchored := p.tokens, true
	for i := range r.pattern {
		t := &r.pattern[i]
		if t.slot() || t.optional {
			anchored = false
			continue
		}
		for len(rest) > 0 && (t.class != nil && !rest[0].Known() || t.prefix(rest) == 0) {
			if anchored {
				return false
			}
			rest = rest[1:]
		}
		if len(rest) == 0 {
			return false
		}
		rest, anchored = rest[1:], false
	}
	return true
}

// fitting is a rule, and the words that each of its terms has taken.
type fitting struct {
	*rewriting
	taken [12]Phrase
	// start is where the piece starts in its source.
	start   int
	earlier Phrase
	later   []piece
}

func (f *fitting) fits(i int, rest Phrase) bool {
	if i == len(f.pattern) {
		return rest.Empty()
	}
	t := &f.pattern[i]
	if !t.slot() {
		if n := t.prefix(rest.tokens); n > 0 {
			if f.taken[i] = rest.to(n); f.fits(i+1, rest.from(n)) {
				return true
			}
		}
	} else {
		for n := 1; n <= len(rest.tokens) && admits(t.name, rest.tokens[n-1:], n); n++ {
			if n < len(rest.tokens) && (i+1 == len(f.pattern) || rest.tokens[n].Joined) {
				continue
			}
			if f.taken[i] = rest.to(n); f.fits(i+1, rest.from(n)) && f.suits(t.name, rest.to(n), rest.from(n)) {
				return true
			}
		}
	}
	f.taken[i] = Phrase{}
	return t.optional && f.fits(i+1, rest)
}

func (t *term) prefix(tokens []token) int {
	if len(tokens) == 0 {
		return 0
	}
	if t.class != nil {
		if n, _ := t.class.Prefix(tokens); n > 0 && (tokens[0].Word < "a" || tokens[0].Word > "zz" || strings.HasSuffix(t.name, "*}")) {
			return n
		}
		return 0
	}
	for _, word := range t.words {
		if n := len(word); word[0].Word == tokens[0].Word && n <= len(tokens) && (n == len(tokens) || !tokens[n].Joined) &&
			slices.EqualFunc(word, tokens[:n], func(a, b token) bool { return a.Word == b.Word && !b.Given }) {
			return n
		}
	}
	return 0
}

func (f *fitting) text() string {
	var out strings.Builder
	for _, word := range f.outcome {
		if i := slices.IndexFunc(f.pattern, func(t term) bool { return t.name == word && t.words == nil || t.name+"?" == word }); i >= 0 {
			words := f.taken[i]
			// Quotes keep "Terms and Conditions" from being taken for two clauses.
			if word = words.String(); f.pattern[i].name == "LABEL" && !words.hasHan() && !words.hasLiteral() && list.Index(words.tokens) > 0 {
				word = "“" + word + "”"
			}
		}
		if so := out.String(); so != "" && word != "" && (so[len(so)-1] < 0x80 || word[0] < 0x80) {
			out.WriteByte(' ')
		}
		out.WriteString(word)
	}
	return out.String()
}
