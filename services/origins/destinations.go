package origins

import (
	"net"
	"net/netip"
	"slices"
	"strings"
)

// Destination is a range of addresses or a pattern of host names, on one port or (for 0) on all.
type Destination struct {
	network netip.Prefix
	host    string
	port    uint16
}

// ParseDestination reads 10.0.0.0/8, 10.1.2.3:443, [fd00::/8]:443, wiki.corp or *.corp:8080.
func ParseDestination(text string) (d Destination, ok bool) {
	if place, number, err := net.SplitHostPort(text); err == nil {
		if d.port, ok = port(number); !ok {
			return d, false
		}
		text = place
	} else if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		text = text[1 : len(text)-1]
	}
	if address, err := netip.ParseAddr(text); err == nil {
		address = address.Unmap()
		d.network = netip.PrefixFrom(address, address.BitLen())
		return d, true
	}
	if network, err := netip.ParsePrefix(text); err == nil {
		d.network = network
		return d, true
	}
	d.host, ok = host(text)
	return d, ok && strings.Trim(d.host, "0123456789.") != "" // a mistyped address is no name
}

// Destinations is a list of exceptions to a rule about addresses.
type Destinations []Destination

// Hold reports whether a connection is listed, by the name that was asked for or the address that it led to.
func (list Destinations) Hold(name string, to netip.AddrPort) bool {
	address := to.Addr().Unmap().WithZone("")
	return slices.ContainsFunc(list, func(d Destination) bool {
		return (d.port == 0 || d.port == to.Port()) && (d.network.Contains(address) || d.host != "" && hostMatches(d.host, name))
	})
}
