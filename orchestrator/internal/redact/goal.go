package redact

import (
	"slices"
	"strings"
	"unicode"

	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	"github.com/saccade-run/saccade/services/secrets"
)

// span is a stretch of a goal that is a secret.
type span struct {
	from, to int
	kind     kind
}

// kind is what a secret is, and the name of one that has no other. Only a code may be typed on any origin: cards
// and their codes go into the frames of payment providers.
type kind string

const (
	password kind = "password"
	key      kind = "key"
	code     kind = "code"
)

// kindOf goes by what a value's field or variable is called. It is "" for no secret.
func kindOf(name, value string) kind {
	switch {
	case secrets.NamesPassword(name):
		return password
	case secrets.NamesKey(name):
		return key
	case secrets.NamesCode(name) || isCardNumber(value):
		return code
	}
	return ""
}

const (
	// A value is in quotes, or runs to the next space.
	valueGroups = `(?:"([^"]+)"|“([^”]+)”|「([^」]+)」|'([^']+)'|` + "`([^`]+)`" + `|([!-~\p{Latin}][^\s\p{Han}\p{Hiragana}\p{Hangul}，。；、）]*))`
	label       = `(?:` + secrets.PasswordWords + `|\bpw\b|\bpass\b)`
	// joint stands right before a value.
	joint     = `(?:\s(?:is|to|from|are|and|ist|lautet|est|es|[-–])\s+|['’]s\s+|\s*(?:[:=：]|是|为|填|输入|は|を|는|은)\s*)`
	loginVerb = `(?:\b(?:log|sign)(?:ged|ging|ed|ing)?[ -]?(?:me |us )?(?:in|on)(?:to)?\b|\bcredentials\b|\bcreds\b|登录)`
)

var (
	quotation = pattern(`"[^"]+"|“[^”]+”|「[^」]+」|\B'[^']+'\B`)
	// Each has the value's groups last. In the first, what comes before them says that a value surely follows.
	afterLabel = pattern(`(?i)(\b(?:with|using|and|mit|und|avec|et|con|y|com)\s+(?:the\s+|my\s+|dem\s+|le\s+|la\s+|a\s+)?)?` + label + `(\s+(?:is|to|ist|est|es)\s+|\s*(?:[:=：]|是|为|填|输入)\s*|[ \t]*)` + valueGroups)
	// A value may stand further off: "the password for ada is", "change the password from … to …".
	labelsPhrase = pattern(`(?i)` + label + `(?:[^\s,;]*(?: [^\s,;]+){0,7}|[^\n,;，。]*)`)
	afterJoint   = pattern(`(?i)` + joint + valueGroups)
	beforeLabel  = pattern(`(?i)` + valueGroups + `\s+(?:as|for|in|into|is)\s+(?:the\s+|my\s+|your\s+)?(?:\w+\s+)?` + label)
	afterName    = pattern(`(?i)` + loginVerb + `[^/:\n]{0,40}?[^\s/:]+\s?[/:]\s?` + valueGroups)
	afterCode    = pattern(`(?i)\b(?:cv[vc]2?|otp|pin|(?:security|verification|one.time|2fa|sms|login|(?:enter|type) the) code)(?:\s+is\s+|\s*[:=]\s*|\s+)` + valueGroups)
	afterKey     = pattern(`(?i)\b(?:api|access) (?:key|token)(?:\s+is\s+|\s*[:=]\s*|\s+)` + valueGroups)
	afterUser    = pattern(`(?i)\b(?:user(?:name)?|login|e-?mail|as):? \S+ $`)
	userLabel    = pattern(`(?i)user|name|login|mail|account`)
	namesUser    = pattern(`(?i)(?:\b(?:as|with|using|in|login|credentials|creds)|:|登录) ?[^\s/]+ ?/`)
	// moreWords is the rest of a passphrase, up to the end of its clause.
	moreWords = pattern(`^((?: \pL+){1,5})(?:[,.;\n]|$)`)
	// These end what comes before a label that is none, and before a value that only refers to one.
	otherPass  = pattern(`(?i)(?:\d|\b(?:boarding|game|season|day|bus|rail|battle|ski|guest) )$`)
	article    = pattern(`(?i)\b(?:the|my|your|her|his|their|our) $`)
	cardDigits = pattern(`\b[2-6]\d{3}(?:[ -]?\d){10,15}\b`)
	// noValue is what follows the word "password" when none is given.
	noValue = pattern(`(?i)^(fields?|box|input|and|then|or|in|into|for|on|off|of|from|link|button|page|tab|reset|form|settings?|again|managers?|the|a|an|my|your|to|it|is|not|` +
		`that|which|i|you|blank|empty|something|wrong|required|correct|policy|hint|protection|strength|length|expiry|given|provided|below|above|are|yes|no|true|false|please|now|thanks|first|click|press|log|login|sign|submit|go|open|with|as|at|ein)$`)
)

// secretSpans finds a goal's secrets: the values that its reader gives to a field that is named as one, and
// then those that the words around them give away.
func secretSpans(goal string, spelled []*deciderv1.SpelledValue) (spans []span) {
	add := func(s span) {
		overlaps := func(other span) bool { return other.from < s.to && s.from < other.to }
		if s.from < s.to && !slices.ContainsFunc(spans, overlaps) && !placeholder().MatchString(goal[max(0, s.from-1):min(len(goal), s.to+1)]) &&
			!within(placeholder().FindAllStringIndex(goal, -1), s.from) {
			spans = append(spans, s)
		}
	}
	var prose [][]int // the texts for other fields, which may speak of passwords
	for _, value := range spelled {
		from, text := int(value.GetOffset()), value.GetText()
		if from < 0 || from > len(goal) || !strings.HasPrefix(goal[from:], text) {
			continue
		}
		refers := secrets.NamesPassword(text) && article().MatchString(goal[:from]) || article().MatchString(strings.TrimSuffix(text, "password")) || strings.HasPrefix(text, "are ")
		if is := kindOf(value.GetLabel(), text); is != "" && !refers {
			add(span{from, from + len(text), is})
		} else if value.GetLabel() != "" && !userLabel().MatchString(value.GetLabel()) {
			prose = append(prose, []int{from, from + len(text)})
		}
	}
	quoted := quotation().FindAllStringIndex(goal, -1)
	each := func(matches [][]int, is kind, introduced func(match []int) bool) {
		for _, m := range matches {
			s, inQuotes := valueOf(goal, m)
			text := goal[s.from:s.to]
			// A quotation may hold the very value, but not the words around it too.
			if s.kind = is; within(quoted, m[0]) && within(quoted, m[1]-1) || strings.HasPrefix(text, "/") && !introduced(m) || strings.Contains(text, "://") ||
				otherPass().MatchString(goal[:m[0]]) && unicode.IsLetter(rune(goal[m[0]])) || within(prose, m[0]) && within(prose, s.from) && !surelyNoWord(text) {
				continue
			}
			if inQuotes || unlikeAWord(text) {
				add(s)
			} else if introduced(m) && !noValue().MatchString(text) {
				if more := moreWords().FindStringSubmatch(goal[s.to:]); more != nil && !slices.ContainsFunc(strings.Fields(more[1]), noValue().MatchString) {
					s.to += len(more[1])
				}
				add(s)
			}
		}
	}
	never := func([]int) bool { return false }
	each(afterLabel().FindAllStringSubmatchIndex(goal, -1), password, func(m []int) bool {
		joint := strings.TrimSpace(goal[m[4]:m[5]])
		return (m[2] >= 0 || afterUser().MatchString(goal[:m[0]])) && m[4] < m[5] || joint != "" && joint != "to"
	})
	each(beforeLabel().FindAllStringSubmatchIndex(goal, -1), password, never)
	for _, phrase := range labelsPhrase().FindAllStringIndex(goal, -1) {
		for _, m := range afterJoint().FindAllStringSubmatchIndex(goal[phrase[0]:phrase[1]], -1) {
			s, _ := valueOf(goal[phrase[0]:], m)
			if s = (span{phrase[0] + s.from, phrase[0] + s.to, password}); surelyNoWord(goal[s.from:s.to]) && !within(quoted, phrase[0]) && !otherPass().MatchString(goal[:phrase[0]]) {
				add(s)
			}
		}
	}
	if !slices.ContainsFunc(spans, func(s span) bool { return s.kind == password }) {
		each(afterName().FindAllStringSubmatchIndex(withoutAddresses(goal), -1), password, func(m []int) bool { return namesUser().MatchString(goal[m[0]:m[1]]) })
	}
	each(afterCode().FindAllStringSubmatchIndex(goal, -1), code, never)
	each(afterKey().FindAllStringSubmatchIndex(goal, -1), key, never)
	for _, m := range cardDigits().FindAllStringIndex(goal, -1) {
		if isCardNumber(goal[m[0]:m[1]]) && (!within(quoted, m[0]) || slices.ContainsFunc(quoted, func(q []int) bool { return q[1]-q[0] <= m[1]-m[0]+len("“”") && within([][]int{q}, m[0]) })) {
			add(span{m[0], m[1], code})
		}
	}
	slices.SortFunc(spans, func(a, b span) int { return a.from - b.from })
	return spans
}

// valueOf returns the value of a match, without the punctuation that ends its sentence.
func valueOf(goal string, match []int) (s span, inQuotes bool) {
	for i := len(match) - 12; i < len(match); i += 2 {
		if match[i] >= 0 {
			s, inQuotes = span{from: match[i], to: match[i+1]}, i < len(match)-2
		}
	}
	if text := goal[s.from:s.to]; !inQuotes {
		if s.to = s.from + len(strings.TrimRight(text, ".,;")); !strings.Contains(text, "(") {
			s.to = s.from + len(strings.TrimRight(goal[s.from:s.to], ")"))
		}
	}
	return s, inQuotes
}

var address = pattern(`\S+://\S+|(^|\s)/\S+`)

func withoutAddresses(goal string) string {
	return address().ReplaceAllStringFunc(goal, func(found string) string { return strings.Repeat(" ", len(found)) })
}

// unlikeAWord reports whether a text has a digit or a symbol, and is more than a count or a mark.
func unlikeAWord(text string) bool {
	const shortest = 3
	return len(text) >= shortest && strings.ContainsFunc(strings.Trim(text, `()!?:"'`), func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune("-'’", r) })
}

// surelyNoWord reports whether a text mixes letters and digits as a password does, and is no address.
func surelyNoWord(text string) bool {
	return secrets.Distinctive(text) && strings.ContainsFunc(text, unicode.IsLetter) && strings.ContainsFunc(text, unicode.IsDigit) && !mailOrPath().MatchString(text)
}

var mailOrPath = pattern(`@\S+\.\pL{2,}$|^/|://`)

// isCardNumber goes by the issuer's digit, the length and the check digit.
func isCardNumber(text string) bool {
	if cardDigits().FindString(text) != text || text == "" {
		return false
	}
	sum, digits := 0, strings.NewReplacer(" ", "", "-", "").Replace(text)
	for i := range len(digits) {
		n := int(digits[len(digits)-1-i]-'0') * (1 + i%2)
		sum += n/10 + n%10
	}
	return sum%10 == 0
}
