package daemon

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"strings"
	"sync/atomic"

	"google.golang.org/grpc"

	"github.com/saccade-run/saccade/services/certs"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/socket"
	"github.com/saccade-run/saccade/services/token"
)

// remote is what the link has used to reach a server over TCP.
type remote struct {
	held      token.Held
	encrypted bool
	// greeted says that gRPC got as far as a call, which a server with TLS does not allow a client without.
	greeted atomic.Bool
}

func (l *Link) dialServer(ctx context.Context) (net.Conn, error) {
	l.Note("using the server at %s", l.Server)
	if path, ok := socket.Path(l.Server); ok {
		conn, err := socket.Dial(path)
		return conn, l.unreachable(err)
	}
	name, _, err := net.SplitHostPort(l.Server)
	if err != nil || strings.Contains(l.Server, "/") {
		return nil, fault.New(fault.InvalidArgument, "%q is not a server's address", l.Server).
			WithHint("Give HOST:PORT or unix:PATH, without http:// or https://. --tls-ca turns TLS on.")
	}
	trust, err := certs.Dialling(l.Config)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", l.Server)
	if err != nil {
		return nil, l.unreachable(err)
	}
	l.remote = &remote{encrypted: trust != nil}
	if l.remote.held, err = token.ForServer(l.Config, l.Home, isLoopback(name, conn.RemoteAddr())); err != nil {
		_ = conn.Close()
		return nil, err
	}
	if origin := l.remote.held.Origin; origin != "" {
		l.Note("using the token from %s", origin)
	}
	if trust == nil {
		return conn, nil
	}
	return encrypt(ctx, conn, trust(), name)
}

// isLoopback goes by the name that the user gave as well as by where it led, since anybody's DNS can
// lead to loopback.
func isLoopback(name string, reached net.Addr) bool {
	tcp, ok := reached.(*net.TCPAddr)
	return ok && tcp.IP.IsLoopback() && (name == "" || strings.EqualFold(name, "localhost") || net.ParseIP(name).IsLoopback())
}

// encrypt shakes hands before gRPC has the connection, so that a failure keeps its cause.
func encrypt(ctx context.Context, conn net.Conn, trust *tls.Config, name string) (net.Conn, error) {
	trust.ServerName, trust.NextProtos = cmp.Or(trust.ServerName, name, "localhost"), []string{"h2"}
	encrypted := tls.Client(conn, trust)
	err := encrypted.HandshakeContext(ctx)
	if err == nil {
		return encrypted, nil
	}
	_ = conn.Close()
	hint := "If the server has no TLS, unset tls_ca."
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		hint = "Give --tls-ca the certificate that signed the server's. If that is for another name, set tls_server_name."
	}
	return nil, fault.New(fault.Unavailable, "no TLS connection to the server: %w", err).WithHint("%s", hint)
}

func (l *Link) unreachable(err error) error {
	if err == nil {
		return nil
	}
	return fault.New(fault.Unavailable, "cannot reach the server: %w", err).
		WithHint("Check that saccaded listens on %s, or name no server to use the local daemon.", l.Server)
}

func (r *remote) options(server string) []grpc.DialOption {
	if r == nil {
		return nil
	}
	return []grpc.DialOption{grpc.WithAuthority(server), grpc.WithPerRPCCredentials(r)}
}

// GetRequestMetadata gives each call the token.
func (r *remote) GetRequestMetadata(context.Context, ...string) (map[string]string, error) {
	r.greeted.Store(true)
	if r.held.Secret == "" {
		return nil, nil
	}
	return map[string]string{token.Header: token.Bearer(r.held.Secret)}, nil
}

// RequireTransportSecurity is false because gRPC does not see our TLS, and loopback has none.
func (*remote) RequireTransportSecurity() bool { return false }

// explain says what to do about a server that did not let us in.
func (r *remote) explain(err error) error {
	const how = "Give one with --token, SACCADE_TOKEN or the setting token_file. The server's operator has it; a server on loopback logs the path of its own."
	switch problem := fault.From(err); {
	case problem == nil:
		return nil
	case problem.Code == fault.Unauthenticated && strings.Contains(problem.Message, "service token"):
		return fault.New(fault.Unauthenticated, "that address is an inner service's, and takes no caller's token").WithHint("Give --server the gateway's address.")
	case problem.Code == fault.Unauthenticated && r.held.Secret == "":
		return fault.New(fault.Unauthenticated, "the server needs a token").WithHint(how)
	case problem.Code == fault.Unauthenticated:
		return fault.New(fault.Unauthenticated, "the server does not accept the token from %s", r.held.Origin).WithHint(how)
	case problem.Code == fault.Unavailable && !r.encrypted && !r.greeted.Load():
		return fault.New(fault.Unavailable, "the server closed the connection without an answer").
			WithHint("If the server uses TLS, give --tls-ca the certificate that signed its own, or `system`.")
	}
	return err
}
