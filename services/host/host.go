// Package host runs the gRPC servers of one process: it opens their addresses, and stops them together.
package host

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"google.golang.org/grpc"

	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/rpc"
	"github.com/saccade-run/saccade/services/socket"
)

// Host holds a process's servers.
type Host struct {
	network *rpc.Network
	fail    func(error)
	servers []*rpc.Server
	doors   []net.Listener

	mu   sync.Mutex
	webs []*http.Server
}

// New returns a host without servers. fail is called if one of them stops by itself.
func New(network *rpc.Network, fail func(error)) *Host {
	return &Host{network: network, fail: fail}
}

// ServeInMemory serves a service to the rest of the process, at rpc.InMemory(name).
func (h *Host) ServeInMemory(ctx context.Context, name string, service rpc.Service) error {
	listener, err := h.network.Listen(ctx, rpc.InMemory(name))
	if err != nil {
		return err
	}
	h.serve(name, rpc.NewServer(service), listener)
	return nil
}

// Entrance is an address, and the rules for those who come by it.
type Entrance struct {
	Address string
	rpc.Door
}

// Serve serves a service to other processes, and logs where. If one address cannot be opened, none
// is served.
func (h *Host) Serve(ctx context.Context, name string, service rpc.Service, entrances ...Entrance) error {
	var listeners []net.Listener
	for _, entrance := range entrances {
		listener, err := h.listen(ctx, entrance)
		if err != nil {
			return err
		}
		listeners = append(listeners, listener)
		h.doors = append(h.doors, listener)
	}
	for i, listener := range listeners {
		h.serve(name, entrances[i].NewServer(service), listener)
		address := listener.Addr().String()
		if listener.Addr().Network() == "unix" {
			address = "unix:" + address
		}
		slog.InfoContext(ctx, "listening", "service", name, "address", address)
	}
	return nil
}

func (h *Host) listen(ctx context.Context, entrance Entrance) (net.Listener, error) {
	address := entrance.Address
	path, ok := socket.Path(address)
	if !ok && entrance.Ring == nil {
		return nil, fmt.Errorf("%s would be served without a token", address)
	} else if !ok {
		return h.network.Listen(ctx, address)
	}
	listener, err := socket.Listen(path)
	if err != nil {
		return nil, fault.New(fault.InvalidArgument, "cannot listen on %s: %w", address, err).
			WithHint("The path must be free, in a folder that this user can write to.")
	}
	return listener, nil
}

func (h *Host) serve(name string, server *rpc.Server, listener net.Listener) {
	h.servers = append(h.servers, server)
	go func() {
		err := server.Serve(listener)
		if err != nil && !errors.Is(err, net.ErrClosed) && !errors.Is(err, grpc.ErrServerStopped) {
			h.fail(fmt.Errorf("the %s stopped serving: %w", name, err))
		}
	}()
}

// Drain asks callers to turn to other replicas. Calls that still come are served.
func (h *Host) Drain() {
	for _, server := range h.servers {
		server.Drain()
	}
}

// CloseDoors drains, and refuses new connections from other processes. Those that are open go on working.
func (h *Host) CloseDoors() {
	h.Drain()
	for _, door := range h.doors {
		_ = door.Close()
	}
}

// Stop gives the calls in hand some time to finish, and then cuts them off.
func (h *Host) Stop(patience time.Duration) {
	var stopping sync.WaitGroup
	stopping.Go(func() { h.stopWebs(patience) })
	for _, server := range h.servers {
		stopping.Go(server.GracefulStop)
	}
	stopped := make(chan struct{})
	go func() {
		stopping.Wait()
		close(stopped)
	}()
	select {
	case <-stopped:
	case <-time.After(patience):
		for _, server := range h.servers {
			go server.Stop() // it can wait behind GracefulStop for a handler that is stuck
		}
	}
}

// Together serves several services as one.
type Together []rpc.Service

// Register adds each of them to a server.
func (t Together) Register(server grpc.ServiceRegistrar) {
	for _, service := range t {
		service.Register(server)
	}
}
