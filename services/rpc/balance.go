package rpc

import (
	"context"
	"net"
	"strings"
	"time"

	"google.golang.org/grpc"
	_ "google.golang.org/grpc/balancer/leastrequest" // named in balancing
	"google.golang.org/grpc/keepalive"
)

// A replica that has been silent for pingAfter is pinged, and given up pingPatience later. gRPC allows
// no shorter pingAfter.
const (
	pingAfter    = 10 * time.Second
	pingPatience = 5 * time.Second
)

// balancing sends each call to the healthy replica with the fewest calls in hand, and repeats the calls
// that change nothing. Only a decider's refusal for being full is worth taking to another replica.
const balancing = `{
  "loadBalancingConfig": [{"least_request_experimental": {"choiceCount": 10}}],
  "healthCheckConfig": {"serviceName": ""},
  "methodConfig": [{
    "name": [{"service": "saccade.decider.v1.DeciderService"}],
    "retryPolicy": {"maxAttempts": 4, "initialBackoff": "0.05s", "maxBackoff": "1s", "backoffMultiplier": 3,
      "retryableStatusCodes": ["UNAVAILABLE", "RESOURCE_EXHAUSTED"]}
  }, {
    "name": [
      {"service": "saccade.observer.v1alpha1.ObserverService"},
      {"service": "saccade.v1.AdminService", "method": "Doctor"},
      {"service": "saccade.v1.AdminService", "method": "ListCacheEntries"},
      {"service": "saccade.v1.RunService", "method": "GetRun"},
      {"service": "saccade.v1.RunService", "method": "ListRuns"},
      {"service": "saccade.v1.RunService", "method": "WatchRun"},
      {"service": "saccade.v1.SessionService", "method": "Assert"},
      {"service": "saccade.v1.SessionService", "method": "GetContent"},
      {"service": "saccade.v1.SessionService", "method": "GetDigest"},
      {"service": "saccade.v1.SessionService", "method": "GetPage"},
      {"service": "saccade.v1.SessionService", "method": "ListDownloads"},
      {"service": "saccade.v1.SessionService", "method": "ListSessions"},
      {"service": "saccade.v1.SessionService", "method": "ListTabs"},
      {"service": "saccade.v1.SessionService", "method": "ReadDownload"},
      {"service": "saccade.v1.SessionService", "method": "Screenshot"}
    ],
    "retryPolicy": {"maxAttempts": 3, "initialBackoff": "0.05s", "maxBackoff": "1s", "backoffMultiplier": 3,
      "retryableStatusCodes": ["UNAVAILABLE"]}
  }]
}`

// NoRetry keeps a call from being repeated on another replica, for a request that makes a reading
// method change something.
func NoRetry() grpc.CallOption { return grpc.MaxRetryRPCBufferSize(0) }

// route returns gRPC's target for an address, and the options that replicas need. A lone server is not
// pinged: there is none to turn to, and somebody's own decider may not allow it.
func route(address string) (string, []grpc.DialOption, error) {
	pings := grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: pingAfter, Timeout: pingPatience})
	if Replicated(address) {
		set, err := parseReplicas(address)
		return replicasScheme + ":///replicas", []grpc.DialOption{
			pings, grpc.WithResolvers(set), grpc.WithDefaultServiceConfig(balancing),
			grpc.WithDefaultCallOptions(grpc.MaxRetryRPCBufferSize(maxMessage)),
		}, err
	}
	name, ip, pinned := strings.Cut(address, pin)
	if !pinned || !isHostPort(name) {
		return address, nil, nil
	}
	options := []grpc.DialOption{pings}
	if ip != "" {
		_, port, _ := net.SplitHostPort(name)
		options = append(options, grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "tcp", net.JoinHostPort(ip, port))
		}))
	}
	return "passthrough:///" + name, options, nil
}

// allowPings lets callers ping as often as route has them do.
func allowPings() grpc.ServerOption {
	return grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: pingAfter / 2, PermitWithoutStream: true})
}
