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
		} else if head.Empty() || !rest.tokens[0].Han() || !rest.tokens[0].Known() {
			continue
		} else if n, _ := zhLink.Prefix(rest.tokens); n > 0 && links(head, rest.from(n)) {
			if cut(i, n, "，"); !rest.from(n).Empty() && !rest.tokens[n].Han() {
				before = "；"
			}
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
	case head.unadorned().is(lead), verb.Index(head.tokens) < 0 && zhAct.Index(head.tokens) < 0 && !head.ends(zhWaited):
		return false
	case !after.tokens[0].Han():
		return true
	}
	return opener.Starts(after.tokens) || !head.last().Han() && zhAct.Index(after.tokens) > 0
}

// runsOn gives where in head, or at its end, a second order starts with no mark before it; 0 for nowhere.
func runsOn(head, rest Phrase) int {
	n, _ := zhAct.Prefix(rest.tokens)
	if fresh, _ := zhFresh.Prefix(rest.tokens); n == 0 {
		n = fresh
	}
	first := zhAct.Index(head.tokens)
	if last, _ := zhLast.Prefix(rest.tokens); last > 0 && !head.last().Han() && zhGives.Index(head.tokens) >= 0 {
		if after := rest.from(last); after.Empty() || zhStop.Starts(after.tokens) || zhDone.Starts(after.tokens) {
			return len(head.tokens) // 输入 kettle 进行搜索
		}
	}
	if bare := head.unadorned(); first < 0 && zhFresh.Starts(rest.tokens) && n < len(rest.tokens) && !zhDone.Starts(rest.tokens[n:]) && !zhStop.Starts(rest.tokens[n:]) && bare.tokens[0].Han() &&
		(scroll.Starts(bare.tokens) && bare.ends(direction) || openVerb.Starts(bare.tokens) && !bare.last().Han()) {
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
	// The label of the second field follows the first value or name.
	end := 1
	for end < len(object.tokens) && object.tokens[end].Han() && object.tokens[end-1].Han() && object.tokens[end-1].To == object.tokens[end].From {
		end++
	}
	if !object.tokens[0].Han() && !object.tokens[0].Literal() && object.last().Han() && !object.ends(zhPlace) {
		for !object.tokens[end].Han() {
			end++
		}
	} else if label, _ := fieldName.Suffix(object.tokens); end == len(object.tokens) && object.last().Han() && label > 0 && label < end {
		end -= label
	}
	if end == len(object.tokens) && (typed && object.last().Han() || !parted) {
		return 0
	}
	return first + length + end
}

func (p Phrase) hasForeign() bool { return !p.allHan() }
