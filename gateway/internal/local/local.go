// Package local keeps to the daemon's own user what only that user may do. The proof is the Unix
// socket, which nobody else can open; a loopback port is open to every user of the machine.
package local

import (
	"context"

	"google.golang.org/grpc/peer"
	"google.golang.org/protobuf/proto"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

// Caller reports whether the call came over a Unix socket.
func Caller(ctx context.Context) bool {
	from, ok := peer.FromContext(ctx)
	return ok && from.LocalAddr != nil && from.LocalAddr.Network() == "unix"
}

// AdmitSettings refuses a request that carries settings, unless its caller is local: settings name
// programs to run and addresses to dial.
func AdmitSettings(ctx context.Context, request proto.Message) error {
	carrier, ok := request.(interface{ GetSettings() *saccadev1.Settings })
	if !ok || carrier.GetSettings() == nil || Caller(ctx) {
		return nil
	}
	return fault.New(fault.PermissionDenied, "settings are accepted only over the daemon's Unix socket").
		WithHint("Leave out `settings` (with saccade: --headed, --channel, --cdp-endpoint, --base-url and --api-key), and put them in the server's configuration.")
}
