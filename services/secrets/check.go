package secrets

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/origins"
)

const (
	mostSecrets = 32
	longestName = 64
	// shortestValue is in characters. Masking anything shorter would blot out the page, and so give it away.
	shortestValue = 3
	// LongestValue is in bytes.
	LongestValue = 8 << 10
)

// CheckName refuses a bad name. It does not quote it, for it may be a value in the wrong place.
func CheckName(name string) error {
	foreign := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' }
	if name == "" || len(name) > longestName || strings.ContainsFunc(name, foreign) {
		return fault.New(fault.InvalidArgument, "a secret's name must be 1 to %d letters, digits, _ or -", longestName).
			WithHint("Name it as the goal does, as in --secret password=env:PW.")
	}
	return nil
}

// CheckValue refuses a value that could not be typed and masked, without showing it.
func CheckValue(name, value string) error {
	bad := func(format string, args ...any) error {
		return fault.New(fault.InvalidArgument, "the secret %q "+format, append([]any{name}, args...)...).
			WithHint("Give the text that is to be typed, and nothing else.")
	}
	control := func(r rune) bool { return unicode.IsControl(r) && !strings.ContainsRune("\t\r\n", r) }
	switch visible := utf8.RuneCountInString(strings.Join(strings.Fields(value), "")); {
	case visible == 0:
		return bad("is empty")
	case len(value) > LongestValue:
		return bad("is longer than %d bytes", LongestValue)
	case !utf8.ValidString(value) || strings.ContainsFunc(value, control):
		return bad("is not UTF-8 text, or holds a control character")
	case visible < shortestValue:
		return bad("is shorter than %d characters, and could not be masked", shortestValue)
	}
	return nil
}

// Check refuses secrets that could not be declared.
func Check(declared []*saccadev1.Secret) error {
	if len(declared) > mostSecrets {
		return fault.New(fault.InvalidArgument, "a run may have %d secrets, and this one has %d", mostSecrets, len(declared)).WithHint("Give only those that the goal needs.")
	}
	for i, secret := range declared {
		name := secret.GetName()
		err := CheckName(name)
		switch {
		case err != nil:
		case slices.ContainsFunc(declared[:i], func(s *saccadev1.Secret) bool { return strings.EqualFold(s.GetName(), name) }):
			err = fault.New(fault.InvalidArgument, "the secret %q is given twice", name).WithHint("Give each a name of its own.")
		case !secret.GetFromOperator():
			err = CheckValue(name, secret.GetValue())
		case secret.GetValue() != "":
			err = fault.New(fault.InvalidArgument, "the secret %q has a value, and is also said to be the operator's", name).WithHint("Set either value or from_operator.")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// CheckSpec refuses a run whose secrets are bad, or could be taken for its texts.
func CheckSpec(spec *saccadev1.RunSpec) error {
	if err := Check(spec.GetSecrets()); err != nil {
		return err
	}
	for _, name := range Names(spec) {
		if slices.ContainsFunc(spec.GetTexts(), func(t *saccadev1.Text) bool { return strings.EqualFold(t.GetName(), name) }) {
			return fault.New(fault.InvalidArgument, "%q names both a secret and a text", name).WithHint("Give it with --secret or with --var, not both.")
		}
		// A text may come from anybody, and must not get a secret typed in its place.
		if slices.ContainsFunc(spec.GetTexts(), func(t *saccadev1.Text) bool { return strings.Contains(t.GetValue(), Placeholder(name)) }) {
			return fault.New(fault.InvalidArgument, "a text holds %s, which stands for a secret", Placeholder(name)).
				WithHint("Take it out: a secret is typed whole, into a field of its own.")
		}
	}
	_, err := origins.Parse(spec.GetSecretOrigins())
	return err
}
