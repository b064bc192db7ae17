package runs

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	recordpb "github.com/saccade-run/saccade/proto/saccade/orchestrator/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/origins"
)

const (
	// confinementMargin is how long a confinement that nobody ends outlasts its run's deadline.
	confinementMargin = 30 * time.Second
	releasePatience   = 5 * time.Second
)

func confiner(id string, spec *saccadev1.RunSpec) string {
	if len(spec.GetAllowedOrigins()) == 0 {
		return ""
	}
	return id
}

// confinement returns the limit of a run that starts at an address; nil if it has none.
func (p *place) confinement(ctx context.Context, spec *saccadev1.RunSpec, start string) *executorpb.Confinement {
	if p.confinedBy == "" {
		return nil
	}
	c := &executorpb.Confinement{RunId: p.confinedBy, Origins: slices.Clone(spec.GetAllowedOrigins())}
	if origin, ok := origins.Of(start); ok {
		c.Origins = append(c.Origins, origin.String())
	}
	if deadline, ok := ctx.Deadline(); ok && p.outlastsRun() {
		c.Lifetime = durationpb.New(max(time.Until(deadline), 0) + confinementMargin)
	}
	return c
}

// outlastsRun reports whether the session is meant for later use. One that only lingers to be looked at
// stays confined, or its page could then send what it was kept from sending.
func (p *place) outlastsRun() bool { return !p.private || p.kept }

// confine applies a run's origins, and its caller's network settings, to the session that it has joined.
func (p *place) confine(ctx context.Context, run *saccadev1.Run, request asked) error {
	limits := &executorpb.ConfineRequest{SessionId: p.session.ID, Confinement: p.confinement(ctx, request.GetSpec(), run.GetUrl())}
	if values := networkSettings(request); len(values) > 0 {
		limits.Settings = &saccadev1.Settings{Values: values}
	} else if limits.GetConfinement() == nil {
		return nil
	}
	_, err := p.session.Client.Confine(ctx, limits)
	return err
}

// prolong has the run's confinement last until the deadline of ctx.
func (p *place) prolong(ctx context.Context, terms *recordpb.Terms) error {
	if p.confinedBy == "" || !p.outlastsRun() {
		return nil
	}
	_, err := p.session.Client.Confine(ctx, &executorpb.ConfineRequest{SessionId: p.session.ID, Confinement: p.confinement(ctx, terms.GetSpec(), terms.GetStartUrl())})
	return err
}

func networkSettings(request asked) map[string]string {
	values := map[string]string{}
	for _, key := range config.NetworkKeys {
		if value := request.GetSettings().GetValues()[key.Name]; value != "" {
			values[key.Name] = value
		}
	}
	return values
}

// unconfine gives a session its freedom back, when a run that confined it is over.
func (p *place) unconfine(ctx context.Context) {
	if p.confinedBy == "" || !p.outlastsRun() {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), releasePatience)
	defer cancel()
	_, err := p.session.Client.Confine(ctx, &executorpb.ConfineRequest{SessionId: p.session.ID, Confinement: &executorpb.Confinement{RunId: p.confinedBy}})
	if err != nil && !fault.Is(err, fault.SessionNotFound) {
		slog.WarnContext(ctx, "a session stays confined until its run's deadline", "run", p.confinedBy, "error", err)
	}
}

// unconfineNamed is unconfine for a run that failed to take its place, and so may not know its session.
func (p *place) unconfineNamed(ctx context.Context) {
	if p.confinedBy == "" {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), releasePatience)
	defer cancel()
	if session, err := p.directory.Find(ctx, p.name); err == nil {
		known := *p
		known.session = session
		known.unconfine(ctx)
	}
}
