package writer

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var (
	// privateField matches the names of fields for secrets and personal details.
	privateField = regexp.MustCompile(`(?i)\b(pass(word|code|phrase|port)|pin|otp|secret|token|api key|(security|verification|one.time|sort|zip|postal) code|` +
		`(credit|debit) card|card ?(number|holder|no)|name on card|cv[vc]2?|expiry|expiration|iban|(account|routing|licen[cs]e) number|ssn|social security|(tax|national) id|` +
		`e-?mail|(tele)?phone|mobile|address|street|zip|postcode|birth(day|date)?|dob|user ?(name|id)|login|surname|(first|last|full|given|family|middle|your|customer) ?name)\b|` +
		`^\W*(name|card)\W*$|密码|验证码|卡号|身份证|护照|邮箱|手机|电话|地址|姓名|用户名|账号|生日|出生`)
	// privateValue matches e-mail addresses, and runs of digits as long as a phone's or a card's number.
	privateValue = regexp.MustCompile(`[\w.+-]+@[\w-]+(\.[\w-]+)+|\d([ ()-]{0,2}\d){8,}`)
	date         = regexp.MustCompile(`\d{4}-\d\d-\d\d`)
)

// Invented reports whether a model's text is a secret or a personal detail that the user did not give.
// field is nil for a prompt.
func Invented(request *deciderv1.DecideRequest, field *saccadev1.Element, text string) bool {
	given := request.GetGoal()
	for _, t := range request.GetTexts() {
		given += "\n" + t.GetValue()
	}
	page := request.GetObservation()
	name := field.GetName()
	if field == nil {
		name = page.GetDialog().GetMessage()
	}
	switch kind := field.GetInputType(); {
	case kind == "password":
		return !spells(given, text)
	case kind == "email", kind == "tel", kind != "search" && field.GetRole() != "searchbox" && privateField.MatchString(name):
		return !spells(strings.ToLower(given), strings.ToLower(text))
	}
	// An order's number, say, may be copied from the page into an ordinary field.
	known := bare(given + "\n" + page.GetText())
	return slices.ContainsFunc(privateValue.FindAllString(date.ReplaceAllString(text, "date"), -1), func(value string) bool {
		return !strings.Contains(known, bare(value))
	})
}

// spells reports whether value is in source, and not just as a piece of a word.
func spells(source, value string) bool {
	return value == "" || strings.Contains(source, value) &&
		regexp.MustCompile(`(^|[^0-9A-Za-z])`+regexp.QuoteMeta(value)+`($|[^0-9A-Za-z])`).MatchString(source)
}

func bare(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '\n' {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
