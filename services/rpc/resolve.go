package rpc

import (
	"context"
	"slices"
	"time"

	"google.golang.org/grpc/resolver"
)

const (
	replicasScheme = "replicas"
	// Refresh is how often a name in DNS is looked up again.
	Refresh    = 2 * time.Second
	lookupTime = 5 * time.Second
)

// Scheme makes the set a resolver.Builder.
func (replicaSet) Scheme() string { return replicasScheme }

// Build follows the set for a connection. gRPC's own DNS resolver looks again only after a failure, so
// a replica that is added beside healthy ones would never get a call.
func (s replicaSet) Build(_ resolver.Target, conn resolver.ClientConn, _ resolver.BuildOptions) (resolver.Resolver, error) {
	ctx, cancel := context.WithCancel(context.Background())
	go s.follow(ctx, conn)
	return follower(cancel), nil
}

func (s replicaSet) follow(ctx context.Context, conn resolver.ClientConn) {
	var known []Replica
	for {
		looking, cancel := context.WithTimeout(ctx, lookupTime)
		replicas, err := s.look(looking)
		cancel()
		switch {
		case err != nil && known == nil:
			conn.ReportError(err)
		case err == nil && !slices.Equal(replicas, known): // while DNS fails, the known replicas serve on
			known = replicas
			_ = conn.UpdateState(stateOf(replicas)) // it fails only for an empty list
		}
		if s.dns == nil {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(Refresh):
		}
	}
}

func stateOf(replicas []Replica) (state resolver.State) {
	for _, replica := range replicas {
		state.Endpoints = append(state.Endpoints, resolver.Endpoint{Addresses: []resolver.Address{{Addr: replica.Place, ServerName: replica.name}}})
	}
	return state
}

// follower ends the following of a set.
type follower func()

func (follower) ResolveNow(resolver.ResolveNowOptions) {}

func (f follower) Close() { f() }
