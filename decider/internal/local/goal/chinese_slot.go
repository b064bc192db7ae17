package goal

import (
	"slices"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/local/lexicon"
)

// admits reports whether a slot may have the first of the tokens as its nth.
func admits(slot string, tokens []token, n int) bool {
	switch han := tokens[0].Han(); slot {
	case "NOUN", "LABEL", "PLACE", "ITEM", "THING", "OWNER":
		return !han || !zhNoNoun.Starts(tokens)
	case "NAME", "PATH", "BOX", "DIGITS":
		return !han
	case "HAN", "AIM", "SEEN":
		return han && n <= maxRemark && (!zhAct.Starts(tokens) || n == 1 && zhSearch.Starts(tokens)) && !zhLink.Starts(tokens)
	case "KIND":
		return han && n <= maxRemark/2 && !zhNoNoun.Starts(tokens) && !owns.Starts(tokens) && !zhInside.Starts(tokens) && !command.Starts(tokens)
	case "REMARK", "REASON", "WISH":
		return !han && !colon.Starts(tokens) || han && !zhNoNoun.Starts(tokens) && !command.Starts(tokens) && !submitting.Starts(tokens)
	}
	return true
}

// suits reports whether words can fill a slot as a whole.
func (f *fitting) suits(slot string, words, after Phrase) bool {
	// 搜索点心 is a search, whatever verb its text holds.
	if (slot == "LABEL" || slot == "OWNER" || slot == "NOUN") && !after.Empty() && zhSearch.Starts(words.tokens) && !zhSearchNoun.Starts(words.tokens) && words.start() == f.start {
		return false
	}
	switch slot {
	case "OWNER":
		return !words.is(lead) && !words.is(zhAdverb) && !zhAt.Starts(words.tokens) && !words.ends(zhLink) && (!words.tokens[0].Han() || !verb.Starts(words.tokens)) && colon.Index(words.tokens) < 0 && zhGives.Index(after.tokens) < 0
	case "FRESH":
		return zhErase.Index(f.earlier.tokens) >= 0
	case "PLACE":
		return words.ends(zhPlace) && !words.is(zhInside) || words.last().Han() && words.is(place)
	case "ORDER":
		bare := words.unadorned()
		return opener.Starts(bare.tokens) || zhAct.Index(bare.tokens) >= 0
	case "DEED":
		return zhAct.Starts(words.tokens)
	case "AIM":
		return f.glossed(words)
	case "NOUN", "LABEL", "ITEM":
		if slot == "LABEL" && words.hasHan() && colon.Index(words.tokens) >= 0 {
			return false
		}
		return after.Empty() || !words.is(lead) && !words.is(zhAdverb) && !words.is(zhOthers) && !words.is(not)
	case "THING":
		_, position := cutOrdinal(words)
		return !words.ends(zhPlace) && !words.ends(owns) && position == 0 && !words.is(zhAdverb) && owns.Index(words.tokens) != 0
	case "DIGITS":
		return len(words.tokens) == 1 && !words.Quoted() && strings.Trim(words.Bare(), "0123456789.") == ""
	case "PATH":
		return strings.HasPrefix(words.Bare(), "/")
	case "BOX":
		return zhMark.Index(f.earlier.tokens) >= 0 || len(f.later) > 0 && zhMark.Index(f.later[0].tokens) >= 0
	case "NEAR":
		return zhGives.Index(f.earlier.tokens) >= 0
	case "REASON":
		// After an order, or after a label and a space, the words may be text to type.
		label, _ := fieldName.Prefix(words.tokens)
		return f.earlier.Empty() && (label == 0 || !strings.HasPrefix(words.source[words.tokens[label-1].To:], " ")) && !words.says(is)
	case "WISH":
		// 我想看订单，先登录 has the wish left to do.
		return f.earlier.Empty() && len(f.later) > 0 && zhAct.Index(f.later[len(f.later)-1].tokens) >= 0 && (len(f.later) > 1 || !strings.HasPrefix(f.later[0].String(), "先"))
	case "SEEN":
		// Where controls have English names, Chinese words describe what the click will show.
		return len(f.later) == 0 && foreignName(f.earlier) != ""
	}
	return true
}

// glossed reports whether an aim only says in Chinese what a control's name says: the control in the
// same piece, the one just clicked or, at the start of a goal, the one that the next piece clicks.
func (f *fitting) glossed(aim Phrase) bool {
	var name Phrase
	if i := slices.IndexFunc(f.pattern, func(t term) bool { return t.name == "NAME" }); i >= 0 {
		name = f.taken[i]
	} else if zhFresh.Starts(f.earlier.unadorned().tokens) {
		name = NewPhrase(foreignName(f.earlier))
	} else if f.earlier.Empty() && len(f.later) > 0 && zhAct.Index(f.later[0].tokens) >= 0 {
		name = NewPhrase(foreignName(f.later[0].Phrase))
	}
	// 点 Log in 登录，用户名是… goes on to log in.
	if name.Empty() || login.Starts(aim.tokens) && len(f.later) > 0 && credential.Starts(f.later[0].tokens) {
		return false
	}
	n, tag := zhGloss.Prefix(aim.tokens)
	// 删除张三 says more than Delete does.
	if object := aim.from(n).without(indefinite).without(zhThis); len(object.tokens) > 1 && !object.is(zhDone) && !object.is(indefinite) && !object.is(dialog) && !object.is(zhThis) && !object.is(thing) && len(lexicon.Synonyms(lexicon.KeyOf(object.String()))) == 0 || object.says(every) || zhSearch.Starts(aim.tokens) && !aim.withoutLast(zhDone).is(zhSearch) {
		n = 0
	}
	key := lexicon.KeyOf(name.Bare())
	return slices.ContainsFunc(lexicon.Synonyms(lexicon.KeyOf(aim.String())), key.Equal) && !verb.Starts(aim.tokens) || n > 0 && slices.ContainsFunc(zhGloss.Texts(tag), func(text string) bool { return key.Contains(lexicon.KeyOf(text)) })
}
