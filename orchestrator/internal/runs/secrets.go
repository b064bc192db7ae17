package runs

import (
	"context"

	"github.com/saccade-run/saccade/orchestrator/internal/loop"
	"github.com/saccade-run/saccade/orchestrator/internal/redact"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// declareSecrets hands a run's secrets to its session, and masks the run's address.
func (d *driver) declareSecrets(ctx context.Context, given []*saccadev1.Secret, found []*executorpb.FoundSecret) error {
	if len(given)+len(found) > 0 {
		declared, err := d.place.session.Client.DeclareSecrets(ctx, &executorpb.DeclareSecretsRequest{
			SessionId: d.place.session.ID, Secrets: given, Found: found, Origins: loop.SecretOrigins(d.terms),
		})
		if err != nil {
			return err
		}
		d.run.Url = declared.GetUrl()
	}
	d.run.Url = redact.WithoutPasswords(d.run.GetUrl())
	return nil
}
