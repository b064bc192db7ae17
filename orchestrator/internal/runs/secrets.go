package runs

import (
	"cmp"
	"context"
	"slices"

	"github.com/saccade-run/saccade/orchestrator/internal/directory"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/origins"
)

// declareSecrets hands a run's secrets to its session, and masks the run's address. The start origin is
// the one that the caller named, wherever that has redirected to.
func declareSecrets(ctx context.Context, session directory.Session, run *saccadev1.Run, spec *saccadev1.RunSpec) error {
	if len(spec.GetSecrets()) == 0 {
		return nil
	}
	request := &executorpb.DeclareSecretsRequest{SessionId: session.ID, Secrets: spec.GetSecrets(), Origins: slices.Clone(spec.GetSecretOrigins())}
	if start, ok := origins.Of(cmp.Or(spec.GetUrl(), run.GetUrl())); ok {
		request.Origins = append(request.Origins, start.String())
	}
	declared, err := session.Client.DeclareSecrets(ctx, request)
	run.Url = declared.GetUrl()
	return err
}
