// Package server is the daemon's side of the shortcut.
package server

import (
	"context"
	"log/slog"
	"net"
	"runtime/debug"
	"sync"
	"time"

	"google.golang.org/grpc"

	"github.com/saccade-run/saccade/cmd/internal/command"
	"github.com/saccade-run/saccade/cmd/internal/shortcut"
	"github.com/saccade-run/saccade/services/socket"
)

// patience is how long a client gets for each of its messages, and to take its answer.
const patience = 5 * time.Second

// Server runs the commands that clients hand over. One that was not started does nothing.
type Server struct {
	listener net.Listener
	gateway  grpc.ClientConnInterface
	running  sync.WaitGroup
}

// Start takes commands at the home's socket, and runs them against a gateway.
func (s *Server) Start(homeDir string, gateway grpc.ClientConnInterface) error {
	listener, err := socket.Listen(shortcut.Socket(homeDir))
	if err != nil {
		return err
	}
	s.listener, s.gateway = listener, gateway
	s.running.Go(func() {
		defer s.Close() // clients then do without
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			s.running.Go(func() { s.serve(client) })
		}
	})
	return nil
}

// Close takes no more commands.
func (s *Server) Close() {
	if s.listener != nil {
		_ = s.listener.Close()
	}
}

// Wait returns, after Close, when the commands in hand have been answered.
func (s *Server) Wait() { s.running.Wait() }

func (s *Server) serve(client net.Conn) {
	defer func() {
		_ = client.Close()
		if cause := recover(); cause != nil {
			slog.Error("panic", "cause", cause, "stack", string(debug.Stack()))
		}
	}()
	_ = client.SetDeadline(time.Now().Add(patience))
	request, err := shortcut.ReadRequest(client)
	if err != nil {
		return
	}
	job := command.Prepare(request, s.gateway)
	if job == nil || shortcut.Write(client, job.Limit().String()) != nil {
		return
	}
	if word, err := shortcut.Read(client, 1); err != nil || word[0] != shortcut.Go {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	_ = client.SetDeadline(time.Time{})
	go func() {
		_, _ = client.Read(make([]byte, 1)) // it has nothing more to say, so this waits for its end
		cancel()
	}()
	answer := job.Run(ctx)
	_ = client.SetWriteDeadline(time.Now().Add(patience))
	_ = answer.Send(client)
}
