package rpc

import (
	"context"
	"crypto/tls"
	"log/slog"
	"strings"
	"time"

	"golang.org/x/time/rate"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/tap"

	"github.com/saccade-run/saccade/services/caller"
	"github.com/saccade-run/saccade/services/limits"
	"github.com/saccade-run/saccade/services/quota"
	"github.com/saccade-run/saccade/services/token"
)

const (
	// maxHeaders and maxHandshake bound what a peer without a token can make a server hold.
	maxHeaders   = 64 << 10
	maxHandshake = 10 * time.Second
)

// Door is the rules of a listener. The zero value lets in our own services, over a way that only they
// have: memory or a Unix socket.
type Door struct {
	// Ring, if any, has the tokens of which every call but a health check needs one.
	Ring *token.Ring
	// TLS, if any, encrypts the connections.
	TLS *tls.Config
	// Public says that callers are not believed about who they are: the owner is the token's name.
	Public bool
	// Exposed marks the calls of a public door.
	Exposed bool
	// Rate, if any, limits them.
	Rate *quota.Rate
}

// options adds the door's own to a server's options.
func (d Door) options(options ...grpc.ServerOption) []grpc.ServerOption {
	options = append(options, grpc.InTapHandle(logRefusals(d.admit)))
	if d.Public {
		options = append(options, grpc.MaxRecvMsgSize(limits.Message))
	}
	if d.Ring != nil {
		options = append(options, grpc.MaxHeaderListSize(maxHeaders), grpc.ConnectionTimeout(maxHandshake))
	}
	if d.TLS != nil {
		options = append(options, grpc.Creds(credentials.NewTLS(d.TLS)))
	}
	return options
}

// logRefusals tells the operator of calls that reach no span or metric, without letting them fill the log.
func logRefusals(admit tap.ServerInHandle) tap.ServerInHandle {
	seldom := &rate.Sometimes{Interval: time.Second}
	return func(ctx context.Context, call *tap.Info) (context.Context, error) {
		ctx, err := admit(ctx, call)
		if from, ok := peer.FromContext(ctx); err != nil && ok {
			seldom.Do(func() {
				slog.Warn("refused a call", "from", from.Addr.String(), "owner", caller.Owner(ctx), "error", err.Error())
			})
		}
		return ctx, err
	}
}

// admit judges a call by its headers. Unlike an interceptor, it runs before any message is read.
func (d Door) admit(ctx context.Context, call *tap.Info) (context.Context, error) {
	if strings.HasPrefix(call.FullMethodName, "/"+grpc_health_v1.Health_ServiceDesc.ServiceName+"/") {
		return ctx, nil
	}
	var owner string
	if d.Ring != nil {
		var err error
		if owner, err = d.Ring.Check(call.Header[token.Header]); err != nil {
			return ctx, err
		}
	}
	if !d.Public {
		return caller.Receive(ctx, call.Header), nil
	}
	return caller.WithExposed(caller.WithOwner(quota.With(ctx, d.Rate), owner), d.Exposed), d.Rate.Take(owner)
}
