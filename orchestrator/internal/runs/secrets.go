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
	// A run that is carried on from its record has no values. Its session has had them from the start.
	withheld := func(s *saccadev1.Secret) bool { return s.GetValue() == "" && !s.GetFromOperator() }
	if len(spec.GetSecrets()) == 0 || slices.ContainsFunc(spec.GetSecrets(), withheld) {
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
