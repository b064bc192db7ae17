package loop

import (
	"context"
	"time"

	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const annotateTime = time.Second

// annotate shows a person at the window what the run is at, if it has an overlay. No status clears it.
func (l *Loop) annotate(ctx context.Context, status string) {
	if !l.Spec.GetOverlay() {
		return
	}
	request := &executorpb.AnnotateRequest{SessionId: l.Session.ID, Status: status}
	for _, e := range l.page.GetElements() {
		if e.GetInViewport() && !e.GetHidden() && status != "" {
			request.Elements = append(request.Elements, &saccadev1.Element{Ref: e.GetRef(), Box: e.GetBox()})
		}
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), annotateTime)
	defer cancel()
	_, _ = l.Session.Client.Annotate(ctx, request) // the run does not depend on it
}
