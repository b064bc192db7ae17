package decider

import (
	"context"

	"github.com/saccade-run/saccade/decider/internal/chat"
	"github.com/saccade-run/saccade/decider/internal/chatdecider"
	"github.com/saccade-run/saccade/decider/internal/endpoint"
	"github.com/saccade-run/saccade/decider/internal/local"
	"github.com/saccade-run/saccade/decider/internal/offer"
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
	cfg, err := s.source.ForDecider(settings, options.GetName())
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
	var text *chat.Client
	if name != chatdecider.Name { // which writes for itself
		if text, err = chat.TextModel(cfg, s.client, options); err != nil {
			return nil, err
		}
	}
	if name == auto || name == local.Name {
		rungs = append(rungs, builtIn{text, options})
	}
	if name == auto || name == systemone.Name {
		model, err := systemone.New(cfg, s.client, options)
		if err != nil {
			return nil, err
		}
		if model != nil {
			model.Write = writeWith(text)
			rungs = append(rungs, model)
		}
	}
	if name == auto || name == chatdecider.Name {
		model, err := chat.DecidingModel(cfg, s.client, options)
		if err != nil {
			return nil, err
		}
		if model != nil {
			rungs = append(rungs, chatdecider.Decider{Client: model})
		}
	}
	if len(rungs) == 0 {
		return nil, notConfigured(name, cfg)
	}
	return rungs, nil
}

func notConfigured(name string, cfg config.Config) error {
	if name == systemone.Name {
		return fault.New(fault.MissingCredential, "the systemone decider has no key for %s", cfg.Shown(config.SystemOne.BaseURL)).
			WithHint("Set TYPESAFE_API_KEY or pass --api-key; or name a server of your own with --base-url; or use --decider local, which needs no key.")
	}
	return fault.New(fault.InvalidArgument, "the openai-compatible decider has no server").
		WithHint("Pass --base-url and --model, or set chat.base_url and chat.model; or use --decider local, which needs no model.")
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
}

func (builtIn) Name() string { return local.Name }

func (b builtIn) Decide(ctx context.Context, request *deciderv1.DecideRequest) *verdict.Answer {
	var decider local.Decider
	var meter endpoint.Meter
	if b.text != nil {
		decider.Write = func(ctx context.Context, request *deciderv1.DecideRequest, field *saccadev1.Element) (string, error) {
			return writer.Write(ctx, b.text, request, field, &meter)
		}
	}
	answer := b.sureEnough(decider.Decide(ctx, request))
	answer.Rationale.Planned = true
	if usage := meter.Usage(); usage.GetRequests() > 0 {
		answer.Usage, answer.ServerModels = usage, meter.Models()
	}
	return answer
}

// sureEnough holds an action to the run's own thresholds. The configured ones are for models: the
// built-in decider has a fitted one of its own.
func (b builtIn) sureEnough(answer *verdict.Answer) *verdict.Answer {
	under := func(probability *float64, least float64) bool { return probability != nil && *probability < least }
	grounds := answer.GetRationale()
	switch {
	case answer.GetAct() == nil:
	case under(grounds.OpProbability, b.options.GetMinOpConfidence()):
		return verdict.Stop(saccadev1.Reason_REASON_LOW_CONFIDENCE, "The built-in decider gives its operation a probability of %.3f, which is under --min-op-confidence.", grounds.GetOpProbability())
	case under(grounds.TargetProbability, b.options.GetMinTargetConfidence()):
		return verdict.Stop(saccadev1.Reason_REASON_LOW_CONFIDENCE, "The built-in decider gives its target a probability of %.3f, which is under --min-target-confidence.", grounds.GetTargetProbability())
	}
	return answer
}
