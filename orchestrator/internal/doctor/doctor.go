// Package doctor gathers the other services' findings on an installation.
package doctor

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/finding"
)

// Server serves the one method of AdminService that needs the other services.
type Server struct {
	saccadev1.UnimplementedAdminServiceServer
	Executor executorpb.ExecutorServiceClient
	Decider  deciderv1.DeciderServiceClient
	Observer grpc_health_v1.HealthClient
	Store    *store.Lazy
}

// Doctor asks the services side by side. One that does not answer is a finding too.
func (s *Server) Doctor(ctx context.Context, request *saccadev1.DoctorRequest) (*saccadev1.DoctorResponse, error) {
	var browser, models []*saccadev1.Finding
	var asking sync.WaitGroup
	wanted := func(part string) bool { return request.GetPart() == "" || request.GetPart() == part }
	asking.Go(func() {
		if !wanted("browser") {
			return
		}
		answer, err := s.Executor.Doctor(ctx, &executorpb.DoctorRequest{Settings: config.Narrow(request.GetSettings(), config.Executor)})
		browser = orFault("executor", answer.GetFindings(), err)
	})
	asking.Go(func() {
		answer, err := s.Decider.Doctor(ctx, &deciderv1.DoctorRequest{Settings: config.Narrow(request.GetSettings(), config.Decider), Part: request.GetPart()})
		if !fault.Is(err, fault.Unimplemented) { // somebody's own decider need not have it
			models = orFault("decider", answer.GetFindings(), err)
		}
	})
	var stored []*saccadev1.Finding
	if wanted("store") {
		stored = append(stored, finding.Try("store", func() (string, error) { return s.tryStore(ctx) }))
	}
	_, err := s.Observer.Check(ctx, &grpc_health_v1.HealthCheckRequest{})
	asking.Wait()
	return &saccadev1.DoctorResponse{Findings: slices.Concat(browser, orFault("observer", nil, err), stored, models)}, nil
}

func (s *Server) tryStore(ctx context.Context) (string, error) {
	opened, err := s.Store.Get(ctx)
	if err != nil {
		return "", err
	}
	queued, err := opened.CountQueued(ctx)
	return fmt.Sprintf("it answers; queued runs: %d", queued), err
}

func orFault(service string, findings []*saccadev1.Finding, err error) []*saccadev1.Finding {
	if err != nil {
		return []*saccadev1.Finding{finding.Failed(service, err)}
	}
	return findings
}
