package goal

import "strings"

// cutPieces cuts at punctuation, at linking words, and where one order runs straight into the next.
// Lists stay whole, since their items share a verb or a value.
func cutPieces(whole Phrase) []piece {
	var pieces []piece
	from, before := 0, ""
	cut := func(at, n int, mark string) {
		pieces = append(pieces, piece{whole.to(at).from(from), before})
		from, before = at+n, mark
	}
	wide := strings.Contains(whole.source, "，")
	for i := 0; i < len(whole.tokens); i = max(i+1, from) {
		head, rest := whole.to(i).from(from), whole.from(i)
		if n := marker(whole, i); n > 0 && head.Empty() {
			before, from = before+whole.source[rest.start():whole.tokens[i+n].From], i+n
			continue
		}
		// Among wide commas, a narrow one is part of a name.
		if n, _ := zhStop.Prefix(rest.tokens); n > 0 && (!wide || rest.tokens[0].Word != "," || i > 0 && whole.tokens[i-1].Han()) {
			start, end := rest.start(), rest.tokens[n-1].To
			if i+n < len(whole.tokens) {
				end = whole.tokens[i+n].From
			}
			cut(i, n, whole.source[start:end])
		} else if colon.Starts(rest.tokens) && zhFresh.Starts(head.unadorned().tokens) && zhGives.Index(head.tokens) < 0 && !head.ends(zhAct) && !zhAt.Starts(head.tokens) && zhAct.Index(rest.tokens) > 0 {
			cut(i, 1, "；") // 点 Add：Name 填 …
		} else if head.Empty() || len(head.tokens) > maxClause || rest.tokens[0].Word < "\x80" || !rest.tokens[0].Known() || !inEnglish(whole.from(from).untilStop()).Empty() {
			continue
		} else if n, _ := zhLink.Prefix(rest.tokens); n > 0 && (!zhFinished.Starts(rest.tokens) || !head.last().Han()) && links(head, rest.from(n)) {
			cut(i, n, linkMark(rest.to(n), rest.from(n)))
		} else if n, _ := zhAnd.Prefix(rest.tokens); n > 0 && !head.last().Han() && givesAnother(head, rest.from(n)) {
			cut(i, n, "，")
		} else if at := runsOn(head, rest); at > 0 {
			cut(from+at, 0, "，")
			i = from
		}
	}
	cut(len(whole.tokens), 0, "")
	return pieces
}

// links reports whether a word such as 再 or 后 stands between two orders, and not within a text.
func links(head, after Phrase) bool {
	switch {
	case after.Empty() || zhStop.Starts(after.tokens):
		return zhGives.Index(head.tokens) < 0 || !head.last().Han()
	case head.unadorned().is(lead), verb.Index(head.tokens) < 0 && zhAct.Index(head.tokens) < 0 && !head.ends(zhWaited) && !head.ends(zhAll):
		return false
	case zhGives.Starts(after.tokens) && zhAct.Index(head.tokens) < 0 && !head.hasHan():
		return false // Confirm password 再填一遍
	case !after.tokens[0].Han():
		return true
	}
	return opener.Starts(after.tokens) || !head.last().Han() && zhAct.Index(after.tokens) > 0
}

// linkMark gives what to write for a linking word. A 并 stays, since 保存并继续 may be one name.
func linkMark(link, after Phrase) string {
	switch {
	case !after.Empty() && !after.tokens[0].Han():
		return "；"
	case link.is(zhAlso) && verb.Starts(after.tokens):
		return link.String()
	}
	return "，"
}

// givesAnother reports whether a 、 or a 和 parts two fields, each with its value.
func givesAnother(head, after Phrase) bool {
	after = after.untilStop()
	if end := zhAnd.Index(after.tokens); end >= 0 {
		after = after.to(end)
	}
	return zhGives.Index(head.tokens) >= 0 && zhEach.Index(head.tokens) < 0 && zhGives.Index(after.tokens) > 0
}

// runsOn gives where in head, or at its end, a second order starts with no mark before it; 0 for nowhere.
func runsOn(head, rest Phrase) int {
	n, _ := zhAct.Prefix(rest.tokens)
	if fresh, _ := zhFresh.Prefix(rest.tokens); n == 0 {
		n = fresh
	}
	if n, _ := zhBy.Prefix(rest.tokens); zhOutcome.Starts(rest.tokens) || n > 0 && order.Starts(rest.tokens[n:]) {
		return 0
	}
	first := zhAct.Index(head.tokens)
	if last, _ := zhLast.Prefix(rest.tokens); last > 0 && !head.last().Han() && zhGives.Index(head.tokens) >= 0 {
		if after := rest.from(last); after.Empty() || zhStop.Starts(after.tokens) || zhDone.Starts(after.tokens) {
			return len(head.tokens) // 输入 kettle 进行搜索
		}
	}
	if bare := head.unadorned(); first < 0 && zhFresh.Starts(rest.tokens) && n < len(rest.tokens) && !zhDone.Starts(rest.tokens[n:]) && !zhStop.Starts(rest.tokens[n:]) && bare.tokens[0].Han() &&
		(scroll.Starts(bare.tokens) && (bare.ends(direction) || bare.ends(place)) || (openVerb.Starts(bare.tokens) || zhSearch.Starts(bare.tokens)) && !bare.last().Han()) {
		return len(head.tokens) // 去 Settings 把…
	}
	if n == 0 || first < 0 || n == len(rest.tokens) {
		return 0
	}
	length, _ := zhAct.Prefix(head.tokens[first:])
	object, after := head.from(first+length), rest.from(n)
	if done, _ := zhDone.Prefix(after.tokens); object.Empty() || object.is(zhDone) || zhStop.Starts(after.tokens[done:]) || done == len(after.tokens) {
		return 0
	}
	typed := zhGives.Starts(head.tokens[first:])
	parted := !head.last().Han() || head.end() < rest.start()
	if !zhGives.Starts(rest.tokens) {
		// "下午 3 点到" and "顺便点一杯茶" are text.
		if _, hour := numberOf(head.tokens[len(head.tokens)-1:]); !zhFresh.Starts(rest.tokens) || typed && (!parted || hour && object.hasHan()) || !typed && !parted && !object.hasForeign() && zhAt.Starts(rest.tokens) {
			return 0
		}
		return len(head.withoutLast(lead).tokens)
	}
	if at := secondLabel(object, after, typed); at > 0 {
		return first + length + at
	}
	return 0
}

// secondLabel gives where the label of a second field starts, in the words between two verbs; 0 if the
// second verb is likelier part of a text. value is what follows that verb.
func secondLabel(words, value Phrase, typed bool) int {
	apart := func(i int) bool {
		return words.tokens[i-1].To < words.tokens[i].From || words.tokens[i-1].Han() != words.tokens[i].Han()
	}
	if !words.last().Han() || words.ends(zhField) && !words.withoutLast(zhField).last().Han() {
		at := 1
		for at < len(words.tokens) && !apart(at) {
			at++
		}
		if at == len(words.tokens) && !typed || at < len(words.tokens) && !words.from(at).is(zhField) {
			return at
		}
		return 0
	}
	// A Chinese label has no spaces in it.
	label, _ := fieldName.Suffix(words.tokens)
	spaced := !value.tokens[0].Han() || value.source[value.start()-1] == ' '
	for at := len(words.tokens) - 1; at > 0; at-- {
		if apart(at) && (label > 0 || spaced || at == 1) {
			return at
		} else if apart(at) {
			return 0
		}
	}
	if label > 0 {
		return len(words.tokens) - label
	}
	return 0
}

func (p Phrase) untilStop() Phrase {
	if end := zhStop.Index(p.tokens); end >= 0 {
		return p.to(end)
	}
	return p
}

func (p Phrase) hasForeign() bool { return !p.allHan() }
