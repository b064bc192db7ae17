// Package daemon connects the client to a gateway: the local daemon, which it can start and wait out,
// or a server that the user named.
package daemon

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"os"
	"slices"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/connectivity"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/home"
	"github.com/saccade-run/saccade/services/socket"
)

const (
	// maxAnswer matches the most that the services pass on.
	maxAnswer = 64 << 20
	// window is a fixed flow-control window. It spares a large answer the wait for gRPC's own to grow.
	window      = 4 << 20
	dialTimeout = 10 * time.Second
)

// ErrNotRunning says that the home has no daemon, and that the command had no reason to start one.
var ErrNotRunning = errors.New("no daemon is running")

// Start says when a command starts the local daemon.
type Start int

const (
	// Never is for a command that would find nothing in a new daemon.
	Never Start = iota
	// IfHomeUsed is for a command about what earlier daemons stored.
	IfHomeUsed
	// Always is for a command that opens a session. It also replaces a daemon of an older release.
	Always
)

// Link is a gRPC connection that is made by its first call, so that bad input never starts a daemon.
// It is not made a second time: a command does not straddle two daemons.
type Link struct {
	Home home.Home
	// Ready is a connection that is there already, in the daemon itself.
	Ready grpc.ClientConnInterface
	// Server is the gateway to use in place of the local daemon, if any.
	Server string
	// Config has the token and the certificates for a Server over TCP.
	Config config.Config
	Start  Start
	// Limit bounds each unary call, counted from when the connection is there.
	Limit time.Duration
	// Note is told what the link does, for a user who asks, and Tell what every user should know.
	Note, Tell func(format string, args ...any)

	conn   *grpc.ClientConn
	remote *remote
}

// Invoke makes a unary call.
func (l *Link) Invoke(ctx context.Context, method string, request, response any, options ...grpc.CallOption) error {
	conn, err := l.connection(ctx)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, l.Limit)
	defer cancel()
	began := time.Now()
	err = conn.Invoke(ctx, method, request, response, options...)
	l.Note("%s took %s", method, time.Since(began).Round(10*time.Microsecond))
	return err
}

// NewStream begins a streaming call, which only ctx bounds.
func (l *Link) NewStream(ctx context.Context, desc *grpc.StreamDesc, method string, options ...grpc.CallOption) (grpc.ClientStream, error) {
	conn, err := l.connection(ctx)
	if err != nil {
		return nil, err
	}
	return conn.NewStream(ctx, desc, method, options...)
}

// Close ends the connection, if there is one.
func (l *Link) Close() {
	if l.conn != nil {
		_ = l.conn.Close()
	}
}

// Connected reports whether the gateway is still there, whatever has become of the services behind it.
func (l *Link) Connected() bool { return l.conn != nil && l.conn.GetState() == connectivity.Ready }

// Explain puts a refused or lost connection in the user's terms, and returns any other error as it is.
func (l *Link) Explain(err error) error {
	if l.remote != nil {
		return l.remote.explain(err)
	}
	if l.conn == nil || l.Server != "" || !fault.Is(err, fault.Unavailable) || socket.Answers(l.Home.Socket()) {
		return err
	}
	return ended(l.Home)
}

// Unanswered explains why the local daemon gave no answer to a command that it had taken.
func Unanswered(cause error) error {
	place, err := home.Find()
	if err != nil {
		return err
	}
	if errors.Is(cause, os.ErrDeadlineExceeded) {
		return fault.New(fault.Timeout, "the daemon did not answer in time").WithHint("Its log is %s. Look at the page before you repeat an action.", place.Log())
	}
	return ended(place)
}

func ended(place home.Home) error {
	return fault.New(fault.Unavailable, "the daemon ended during the command").
		WithHint("Its log is %s. The next `saccade open` or `saccade run` starts another.", place.Log())
}

func (l *Link) connection(ctx context.Context) (grpc.ClientConnInterface, error) {
	if l.Ready != nil {
		return l.Ready, nil
	}
	if l.conn != nil {
		return l.conn, nil
	}
	err := l.connect(ctx)
	return l.conn, err
}

func (l *Link) connect(ctx context.Context) error {
	dial := l.dialLocal
	if l.Server != "" {
		dial = l.dialServer
	}
	conn, err := dial(ctx)
	if err != nil {
		return err
	}
	unused := make(chan net.Conn, 1)
	unused <- conn
	close(unused)
	l.conn, err = grpc.NewClient("passthrough:///localhost", append(l.remote.options(l.Server),
		grpc.WithContextDialer(func(context.Context, string) (net.Conn, error) {
			if conn, ok := <-unused; ok {
				return conn, nil
			}
			return nil, errors.New("the connection was lost")
		}),
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxAnswer)),
		grpc.WithStaticStreamWindowSize(window),
		grpc.WithStaticConnWindowSize(window),
		grpc.WithIdleTimeout(0),
	)...)
	return err
}

func (l *Link) dialLocal(ctx context.Context) (net.Conn, error) {
	if l.Start == Always {
		l.makeWay(ctx)
	}
	conn, err := socket.Dial(l.Home.Socket())
	switch {
	case err == nil:
		l.Note("using the daemon at %s", l.Home.Socket())
		return conn, nil
	case errors.Is(err, fs.ErrPermission):
		return nil, fault.New(fault.PermissionDenied, "cannot reach the daemon: %w", err).
			WithHint("The home belongs to another user. Set SACCADE_HOME to a folder of your own.")
	case l.Start == Never, l.Start == IfHomeUsed && !used(l.Home):
		return nil, ErrNotRunning
	}
	l.Note("starting the daemon; its log is %s", l.Home.Log())
	return start(ctx, l.Home)
}

// used reports whether a home may hold something. One that comes from a backup has no lock yet.
func used(h home.Home) bool {
	return slices.ContainsFunc([]string{h.DaemonLock(), h.Store(), h.Profiles()}, func(path string) bool {
		_, err := os.Stat(path)
		return err == nil
	})
}
