package redact

import (
	"slices"
	"strings"
	"unicode"

	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	"github.com/saccade-run/saccade/services/lazy"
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
	oddSpace  = lazy.Regexp(`\pZ`)
	quotation = lazy.Regexp(`"[^"]+"|“[^”]+”|「[^」]+」|\B'[^']+'\B`)
	// Each ends in the value's groups. In the first, what comes before them says that a value surely follows.
	afterLabel = lazy.Regexp(`(?i)(\b(?:with|using|and|mit|und|avec|et|con|y|com)\s+(?:the\s+|my\s+|dem\s+|le\s+|la\s+|a\s+)?)?` + label + `(\s+(?:is|to|ist|est|es)\s+|\s*(?:[:=：]|是|为|填|输入)\s*|[ \t]*)` + valueGroups)
	// A value may stand further off: "the password for ada is", "change the password from … to …".
	labelsPhrase = lazy.Regexp(`(?i)` + label + `(?:[^\s,;]*(?: +[^\s,;]+){0,7}|[^\n,;，。]*)`)
	afterJoint   = lazy.Regexp(`(?i)` + joint + valueGroups)
	beforeLabel  = lazy.Regexp(`(?i)` + valueGroups + `\s+(?:as|for|in|into|is)\s+(?:the\s+|my\s+|your\s+)?(?:\w+\s+)?` + label)
	afterName    = lazy.Regexp(`(?i)` + loginVerb + `[^/:\n]{0,40}?[^\s/:]+\s?[/:]\s?` + valueGroups)
	afterCode    = lazy.Regexp(`(?i)\b(?:cv[vc]2?|otp|pin|(?:security|verification|one.time|2fa|sms|login|(?:enter|type) the) code)(?:\s+is\s+|\s*[:=]\s*|\s+)"?(\d{3,8})\b`)
	afterKey     = lazy.Regexp(`(?i)\b(?:api|access) (?:key|token)(?:\s+is\s+|\s*[:=]\s*|\s+)"?([\w-]{0,32}[a-z\d]{10}[\w-]*)`)
	afterUser    = lazy.Regexp(`(?i)\b(?:user(?:name)?|login|e-?mail|as):? +\S+ +$`)
	userLabel    = lazy.Regexp(`(?i)user|name|login|mail|account`)
	namesUser    = lazy.Regexp(`(?i)(?:\b(?:as|with|using|in|login|credentials|creds)|:|登录) ?[^\s/]+ ?/`)
	// moreWords is the rest of a passphrase, up to the end of its clause.
	moreWords = lazy.Regexp(`^((?: +\pL+){1,5})(?:[,.;\n]|$)`)
	// These end what comes before a label that is none, and before a value that only refers to one.
	otherPass  = lazy.Regexp(`(?i)(?:\d|\b(?:boarding|game|season|day|bus|rail|battle|ski|guest) )$`)
	article    = lazy.Regexp(`(?i)\b(?:the|my|your|her|his|their|our) $`)
	cardDigits = lazy.Regexp(`\b[2-6]\d{3}(?:[ -]?\d){10,15}\b`)
	// noValue is what follows the word "password" when none is given.
	noValue = lazy.Regexp(`(?i)^(fields?|box|input|and|then|or|in|into|for|on|off|of|from|link|button|page|tab|reset|form|settings?|again|managers?|the|a|an|my|your|to|it|is|not|` +
		`that|which|i|you|blank|empty|something|wrong|required|correct|policy|hint|protection|strength|length|expiry|given|provided|below|above|are|yes|no|true|false|please|now|thanks|first|click|press|log|login|sign|submit|go|open|with|as|at|ein)$`)
)

// finder collects a goal's secrets. The first to claim a stretch has it.
type finder struct {
	goal  string
	spans []span
	// quoted are the quotations, and prose the texts for other fields. Either may speak of passwords.
	quoted, prose [][]int
}

// secretSpans finds a goal's secrets: the values that its reader gives to a field that is named as one, and
// then those that the words around them give away.
func secretSpans(goal string, spelled []*deciderv1.SpelledValue) []span {
	f := &finder{goal: goal, quoted: quotation().FindAllStringIndex(goal, -1)}
	f.takeSpelled(spelled)
	goal = oddSpace().ReplaceAllStringFunc(goal, func(space string) string { return strings.Repeat(" ", len(space)) }) // the offsets stay
	f.goal = goal
	f.takePasswords(afterLabel().FindAllStringSubmatchIndex(goal, -1), func(m []int) bool {
		joint := strings.TrimSpace(goal[m[4]:m[5]])
		return (m[2] >= 0 || afterUser().MatchString(goal[:m[0]])) && m[4] < m[5] || joint != "" && joint != "to"
	})
	f.takePasswords(beforeLabel().FindAllStringSubmatchIndex(goal, -1), func([]int) bool { return false })
	f.takeDistantPasswords()
	if !slices.ContainsFunc(f.spans, func(s span) bool { return s.kind == password }) {
		f.takePasswords(afterName().FindAllStringSubmatchIndex(withoutAddresses(goal), -1), func(m []int) bool { return namesUser().MatchString(goal[m[0]:m[1]]) })
	}
	f.takeCodes()
	slices.SortFunc(f.spans, func(a, b span) int { return a.from - b.from })
	return f.spans
}

func (f *finder) add(s span) {
	overlaps := func(other span) bool { return other.from < s.to && s.from < other.to }
	if s.from < s.to && !slices.ContainsFunc(f.spans, overlaps) && !placeholder().MatchString(f.goal[max(0, s.from-1):min(len(f.goal), s.to+1)]) &&
		!within(placeholder().FindAllStringIndex(f.goal, -1), s.from) {
		f.spans = append(f.spans, s)
	}
}

func (f *finder) takeSpelled(spelled []*deciderv1.SpelledValue) {
	for _, value := range spelled {
		from, text := int(value.GetOffset()), value.GetText()
		if from < 0 || from > len(f.goal) || !strings.HasPrefix(f.goal[from:], text) {
			continue
		}
		// "With the password" refers to one, and in "the name and password are …" the verb is no part of it.
		misread := secrets.NamesPassword(text) && article().MatchString(f.goal[:from]) || article().MatchString(strings.TrimSuffix(text, "password")) || strings.HasPrefix(text, "are ")
		if is := kindOf(value.GetLabel(), text); is != "" && !misread {
			f.add(span{from, from + len(text), is})
		} else if value.GetLabel() != "" && !userLabel().MatchString(value.GetLabel()) {
			f.prose = append(f.prose, []int{from, from + len(text)})
		}
	}
}

// takePasswords takes a mere word for one only where it is introduced as one.
func (f *finder) takePasswords(matches [][]int, introduced func(match []int) bool) {
	for _, m := range matches {
		s, inQuotes := valueOf(f.goal, m)
		text := f.goal[s.from:s.to]
		switch {
		case within(f.quoted, m[0]) && within(f.quoted, m[1]-1): // a quotation may hold the value, but not the words around it too
		case within(f.prose, m[0]) && within(f.prose, s.from) && !surelyNoWord(text):
		case strings.HasPrefix(text, "/") && !introduced(m), strings.Contains(text, "://"):
		case otherPass().MatchString(f.goal[:m[0]]) && unicode.IsLetter(rune(f.goal[m[0]])):
		case inQuotes || unlikeAWord(text):
			f.add(s)
		case introduced(m) && !noValue().MatchString(text):
			if more := moreWords().FindStringSubmatch(f.goal[s.to:]); more != nil && !slices.ContainsFunc(strings.Fields(more[1]), noValue().MatchString) {
				s.to += len(more[1])
			}
			f.add(s)
		}
	}
}

func (f *finder) takeDistantPasswords() {
	for _, phrase := range labelsPhrase().FindAllStringIndex(f.goal, -1) {
		start, text := phrase[0], f.goal[phrase[0]:phrase[1]]
		if within(f.quoted, start) || otherPass().MatchString(f.goal[:start]) {
			continue
		}
		for _, m := range afterJoint().FindAllStringSubmatchIndex(text, -1) {
			if s, _ := valueOf(text, m); surelyNoWord(text[s.from:s.to]) {
				f.add(span{start + s.from, start + s.to, password})
			}
		}
	}
}

func (f *finder) takeCodes() {
	for _, m := range afterCode().FindAllStringSubmatchIndex(f.goal, -1) {
		if !within(f.quoted, m[0]) {
			f.add(span{m[2], m[3], code})
		}
	}
	for _, m := range afterKey().FindAllStringSubmatchIndex(f.goal, -1) {
		if !within(f.quoted, m[0]) && surelyNoWord(f.goal[m[2]:m[3]]) {
			f.add(span{m[2], m[3], key})
		}
	}
	for _, m := range cardDigits().FindAllStringIndex(f.goal, -1) {
		alone := func(q []int) bool { return q[1]-q[0] <= m[1]-m[0]+len("“”") && within([][]int{q}, m[0]) }
		if isCardNumber(f.goal[m[0]:m[1]]) && (!within(f.quoted, m[0]) || slices.ContainsFunc(f.quoted, alone)) {
			f.add(span{m[0], m[1], code})
		}
	}
}

// valueOf returns the password of a match, without the punctuation that ends its sentence.
func valueOf(goal string, match []int) (s span, inQuotes bool) {
	for i := len(match) - 12; i < len(match); i += 2 {
		if match[i] >= 0 {
			s, inQuotes = span{match[i], match[i+1], password}, i < len(match)-2
		}
	}
	if text := goal[s.from:s.to]; !inQuotes {
		if s.to = s.from + len(strings.TrimRight(text, ".,;")); !strings.Contains(text, "(") {
			s.to = s.from + len(strings.TrimRight(goal[s.from:s.to], ")"))
		}
	}
	return s, inQuotes
}

var address = lazy.Regexp(`\S+://\S+|(^|\s)/\S+`)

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

var mailOrPath = lazy.Regexp(`@\S+\.\pL{2,}$|^/|://`)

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
