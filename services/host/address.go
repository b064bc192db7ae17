package host

import (
	"net"
	"net/netip"
	"strconv"
	"strings"

	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/socket"
)

// ListenAddress spells out an address to listen on, and says whether other machines can reach it. A
// port without a host is on 127.0.0.1: opening the network takes an address that says so.
func ListenAddress(given string) (address string, exposed bool, err error) {
	if path, ok := socket.Path(given); ok && path != "" {
		return given, false, nil
	}
	name, port, err := net.SplitHostPort(given)
	if !strings.Contains(given, ":") {
		name, port, err = "", given, nil
	}
	if _, bad := strconv.ParseUint(port, 10, 16); err != nil || bad != nil {
		return "", false, fault.New(fault.InvalidArgument, "%q is not an address", given).
			WithHint("Give PORT for 127.0.0.1, HOST:PORT, or unix:PATH.")
	}
	if name == "" || strings.EqualFold(name, "localhost") {
		name = "127.0.0.1" // whatever the resolver says
	}
	ip, err := netip.ParseAddr(name)
	return net.JoinHostPort(name, port), err != nil || !ip.IsLoopback(), nil
}

// CheckAddress refuses an address to dial that is neither a Unix socket nor a host and a port.
func CheckAddress(address string) error {
	if _, _, err := ListenAddress(address); err != nil || !strings.Contains(address, ":") {
		return fault.New(fault.InvalidArgument, "%q is not an address", address).WithHint("Give HOST:PORT or unix:PATH.")
	}
	return nil
}
