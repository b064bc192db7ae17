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
	password bool
}

const (
	// A value is in quotes, or runs to the next space.
	valueGroups = `(?:"([^"]+)"|“([^”]+)”|「([^」]+)」|'([^']+)'|` + "`([^`]+)`" + `|([!-~][^\s\p{Han}，。；、）]*))`
	label       = `(?:` + secrets.PasswordWords + `|\bpw\b|\bpass\b)`
	loginVerb   = `(?:\b(?:log|sign)(?:ged|ging|ed|ing)?[ -]?(?:me |us )?(?:in|on)(?:to)?\b|\bcredentials\b|\bcreds\b|登录)`
)

var (
	quotation = pattern(`"[^"]+"|“[^”]+”|「[^」]+」|\B'[^']+'\B`)
	// Each has the value's groups last. In the first, what comes before them says that a value surely follows.
	afterLabel  = pattern(`(?i)(\b(?:with|using|and|mit|und|avec|et|con|y|com)\s+(?:the\s+|my\s+|dem\s+|le\s+|la\s+|a\s+)?)?` + label + `(\s+(?:is|to|ist|est|es)\s+|\s*(?:[:=：]|是|为|填|输入)\s*|\s*)` + valueGroups)
	beforeLabel = pattern(`(?i)` + valueGroups + `\s+(?:as|for|in|into|is)\s+(?:the\s+|my\s+|your\s+)?(?:\w+\s+)?` + label)
	afterName   = pattern(`(?i)` + loginVerb + `[^/:\n]{0,40}?[^\s/:]+\s?[/:]\s?` + valueGroups)
	afterCode   = pattern(`(?i)\b(?:cv[vc]2?|otp|pin|(?:security|verification|one.time|2fa) code|api (?:key|token))(?:\s+is\s+|\s*[:=]\s*|\s+)` + valueGroups)
	cardDigits  = pattern(`\b[2-6]\d{3}(?:[ -]?\d){10,15}\b`)
	// noValue is what follows the word "password" when none is given.
	noValue = pattern(`(?i)^(fields?|box|input|and|then|or|in|into|for|on|off|of|from|link|button|page|tab|reset|form|settings?|again|managers?|the|a|an|my|your|to|it|is|not|` +
		`that|which|i|you|blank|empty|something|wrong|required|correct|policy|hint|protection|strength|length|expiry|given|provided|below|above)$`)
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
	for _, value := range spelled {
		from, password := int(value.GetOffset()), secrets.NamesPassword(value.GetLabel())
		if (password || secrets.NamesCode(value.GetLabel()) || isCardNumber(value.GetText())) && from >= 0 && from <= len(goal) && strings.HasPrefix(goal[from:], value.GetText()) {
			add(span{from, from + len(value.GetText()), password})
		}
	}
	quoted := quotation().FindAllStringIndex(goal, -1)
	each := func(matches [][]int, password bool, introduced func(match []int) bool) {
		for _, m := range matches {
			s, inQuotes := valueOf(goal, m)
			text := goal[s.from:s.to]
			// A quotation may hold the very value, but not the words around it too.
			if s.password = password; within(quoted, m[0]) && within(quoted, m[1]-1) || strings.HasPrefix(text, "/") || strings.Contains(text, "://") {
				continue
			}
			if inQuotes || unlikeAWord(text) || introduced(m) && !noValue().MatchString(text) {
				add(s)
			}
		}
	}
	never := func([]int) bool { return false }
	each(afterLabel().FindAllStringSubmatchIndex(goal, -1), true, func(m []int) bool {
		joint := strings.TrimSpace(goal[m[4]:m[5]])
		return m[2] >= 0 && m[4] < m[5] || joint != "" && joint != "to"
	})
	each(beforeLabel().FindAllStringSubmatchIndex(goal, -1), true, never)
	if !slices.ContainsFunc(spans, func(s span) bool { return s.password }) {
		each(afterName().FindAllStringSubmatchIndex(withoutAddresses(goal), -1), true, func(m []int) bool { return strings.Contains(goal[m[0]:m[1]], "/") })
	}
	each(afterCode().FindAllStringSubmatchIndex(goal, -1), false, never)
	for _, m := range cardDigits().FindAllStringIndex(goal, -1) {
		if isCardNumber(goal[m[0]:m[1]]) && (!within(quoted, m[0]) || slices.ContainsFunc(quoted, func(q []int) bool { return q[1]-q[0] <= m[1]-m[0]+len("“”") && within([][]int{q}, m[0]) })) {
			add(span{from: m[0], to: m[1]})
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
