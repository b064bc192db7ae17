// Package inputs checks what callers give, so that the client and the services refuse it alike.
package inputs

import (
	"net/url"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/lazy"
	"github.com/saccade-run/saccade/services/origins"
	"github.com/saccade-run/saccade/services/secrets"
)

// DefaultSession is the session of a call that names none.
const DefaultSession = "default"

// SessionOption is what a hint's command needs, after `saccade`, to work in that session.
func SessionOption(name string) string {
	if name == DefaultSession {
		return ""
	}
	return " -s " + name
}

// DefaultTimeout bounds a call that gives no timeout.
const DefaultTimeout = 30 * time.Second

// Timeout returns a request's timeout, or the default.
func Timeout(given *durationpb.Duration) time.Duration {
	if d := given.AsDuration(); d > 0 {
		return d
	}
	return DefaultTimeout
}

// URL refuses an address that is not http or https.
func URL(address string) error {
	parsed, err := url.Parse(address)
	if err == nil && (parsed.Scheme == "http" || parsed.Scheme == "https") && parsed.Hostname() != "" {
		return nil
	}
	if at, slashes := strings.LastIndex(address, "@"), strings.Index(address, "//"); 0 <= slashes && slashes < at { // its password may be what is wrong
		address = address[:slashes] + "//***" + address[at:]
	}
	address = secrets.WithoutTokens(address)
	problem := fault.New(fault.InvalidArgument, "%q is not an http or https address", address)
	if hostFirst().MatchString(address) {
		return problem.WithHint("Start it with the scheme: https://%s or http://%[1]s", address)
	}
	return problem.WithHint("Give a whole address, such as https://example.com/page. Serve local files over http.")
}

// Address refuses what no operator could allow. Whether its scheme is allowed is for the executor to say.
func Address(address string) error {
	if scheme := origins.Scheme(address); scheme == "" || scheme == "http" || scheme == "https" || scheme == "javascript" || hostFirst().MatchString(address) {
		return URL(address)
	}
	return nil
}

var hostFirst = lazy.Regexp(`^[\w-]+(\.[\w-]+)*(:\d+)?(/|$)`)

// harmless reports whether a name is one plain path element.
func harmless(name string) bool {
	const longest = 63
	foreign := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !strings.ContainsRune("_.-", r)
	}
	return name != "" && utf8.RuneCountInString(name) <= longest && !strings.ContainsFunc(name, foreign) &&
		name[0] != '.' && name[0] != '-' && !strings.HasSuffix(name, ".")
}

// SessionName refuses a name that could not be a folder's.
func SessionName(name string) error {
	if harmless(name) {
		return nil
	}
	return fault.New(fault.InvalidArgument, "%q cannot name a session", name).
		WithHint("Use up to 63 letters, digits, dots, dashes and underscores, starting with a letter or a digit.")
}

// Selector is a way to name an element.
type Selector struct {
	// Kind is "ref", "css", "text" or "xpath".
	Kind string `json:"kind"`
	// Query is what follows the prefix; for a ref, such as "e5".
	Query string `json:"query"`
}

func (s Selector) String() string {
	if s.Kind == "ref" {
		return "@" + s.Query
	}
	return s.Kind + "=" + s.Query
}

// refNumber reports whether text is a number above 0, of up to nine digits.
func refNumber(text string) bool {
	return text != "" && len(text) <= 9 && text[0] != '0' && strings.Trim(text, "0123456789") == ""
}

// ParseSelector reads `@e5`, `css=...`, `text=...` or `xpath=...`.
func ParseSelector(text string) (Selector, error) {
	text = strings.TrimSpace(text)
	if number, ok := strings.CutPrefix(text, "@e"); ok && refNumber(number) {
		return Selector{Kind: "ref", Query: text[1:]}, nil
	}
	kind, query, _ := strings.Cut(text, "=")
	if query = strings.TrimSpace(query); query != "" && (kind == "css" || kind == "text" || kind == "xpath") {
		return Selector{Kind: kind, Query: query}, nil
	}
	return Selector{}, fault.New(fault.InvalidSelector, "%q is not a selector", text).
		WithHint("Use a ref from `saccade snapshot`, such as @e5, or css=..., text=... or xpath=...")
}
