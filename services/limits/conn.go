package limits

import (
	"context"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
)

// Conn is a connection that refuses to send what the gateway would refuse, in better words than gRPC has for a
// message too large.
type Conn struct{ grpc.ClientConnInterface }

// Invoke makes a unary call.
func (c Conn) Invoke(ctx context.Context, method string, request, response any, options ...grpc.CallOption) error {
	if err := Check(request.(proto.Message)); err != nil {
		return err
	}
	return c.ClientConnInterface.Invoke(ctx, method, request, response, options...)
}

// NewStream begins a streaming call.
func (c Conn) NewStream(ctx context.Context, desc *grpc.StreamDesc, method string, options ...grpc.CallOption) (grpc.ClientStream, error) {
	stream, err := c.ClientConnInterface.NewStream(ctx, desc, method, options...)
	if err != nil {
		return nil, err
	}
	return checkedStream{stream}, nil
}

type checkedStream struct{ grpc.ClientStream }

func (s checkedStream) SendMsg(request any) error {
	if err := Check(request.(proto.Message)); err != nil {
		return err
	}
	return s.ClientStream.SendMsg(request)
}
