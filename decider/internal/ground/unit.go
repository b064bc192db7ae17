package ground

import (
	"regexp"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/lexicon"
)

var (
	units    = lexicon.Get("unit")
	quantity = regexp.MustCompile(`(?i)^(?:every )?(\d+(?:\.\d+)?) ?([a-z%]+)$`)
	signed   = regexp.MustCompile(`([-+−]) ?\d`)
)

// Measure reads "15 min" and "every 15 minutes" as a number and a tag of the unit class; "" for other text.
func Measure(text string) (number, unit string) {
	parts := quantity.FindStringSubmatch(text)
	if parts == nil {
		return "", ""
	}
	if unit, ok := units.Whole(lexicon.Tokenize(parts[2], nil)); ok {
		return parts[1], unit
	}
	return "", ""
}

// NamesUnit reports whether a label says which unit its field takes, as "Timeout (minutes)" does.
func NamesUnit(label, unit string) bool {
	tokens := lexicon.Tokenize(label, nil)
	for i := range tokens {
		if n, tag := units.Prefix(tokens[i:]); n > 0 && tag == unit {
			return true
		}
	}
	return false
}

// Opposite reports whether the first signed numbers of two texts differ in sign, which keys leave out.
func Opposite(a, b string) bool {
	x, y := signed.FindStringSubmatch(a), signed.FindStringSubmatch(b)
	return x != nil && y != nil && (x[1] == "+") != (y[1] == "+")
}

// saysTheSame reports whether an option is the same measure as a label, or a path that ends in it.
func saysTheSame(option, label string) bool {
	if number, unit := Measure(label); number != "" {
		own, ownUnit := Measure(option)
		return own == number && ownUnit == unit
	}
	i := strings.LastIndexByte(option, '/')
	return i > 2 && !strings.ContainsAny(option[:i], "0123456789") && lexicon.KeyOf(option[i+1:]).Equal(lexicon.KeyOf(label))
}
