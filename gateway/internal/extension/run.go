package extension

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"maps"
	"net"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"google.golang.org/protobuf/encoding/protojson"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
)

const closeTime = 5 * time.Second

// connection is one extension's socket.
type connection struct {
	*server
	socket *websocket.Conn
	host   string
	// open ends when the extension hangs up.
	open     context.Context
	executor atomic.Pointer[websocket.Conn]
	runID    atomic.Value
}

func (c *connection) send(ctx context.Context, m message) error {
	data, err := json.Marshal(m)
	if err != nil {
		return err
	}
	return c.socket.Write(ctx, websocket.MessageText, data)
}

func (c *connection) receive(ctx context.Context) (m message, err error) {
	_, data, err := c.socket.Read(ctx)
	if err == nil {
		err = json.Unmarshal(data, &m)
	}
	return m, err
}

// serve runs the goal that the extension sends, and tells it of each event.
func (c *connection) serve(ctx context.Context) error {
	first, err := c.receive(ctx)
	if err != nil {
		return nil //nolint:nilerr // it only wanted to know that the pairing holds
	}
	asked := new(saccadev1.RunSpec)
	if err := protojson.Unmarshal(first.Start, asked); err != nil {
		return fault.New(fault.InvalidArgument, "the extension's request cannot be read: %w", err).WithHint("Update it with `saccade extension`.")
	}
	open, hangUp := context.WithCancel(ctx)
	defer hangUp()
	c.open = open
	go func() {
		defer hangUp()
		c.listen(ctx)
	}()

	session, secret := "tab-"+strings.ToLower(rand.Text()[:8]), rand.Text()
	c.awaited.Store(secret, c)
	defer c.awaited.Delete(secret)
	defer func() {
		closing, cancel := context.WithTimeout(ctx, closeTime)
		defer cancel()
		_, _ = c.Sessions.CloseSession(closing, &saccadev1.CloseSessionRequest{Session: session}) // its browser has gone in any case
	}()
	_, port, _ := net.SplitHostPort(c.host)
	lent := c.Settings()
	values := map[string]string{config.CDPEndpoint.Name: "ws://127.0.0.1:" + port + "/extension/tab/" + secret}
	if _, err := c.Sessions.OpenSession(open, &saccadev1.OpenSessionRequest{Session: session, Settings: &saccadev1.Settings{Values: values}}); err != nil {
		return err
	}
	if lent != nil { // whose own endpoint is not the one meant
		lent = &saccadev1.Settings{Values: maps.Clone(lent.GetValues())}
		delete(lent.Values, config.CDPEndpoint.Name)
	}
	// The pairing opens the user's tab, and no other session. A dangerous action is always asked about.
	spec := &saccadev1.RunSpec{Session: session, Goal: asked.GetGoal(), Until: asked.GetUntil(), Paused: asked.GetPaused(), Overlay: asked.GetOverlay(), Approve: true}
	return c.follow(open, &saccadev1.StreamRunRequest{Spec: spec, Settings: lent})
}

func (c *connection) follow(ctx context.Context, request *saccadev1.StreamRunRequest) error {
	stream, err := c.Runs.StreamRun(ctx, request)
	for err == nil {
		var part *saccadev1.StreamRunResponse
		if part, err = stream.Recv(); err != nil {
			break
		}
		event := part.GetEvent()
		if started := event.GetStarted(); started != nil {
			c.runID.Store(started.GetId())
		}
		data, _ := protojson.Marshal(event) // it has come through gRPC
		if err = c.send(ctx, message{Event: data}); event.GetFinished() != nil {
			break
		}
	}
	return err
}

// listen deals with what the extension sends, until it hangs up.
func (c *connection) listen(ctx context.Context) {
	for {
		m, err := c.receive(ctx)
		if err != nil {
			return
		}
		id, _ := c.runID.Load().(string)
		order := new(saccadev1.SteerRunRequest)
		// The run's events say what comes of an order, and need this loop to go on.
		switch executor := c.executor.Load(); {
		case m.CDP != nil && executor != nil:
			_ = executor.Write(ctx, websocket.MessageText, m.CDP) // the run learns that its browser has gone
		case m.Stop && id == "":
			return
		case m.Stop:
			go c.Runs.CancelRun(c.open, &saccadev1.CancelRunRequest{RunId: id}) //nolint:errcheck // see above
		case m.Steer != nil && protojson.Unmarshal(m.Steer, order) == nil:
			order.RunId = id
			go c.Runs.SteerRun(c.open, order) //nolint:errcheck // see above
		}
	}
}
