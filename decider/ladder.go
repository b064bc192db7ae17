package decider

import (
	"cmp"
	"context"
	"slices"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"

	"github.com/saccade-run/saccade/decider/internal/local"
	"github.com/saccade-run/saccade/decider/internal/systemone"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/words"
)

const modelAdvice = "To let a model decide such steps, set TYPESAFE_API_KEY, or TYPESAFE_BASE_URL for a server of your own, and use --decider auto."

// ladder is the sources of one call, cheapest first.
type ladder []verdict.Decider

func (s *Service) ladder(options *saccadev1.DeciderOptions, settings *saccadev1.Settings) (ladder, error) {
	cfg, err := s.source.For(settings)
	if err != nil {
		return nil, err
	}
	if name := options.GetName(); name != "" {
		if err := cfg.Set(config.DeciderName, name, "the run's options"); err != nil {
			return nil, err
		}
	}
	name := cfg.String(config.DeciderName)
	var rungs ladder
	if name != systemone.Name {
		rungs = append(rungs, local.Decider{})
	}
	baseURL := cfg.String(config.SystemOne.BaseURL)
	configured := cfg.String(config.SystemOne.APIKey) != "" || !systemone.SameHost(baseURL, config.SystemOne.BaseURL.Default)
	switch {
	case name == systemone.Name && !configured:
		return nil, fault.New(fault.MissingCredential, "the systemone decider has no key for %s", baseURL).
			WithHint("Set TYPESAFE_API_KEY or pass --api-key; or name a server of your own with --base-url; or use --decider local, which needs no key.")
	case name == local.Name || !configured:
		return rungs, nil
	}
	model, err := s.systemOne(cfg, options)
	return append(rungs, model), err
}

func (s *Service) systemOne(cfg config.Config, options *saccadev1.DeciderOptions) (verdict.Decider, error) {
	chosen := systemone.Options{
		Client:     s.client,
		BaseURL:    cfg.String(config.SystemOne.BaseURL),
		APIKey:     cfg.String(config.SystemOne.APIKey),
		Model:      cmp.Or(options.GetModel(), cfg.String(config.SystemOne.Model)),
		Timeout:    time.Duration(cfg.Int(config.SystemOne.Timeout)) * time.Millisecond,
		MaxOptions: cfg.Int(config.SystemOneMaxOptions),
		MinOp:      cfg.Float(config.MinOpConfidence),
		MinTarget:  cfg.Float(config.MinTargetConfidence),
	}
	if options != nil && options.MinOpConfidence != nil {
		chosen.MinOp = options.GetMinOpConfidence()
	}
	if options != nil && options.MinTargetConfidence != nil {
		chosen.MinTarget = options.GetMinTargetConfidence()
	}
	return systemone.New(chosen)
}

// climb returns the first answer that is not a stop, or else the last rung's stop.
func (l ladder) climb(ctx context.Context, request *deciderv1.DecideRequest) (*deciderv1.DecideResponse, error) {
	var passed []*saccadev1.Escalation
	var answer *deciderv1.DecideResponse
	for i, rung := range l {
		answer = ask(ctx, rung, request)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		stop := answer.GetStop()
		if answer.GetDone() != nil && request.GetFeedback() != "" {
			// The loop has found this "done" wanting, and the next rung may know what is missing.
			stop = &deciderv1.Stop{Reason: saccadev1.Reason_REASON_CHECK_FAILED, Detail: request.GetFeedback()}
		}
		if stop == nil || i == len(l)-1 {
			break
		}
		passed = append(passed, &saccadev1.Escalation{Source: rung.Name(), Reason: stop.GetReason(), Detail: stop.GetDetail()})
	}
	answer.Rationale.Escalations = passed
	if stop := answer.GetStop(); stop != nil {
		if len(l) == 1 && l[0].Name() == local.Name && modelMayHelp(stop.GetReason()) {
			stop.Detail += " " + modelAdvice
		}
		for _, earlier := range passed {
			stop.Detail += " Before that, " + earlier.GetSource() + " said: " + earlier.GetDetail()
		}
	}
	return answer, nil
}

func modelMayHelp(reason saccadev1.Reason) bool {
	return slices.Contains([]saccadev1.Reason{saccadev1.Reason_REASON_ABSTAINED, saccadev1.Reason_REASON_TARGET_MISSING}, reason)
}

func ask(ctx context.Context, rung verdict.Decider, request *deciderv1.DecideRequest) *deciderv1.DecideResponse {
	ctx, span := otel.Tracer("saccade").Start(ctx, "ask "+rung.Name())
	defer span.End()
	answer := rung.Decide(ctx, request)
	answer.Rationale.Source = rung.Name()
	if stop := answer.GetStop(); stop != nil {
		span.SetAttributes(attribute.String("saccade.stop", words.Enum(stop.GetReason())))
	}
	return answer
}
