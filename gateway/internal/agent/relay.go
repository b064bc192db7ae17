package agent

import (
	"context"
	"errors"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/saccade-run/saccade/gateway/internal/local"
	mcppb "github.com/saccade-run/saccade/proto/saccade/mcp/v1alpha1"
	"github.com/saccade-run/saccade/services/caller"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/quota"
)

// Relay serves the connections that `saccade mcp` passes on from its stdin.
type Relay struct {
	mcppb.UnimplementedRelayServiceServer
	API API
	// Closing is closed when the process stops, which a connection would otherwise hold up.
	Closing <-chan struct{}
}

// Relay serves one connection.
func (r *Relay) Relay(stream mcppb.RelayService_RelayServer) error {
	ctx, cancel := context.WithCancel(stream.Context())
	defer cancel()
	conn := &relayed{stream: stream, conversation: newConversation(""), read: make(chan jsonrpc.Message), ended: ctx.Done()}
	defer conn.conversation.end(ctx, r.API)
	session, err := newServer(ctx, r.API, func(*mcp.CallToolRequest) *conversation { return conn.conversation }).Connect(ctx, conn, nil)
	if err != nil {
		return err
	}
	received := make(chan error, 1)
	go func() { received <- conn.receive() }()
	select {
	case err = <-received:
	case <-r.Closing:
		err = fault.New(fault.Unavailable, "the server is shutting down").WithHint("Call the tool again.")
	}
	cancel() // and with it the calls in hand
	_ = session.Wait()
	return err
}

// relayed is a stream as the SDK's transport and connection.
type relayed struct {
	stream       mcppb.RelayService_RelayServer
	conversation *conversation
	read         chan jsonrpc.Message
	ended        <-chan struct{}
	writing      sync.Mutex
}

func (r *relayed) Connect(context.Context) (mcp.Connection, error) { return r, nil }
func (r *relayed) Close() error                                    { return nil }
func (r *relayed) SessionID() string                               { return "" }

// receive hands on the stream's messages, and returns why there are no more.
func (r *relayed) receive() error {
	ctx := r.stream.Context()
	for {
		part, err := r.stream.Recv()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := local.AdmitSettings(ctx, part); err != nil {
			return err
		}
		message, err := jsonrpc.DecodeMessage(part.GetMessage())
		if err != nil {
			return fault.New(fault.InvalidArgument, "that is not a JSON-RPC message: %w", err).WithHint("Use an MCP client.")
		}
		if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
			if err := quota.From(ctx).Take(caller.Owner(ctx)); err != nil {
				_ = r.Write(ctx, &jsonrpc.Response{ID: request.ID, Error: &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: err.Error()}}) // or else Recv fails
				continue
			}
		}
		r.conversation.mu.Lock()
		r.conversation.named, r.conversation.settings = part.GetSession(), part.GetSettings()
		r.conversation.mu.Unlock()
		select {
		case r.read <- message:
		case <-r.ended:
			return nil
		}
	}
}

func (r *relayed) Read(context.Context) (jsonrpc.Message, error) {
	select {
	case message := <-r.read:
		return message, nil
	case <-r.ended:
		return nil, io.EOF
	}
}

func (r *relayed) Write(_ context.Context, message jsonrpc.Message) error {
	data, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	r.writing.Lock()
	defer r.writing.Unlock()
	return r.stream.Send(&mcppb.RelayResponse{Message: data})
}
