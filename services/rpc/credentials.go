package rpc

import (
	"cmp"
	"context"
	"crypto/tls"
	"net"
	"strings"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"

	"github.com/saccade-run/saccade/services/caller"
	"github.com/saccade-run/saccade/services/token"
)

// Credentials is what a Network shows, and expects, when it dials over TCP.
type Credentials struct {
	// Token, if any, gives the token of each call.
	Token func() string
	// TLS, if any, gives the configuration of each connection.
	TLS func() *tls.Config
}

// options makes a connection carry each call's owner and, over TCP, the credentials.
func (c Credentials) options(address string) []grpc.DialOption {
	if strings.HasPrefix(address, memoryScheme) || strings.HasPrefix(address, "unix:") {
		c = Credentials{}
	}
	options := []grpc.DialOption{grpc.WithPerRPCCredentials(callHeaders{c.Token})}
	if c.TLS != nil {
		options = append(options, grpc.WithTransportCredentials(renewedTLS{credentials.NewTLS(c.TLS()), c.TLS}))
	}
	return options
}

type callHeaders struct{ token func() string }

func (h callHeaders) GetRequestMetadata(ctx context.Context, _ ...string) (map[string]string, error) {
	headers := caller.Headers(ctx)
	if h.token != nil {
		headers[token.Header] = token.Bearer(h.token())
	}
	return headers, nil
}

// RequireTransportSecurity leaves TLS to the operator: loopback and a service mesh do without.
func (callHeaders) RequireTransportSecurity() bool { return false }

// renewedTLS shakes hands with the certificates of the moment.
type renewedTLS struct {
	credentials.TransportCredentials
	current func() *tls.Config
}

func (t renewedTLS) ClientHandshake(ctx context.Context, authority string, conn net.Conn) (net.Conn, credentials.AuthInfo, error) {
	config := t.current()
	// gRPC checks the certificate against the authority, which for a replica is the name dialled.
	return credentials.NewTLS(config).ClientHandshake(ctx, cmp.Or(config.ServerName, authority), conn)
}

func (t renewedTLS) Clone() credentials.TransportCredentials { return t }
