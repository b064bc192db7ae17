package egress

import (
	"context"
	"errors"
	"io"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

const (
	greetingPatience = 10 * time.Second
	dialPatience     = 30 * time.Second
	acceptPause      = 50 * time.Millisecond
)

// Gate decides what a proxy connects to.
type Gate interface {
	// AdmitHost is asked before a name is looked up, since a look-up itself carries data.
	AdmitHost(host string, port uint16) error
	// AdmitAddress is asked about each address that the name led to, just before it is dialled.
	AdmitAddress(host string, to netip.AddrPort) error
	// Failed is told why there was no connection, which the browser cannot be told.
	Failed(host string, port uint16, why error)
}

// Proxy is a SOCKS5 proxy on loopback. It sees connections and not requests, so it serves HTTP, TLS and
// WebSockets alike, and changes none of their bytes.
type Proxy struct {
	gate     Gate
	listener net.Listener
	stop     context.CancelFunc

	mu      sync.Mutex
	tunnels map[*tunnel]struct{}
}

type tunnel struct {
	host string
	to   netip.AddrPort
	cut  context.CancelFunc
}

// Start starts a proxy on a free port.
func Start(gate Gate) (*Proxy, error) {
	ctx, stop := context.WithCancel(context.Background())
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		stop()
		return nil, err
	}
	p := &Proxy{gate: gate, listener: listener, stop: stop, tunnels: map[*tunnel]struct{}{}}
	go p.accept(ctx)
	return p, nil
}

// URL is the proxy's address, as a browser is given it.
func (p *Proxy) URL() string { return "socks5://" + p.listener.Addr().String() }

// Close ends the proxy and its connections.
func (p *Proxy) Close() {
	p.stop()
	_ = p.listener.Close()
}

// Review cuts the open connections that the gate would no longer admit.
func (p *Proxy) Review() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for t := range p.tunnels {
		p.review(t)
	}
}

func (p *Proxy) review(t *tunnel) {
	if p.gate.AdmitHost(t.host, t.to.Port()) != nil || p.gate.AdmitAddress(t.host, t.to) != nil {
		t.cut()
	}
}

func (p *Proxy) accept(ctx context.Context) {
	for {
		client, err := p.listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			time.Sleep(acceptPause) // there may be descriptors again soon
		default:
			go p.serve(ctx, client)
		}
	}
}

func (p *Proxy) serve(ctx context.Context, client net.Conn) {
	ctx, cut := context.WithCancel(ctx)
	defer cut()
	context.AfterFunc(ctx, func() { _ = client.Close() })
	_ = client.SetDeadline(time.Now().Add(greetingPatience))
	host, port, ok := readRequest(client)
	if !ok {
		return
	}
	_ = client.SetDeadline(time.Time{})
	server, err := p.dial(ctx, host, port)
	if err != nil {
		p.gate.Failed(host, port, err)
		reply(client, socksFailed)
		return
	}
	context.AfterFunc(ctx, func() { _ = server.Close() })

	t := &tunnel{host, server.RemoteAddr().(*net.TCPAddr).AddrPort(), cut}
	p.mu.Lock()
	p.tunnels[t] = struct{}{}
	p.review(t) // the rules may have changed during the dial
	p.mu.Unlock()
	if ctx.Err() == nil {
		reply(client, socksGranted)
		go func() {
			_, _ = io.Copy(server, client)
			_ = server.(*net.TCPConn).CloseWrite()
			time.AfterFunc(greetingPatience, cut) // the server may yet be answering
		}()
		_, _ = io.Copy(client, server)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.tunnels, t)
}

// dial judges the address on the socket itself, so a name cannot pass as one address and connect as another.
func (p *Proxy) dial(ctx context.Context, host string, port uint16) (net.Conn, error) {
	if err := p.gate.AdmitHost(host, port); err != nil {
		return nil, err
	}
	dialer := net.Dialer{Timeout: dialPatience, Control: func(_, address string, _ syscall.RawConn) error {
		to, err := netip.ParseAddrPort(address)
		if err != nil {
			return err
		}
		return p.gate.AdmitAddress(host, to)
	}}
	name := host
	if strings.HasSuffix(host, ".localhost") { // as a browser has it
		name = "localhost"
	}
	return dialer.DialContext(ctx, "tcp", net.JoinHostPort(name, strconv.Itoa(int(port))))
}
