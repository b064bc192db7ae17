package origins_test

import (
	"net/netip"
	"strings"
	"testing"

	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/origins"
)

func TestCovers(t *testing.T) {
	list, err := origins.Parse([]string{"HTTPS://Shop.test/", " https://*.cdn.test", "http://[::1]:3000", "https://bücher.test:443"})
	if err != nil {
		t.Fatal(err)
	}
	for want, addresses := range map[bool]string{
		true: `https://shop.test https://shop.test:443/%zz?q wss://shop.test/live https://ada:x@shop.test https://a.b.cdn.test
			http://[0:0:0:0:0:0:0:1]:3000/ https://xn--bcher-kva.test`,
		false: `http://shop.test https://shop.test:8443 https://www.shop.test https://shop.test.evil.test https://shop.test@evil.test
			https://evil.test\@shop.test https://evil.test#@shop.test https://cdn.test https://evilcdn.test http://[::1] ftp://shop.test`,
	} {
		for address := range strings.FieldsSeq(addresses) {
			if o, ok := origins.Of(address); (ok && list.Covers(o)) != want {
				t.Errorf("%s: covered is not %t", address, want)
			}
		}
	}
}

func TestParseRefusesWithAHint(t *testing.T) {
	for _, text := range []string{
		"", "*", "shop.test", "https://", "https://*", "https://*.1", "https://a*.test", "https://shop.test/cart", "https://ada@shop.test",
		"https://shop.test:0", "https://shop.test:70000", "file:///tmp", "https://a.test,https://b.test",
	} {
		if _, err := origins.Parse([]string{text}); !fault.Is(err, fault.InvalidArgument) || fault.From(err).Hint == "" {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

// These addresses are only judged. None is ever dialled.
func TestDestinations(t *testing.T) {
	var list origins.Destinations
	for text := range strings.FieldsSeq("10.1.0.0/16 192.168.0.7:443 [fd00::/8]:443 Wiki.corp *.lab:8080") {
		destination, ok := origins.ParseDestination(text)
		if !ok {
			t.Fatalf("%s was refused", text)
		}
		list = append(list, destination)
	}
	for connection, want := range map[string]bool{
		"a 10.1.2.3:80": true, "a [::ffff:10.1.2.3]:80": true, "a 10.2.0.1:80": false,
		"a 192.168.0.7:443": true, "a 192.168.0.7:80": false, "a [fd00::1]:443": true, "a [fd00::1]:80": false,
		"wiki.corp 10.9.9.9:22": true, "notwiki.corp 10.9.9.9:22": false, "x.lab 10.9.9.9:8080": true, "x.lab 10.9.9.9:80": false,
	} {
		if name, to, _ := strings.Cut(connection, " "); list.Hold(name, netip.MustParseAddrPort(to)) != want {
			t.Errorf("%s: held is not %t", connection, want)
		}
	}
	for _, text := range []string{"", "*", "10.1.2", "10.0.0.0/33", "wiki.corp:0", "http://wiki.corp"} {
		if _, ok := origins.ParseDestination(text); ok {
			t.Errorf("%q was accepted", text)
		}
	}
}
