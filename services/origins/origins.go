// Package origins reads the lists that say where a browser may go, and matches addresses against them.
package origins

import (
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/idna"

	"github.com/saccade-run/saccade/services/fault"
)

// Origin is a scheme, a host and a port. In a List, a host "*.example.com" stands for its subdomains.
type Origin struct {
	Secure bool
	Host   string
	Port   uint16
}

// Of returns the origin of an http, https, ws or wss address. A WebSocket has that of its handshake.
func Of(address string) (Origin, bool) {
	// Only the start is parsed: a browser sends paths that net/url refuses.
	scheme, rest, _ := strings.Cut(address, "://")
	if end := strings.IndexAny(rest, `/?#\`); end >= 0 {
		rest = rest[:end]
	}
	parsed, err := url.Parse(scheme + "://" + rest[strings.LastIndex(rest, "@")+1:])
	if err != nil {
		return Origin{}, false
	}
	o := Origin{Port: 80}
	switch parsed.Scheme {
	case "https", "wss":
		o.Secure, o.Port = true, 443
	case "http", "ws":
	default:
		return Origin{}, false
	}
	var ok bool
	if given := parsed.Port(); given != "" {
		if o.Port, ok = port(given); !ok {
			return Origin{}, false
		}
	}
	o.Host, ok = host(parsed.Hostname())
	return o, ok
}

func port(text string) (uint16, bool) {
	n, err := strconv.ParseUint(text, 10, 16)
	return uint16(n), err == nil && n > 0
}

// host spells a host, or a pattern of hosts, as a browser would.
func host(text string) (string, bool) {
	if address, err := netip.ParseAddr(text); err == nil {
		return address.String(), true
	}
	name, wild := strings.CutPrefix(strings.ToLower(text), "*.")
	if strings.ContainsFunc(name, func(r rune) bool { return r > 0x7f }) {
		var err error
		if name, err = idna.Lookup.ToASCII(name); err != nil {
			return "", false
		}
	}
	ok := name != "" && name[0] != '.' && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-_.") == ""
	if wild {
		// The end of a numeric address is no domain.
		return "*." + name, ok && strings.Trim(name, "0123456789.") != ""
	}
	return name, ok
}

func hostMatches(pattern, name string) bool {
	suffix, wild := strings.CutPrefix(pattern, "*")
	return pattern == name || wild && strings.HasSuffix(name, suffix)
}

// Endpoint returns HOST:PORT.
func (o Origin) Endpoint() string { return net.JoinHostPort(o.Host, strconv.Itoa(int(o.Port))) }

func (o Origin) String() string {
	if o.Secure {
		return "https://" + strings.TrimSuffix(o.Endpoint(), ":443")
	}
	return "http://" + strings.TrimSuffix(o.Endpoint(), ":80")
}

// List is a set of origins and patterns.
type List []Origin

// Parse reads origins such as https://example.com, http://localhost:3000 and https://*.example.com.
func Parse(given []string) (List, error) {
	var list List
	for _, text := range given {
		text = strings.TrimSpace(text)
		o, ok := Of(text)
		_, rest, _ := strings.Cut(strings.TrimSuffix(text, "/"), "://")
		switch problem := fault.New(fault.InvalidArgument, "%q is not an origin", text); {
		case !ok:
			return nil, problem.WithHint("Give a scheme and a host, such as https://example.com, http://localhost:3000 or https://*.example.com.")
		case strings.ContainsAny(rest, `/?#@\`):
			return nil, problem.WithHint("An origin is a whole server, with no path or login: %s.", o)
		}
		list = append(list, o)
	}
	return list, nil
}

// Covers reports whether the list holds an origin, or all that a pattern stands for.
func (l List) Covers(o Origin) bool {
	return slices.ContainsFunc(l, func(p Origin) bool { return p.Secure == o.Secure && p.Port == o.Port && hostMatches(p.Host, o.Host) })
}

// Scheme returns an address's scheme in lower case; "" if it has none.
func Scheme(address string) string {
	scheme, _, found := strings.Cut(address, ":")
	if scheme = strings.ToLower(scheme); !found || !IsScheme(scheme) {
		return ""
	}
	return scheme
}

// IsScheme reports whether a lower-case word could be a scheme.
func IsScheme(word string) bool {
	return word != "" && word[0] >= 'a' && word[0] <= 'z' && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz0123456789+-.") == ""
}
