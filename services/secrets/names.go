package secrets

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/saccade-run/saccade/services/lazy"
)

// PasswordWords is an expression for the word "password" in the main languages of the web.
const PasswordWords = `pas+ ?(?:word|wrod|phrase|code)|passwd|pwd|passwort|kennwort|mot de passe|contraseña|senha|palavra-passe|wachtwoord|lösenord|hasło|heslo|şifre|parola|kata sandi|mật khẩu|пароль|паролем|密码|密碼|口令|パスワード|비밀번호`

var (
	camelCase = lazy.Regexp(`(\p{Ll})(\p{Lu})`)
	// The word has to end the name: a "password hint" is no password.
	passwordName = lazy.Regexp(`(?:` + PasswordWords + `|(?:^| |login|user|admin)pw|^(?:(?:db|user|admin|root|new|old|my|login|smtp|ftp|ssh|sql|wifi|g?mail|email|proxy|app|account) ?)?pass)` +
		`(?: ?(?:\d|again|confirm\w*|repeat\w*|field|box|input|框|栏))*$`)
	codeName = lazy.Regexp(`(?:^| )(?:cv[vc]2?|csc|t?otp|pin|(?:security|verification|one time|2fa|mfa|auth\w*|sms|recovery|backup) code)(?: (?:field|box|input))?$|验证码|安全码`)
	keyName  = lazy.Regexp(`(?:^| )(?:token|secret|(?:api|secret|private|access) ?key)(?: (?:field|box|input))?$`)
	// qualifier says which of several a variable is, as in password_prod.
	qualifier = lazy.Regexp(`(?: (?:new|old|current|prod\w*|live|dev\w*|test|stag\w+|local|admin|user|root|db|[a-z]|\d+))+$`)
)

func plainName(name string) string {
	spaced := strings.ToLower(camelCase().ReplaceAllString(name, "$1 $2"))
	return strings.ReplaceAll(strings.Join(strings.FieldsFunc(spaced, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " "), "palavra passe", "senha")
}

// NamesPassword reports whether the name of a variable, a field or a parameter says that it holds a password.
func NamesPassword(name string) bool { return passwordName().MatchString(plainName(name)) }

// NamesCode reports whether it says so of a security code or a one-time code.
func NamesCode(name string) bool { return codeName().MatchString(plainName(name)) }

// NamesKey reports whether it says so of a token or a key.
func NamesKey(name string) bool { return keyName().MatchString(plainName(name)) }

// Unqualified returns a variable's name without an ending that only tells it from others of its kind.
func Unqualified(name string) string { return qualifier().ReplaceAllString(plainName(name), "") }

// Distinctive reports whether a value is unlike the words of a page, so that masking it hides nothing else.
func Distinctive(value string) bool {
	const shortest = 6
	return utf8.RuneCountInString(value) >= shortest && strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsLetter(r) })
}

var passwordWord = lazy.Regexp(`(?i)` + PasswordWords)

// MentionsPassword reports whether a question has the word anywhere.
func MentionsPassword(text string) bool { return passwordWord().MatchString(text) }
