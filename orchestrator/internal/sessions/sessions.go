// Package sessions serves SessionService. Each command is checked, and passed on in one call to the
// executor that holds its session, or to the observer.
package sessions

import (
	"cmp"
	"context"
	"time"

	"github.com/saccade-run/saccade/orchestrator/internal/directory"
	"github.com/saccade-run/saccade/orchestrator/internal/once"
	"github.com/saccade-run/saccade/orchestrator/internal/paging"
	observerpb "github.com/saccade-run/saccade/proto/saccade/observer/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
)

// Server serves SessionService.
type Server struct {
	saccadev1.UnimplementedSessionServiceServer
	directory *directory.Directory
	observer  observerpb.ObserverServiceClient
	config    config.Source

	opened    once.Memory[*saccadev1.OpenSessionResponse]
	closed    once.Memory[*saccadev1.CloseSessionResponse]
	acted     once.Memory[*saccadev1.ActResponse]
	batched   once.Memory[*saccadev1.BatchResponse]
	evaluated once.Memory[*saccadev1.EvaluateResponse]
}

// New returns a server for the directory's sessions.
func New(dir *directory.Directory, observer observerpb.ObserverServiceClient, settings config.Source) *Server {
	s := &Server{directory: dir, observer: observer, config: settings}
	s.evaluated.KeepErrors = true // a script that threw has still run
	return s
}

// OpenSession opens a session unless it is open, and loads an address in it.
func (s *Server) OpenSession(ctx context.Context, request *saccadev1.OpenSessionRequest) (*saccadev1.OpenSessionResponse, error) {
	return s.opened.Do(ctx, request.GetRequestId(), func() (*saccadev1.OpenSessionResponse, error) {
		began := time.Now()
		session, response, err := s.directory.Open(ctx, request)
		if err == nil && request.GetDigest() {
			response.Digest = digestAfterOpening(ctx, session, request, time.Since(began))
		}
		return response, err
	})
}

// CloseSession closes a session, or all of them. Closing what is not open is no error.
func (s *Server) CloseSession(ctx context.Context, request *saccadev1.CloseSessionRequest) (*saccadev1.CloseSessionResponse, error) {
	return s.closed.Do(ctx, request.GetRequestId(), func() (*saccadev1.CloseSessionResponse, error) {
		names, err := s.toClose(ctx, request)
		if err != nil {
			return nil, err
		}
		response := &saccadev1.CloseSessionResponse{}
		var failure error // one session's failure leaves the others to be closed
		for _, name := range names {
			found, err := s.directory.Close(ctx, name, request.GetDelete())
			if failure = cmp.Or(failure, err); found {
				response.Closed = append(response.Closed, name)
			}
		}
		return response, failure
	})
}

func (s *Server) toClose(ctx context.Context, request *saccadev1.CloseSessionRequest) ([]string, error) {
	if !request.GetAll() {
		name, err := directory.Name(request.GetSession())
		return []string{name}, err
	}
	listed, err := s.directory.List(ctx)
	var names []string
	for _, session := range listed {
		if session.GetOpen() || request.GetDelete() {
			names = append(names, session.GetName())
		}
	}
	return names, err
}

// ListSessions lists the open sessions and the stored profiles, by name.
func (s *Server) ListSessions(ctx context.Context, request *saccadev1.ListSessionsRequest) (*saccadev1.ListSessionsResponse, error) {
	listed, err := s.directory.List(ctx)
	if err != nil {
		return nil, err
	}
	page, next, err := paging.Page(listed, (*saccadev1.Session).GetName, request)
	return &saccadev1.ListSessionsResponse{Sessions: page, NextPageToken: next}, err
}
