package reader

import (
	"slices"
	"strings"
)

func (c clause) chinese() bool { return len(c.verb) > 0 && c.verb[0].Han() }

// chineseOrder finds a Chinese verb, which may come after its place, its label or its object.
func chineseOrder(s span, start int) order {
	for i := start; i < len(s); i++ {
		if i > start && !s[i].Capital() && s[i:].starts("zh_english") > 0 || s[i].Word == "：" && i > start {
			break // what follows is a text
		}
		if !s[i].Han() {
			continue
		}
		o := orderAt(s, i)
		switch {
		case !o.found():
		case isChineseName(s[start:], i-start, o.act, o.end-i):
			i = o.end - 1
		case o.act == click && s[i:].starts("zh_by") > 0 && s.has("zh_sort"): // 按价格排序
		default:
			return o
		}
	}
	return order{}
}

// isChineseName reports whether a verb is only part of a name, as 搜索 is in 搜索框输入 and 确认 in 确认密码填.
func isChineseName(s span, i int, a act, length int) bool {
	const longestLabel = 4
	rest := s[i+length:]
	switch {
	case max(s[i:].starts("role"), s[i:].starts("dialog")) > length, len(rest) > 0 && rest[0].Han() && rest.starts("zh_of")+rest.starts("zh_control") > 0 && a != click:
		return true
	case s[i:].starts("zh_gives") > 0:
		return false
	case a.is(click, scroll) && i > 0 && s[i-1].Han() && !apart(s[i-1], s[i]) && len(rest) > 0 && rest[0].Han() && rest.has("zh_gives"): // 埋点名称填
		return true
	case a == command && i > 0 && !s[i-1].Han() && len(rest.withoutLast("trail")) > 0 && !rest.is("trail"):
		return true
	}
	at, _ := rest.index("zh_gives")
	return a.is(command, sortBy, filter, create, ask, submit, accept, dismiss, open, search, login, set) && at >= 0 && at <= longestLabel &&
		!slices.ContainsFunc(rest[:at], func(t token) bool { return !t.Han() })
}

// chineseRunOn is runOn for a Chinese word. A space or a change of script shows where a value ends.
func chineseRunOn(s span, i int, own order) int {
	rest := s[i:].sentence()
	edge := func(at int) bool { return !s[at-1].Han() || apart(s[at-1], s[at]) }
	switch {
	case own.found() && !own.chinese, !own.found() && !s[:i].has("colon"), s[i-1:].starts("colon") > 0, s[i-1:].starts("zh_english") > 0:
		return 0
	case edge(i) && rest.withoutLast("trail").is("zh_tail") && own.act.is(noted, typeIn, set, choose, tick, untick):
		return i
	case edge(i) && rest.starts("zh_fresh") > 0 && orderOf(rest).found() && len(rest) > rest.starts("zh_fresh"):
		return i
	case own.act == scroll && rest.starts("click") > 0:
		return i
	case rest.starts("zh_gives") == 0 || !own.act.is(typeIn, set, choose):
		return 0
	}
	// A label stands between the last value and the verb: 用户名填ada密码填x1.
	at := i - 1
	for at > own.end && s[at].Han() && !edge(at) {
		at--
	}
	if at > own.end && !s[at].Literal() && !isDatum(s[at]) {
		return at
	}
	return 0
}

// takeObject puts a Chinese clause into the order of an English one, in which what is acted on follows the verb.
func (c *clause) takeObject() {
	if c.after = c.after.without("colon", "zh_awhile"); c.after.is("zh_done") {
		c.after = nil
	}
	if c.act.is(hover, open, drag) || c.act == typeIn && c.verb.is("zh_put") {
		c.after = c.after.withoutLast("zh_inside", "zh_into")
	}
	if c.act.is(click, open, choose, tick, untick) {
		c.after = c.after.withoutLast("zh_this", "zh_particle")
	}
	if plain := c.after.withoutLast("zh_particle", "trail"); len(plain) > 0 && !plain.last().Han() {
		c.after = plain
	}
	if c.act == create {
		c.after = namedLast(c.after)
	}
	if c.before.is("zh_adverb") || c.before.is("zh_at") {
		c.before = nil
	}
	if len(c.before) == 0 || c.act.is(scroll, login) {
		return
	}
	if i, n := c.before.index("zh_object"); i > 0 { // 表单里把 Name 填成 Ada
		c.before = slices.Concat(c.before[:i], c.before[i+n:])
	}
	object := c.before.starts("zh_object") > 0
	c.before = c.before.without("zh_object", "zh_at", "zh_for", "with").withoutLast("zh_adverb", "zh_inside", "zh_tick_mark", "joint")
	if i, _ := c.before.index("zh_from"); i > 0 && c.act == set { // 把 Qty 从 1 改成 3
		c.before = c.before[:i]
	}
	switch {
	case c.before.starts("except") > 0:
		c.before, c.after = nil, slices.Concat(c.after, c.before)
	case c.act == search && c.before.ends("zh_as_query") > 0: // 以 kettle 为关键词搜索
		c.before, c.after = nil, c.before.without("zh_by").withoutLast("zh_as_query")
	case len(c.after) == 0 && !object && c.act.is(typeIn, set): // a label without its value
	case len(c.after) == 0:
		c.before, c.after = nil, c.before
	case object && (c.verb.is("zh_put") || c.act == drag):
		c.before, c.after = nil, slices.Concat(c.before, words(" into "), c.after)
	case object && c.act == open: // 把语言切到中文
		c.act = set
	case c.act == appendTo:
		c.before = c.before.withoutLast("zh_end")
	case c.act == rename:
		c.before, c.after = nil, slices.Concat(c.before, words(" to "), c.after)
	}
}

// namedLast turns 一个名为旅行的标签 into the kind of thing, and then its name.
func namedLast(s span) span {
	s = s.without("indefinite")
	n, end := s.starts("called"), lastIndex(s, func(t token) bool { return t.Word == "的" })
	if n == 0 || end <= n || end+1 == len(s) {
		return s
	}
	name := token{Text: s[n:end].bare(), From: s[n].From, To: s[end-1].To, Given: true}
	return slices.Concat(s[end+1:], words(" called "), span{name})
}

// isChineseRemark knows a complaint (列表太长了), a piece of news (Mira 离职了) and a mention (下面有个 Archive).
func isChineseRemark(s span) bool {
	plain := s.withoutLast("zh_particle")
	switch {
	case len(s) == 0 || s.has("colon"):
		return false
	case s.is("zh_waited"), s.starts("zh_others") > 0 && plain.ends("zh_leave") > 0:
		return true
	}
	o := orderOf(s)
	return (!o.found() || o.act == command && o.from > 0 && s.starts("zh_object") == 0) && (s.has("zh_exists") ||
		plain.ends("zh_happened") > 0 || len(plain) < len(s) && plain.ends("zh_quality") > 0)
}

// isGloss reports whether Chinese words only say what a control with an English name is for: 点 Go 执行.
func isGloss(name, rest span) bool {
	gloss := class("zh_gloss")
	rest = rest.without("purpose")
	n, tag := gloss.Prefix(rest)
	object := rest[n:].withoutLast("trail")
	return n > 0 && slices.Contains(gloss.Texts(tag), strings.ToLower(name.withoutLast("role").bare())) &&
		(len(object) == 0 || object.is("trail") || object.is("generic") || object.is("idle_word"))
}

// apart reports whether a space stands between two words.
func apart(a, b token) bool { return a.To != b.From }
