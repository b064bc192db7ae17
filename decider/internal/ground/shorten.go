package ground

import (
	"strings"
	"unicode"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
)

var (
	asides        = lexicon.Get("name_aside")
	counted       = lexicon.Get("name_counted")
	countNouns    = lexicon.Get("name_count_noun")
	numbered      = lexicon.Get("name_numbered")
	numberingNoun = lexicon.Get("name_numbering")
)

// parts is a name taken apart. For "Chapter 5. csv — Tables (3)", number is "Chapter 5.", bare is
// "csv — Tables", head is "csv" and tail is "Tables".
type parts struct{ number, bare, head, tail string }

func takeApart(name string) parts {
	var p parts
	p.number, p.bare = cutNumbering(name)
	p.bare = withoutEcho(withoutCount(withoutAsides(p.bare)))
	p.head, p.tail = cutExplanation(p.bare)
	return p
}

// cutNumbering cuts off "5.", "F.1.", "IV.", "2.3" or "Chapter 5:".
func cutNumbering(name string) (number, rest string) {
	if before, after, ok := strings.Cut(name, "、"); ok && isNumber(before) {
		return before, after
	}
	first, rest, ok := cutWord(name)
	if !ok {
		return "", name
	}
	if isNumbering(first) {
		return first, rest
	}
	if second, title, ok := cutWord(rest); ok && (isNumber(second) || isNumbering(second)) && numberingNoun.Is(lexicon.KeyOf(first)) {
		return first + " " + second, title
	}
	return "", name
}

func cutWord(text string) (word, rest string, ok bool) {
	i := strings.IndexFunc(text, unicode.IsSpace)
	if i < 0 {
		return text, "", false
	}
	return text[:i], strings.TrimSpace(text[i:]), true
}

func isNumbering(word string) bool {
	if inner := strings.Trim(word, "{}[]()#:"); strings.ContainsAny(word[:min(1, len(word))], "{[(#") && isNumber(inner) {
		return true
	}
	marked := strings.TrimRight(word, ".):")
	if marked == "" || marked == word && !strings.Contains(word, ".") {
		return false
	}
	first, rest, _ := strings.Cut(marked, ".")
	lettered := strings.HasSuffix(word, ".") && (len(first) == 1 && first[0] >= 'A' && first[0] <= 'Z' || strings.Trim(first, "IVX") == "")
	return (isNumber(first) || lettered) && (rest == "" || isNumber(rest))
}

// isNumber accepts "12", "1,204" and "99+".
func isNumber(word string) bool {
	return word != "" && word[0] >= '0' && word[0] <= '9' && strings.Trim(word, "0123456789,.+") == ""
}

// withoutAsides drops "(3)", "(2 new)", "[alt-e]", "(current)" and ", opens in a new tab" from the end.
func withoutAsides(name string) string {
	for {
		name = strings.TrimRight(name, " :*")
		i := strings.LastIndexAny(name, "([,（")
		if i <= 0 {
			return name
		}
		inner := strings.Trim(name[i:], "()[]（）, ")
		first, rest, _ := cutWord(inner)
		count := isNumber(first) && len(first) != 4 && (rest == "" && name[i] != ',' || countNouns.In(lexicon.KeyOf(rest)))
		if shortcut := name[i] == '[' && (len(inner) == 1 || strings.ContainsAny(inner, "+-")); !count && !shortcut && !asides.Is(lexicon.KeyOf(inner)) {
			return name
		}
		name = name[:i]
	}
}

// withoutCount drops a badge: "Issues 12", "12 comments", "Updates 3 updates available". "Item 12" has none.
func withoutCount(name string) string {
	i := strings.IndexAny(name, "0123456789")
	if i < 0 || i > 0 && name[i-1] != ' ' {
		return name
	}
	number, after, _ := cutWord(name[i:])
	if !isNumber(number) || len(number) == 4 || strings.Contains(number, ".") { // a year or a version
		return name
	}
	if i == 0 {
		if !strings.Contains(after, " ") && isCountable(after) {
			return after
		}
		return name
	}
	before := name[:i-1]
	noun := before[strings.LastIndexByte(before, ' ')+1:]
	if after == "" && isCountable(noun) {
		return before
	}
	if said := lexicon.KeyOf(after); said != "" && (said.Contains(lexicon.KeyOf(noun)) && isCountable(noun) || countNouns.Strip(said) == "") {
		return before
	}
	return name
}

func isCountable(noun string) bool {
	key := lexicon.KeyOf(noun)
	return strings.HasSuffix(noun, "s") && !numbered.Is(key) || counted.Is(key)
}

// withoutEcho drops what an icon adds before a label: the label again, or an icon font's "shopping_cart".
func withoutEcho(name string) string {
	name = withoutRepeat(name)
	if first, rest, ok := strings.Cut(name, " "); ok && rest != "" && rest[0] >= 'A' && rest[0] <= 'Z' &&
		strings.Contains(first, "_") && first == strings.ToLower(first) {
		return rest
	}
	return name
}

func withoutRepeat(name string) string {
	if half := len(name) / 2; len(name)%2 == 1 && name[half] == ' ' && strings.EqualFold(name[:half], name[half+1:]) {
		return name[half+1:]
	}
	return name
}

var explanationMarks = []string{" — ", " – ", " - ", " | ", " · ", ": ", " (", " [", "（", "："}

// cutExplanation splits "csv — Reading tables". "Password (again)" is not a password with an explanation.
func cutExplanation(name string) (head, tail string) {
	head = name
	for _, mark := range explanationMarks {
		if i := strings.Index(head, mark); i > 0 {
			head, tail = name[:i], name[i+len(mark):]
		}
	}
	if tail != "" && strings.Count(tail, " ") < 2 && changesMeaning.In(lexicon.KeyOf(tail)) {
		return name, ""
	}
	return head, tail
}
