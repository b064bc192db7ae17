package rpctest

import (
	"net"
	"net/netip"
	"sync"
	"testing"

	"golang.org/x/net/dns/dnsmessage"
)

// DNS is a name server on loopback, which answers for replicas as a headless Service does.
type DNS struct {
	conn net.PacketConn
	mu   sync.Mutex
	ips  []string
}

// NewDNS serves those IPv4 addresses until the test ends.
func NewDNS(tb testing.TB, ips ...string) *DNS {
	tb.Helper()
	conn, err := new(net.ListenConfig).ListenPacket(tb.Context(), "udp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = conn.Close() })
	d := &DNS{conn: conn, ips: ips}
	go d.serve()
	return d
}

// Address returns the address of the replicas that listen on a port.
func (d *DNS) Address(port string) string {
	return "dns://" + d.conn.LocalAddr().String() + "/replicas.test.:" + port
}

// Set replaces the addresses. With none, the name does not exist.
func (d *DNS) Set(ips ...string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.ips = ips
}

func (d *DNS) serve() {
	packet := make([]byte, 1500)
	for {
		n, from, err := d.conn.ReadFrom(packet)
		if err != nil {
			return
		}
		var query dnsmessage.Message
		if query.Unpack(packet[:n]) != nil || len(query.Questions) != 1 {
			continue
		}
		if packed, err := d.answer(query.ID, query.Questions[0]).Pack(); err == nil {
			_, _ = d.conn.WriteTo(packed, from)
		}
	}
}

func (d *DNS) answer(id uint16, question dnsmessage.Question) *dnsmessage.Message {
	d.mu.Lock()
	defer d.mu.Unlock()
	reply := &dnsmessage.Message{Header: dnsmessage.Header{ID: id, Response: true, Authoritative: true}, Questions: []dnsmessage.Question{question}}
	if len(d.ips) == 0 {
		reply.RCode = dnsmessage.RCodeNameError
	}
	if question.Type != dnsmessage.TypeA {
		return reply
	}
	for _, ip := range d.ips {
		reply.Answers = append(reply.Answers, dnsmessage.Resource{
			Header: dnsmessage.ResourceHeader{Name: question.Name, Class: question.Class},
			Body:   &dnsmessage.AResource{A: netip.MustParseAddr(ip).As4()},
		})
	}
	return reply
}
