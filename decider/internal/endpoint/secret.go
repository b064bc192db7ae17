package endpoint

import (
	"bytes"
	"slices"
	"strings"
)

const (
	hidden = "[key]"
	// Shorter values than these are ordinary words, or placeholders for a key that no server checks.
	shortestSecret = 4
	shortestEcho   = 16
)

// redact takes whatever may be a key out of a text that the server wrote.
func (s Server) redact(text string) string {
	password, _ := s.Base.User.Password()
	secrets := []string{s.key, password}
	for _, values := range slices.Concat(valuesOf(s.headers), valuesOf(s.Base.Query())) {
		_, token, _ := strings.Cut(values, " ") // as in "Bearer TOKEN"
		secrets = append(secrets, values, token)
	}
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	for _, secret := range secrets {
		if len(secret) >= shortestSecret {
			text = strings.ReplaceAll(text, secret, hidden)
		}
	}
	return text
}

func valuesOf(fields map[string][]string) []string {
	var all []string
	for _, values := range fields {
		all = append(all, values...)
	}
	return all
}

// unecho takes the key out of a sound reply, parts of which are quoted in results.
func (s Server) unecho(reply []byte) []byte {
	if len(s.key) < shortestEcho {
		return reply
	}
	return bytes.ReplaceAll(reply, []byte(s.key), []byte(hidden))
}
