// Package rpctest serves a service to a test, over real gRPC in memory.
package rpctest

import (
	"crypto/rand"
	"testing"

	"google.golang.org/grpc"

	"github.com/saccade-run/saccade/services/rpc"
)

// Serve serves the service until the test ends, and returns a connection to it.
func Serve(tb testing.TB, service rpc.Service) *grpc.ClientConn {
	tb.Helper()
	network := new(rpc.Network)
	address := rpc.InMemory(rand.Text())
	listener, err := network.Listen(tb.Context(), address)
	if err != nil {
		tb.Fatal(err)
	}
	server := rpc.NewServer(service)
	go func() { _ = server.Serve(listener) }()
	conn, err := network.Dial(address)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		_ = network.Close()
		server.Stop()
	})
	return conn
}
