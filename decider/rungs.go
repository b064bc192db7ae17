package decider

import (
	"context"

	"github.com/saccade-run/saccade/decider/internal/chat"
	"github.com/saccade-run/saccade/decider/internal/endpoint"
	"github.com/saccade-run/saccade/decider/internal/local"
	"github.com/saccade-run/saccade/decider/internal/offer"
	"github.com/saccade-run/saccade/decider/internal/planner"
	"github.com/saccade-run/saccade/decider/internal/systemone"
	"github.com/saccade-run/saccade/decider/internal/verdict"
	"github.com/saccade-run/saccade/decider/internal/writer"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
)

const auto = "auto"

// ladder puts together the sources that the options name and the configuration has.
func (s *Service) ladder(options *saccadev1.DeciderOptions, settings *saccadev1.Settings) (ladder, error) {
	cfg, err := s.source.ForRun(settings, options)
	if err != nil {
		return ladder{}, err
	}
	name := cfg.String(config.DeciderName)
	rungs := ladder{advice: modelAdvice(cfg)}
	var text *chat.Client
	if name != planner.Name { // which writes for itself
		if text, err = chat.TextModel(cfg, s.client, options); err != nil {
			return ladder{}, err
		}
	}
	rungs.builtIn = builtIn{text: text, options: options, mute: name != auto && name != local.Name}
	if name == auto || name == systemone.Name {
		model, err := systemone.New(cfg, s.client, options)
		if err != nil {
			return ladder{}, err
		}
		if model != nil {
			model.Write, rungs.builtIn.adviser = writeWith(text), model
			rungs.models = append(rungs.models, model)
		}
	}
	if name == auto || name == planner.Name {
		model, err := chat.DecidingModel(cfg, s.client, options)
		if err != nil {
			return ladder{}, err
		}
		if model != nil {
			rungs.models = append(rungs.models, planner.Planner{Client: model})
			rungs.builtIn.plans = true
		}
	}
	if len(rungs.models) == 0 && rungs.builtIn.mute {
		return ladder{}, notConfigured(name, cfg)
	}
	return rungs, nil
}

func notConfigured(name string, cfg config.Config) error {
	if name == systemone.Name {
		return fault.New(fault.MissingCredential, "the systemone decider has no key for %s", cfg.Shown(config.SystemOne.BaseURL)).
			WithHint("Set TYPESAFE_API_KEY or pass --api-key; or name a server of your own with --base-url; or use --decider local, which needs no key.")
	}
	return fault.New(fault.InvalidArgument, "the openai-compatible decider has no server").
		WithHint("Pass --model PROVIDER/NAME, or --base-url and --model; or set chat.base_url and chat.model; or use --decider local, which needs no model.")
}

func writeWith(text *chat.Client) offer.Writer {
	if text == nil {
		return nil
	}
	return func(ctx context.Context, request *deciderv1.DecideRequest, field offer.Option, meter *endpoint.Meter) (string, error) {
		return writer.Write(ctx, text, request, field.Element(), meter)
	}
}

// builtIn is the local decider, with the text model, if there is one, for what it cannot write.
type builtIn struct {
	text    *chat.Client
	options *saccadev1.DeciderOptions
	// mute is set if the caller has asked for a model, so that only typed and remembered steps are left to it.
	mute bool
	// plans is set if a chat model is among the rungs.
	plans bool
	// adviser is nil unless System One is among the run's deciders.
	adviser *systemone.Decider
}

func (builtIn) Name() string { return local.Name }

func (b builtIn) Decide(ctx context.Context, request *deciderv1.DecideRequest) *verdict.Answer {
	decider := local.Decider{Mute: b.mute, Plans: b.plans}
	var meter endpoint.Meter
	if b.adviser != nil {
		decider.Adviser = systemone.Adviser{Decider: b.adviser, Meter: &meter}
	}
	if b.text != nil {
		decider.Write = func(ctx context.Context, request *deciderv1.DecideRequest, field *saccadev1.Element) (string, error) {
			return writer.Write(ctx, b.text, request, field, &meter)
		}
	}
	answer := b.sureEnough(decider.Decide(ctx, request))
	if usage := meter.Usage(); usage.GetRequests() > 0 {
		answer.Usage, answer.ServerModels = usage, meter.Models()
	}
	return answer
}

// sureEnough holds an action to the run's own thresholds. The configured ones are for models: the
// built-in decider has a fitted one of its own.
func (b builtIn) sureEnough(answer *verdict.Answer) *verdict.Answer {
	under := func(probability *float64, least float64) bool { return probability != nil && *probability < least }
	grounds, low := answer.GetRationale(), saccadev1.Reason_REASON_LOW_CONFIDENCE
	switch {
	case answer.GetAct() == nil, grounds.GetSource() == systemone.Name: // which has applied the thresholds that suit its choice
	case under(grounds.OpProbability, b.options.GetMinOpConfidence()):
		answer.Verdict = verdict.Stop(low, "The built-in decider gives its operation a probability of %.3f, which is under --min-op-confidence.", grounds.GetOpProbability()).GetVerdict()
	case under(grounds.TargetProbability, b.options.GetMinTargetConfidence()):
		answer.Verdict = verdict.Stop(low, "The built-in decider gives its target a probability of %.3f, which is under --min-target-confidence.", grounds.GetTargetProbability()).GetVerdict()
	}
	return answer
}
