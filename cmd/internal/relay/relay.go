// Package relay passes MCP's messages between a pair of pipes and the gateway. An agent keeps its pipes for
// hours, so the relay outlasts the daemon: it connects again for the next request, and repeats the handshake.
package relay

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"sync"
	"time"

	mcppb "github.com/saccade-run/saccade/proto/saccade/mcp/v1alpha1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/limits"
)

// lastAnswers is how long the calls in hand may go on once the input has ended.
const lastAnswers = 5 * time.Second

// JSON-RPC's error codes.
const (
	parseError    = -32700
	internalError = -32603
)

// Gateway is the far side.
type Gateway interface {
	// Connect begins a connection, which lasts as long as ctx.
	Connect(ctx context.Context) (mcppb.RelayService_RelayClient, error)
	// Wrap gives a message the configuration as it is now.
	Wrap(message []byte) (*mcppb.RelayRequest, error)
}

type relay struct {
	gateway Gateway
	out     io.Writer
	// handshake holds the messages that began the conversation.
	handshake [][]byte

	mu   sync.Mutex
	link *link
}

// link is one connection to the gateway.
type link struct {
	stream mcppb.RelayService_RelayClient
	// asked has the ids of the requests in hand; false for a repeated one, whose answer nobody awaits.
	asked map[string]bool
	// answered is signalled whenever none is in hand, and ended closed when the connection has.
	answered, ended chan struct{}
}

type header struct {
	ID     json.RawMessage
	Method string
	Params struct{ RequestID json.RawMessage }
}

// Run relays until the input ends.
func Run(ctx context.Context, in io.Reader, out io.Writer, gateway Gateway) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	r := &relay{gateway: gateway, out: out}
	defer r.finish()
	for lines := bufio.NewReader(in); ; {
		line, err := lines.ReadBytes('\n')
		if line = bytes.TrimSpace(line); len(line) > 0 {
			r.pass(ctx, line)
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func (r *relay) pass(ctx context.Context, message []byte) {
	var head header
	if err := json.Unmarshal(message, &head); err != nil && head.Method == "" {
		r.refuse("null", parseError, fault.New(fault.InvalidArgument, "that is not one JSON-RPC message: %w", err))
		return
	}
	isCall := head.ID != nil && head.Method != ""
	err := r.send(ctx, message, head, isCall)
	switch {
	case err != nil && isCall:
		r.refuse(string(head.ID), internalError, err)
	case head.Method == "initialize":
		r.handshake = [][]byte{message}
	case head.Method == "notifications/initialized":
		r.handshake = append(r.handshake, message)
	}
}

func (r *relay) send(ctx context.Context, message []byte, head header, isCall bool) error {
	part, err := r.gateway.Wrap(message)
	if err == nil {
		err = limits.Check(part)
	}
	if err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.link == nil && !isCall {
		return nil // whatever it is about has ended
	}
	var parts []*mcppb.RelayRequest
	if r.link == nil {
		if parts, err = r.connect(ctx, head.Method != "initialize"); err != nil {
			return err
		}
	}
	if isCall {
		r.link.asked[string(head.ID)] = true
	} else if head.Method == "notifications/cancelled" {
		delete(r.link.asked, string(head.Params.RequestID))
	}
	stream := r.link.stream
	r.mu.Unlock() // or a full pipe in each direction would stop both
	defer r.mu.Lock()
	for _, part := range append(parts, part) {
		_ = stream.Send(part) // the receiving side learns why, and answers what was asked
	}
	return nil
}

// connect makes a link, and returns what has to be sent first. The caller holds r.mu.
func (r *relay) connect(ctx context.Context, repeatHandshake bool) (first []*mcppb.RelayRequest, err error) {
	l := &link{asked: map[string]bool{}, answered: make(chan struct{}, 1), ended: make(chan struct{})}
	if l.stream, err = r.gateway.Connect(ctx); err != nil {
		return nil, err
	}
	for _, message := range r.handshake {
		var head header
		if _ = json.Unmarshal(message, &head); head.ID != nil { // it has been read before
			l.asked[string(head.ID)] = false
		}
		if repeatHandshake {
			first = append(first, &mcppb.RelayRequest{Message: message})
		}
	}
	r.link = l
	go r.receive(l)
	return first, nil
}

func (r *relay) receive(l *link) {
	defer close(l.ended)
	for {
		part, err := l.stream.Recv()
		if err != nil {
			r.lose(l, err)
			return
		}
		var head header
		_ = json.Unmarshal(part.GetMessage(), &head) // the gateway sends only JSON
		r.mu.Lock()
		if awaited := l.asked[string(head.ID)]; awaited || head.Method != "" {
			_, _ = r.out.Write(append(part.GetMessage(), '\n')) // a reader that has gone closes the input too
		}
		if delete(l.asked, string(head.ID)); len(l.asked) == 0 && len(l.answered) == 0 {
			l.answered <- struct{}{}
		}
		r.mu.Unlock()
	}
}

// lose answers the requests that a connection took with it.
func (r *relay) lose(l *link, why error) {
	r.mu.Lock()
	r.link = nil
	r.mu.Unlock()
	if errors.Is(why, io.EOF) {
		why = fault.New(fault.Unavailable, "the connection has ended")
	}
	for id, awaited := range l.asked {
		if awaited {
			r.refuse(id, internalError, why)
		}
	}
}

func (r *relay) refuse(id string, code int, why error) {
	problem := fault.From(why)
	answer, _ := json.Marshal(map[string]any{"jsonrpc": "2.0", "id": json.RawMessage(id), "error": map[string]any{ // the id was JSON
		"code": code, "message": strings.TrimSpace(problem.Message + " (" + string(problem.Code) + "). " + problem.Hint),
	}})
	r.mu.Lock()
	defer r.mu.Unlock()
	_, _ = r.out.Write(append(answer, '\n'))
}

// finish waits for the last answers, and then for the gateway to close the private session.
func (r *relay) finish() {
	for limit := time.After(lastAnswers); ; {
		r.mu.Lock()
		l := r.link
		idle := l == nil || len(l.asked) == 0
		r.mu.Unlock()
		if l == nil {
			return
		}
		if idle {
			_ = l.stream.CloseSend()
		}
		select {
		case <-l.answered:
		case <-l.ended:
			return
		case <-limit:
			return
		}
	}
}
