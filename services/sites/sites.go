// Package sites says which addresses belong together. A site is spelled as a domain, which has its subdomains and
// every port, or as HOST:PORT where the host is no domain, as an IP address and localhost are not.
package sites

import (
	"net/netip"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/saccade-run/saccade/services/origins"
)

// domain returns the registrable domain of a host; "" if it has none.
func domain(host string) string {
	if _, err := netip.ParseAddr(host); err == nil || strings.HasSuffix(host, ".localhost") {
		return ""
	}
	registrable, _ := publicsuffix.EffectiveTLDPlusOne(host) // a host that is itself a suffix has none
	return registrable
}

// Of returns the whole site of an address; "" if that is not on the web.
func Of(address string) string {
	o, ok := origins.Of(address)
	if !ok {
		return ""
	}
	if registrable := domain(o.Host); registrable != "" {
		return registrable
	}
	return o.Endpoint()
}

// Named returns as much of a site as an address names: its host, with or without www, and what lies under that.
func Named(address string) string {
	o, _ := origins.Of(address)
	if host := strings.TrimPrefix(o.Host, "www."); domain(host) != "" {
		return host
	}
	return Of(address)
}

// Has reports whether an origin is on a site.
func Has(site string, o origins.Origin) bool {
	registrable := domain(o.Host)
	// A site has no part in one that is registered beneath it, as on a host of other people's pages.
	return site == o.Endpoint() || registrable != "" && len(site) >= len(registrable) && strings.HasSuffix("."+o.Host, "."+site)
}
