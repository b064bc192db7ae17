package goal

import (
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
)

// maxRewrites is the most times that the outcome of one rewriting is rewritten again.
const maxRewrites = 20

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
	w := rewriter{given: given, login: zhLogin.Index(whole.tokens) >= 0}
	w.all(withoutHeadline(whole), maxRewrites)
	// A goal of remarks alone is not understood, and half a rewriting could be misread.
	if !w.ordered || w.stuck {
		return whole
	}
	return w.phrase(w.out.String())
}

type rewriter struct {
	given []string
	out   strings.Builder
	// login says that the goal speaks of logging in.
	login bool
	// ordered says that something other than a remark was written.
	ordered bool
	// stuck says that a piece needed more than maxRewrites, as a very long list does.
	stuck bool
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
		if i+1 < len(pieces) && !w.open {
			if next := pieces[i+1].unadorned(); p.completedBy(next) {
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
	w.topic, w.stuck = "", w.stuck || depth == 0
	text, again, ok := "", false, false
	if run := inEnglish(p); zhAct.Index(run.tokens) >= 0 && zhStop.Index(run.tokens) < 0 {
		// Quotes keep the 写 of a name such as 李写意 from being read as a verb.
		text, ok = p.source[p.start():run.start()]+"“"+run.String()+"”"+p.source[run.end():p.end()], true
	} else if depth > 0 && p.hasHan() && run.Empty() && !w.logsIn(p) {
		if text, again, ok = rewrite(p.unadorned(), w.last, later); !ok && p.ends(zhPolite) {
			text, ok = p.withoutLast(zhPolite).String(), zhGives.Index(p.tokens) < 0 && !w.open && !p.says(inquiry)
		}
	}
	switch {
	case !ok || text == "" && w.open:
		w.out.WriteString(p.String())
		if !p.Empty() {
			w.ordered, w.last = true, p
		}
		w.open = !p.Empty() && p.last().Han() && (w.open && !ok && verb.Index(p.tokens) < 0 || w.open && ok || zhGives.Index(p.tokens) >= 0)
	case text == "":
		w.topic = foreignName(p)
	case again:
		w.all(w.phrase(text), depth-1)
	default:
		w.out.WriteString(text)
		w.ordered, w.last = true, p
		w.open = p.last().Han() && zhGives.Index(p.tokens) >= 0 && strings.HasSuffix(text, p.last().Text)
	}
}

// logsIn reports whether a piece is one of the credentials that readLogin gathers.
func (w *rewriter) logsIn(p Phrase) bool {
	return w.login && credential.Starts(p.tokens) && zhAct.Index(p.tokens) < 0
}
