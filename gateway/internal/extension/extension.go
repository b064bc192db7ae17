// Package extension serves the browser extension. Each connection is one run in the user's own tab. The
// extension plays a browser, and the gateway passes its protocol on unread to the executor, which dials it
// as it would any running Chrome.
package extension

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"encoding/json"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

const (
	// mostBytes leaves room for the capture of a very large page, and strangerBytes for a greeting.
	mostBytes     = 64 << 20
	strangerBytes = 1 << 10
	greetingTime  = 10 * time.Second
)

// Options is what the extension's runs work with.
type Options struct {
	Sessions saccadev1.SessionServiceClient
	Runs     saccadev1.RunServiceClient
	Pairing  Pairing
	// Settings gives the user's configuration; nil if the daemon has only its own.
	Settings func() *saccadev1.Settings
}

type server struct {
	Options
	// awaited holds the connections whose executor has yet to dial, by a secret that works once.
	awaited sync.Map
}

// message is what the extension and the gateway tell each other. One field is set, or two in the greeting.
type message struct {
	Challenge string          `json:"challenge,omitempty"`
	Proof     string          `json:"proof,omitempty"`
	Start     json.RawMessage `json:"start,omitempty"`
	Steer     json.RawMessage `json:"steer,omitempty"`
	Stop      bool            `json:"stop,omitempty"`
	Event     json.RawMessage `json:"event,omitempty"`
	Error     string          `json:"error,omitempty"`
	CDP       json.RawMessage `json:"cdp,omitempty"`
}

// New returns the handler of /extension/.
func New(options Options) http.Handler {
	s := &server{Options: options}
	routes := http.NewServeMux()
	routes.HandleFunc("/extension/run", s.serveExtension)
	routes.HandleFunc("/extension/tab/{secret}", s.serveExecutor)
	return routes
}

func (s *server) serveExtension(w http.ResponseWriter, r *http.Request) {
	if !strings.HasPrefix(r.Header.Get("Origin"), "chrome-extension://") {
		http.Error(w, "only the browser extension connects here", http.StatusForbidden)
		return
	}
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}) // the origin has been checked
	if err != nil {
		return
	}
	defer socket.Close(websocket.StatusNormalClosure, "")
	c := &connection{server: s, socket: socket, host: r.Host}
	ctx := context.WithoutCancel(r.Context())
	if err = c.greet(ctx); err == nil {
		err = c.serve(ctx)
	}
	if problem := fault.From(err); problem != nil {
		_ = c.send(ctx, message{Error: problem.Explanation()}) // it may have gone
	}
}

// greet has each side prove that it knows the pairing code.
func (c *connection) greet(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, greetingTime)
	defer cancel()
	c.socket.SetReadLimit(strangerBytes)
	code, challenge := c.Pairing.code(), rand.Text()
	hello, err := c.receive(ctx)
	if err == nil {
		err = c.send(ctx, message{Proof: proof(code, "daemon", hello.Challenge), Challenge: challenge})
	}
	if err != nil {
		return err
	}
	if answer, err := c.receive(ctx); err != nil || code == "" || !hmac.Equal([]byte(answer.Proof), []byte(proof(code, "extension", challenge))) {
		return fault.New(fault.Unauthenticated, "the extension is not paired with this daemon").WithHint("`saccade extension` gives the code.")
	}
	c.socket.SetReadLimit(mostBytes)
	return nil
}

// serveExecutor joins the executor to the connection whose secret it has.
func (s *server) serveExecutor(w http.ResponseWriter, r *http.Request) {
	found, ok := s.awaited.LoadAndDelete(r.PathValue("secret"))
	if !ok {
		http.NotFound(w, r)
		return
	}
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer socket.CloseNow() //nolint:errcheck // there is nobody to tell
	socket.SetReadLimit(mostBytes)
	c := found.(*connection)
	c.executor.Store(socket)
	for {
		_, command, err := socket.Read(c.open)
		if err != nil || c.send(c.open, message{CDP: command}) != nil {
			return
		}
	}
}
