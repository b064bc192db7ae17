package origins_test

import (
	"testing"

	"github.com/saccade-run/saccade/services/origins"
)

// An origin has one spelling, or a list could allow one and the browser be at another.
func FuzzOrigin(f *testing.F) {
	for _, seed := range []string{"https://Shop.Example:443/a", "http://[::1]:8080", "blob:http://a.test/x", "http://bücher.example", "http://a.test.:080", "http://u:p@a.test", "*.a.test", "10.0.0.0/8"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = origins.Parse([]string{text})
		_, _ = origins.ParseDestination(text)
		if origin, ok := origins.Of(text); ok {
			if again, ok := origins.Of(origin.String()); !ok || again != origin {
				t.Fatalf("%s reads back as %s", origin, again)
			}
		}
	})
}
