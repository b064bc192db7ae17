package replay

import (
	"cmp"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

var quoted = pattern(`"([^"]+)"|“([^”]+)”|「([^」]+)」|\B'([^']+)'\B`)

// Passwords returns what the steps typed into password fields, and what the goal calls a password.
func Passwords(spec *saccadev1.RunSpec, steps []*saccadev1.Step) []string {
	return inputs{spelled: spec.GetGoal()}.passwords([]Move{{Steps: steps}})
}

// Typeable returns what may yet turn out to be a password: the texts, and what the goal quotes.
func Typeable(spec *saccadev1.RunSpec) []string {
	var found []string
	for _, text := range spec.GetTexts() {
		found = append(found, text.GetValue())
	}
	for _, match := range quoted().FindAllStringSubmatch(spec.GetGoal(), -1) {
		found = append(found, cmp.Or(match[1:]...))
	}
	return found
}

// Conceal puts `***` for each of the passwords in a text, as the cache's own entries have it.
func Conceal(text string, passwords []string) string {
	hidden := make(values, len(passwords))
	for i, password := range passwords {
		hidden[i] = value{"#", password}
	}
	return strings.ReplaceAll(hidden.conceal(text), value{name: "#"}.slot(), "***")
}
