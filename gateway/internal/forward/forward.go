// Package forward serves a gRPC service by passing each call to another server. It works from the
// service's descriptor, so a new method needs no code here.
//
// Messages are decoded on the way through, so that the server's interceptors see them. The call's
// context goes along, and with it the deadline, the cancellation and the trace.
package forward

import (
	"context"
	"errors"
	"fmt"
	"io"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
)

// Admit returns the judge of one call's request messages. An error from that ends the call, and the
// message is not passed on.
type Admit func(context.Context) func(proto.Message) error

// Service describes a service whose every method calls its namesake upstream. Register it with a nil
// implementation.
func Service(service protoreflect.ServiceDescriptor, upstream grpc.ClientConnInterface, admit Admit) (*grpc.ServiceDesc, error) {
	desc := &grpc.ServiceDesc{ServiceName: string(service.FullName()), Metadata: service.ParentFile().Path()}
	for i := range service.Methods().Len() {
		described := service.Methods().Get(i)
		request, requestErr := protoregistry.GlobalTypes.FindMessageByName(described.Input().FullName())
		response, responseErr := protoregistry.GlobalTypes.FindMessageByName(described.Output().FullName())
		if err := errors.Join(requestErr, responseErr); err != nil {
			return nil, fmt.Errorf("cannot forward %s: %w", described.FullName(), err)
		}
		name := string(described.Name())
		m := &method{
			path:     "/" + desc.ServiceName + "/" + name,
			shape:    grpc.StreamDesc{StreamName: name, ClientStreams: described.IsStreamingClient(), ServerStreams: described.IsStreamingServer()},
			request:  request,
			response: response,
			upstream: upstream,
			admit:    admit,
		}
		if m.shape.ClientStreams || m.shape.ServerStreams {
			m.shape.Handler = m.stream
			desc.Streams = append(desc.Streams, m.shape)
		} else {
			desc.Methods = append(desc.Methods, grpc.MethodDesc{MethodName: name, Handler: m.unary})
		}
	}
	return desc, nil
}

type method struct {
	path              string
	shape             grpc.StreamDesc
	request, response protoreflect.MessageType
	upstream          grpc.ClientConnInterface
	admit             Admit
}

//nolint:revive // grpc.MethodHandler fixes the order of the parameters
func (m *method) unary(_ any, ctx context.Context, decode func(any) error, intercept grpc.UnaryServerInterceptor) (any, error) {
	request := m.request.New().Interface()
	if err := decode(request); err != nil {
		return nil, err
	}
	call := func(ctx context.Context, _ any) (any, error) {
		if err := m.admit(ctx)(request); err != nil {
			return nil, err
		}
		response := m.response.New().Interface()
		return response, m.upstream.Invoke(ctx, m.path, request, response)
	}
	if intercept == nil {
		return call(ctx, request)
	}
	return intercept(ctx, request, &grpc.UnaryServerInfo{FullMethod: m.path}, call)
}

func (m *method) stream(_ any, caller grpc.ServerStream) error {
	ctx, abort := context.WithCancel(caller.Context())
	defer abort()
	callee, err := m.upstream.NewStream(ctx, &m.shape, m.path)
	if err != nil {
		return err
	}
	// A bad request aborts the call upstream, rather than ending it: half an upload is not a file.
	rejected := make(chan error, 1)
	go func() {
		if err := m.passRequests(caller, callee); err != nil {
			rejected <- err
			abort()
		}
	}()
	err = m.passResponses(callee, caller)
	select {
	case cause := <-rejected:
		return cause
	default:
		return err
	}
}

func (m *method) passRequests(caller grpc.ServerStream, callee grpc.ClientStream) error {
	judge := m.admit(caller.Context())
	for {
		request := m.request.New().Interface()
		if err := caller.RecvMsg(request); errors.Is(err, io.EOF) {
			return callee.CloseSend()
		} else if err != nil {
			return err
		}
		if err := judge(request); err != nil {
			return err
		}
		// EOF means that the callee has ended the call; its status comes with the responses.
		if err := callee.SendMsg(request); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil || !m.shape.ClientStreams {
			return err
		}
	}
}

func (m *method) passResponses(callee grpc.ClientStream, caller grpc.ServerStream) error {
	for {
		response := m.response.New().Interface()
		if err := callee.RecvMsg(response); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := caller.SendMsg(response); err != nil || !m.shape.ServerStreams {
			return err
		}
	}
}
