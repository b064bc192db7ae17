package plans

import (
	"slices"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/lazy"
)

// NameInBraces is an expression for a {name}.
const NameInBraces = `\{ ?\pL[\pL\pN_ .-]{0,63}\}`

// reference also matches doubled braces, which are a template's and stay as they are.
var reference = lazy.Regexp(`\{\{[^{}]*\}\}|` + NameInBraces)

// Fill puts into a text the value of each {name} that has one. It does not look into the values, so that
// one may have braces of its own.
func Fill(text string, valueOf func(name string) (value string, known bool)) string {
	if !strings.Contains(text, "{") {
		return text
	}
	return reference().ReplaceAllStringFunc(text, func(one string) string {
		if strings.HasPrefix(one, "{{") {
			return one
		}
		if value, known := valueOf(strings.TrimSpace(one[1 : len(one)-1])); known {
			return value
		}
		return one
	})
}

// WithoutNames gives a text with a space in the place of each {name}.
func WithoutNames(text string) string {
	return Fill(text, func(string) (string, bool) { return " ", true })
}

// References lists the names that a text has in braces.
func References(text string) (names []string) {
	Fill(text, func(name string) (string, bool) {
		names = append(names, name)
		return "", false
	})
	return names
}

// Literal lists what is in braces in a text, and is no name that the plan reads a value as.
func Literal(plan *saccadev1.Plan, text string) []string {
	return slices.DeleteFunc(References(text), func(name string) bool {
		return slices.ContainsFunc(All(plan), func(step *saccadev1.PlanStep) bool { return strings.EqualFold(step.GetAs(), name) })
	})
}

// IsName reports whether a name can stand in braces.
func IsName(name string) bool {
	found := References("{" + name + "}")
	return len(found) == 1 && found[0] == name
}
