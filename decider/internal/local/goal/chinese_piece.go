package goal

import (
	"slices"
	"strings"
)

// inEnglish gives the Chinese words of a piece if they are only the name or the text in an English order.
func inEnglish(p Phrase) (run Phrase) {
	i := slices.IndexFunc(p.tokens, token.Han)
	if i <= 0 {
		return Phrase{}
	}
	run = p.from(i)
	if end := slices.IndexFunc(run.tokens, func(t token) bool { return !t.Han() }); end >= 0 {
		// In "Change role to 里选 Editor", the Chinese is the verb.
		if next := run.tokens[end]; next.Capital() || !zhEnglish.Starts(run.tokens[end:]) {
			return Phrase{}
		}
		run = run.to(end)
	}
	first, acts := p.tokens[0], zhAct.Starts(run.tokens) || zhField.Starts(run.tokens) || zhAdverb.Starts(run.tokens)
	led := zhEnglish.Starts(p.tokens[i-1:]) && !p.tokens[i-1].Capital()
	terse := !first.Capital() && !first.Literal() && !acts && (verb.Starts(p.tokens) || strings.Contains(p.source, ", "))
	if !led && !terse || strings.ContainsAny(p.source, "，。；") && (acts || zhAct.Index(run.tokens) >= 0) {
		return Phrase{}
	}
	return run
}

// completedBy reports whether a piece and the next are one order: "X 那个链接，帮我点开", "X 那一行，点 Edit",
// "Title 写错了，改成 Bar".
func (p Phrase) completedBy(next Phrase) bool {
	switch {
	case zhSet.Starts(next.tokens) && (p.ends(zhRevise) || zhRevise.Starts(p.unadorned().tokens) || zhWas.Index(p.tokens) > 0):
		return true
	case !p.topical():
		return false
	}
	n, _ := zhPlace.Suffix(p.tokens)
	placed := n > 0 && !p.tokens[len(p.tokens)-n].Joined && !p.ends(zhHaveALook) || p.ends(zhPointed) || p.ends(zhControl)
	if bare := p.unadorned(); locative.Starts(bare.tokens) || zhMove.Starts(bare.tokens) || zhWish.Starts(bare.tokens) || is.Index(bare.tokens) >= 0 && !p.ends(zhPointed) {
		placed = false
	}
	return next.withoutLast(zhDone).is(zhBare) || placed && zhAct.Starts(next.tokens) && (!p.ends(zhControl) || zhGives.Starts(next.tokens))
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
	i := slices.IndexFunc(whole.tokens, func(t token) bool { return !t.Han() })
	if i < 2 || i > 16 || i+1 == len(whole.tokens) {
		return whole
	}
	head, steps := whole.to(i), whole.from(i+1)
	asked := zhRequest.Starts(head.tokens) || head.is(login)
	if !colon.Starts(whole.tokens[i:]) {
		// Without a colon, only a wish in Chinese before a form in English is surely no step itself.
		asked = zhDesire.Starts(head.tokens) && zhStop.Starts(whole.tokens[i:]) && login.Index(head.tokens) < 0 && zhLink.Index(head.tokens) < 0 && zhGives.Index(steps.tokens) >= 0 && cutPieces(steps)[0].hasForeign()
	}
	if !asked || zhAct.Index(head.tokens) >= 0 || zhStop.Index(head.tokens) >= 0 || head.says(hedge) || zhAct.Index(steps.tokens) < 0 {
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
