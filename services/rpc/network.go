package rpc

import (
	"context"
	"errors"
	"net"
	"strings"
	"sync"
	"time"

	"go.opentelemetry.io/contrib/instrumentation/google.golang.org/grpc/otelgrpc"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/test/bufconn"

	"github.com/saccade-run/saccade/services/fault"
)

const (
	memoryScheme = "memory:"
	memoryBuffer = 1 << 20
)

// InMemory returns the address of a service inside this process.
func InMemory(name string) string { return memoryScheme + name }

// Network listens on and dials addresses of three forms: `HOST:PORT`, `unix:PATH` and InMemory's.
// It also dials replicas (see Replicated), and spreads calls over them. It keeps one connection for each address. The zero value is ready to use.
type Network struct {
	Credentials Credentials

	mu     sync.Mutex
	memory map[string]*bufconn.Listener
	conns  map[string]*grpc.ClientConn
}

// Listen opens an address for serving.
func (n *Network) Listen(ctx context.Context, address string) (net.Listener, error) {
	if strings.HasPrefix(address, memoryScheme) {
		n.mu.Lock()
		defer n.mu.Unlock()
		return n.memoryListener(address), nil
	}
	network, place := "tcp", address
	if path, ok := strings.CutPrefix(address, "unix:"); ok {
		network, place = "unix", strings.TrimPrefix(path, "//")
	}
	listener, err := new(net.ListenConfig).Listen(ctx, network, place)
	if err != nil {
		return nil, fault.New(fault.InvalidArgument, "cannot listen on %s: %w", address, err).
			WithHint("Give a free HOST:PORT, or unix:PATH in a folder that exists.")
	}
	return listener, nil
}

// Dial returns the connection to an address. It connects on first use.
func (n *Network) Dial(address string) (*grpc.ClientConn, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if conn, ok := n.conns[address]; ok {
		return conn, nil
	}
	// Services start in any order and restart, so a peer that is down is tried again soon.
	retry := backoff.Config{BaseDelay: 50 * time.Millisecond, Multiplier: 1.6, Jitter: 0.2, MaxDelay: 2 * time.Second}
	target, options, err := route(address)
	if err != nil {
		return nil, err
	}
	options = append([]grpc.DialOption{
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithStatsHandler(otelgrpc.NewClientHandler()),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxMessage)),
		grpc.WithConnectParams(grpc.ConnectParams{Backoff: retry, MinConnectTimeout: 5 * time.Second}),
		grpc.WithNoProxy(),
		grpc.WithStaticStreamWindowSize(window), grpc.WithStaticConnWindowSize(window),
	}, options...)
	if name, ok := strings.CutPrefix(address, memoryScheme); ok {
		listener := n.memoryListener(address)
		target = "passthrough:///" + name
		options = append(options, grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) {
			return listener.DialContext(ctx)
		}))
	}
	conn, err := grpc.NewClient(target, append(options, n.Credentials.options(address)...)...)
	if err != nil {
		return nil, fault.New(fault.InvalidArgument, "cannot dial %s: %w", address, err).WithHint("Give HOST:PORT or unix:PATH.")
	}
	if n.conns == nil {
		n.conns = map[string]*grpc.ClientConn{}
	}
	n.conns[address] = conn
	return conn, nil
}

// Close closes every connection that Dial made.
func (n *Network) Close() error {
	n.mu.Lock()
	defer n.mu.Unlock()
	var errs []error
	for _, conn := range n.conns {
		errs = append(errs, conn.Close())
	}
	n.conns = nil
	return errors.Join(errs...)
}

func (n *Network) memoryListener(address string) *bufconn.Listener {
	if n.memory == nil {
		n.memory = map[string]*bufconn.Listener{}
	}
	if n.memory[address] == nil {
		n.memory[address] = bufconn.Listen(memoryBuffer)
	}
	return n.memory[address]
}
