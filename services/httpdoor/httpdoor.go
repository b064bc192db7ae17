// Package httpdoor guards Saccade's HTTP listeners. Any page in the user's browser can send requests to
// a port, and can make a name of its own resolve to it; so Host and Origin must be known, besides the
// token.
package httpdoor

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"

	"github.com/saccade-run/saccade/services/caller"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/quota"
	"github.com/saccade-run/saccade/services/token"
)

// Door is the rules of one HTTP listener.
type Door struct {
	Ring *token.Ring
	// Hosts lists the names that it is reached by, each as NAME or NAME:PORT. Loopback's names and the
	// IP address that a request arrived at are known without it.
	Hosts []string
	// Rate may be nil.
	Rate *quota.Rate
	// Exposed says that other machines can reach it.
	Exposed bool
}

// Guard passes on the requests that have a known Host, no foreign Origin and a token, with their caller
// in the context.
func (d Door) Guard(next http.Handler) http.Handler {
	return d.GuardPlace(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		owner, err := d.Ring.Check(r.Header.Values(token.Header))
		if err != nil {
			w.Header().Set("WWW-Authenticate", `Bearer realm="saccade"`)
			refuse(w, http.StatusUnauthorized, err)
			return
		}
		if err := d.Rate.Take(owner); err != nil {
			w.Header().Set("Retry-After", "1")
			refuse(w, http.StatusTooManyRequests, err)
			return
		}
		next.ServeHTTP(w, r.WithContext(caller.WithExposed(caller.WithOwner(r.Context(), owner), d.Exposed)))
	}))
}

// GuardPlace checks Host and Origin alone. It is for what holds no data, such as a page that asks for
// the token.
func (d Door) GuardPlace(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		switch {
		case !d.listed(r.Host) && !ownAddress(r):
			refuse(w, http.StatusForbidden, fault.New(fault.PermissionDenied, "this server is not known by the name %q", r.Host).
				WithHint("If that is its name, the operator adds it to http_hosts."))
		case !d.ownOrigin(r):
			refuse(w, http.StatusForbidden, fault.New(fault.PermissionDenied, "pages of another origin may not call this server").
				WithHint("Call it from a program, or from a page that it serves."))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// listed reports whether the operator has named a host. A name without a port stands for any.
func (d Door) listed(host string) bool {
	name, port := split(host)
	return slices.ContainsFunc(d.Hosts, func(known string) bool {
		knownName, knownPort := split(known)
		return name != "" && name == knownName && (knownPort == "" || knownPort == port)
	})
}

// ownAddress reports whether a request's Host is one that no outsider's DNS decides.
func ownAddress(r *http.Request) bool {
	name, _ := split(r.Host)
	ip, err := netip.ParseAddr(name)
	if err != nil {
		return name == "localhost"
	}
	arrived, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return ip.IsLoopback() || ok && arrived.AddrPort().Addr().Unmap() == ip.Unmap()
}

// ownOrigin reports whether a request is from no page, or from one of this server's. Its Host is known
// by now. Another port of the same machine is another program, and so foreign.
func (d Door) ownOrigin(r *http.Request) bool {
	origins := r.Header.Values("Origin")
	if len(origins) == 0 {
		// A browser sends no Origin for an image or a script. Following a link to us is harmless.
		site := r.Header.Get("Sec-Fetch-Site")
		return site != "cross-site" && site != "same-site" || r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Dest") == "document"
	}
	origin, err := url.Parse(origins[0])
	if err != nil || len(origins) > 1 || origins[0] != origin.Scheme+"://"+origin.Host ||
		origin.Scheme != "https" && (origin.Scheme != "http" || r.TLS != nil) {
		return false
	}
	// A proxy may have rewritten Host, and then the origin is listed just as the browser gives it.
	same := func(host string) bool { return strings.EqualFold(host, origin.Host) }
	return same(r.Host) || slices.ContainsFunc(d.Hosts, same)
}

func split(host string) (name, port string) {
	parsed := url.URL{Host: host}
	return strings.TrimSuffix(strings.ToLower(parsed.Hostname()), "."), parsed.Port()
}

// refuse answers as the JSON API does, with a google.rpc.Status.
func refuse(w http.ResponseWriter, status int, err error) {
	body, _ := protojson.Marshal(fault.From(err).GRPCStatus().Proto()) // its types are linked, and its texts quoted
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(body)
}
