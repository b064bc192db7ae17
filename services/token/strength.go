package token

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	shortest = 24
	longest  = 512
	// variety is the fewest different characters.
	variety = 8
)

// placeholders are found in tokens that were copied from an example.
var placeholders = []string{"changeme", "replaceme", "example", "password", "yourtoken", "0123456789", "abcdefghij"}

// checkSpelling refuses what cannot travel in a header.
func checkSpelling(secret string) error {
	if strings.ContainsFunc(secret, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return errors.New("a token is one word of ASCII letters, digits and signs")
	}
	return nil
}

// checkStrength refuses a token that is plainly not random. It cannot prove that one is.
func checkStrength(secret string) error {
	if err := checkSpelling(secret); err != nil {
		return err
	}
	bare := strings.NewReplacer("-", "", "_", "", ".", "").Replace(strings.ToLower(secret))
	switch {
	case strings.ContainsAny(strings.TrimRight(secret, "="), separators+`"'`):
		// Most likely a further column, which would silently become part of the token.
		return errors.New("a token has no quote, comma, colon or semicolon, and = only at its end")
	case len(secret) < shortest:
		return fmt.Errorf("the token is too weak: it has %d characters, and needs %d", len(secret), shortest)
	case len(secret) > longest:
		return fmt.Errorf("the token has more than %d characters", longest)
	case len(slices.Compact(slices.Sorted(slices.Values([]byte(secret))))) < variety || repeats(secret):
		return errors.New("the token is too weak: it repeats itself")
	case slices.ContainsFunc(placeholders, func(word string) bool { return strings.Contains(bare, word) }):
		return errors.New("the token is too weak: it looks like a placeholder")
	}
	return nil
}

// repeats reports whether a text is its own beginning, twice or more.
func repeats(text string) bool {
	for period := 1; period <= len(text)/2; period++ {
		if text[period:] == text[:len(text)-period] {
			return true
		}
	}
	return false
}
