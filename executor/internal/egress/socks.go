package egress

import (
	"encoding/binary"
	"io"
	"net/netip"
	"strings"
)

// The part of SOCKS5 (RFC 1928) that Chromium speaks: no login, and CONNECT to a name, which may spell an address.
const (
	socksVersion = 5
	socksConnect = 1
	socksName    = 3

	socksGranted = 0
	socksFailed  = 1
)

// readRequest greets a client, and returns where it wants to go.
func readRequest(client io.ReadWriter) (host string, port uint16, ok bool) {
	ok = true
	read := func(n int) []byte {
		data := make([]byte, n)
		if ok {
			_, err := io.ReadFull(client, data)
			ok = err == nil
		}
		return data
	}
	greeting := read(2)
	if greeting[0] != socksVersion {
		return "", 0, false
	}
	read(int(greeting[1]))
	_, _ = client.Write([]byte{socksVersion, 0}) // a failure shows in the next read
	head := read(5)
	if head[1] != socksConnect || head[3] != socksName {
		return "", 0, false
	}
	host = strings.ToLower(string(read(int(head[4]))))
	if address, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil {
		host = address.String()
	}
	port = binary.BigEndian.Uint16(read(2))
	return host, port, ok && host != ""
}

func reply(client io.Writer, status byte) {
	_, _ = client.Write([]byte{socksVersion, status, 0, 1, 0, 0, 0, 0, 0, 0}) // a client that has gone needs no answer
}
