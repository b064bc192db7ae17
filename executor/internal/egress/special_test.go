package egress

import (
	"net/netip"
	"strings"
	"testing"
)

// These addresses are only judged. None is ever dialled.
func TestSpecial(t *testing.T) {
	for want, addresses := range map[string]string{
		"":                  "1.1.1.1 172.15.255.255 172.32.0.0 100.128.0.0 169.255.0.1 2606:4700::1 ::ffff:8.8.8.8 64:ff9b::808:808 2002:808:808::",
		"loopback":          "127.0.0.1 127.255.255.254 ::1 ::ffff:127.0.0.1 64:ff9b::7f00:1 2002:7f00:1::",
		"unspecified":       "0.0.0.0 :: ::ffff:0.0.0.0",
		"private":           "10.0.0.1 172.16.0.0 172.31.255.255 192.168.1.1 fc00::1 fd00:ec2::254 ::ffff:10.0.0.1 2002:c0a8:101::",
		"link-local":        "169.254.169.254 fe80::1 fe80::1%eth0 64:ff9b::a9fe:a9fe",
		"multicast":         "224.0.0.1 ff02::1",
		"carrier-grade NAT": "100.64.0.0 100.100.100.200",
		"reserved":          "0.1.2.3 168.63.129.16 192.0.0.192 198.18.0.1 255.255.255.255 ::127.0.0.1 fec0::1 64:ff9b:1::1 2001::1 2001:db8::1",
	} {
		for address := range strings.FieldsSeq(addresses) {
			if got := Special(netip.MustParseAddr(address)); got != want {
				t.Errorf("%s is %q, want %q", address, got, want)
			}
		}
	}
}
