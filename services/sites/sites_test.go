package sites

import (
	"testing"

	"github.com/saccade-run/saccade/services/origins"
)

func TestWhatASiteHas(t *testing.T) {
	for _, c := range []struct {
		site, address string
		want          bool
	}{
		{Of("https://shop.example.co.uk/a"), "http://pay.example.co.uk:8080", true},
		{Of("https://shop.example.co.uk"), "https://other.co.uk", false},
		{Of("https://example.com"), "https://badexample.com", false},
		{Of("https://example.com"), "https://example.com.evil.test", false},
		{Of("https://example.com"), "https://example.com@evil.test", false},
		{Of("https://ada.github.io"), "https://eve.github.io", false},
		{Of("https://github.io"), "https://eve.github.io", false},
		{Of("https://amazonaws.com"), "https://eve.s3.amazonaws.com", false},
		{Of("http://127.0.0.1:3000"), "http://127.0.0.1:3000/a", true},
		{Of("http://127.0.0.1:3000"), "http://127.0.0.1:3001", false},
		{Of("http://[::1]:3000"), "http://[::1]:3000", true},
		{Of("http://localhost:3000"), "http://localhost:3001", false},
		{Of("http://app.localhost:3000"), "http://app.localhost:3001", false},
		{Of("about:blank"), "https://example.com", false},
		{Named("https://www.example.com"), "https://example.com", true},
		{Named("https://docs.example.com"), "https://eu.docs.example.com", true},
		{Named("https://docs.example.com"), "https://forms.example.com", false},
		{Named("https://1.50"), "http://10.0.1.50", false},
	} {
		if o, _ := origins.Of(c.address); Has(c.site, o) != c.want {
			t.Errorf("%q has %s: want %v", c.site, c.address, c.want)
		}
	}
}
