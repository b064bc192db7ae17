package goal

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
)

var (
	zhAct     = lexicon.Get("zh_act")
	zhBare    = lexicon.Get("zh_bare")
	zhDone    = lexicon.Get("zh_done")
	zhFresh   = lexicon.Get("zh_fresh")
	zhGives   = lexicon.Get("zh_gives")
	zhGloss   = lexicon.Get("zh_gloss")
	zhLink    = lexicon.Get("zh_link")
	zhNoNoun  = lexicon.Get("zh_no_noun")
	zhPerson  = lexicon.Get("zh_person")
	zhPlace   = lexicon.Get("zh_place")
	zhPolite  = lexicon.Get("zh_polite")
	zhRequest = lexicon.Get("zh_request")
	zhSending = lexicon.Get("zh_sending")
	zhStop    = lexicon.Get("zh_stop")
	zhWish    = lexicon.Get("zh_wish")
	zhAdverb  = lexicon.Get("zh_adverb")
	zhMark    = lexicon.Get("zh_mark")
	zhPointed = lexicon.Get("zh_pointed")
	zhLast    = lexicon.Get("zh_last")
	zhOthers  = lexicon.Get("zh_others")
	zhWaited  = lexicon.Get("zh_waited")
)

// maxRewrites is the most times that the outcome of one rewriting is rewritten again.
const maxRewrites = 12

// piece is a stretch of a goal that holds one order at most, with what is written before it.
type piece struct {
	Phrase
	before string
}

// plainChinese rewrites the Chinese in a goal into the few word orders that grammar.txt reads. Words
// that no rule of chinese.txt fits stay as they are.
func plainChinese(whole Phrase, given []string) Phrase {
	if !whole.hasHan() || len(whole.tokens) > maxRun*maxClause {
		return whole
	}
	w := rewriter{given: given}
	w.all(withoutHeadline(whole), maxRewrites)
	// A goal of remarks alone is not understood.
	if !w.changed || !w.ordered {
		return whole
	}
	return w.phrase(w.out.String())
}

type rewriter struct {
	given []string
	out   strings.Builder
	// changed says that some rule applied, and ordered that something other than a remark was written.
	changed, ordered bool
	// open says that the last piece ended in Chinese text to type, of which the next may be more.
	open bool
	// topic is the name in the remark just dropped, which 他 or 它 then stands for.
	topic string
	// last is the order before the piece in hand.
	last Phrase
}

func (w *rewriter) phrase(text string) Phrase { return Phrase{text, lexicon.Tokenize(text, w.given)} }

func (w *rewriter) all(whole Phrase, depth int) {
	pieces := cutPieces(whole)
	for i := 0; i < len(pieces); i++ {
		p := pieces[i]
		// "X 那个链接，帮我点开" is one order, and so is "X 那一行，点 Edit".
		if i+1 < len(pieces) && !w.open && p.topical() {
			if next := pieces[i+1].unadorned(); next.withoutLast(zhDone).is(zhBare) || p.ends(zhPointed) && !locative.Starts(p.unadorned().tokens) && !zhWish.Starts(p.tokens) && zhAct.Starts(next.tokens) {
				p.Phrase, i = w.phrase(p.String()+" "+next.String()), i+1
			}
		}
		// "…，最后 Save" is no further item of a list.
		if bare := p.unadorned(); !bare.hasHan() && !bare.Empty() && zhLink.Starts(p.tokens) && w.ordered {
			p = piece{bare, "；"}
		}
		if w.ordered || !zhStop.Starts(NewPhrase(p.before).tokens) {
			w.out.WriteString(p.before)
		}
		w.one(p.Phrase, pieces[i+1:], depth)
	}
}

func (w *rewriter) one(p Phrase, later []piece, depth int) {
	if i := zhPerson.Index(p.tokens); i >= 0 && w.topic != "" {
		n, _ := zhPerson.Prefix(p.tokens[i:])
		p = w.phrase(p.to(i).String() + " " + w.topic + " " + p.from(i+n).String())
	}
	w.topic = ""
	text, again, ok := "", false, false
	if depth > 0 && p.hasHan() && !english(p) && (!credential.Starts(p.tokens) || zhAct.Index(p.tokens) >= 0) {
		text, again, ok = rewrite(p.unadorned(), w.last, later)
	}
	switch {
	case !ok || text == "" && w.open:
		w.out.WriteString(p.String())
		if !p.Empty() {
			w.ordered, w.last = true, p
		}
		w.open = !p.Empty() && p.last().Han() && (w.open && !ok && verb.Index(p.tokens) < 0 || w.open && ok || zhGives.Index(p.tokens) >= 0)
	case text == "":
		w.changed, w.topic = true, foreignName(p)
	case again:
		w.changed = true
		w.all(w.phrase(text), depth-1)
	default:
		w.out.WriteString(text)
		w.changed, w.ordered, w.last = true, true, p
		w.open = p.last().Han() && zhGives.Index(p.tokens) >= 0 && strings.HasSuffix(text, p.last().Text)
	}
}

// english reports whether Chinese words are only the name or the text in an English order.
func english(p Phrase) bool {
	first := p.tokens[0]
	return !first.Han() && (verb.Starts(p.tokens) && !first.Capital() && zhAct.Index(p.tokens) < 0 || dictate.Starts(p.tokens) && !first.Capital()) ||
		slices.ContainsFunc(p.tokens, func(t token) bool { return t.Text == "into" || t.Text == "the" }) && zhAct.Index(p.tokens) < 0
}

// topical reports whether words name a thing, and leave it to the next piece to say what to do with it.
func (p Phrase) topical() bool {
	bare := p.unadorned()
	ordered := !bare.Empty() && bare.tokens[0].Han() && verb.Starts(bare.tokens) && !bare.ends(role) && !locate.Starts(bare.tokens)
	return !bare.Empty() && !ordered && zhAct.Index(p.tokens) < 0
}

// unadorned drops the courtesies and linking words around an order.
func (p Phrase) unadorned() Phrase {
	for !p.Empty() && p.tokens[0].Han() {
		n, _ := lead.Prefix(p.tokens)
		if counted, _ := ordinal.Prefix(p.tokens); n == 0 || n == len(p.tokens) || counted > n || zhWish.Starts(p.tokens) {
			break
		}
		p = p.from(n)
	}
	return p.withoutLast(zhPolite)
}

// withoutHeadline drops the 帮我注册： before steps that end by sending their form.
func withoutHeadline(whole Phrase) Phrase {
	i := colon.Index(whole.tokens)
	if i < 2 || i > 16 || i+1 == len(whole.tokens) {
		return whole
	}
	head, steps := whole.to(i), whole.from(i+1)
	asked := zhRequest.Starts(head.tokens) || head.is(login)
	if !asked || !head.allHan() || zhAct.Index(head.tokens) >= 0 || zhStop.Index(head.tokens) >= 0 || head.says(hedge) || zhAct.Index(steps.tokens) < 0 {
		return whole
	}
	pieces := slices.DeleteFunc(cutPieces(steps), func(p piece) bool { return p.Empty() })
	if len(pieces) < 2 || zhSending.Index(pieces[len(pieces)-1].tokens) < 0 {
		return whole
	}
	if create.Starts(head.unadorned().tokens) && zhGives.Index(pieces[0].tokens) >= 0 {
		return whole // the form may have to be opened first
	}
	return steps
}

// foreignName gives the one name in a remark that stands out from the Chinese around it.
func foreignName(p Phrase) string {
	from := slices.IndexFunc(p.tokens, func(t token) bool { return !t.Han() })
	if from < 0 {
		return ""
	}
	name := p.from(from)
	if end := slices.IndexFunc(name.tokens, token.Han); end >= 0 {
		if !name.from(end).allHan() {
			return ""
		}
		name = name.to(end)
	}
	return name.String()
}

// ordersInChinese reports whether words start with a Chinese verb, and so continue no name.
func ordersInChinese(p Phrase) bool {
	return !p.Empty() && p.tokens[0].Han() && (zhFresh.Starts(p.tokens) || zhAct.Starts(p.tokens) || not.Starts(p.tokens))
}

func (p Phrase) hasHan() bool { return slices.ContainsFunc(p.tokens, token.Han) }

func (p Phrase) allHan() bool {
	return !slices.ContainsFunc(p.tokens, func(t token) bool { return !t.Han() })
}
