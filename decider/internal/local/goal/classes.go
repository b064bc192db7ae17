package goal

import "github.com/saccade-run/saccade/decider/internal/local/lexicon"

// The classes of the lexicon that the code here uses. grammar.txt names others.
var (
	article   = lexicon.Get("article")
	at        = lexicon.Get("at")
	calledKey = lexicon.Get("called_key")
	definite  = lexicon.Get("definite")
	fixed     = lexicon.Get("fixed")
	hedge     = lexicon.Get("hedge")
	joint     = lexicon.Get("joint")
	key       = lexicon.Get("key")
	keyNoun   = lexicon.Get("key_noun")
	lead      = lexicon.Get("lead")
	list      = lexicon.Get("list")
	login     = lexicon.Get("login")
	measure   = lexicon.Get("measure")
	modifier  = lexicon.Get("modifier")
	named     = lexicon.Get("named")
	not       = lexicon.Get("not")
	nth       = lexicon.Get("nth")
	number    = lexicon.Get("number")
	opener    = lexicon.Get("opener")
	ordinal   = lexicon.Get("ordinal")
	owns      = lexicon.Get("owns")
	place     = lexicon.Get("place")
	preamble  = lexicon.Get("preamble")
	repeat    = lexicon.Get("repeat")
	role      = lexicon.Get("role")
	scopeNoun = lexicon.Get("scope_noun")
	search    = lexicon.Get("search")
	sends     = lexicon.Get("sends")
	state     = lexicon.Get("state")
	tail      = lexicon.Get("zh_tail")
	textNoun  = lexicon.Get("text_noun")
	then      = lexicon.Get("then")
	times     = lexicon.Get("times")
	trail     = lexicon.Get("trail")
	vague     = lexicon.Get("vague")
	verb      = lexicon.Get("verb")
	with      = lexicon.Get("with")
	within    = lexicon.Get("within")

	// carried is what a clause may lend to the next.
	carried = anyOf{verb, with}
	// credentials is what may follow "log in".
	credentials = anyOf{with, lexicon.Get("as")}
	// locative starts a clause with a place.
	locative = anyOf{at, lexicon.Get("zh_at")}
)

type anyOf []*lexicon.Class

func (classes anyOf) longest(tokens []lexicon.Token) (length int, found bool) {
	for _, class := range classes {
		n, _ := class.Prefix(tokens)
		length = max(length, n)
	}
	return length, length > 0
}
