package secrets

import (
	"net/url"
	"strings"
	"unicode"

	"github.com/saccade-run/saccade/services/lazy"
)

// AddressPart is a stretch of a text that lets whoever has it in: a token in an address, or an address's password.
type AddressPart struct {
	From, To int
	Password bool
}

var (
	// The groups are a login's password, a parameter's name and value, a path's token, and a JSON Web Token.
	addressPart = lazy.Regexp(`://[^\s/?#:@"]*:([^\s/?#"]+)@|[?&#;]([\w.\[\]%-]+)=((?:[^\s&#?"'<>()]|\([^\s()]*\))+)|` +
		`(?i:/(?:[a-z_-]*(?:reset|token|verif|confirm|invit|magic|activat|unsubscribe|webhook|hooks|recover|login|signin|auth|passw)[a-z_-]*)(?:/[\w-]{1,19}){0,3}/)([\w.~=-]{20,})|\b(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`)
	// surelyToken names a parameter whose value is a token, and perhapsToken one whose value is if it looks random.
	surelyToken  = lazy.Regexp(`(?i)(token|secret|api[_-]?key|access[_-]?key|signature|credential|session[_-]?id|sessid|nonce|assertion|^otp|^jwt|^sig|^samlresponse)s?$`)
	perhapsToken = lazy.Regexp(`(?i)(key|code|auth|authorization|session|sid|ticket|hash|csrf|xsrf|hmac|state|^[tk])$`)
	oneTime      = lazy.Regexp(`^\d{6,8}$`)
	// jumbled changes its case more often than joined words do.
	jumbled = lazy.Regexp(`(?:\p{Lu}+\p{Ll}{1,2}){4}`)
)

// InAddresses finds the tokens and the passwords in the addresses that a text holds.
func InAddresses(text string) (parts []AddressPart) {
	if !strings.ContainsAny(text, "=@") && !strings.Contains(text, "eyJ") && !hasLongStep(text) {
		return nil
	}
	for _, m := range addressPart().FindAllStringSubmatchIndex(text, -1) {
		group := func(n int) string { return text[max(m[2*n], 0):max(m[2*n+1], 0)] }
		name, value := group(2), strings.TrimRight(group(3), ".,;:!")
		switch {
		case group(1) != "":
			parts = append(parts, AddressPart{m[2], m[3], true})
		case value != "" && NamesPassword(name):
			parts = append(parts, AddressPart{m[6], m[6] + len(value), true})
		case len(value) > 2 && surelyToken().MatchString(name), perhapsToken().MatchString(name) && (looksRandom(value) || jumbled().MatchString(value)), strings.HasPrefix(value, "eyJ"),
			name == "code" && oneTime().MatchString(value), holdsAddressPart(value):
			parts = append(parts, AddressPart{From: m[6], To: m[6] + len(value)})
		case looksRandom(group(4)):
			parts = append(parts, AddressPart{From: m[8], To: m[9]})
		case group(5) != "":
			parts = append(parts, AddressPart{From: m[10], To: m[11]})
		}
	}
	return parts
}

// holdsAddressPart looks into a parameter that is an address itself, as a login's way back is.
func holdsAddressPart(value string) bool {
	inner, err := url.QueryUnescape(value)
	return err == nil && len(inner) < len(value) && len(InAddresses(inner)) > 0
}

// hasLongStep spares most texts the search, which a page of thousands of links would feel.
func hasLongStep(text string) bool {
	for step := range strings.SplitSeq(text, "/") {
		if step, _, _ = strings.Cut(step, "#"); len(step) >= 20 && len(step) < len(text) && looksRandom(step) {
			return true
		}
	}
	return false
}

func looksRandom(value string) bool {
	const shortest = 8
	for piece := range strings.FieldsFuncSeq(value, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if len(piece) >= shortest && strings.ContainsFunc(piece, unicode.IsDigit) && strings.ContainsFunc(piece, unicode.IsLetter) {
			return true
		}
	}
	return false
}

// ReplaceInAddresses puts what with returns in the place of each token and password in a text's addresses. One
// that is masked already stays as it is.
func ReplaceInAddresses(text string, with func(found string, password bool) string) string {
	var b strings.Builder
	at := 0
	for _, part := range InAddresses(text) {
		if found := text[part.From:part.To]; !strings.HasPrefix(found, "[secret:") {
			b.WriteString(text[at:part.From] + with(found, part.Password))
			at = part.To
		}
	}
	if at == 0 {
		return text
	}
	return b.String() + text[at:]
}

// WithoutTokens puts `***` for each token and password in a text's addresses.
func WithoutTokens(text string) string {
	return ReplaceInAddresses(text, func(string, bool) string { return "***" })
}
