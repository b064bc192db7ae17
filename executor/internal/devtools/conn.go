// Package devtools is a thin client of the Chrome DevTools Protocol, over any chromedp transport. It
// adds what chromedp's own client lacks: commands that are sent in order without waiting for each
// other, events in order with the replies, and the sessions of auto-attached frames.
package devtools

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/saccade-run/saccade/services/fault"
)

// ErrClosed is the end of the connection, and so of the browser.
var ErrClosed = fault.New(fault.BrowserNotRunning, "the browser has gone away").
	WithHint("Start it again with `saccade open URL`.")

// ErrDetached means that a session's page or frame went away before it answered.
var ErrDetached = errors.New("the page or frame has gone away")

// Conn is a connection to a browser.
type Conn struct {
	transport chromedp.Transport
	done      chan struct{}

	mu       sync.Mutex
	lastID   int64
	pending  map[int64]*call
	handlers map[target.SessionID]Handler
}

// Handler receives a session's events, each before any later reply is delivered. It may Send, but
// must not wait for a reply.
type Handler func(Event)

// Event is something that the browser reports.
type Event struct {
	Method string
	params jsonv2.Value
}

type call struct {
	session target.SessionID
	done    chan struct{}
	result  jsonv2.Value
	err     error
}

// Open starts to read from a transport.
func Open(transport chromedp.Transport) *Conn {
	c := &Conn{
		transport: transport,
		done:      make(chan struct{}),
		pending:   map[int64]*call{},
		handlers:  map[target.SessionID]Handler{},
	}
	go c.read()
	return c
}

// Done is closed when the connection has ended.
func (c *Conn) Done() <-chan struct{} { return c.done }

// Close ends the connection.
func (c *Conn) Close() { _ = c.transport.Close() }

// Session is the browser itself, or one of its pages or out-of-process frames.
type Session struct {
	conn *Conn
	id   target.SessionID
}

// Session returns the session of that id; the browser's for "".
func (c *Conn) Session(id target.SessionID) Session { return Session{c, id} }

// Handle sends the session's events to a handler.
func (s Session) Handle(handler Handler) {
	s.conn.mu.Lock()
	defer s.conn.mu.Unlock()
	s.conn.handlers[s.id] = handler
}

// Forget drops the session's handler, and fails the commands that it will never answer.
func (s Session) Forget() {
	s.conn.mu.Lock()
	defer s.conn.mu.Unlock()
	delete(s.conn.handlers, s.id)
	for id, waiting := range s.conn.pending {
		if waiting.session == s.id {
			s.conn.finish(id, nil, ErrDetached)
		}
	}
}

func (c *Conn) read() {
	for {
		var message cdproto.Message
		if err := c.transport.Read(context.Background(), &message); err != nil {
			break
		}
		c.mu.Lock()
		handler := c.handlers[message.SessionID]
		switch {
		case message.Error != nil:
			c.finish(message.ID, nil, message.Error)
		case message.ID != 0:
			c.finish(message.ID, message.Result, nil)
		}
		c.mu.Unlock()
		if message.ID == 0 && handler != nil {
			handler(Event{string(message.Method), message.Params})
		}
	}
	c.Close()
	c.mu.Lock()
	defer c.mu.Unlock()
	for id := range c.pending {
		c.finish(id, nil, ErrClosed)
	}
	close(c.done)
}

func (c *Conn) finish(id int64, result jsonv2.Value, err error) {
	if waiting, ok := c.pending[id]; ok {
		delete(c.pending, id)
		waiting.result, waiting.err = result, err
		close(waiting.done)
	}
}

// Reply is the answer to a command, which may be yet to come.
type Reply[R any] struct {
	method string
	call   *call
}

// Send writes a command and does not wait. The browser takes commands in the order of writing.
func Send[P, R any](s Session, command cdp.Command[P, R], params P) Reply[R] {
	c, waiting := s.conn, &call{session: s.id, done: make(chan struct{})}
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	c.pending[id] = waiting
	c.mu.Unlock()

	encoded, err := jsonv2.Marshal(params, chromedp.DefaultMarshalOptions)
	if err == nil {
		message := cdproto.Message{ID: id, SessionID: s.id, Method: cdproto.MethodType(command.Method), Params: encoded}
		if c.transport.Write(context.Background(), &message) != nil {
			err = ErrClosed
		}
	}
	if err != nil {
		c.mu.Lock()
		c.finish(id, nil, err)
		c.mu.Unlock()
	}
	return Reply[R]{command.Method, waiting}
}

// Done is closed when the answer has come.
func (r Reply[R]) Done() <-chan struct{} { return r.call.done }

// Wait returns the answer. One that has come is returned even if the context has ended.
func (r Reply[R]) Wait(ctx context.Context) (R, error) {
	var result R
	select {
	case <-r.call.done:
	case <-ctx.Done():
		select {
		case <-r.call.done:
		default:
			return result, context.Cause(ctx)
		}
	}
	if r.call.err != nil {
		return result, fmt.Errorf("%s: %w", r.method, r.call.err)
	}
	return result, Decode(r.call.result, &result)
}

// Call sends a command and waits for its answer.
func Call[P, R any](ctx context.Context, s Session, command cdp.Command[P, R], params P) (R, error) {
	return Send(s, command, params).Wait(ctx)
}

// Decode reads JSON from the browser, which may hold half a surrogate pair.
func Decode(data []byte, into any) error {
	return jsonv2.Unmarshal(data, into, chromedp.DefaultUnmarshalOptions)
}

// On calls handle if the event is of that kind.
func On[E any](event Event, kind cdp.Event[E], handle func(E)) {
	var payload E
	if event.Method == kind.Method && Decode(event.params, &payload) == nil {
		handle(payload)
	}
}

// Rejected reports whether the browser itself refused a command, as against not answering.
func Rejected(err error) bool {
	_, ok := errors.AsType[*cdproto.Error](err)
	return ok
}
