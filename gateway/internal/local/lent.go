package local

import (
	"context"
	"sync/atomic"

	"google.golang.org/grpc/peer"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/caller"
)

// Lent is the configuration that the daemon's user has left for their own calls over HTTP. The daemon inherits
// no keys, and a page has none to send.
type Lent struct {
	atomic.Pointer[saccadev1.Settings]
}

// Admit is AdmitSettings, and then gives such a call the lent settings.
func (l *Lent) Admit(ctx context.Context, request proto.Message) error {
	if err := AdmitSettings(ctx, request); err != nil {
		return err
	}
	from, known := peer.FromContext(ctx)
	field := request.ProtoReflect().Descriptor().Fields().ByName("settings")
	if lent := l.Load(); lent != nil && field != nil && known && from.Addr.Network() == "bufconn" && caller.Owner(ctx) == "" {
		request.ProtoReflect().Set(field, protoreflect.ValueOfMessage(lent.ProtoReflect()))
	}
	return nil
}
