package executor

import (
	"context"

	"github.com/saccade-run/saccade/executor/internal/session"
	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/caller"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/origins"
)

func (s *server) Confine(ctx context.Context, request *pb.ConfineRequest) (*pb.ConfineResponse, error) {
	limits, err := s.limitsOf(ctx, request)
	if err != nil {
		return nil, err
	}
	found, err := s.sessions.Get(request.GetSessionId())
	if err != nil {
		return nil, err
	}
	return new(pb.ConfineResponse), found.Limit(ctx, limits)
}

// limiting is a request that may say where a session's browser is to go.
type limiting interface {
	GetConfinement() *pb.Confinement
	GetSettings() *saccadev1.Settings
}

// limitsOf gathers the limits for a request, with the operator's settings as they are now.
func (s *server) limitsOf(ctx context.Context, request limiting) (l session.Limits, err error) {
	run := request.GetConfinement()
	l = session.Limits{Exposed: caller.Exposed(ctx), Run: session.Confinement{ID: run.GetRunId(), Lifetime: run.GetLifetime().AsDuration()}}
	if l.Run.Origins, err = origins.Parse(run.GetOrigins()); err != nil {
		return l, err
	}
	if request.GetSettings() != nil && caller.Owner(ctx) == "" { // only the home's own user has a say
		asked, err := s.config.For(request.GetSettings())
		if err != nil {
			return l, err
		}
		l.Asked = &asked
	}
	l.Own, err = config.Load(s.config.File)
	return l, err
}

// obey applies the operator's rules afresh before a command that can reach the network.
func (s *server) obey(ctx context.Context, found *session.Session) error {
	own, err := config.Load(s.config.File)
	if err != nil {
		return err
	}
	return found.Limit(ctx, session.Limits{Own: own, Exposed: caller.Exposed(ctx)})
}

// mayScript refuses a command by which a caller can run a script of its own in any origin.
func (s *server) mayScript(ctx context.Context, found *session.Session, command string) error {
	if err := s.obey(ctx, found); err != nil || !found.Tabs.Fence().Rules().NoEvaluate {
		return err
	}
	return fault.New(fault.PermissionDenied, "%s is off, because the browser is behind the egress guard or serves other machines", command).
		WithHint("The operator can set allow_evaluate to true. Snapshot, content and assert work without it.")
}
