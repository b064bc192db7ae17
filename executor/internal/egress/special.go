// Package egress is the way out for a browser that may not connect by itself: a proxy, and the
// knowledge of which addresses are not on the public internet.
package egress

import "net/netip"

var (
	nat64     = netip.MustParsePrefix("64:ff9b::/96")
	sixToFour = netip.MustParsePrefix("2002::/16")
	// globalUnicast is all of IPv6 that has been given out.
	globalUnicast = netip.MustParsePrefix("2000::/3")
	carrierNAT    = netip.MustParsePrefix("100.64.0.0/10")

	reserved = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"),
		netip.MustParsePrefix("168.63.129.16/32"), // Azure's platform services, on a public number
		netip.MustParsePrefix("192.0.0.0/24"),
		netip.MustParsePrefix("192.0.2.0/24"),
		netip.MustParsePrefix("192.88.99.0/24"),
		netip.MustParsePrefix("198.18.0.0/15"),
		netip.MustParsePrefix("198.51.100.0/24"),
		netip.MustParsePrefix("203.0.113.0/24"),
		netip.MustParsePrefix("240.0.0.0/4"),
		netip.MustParsePrefix("2001::/23"), // Teredo is among these
		netip.MustParsePrefix("2001:db8::/32"),
		netip.MustParsePrefix("3fff::/20"),
	}
)

// Special names the kind of an address that is not public, such as "loopback"; "" for a public one.
// An IPv6 address that wraps an IPv4 one is judged as that.
func Special(address netip.Addr) string {
	address = address.WithZone("").Unmap()
	switch bytes := address.As16(); {
	case nat64.Contains(address):
		address = netip.AddrFrom4([4]byte(bytes[12:]))
	case sixToFour.Contains(address):
		address = netip.AddrFrom4([4]byte(bytes[2:6]))
	}
	switch {
	case address.IsLoopback():
		return "loopback"
	case address.IsUnspecified():
		return "unspecified"
	case address.IsPrivate():
		return "private"
	case address.IsLinkLocalUnicast():
		return "link-local"
	case address.IsMulticast():
		return "multicast"
	case carrierNAT.Contains(address):
		return "carrier-grade NAT"
	case !address.Is4() && !globalUnicast.Contains(address):
		return "reserved"
	}
	for _, network := range reserved {
		if network.Contains(address) {
			return "reserved"
		}
	}
	return ""
}
