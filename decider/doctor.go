package decider

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/png"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/saccade-run/saccade/decider/internal/chat"
	"github.com/saccade-run/saccade/decider/internal/endpoint"
	"github.com/saccade-run/saccade/decider/internal/planner"
	"github.com/saccade-run/saccade/decider/internal/systemone"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/finding"
)

// probeTime bounds the probes, so that their faults arrive before the caller gives up.
const probeTime = 25 * time.Second

// probe is one tiny request to a model server.
type probe struct {
	host string
	send func(context.Context, *endpoint.Meter) error
}

// Doctor sends one tiny request to each configured model, side by side.
func (s *Service) Doctor(ctx context.Context, request *deciderv1.DoctorRequest) (*deciderv1.DoctorResponse, error) {
	cfg, err := s.source.For(request.GetSettings())
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, probeTime)
	defer cancel()
	parts := []struct {
		name, advice string
		find         func() (*probe, error)
	}{
		{config.SystemOne.Name, "Set TYPESAFE_API_KEY, or systemone.base_url for a server of your own.",
			func() (*probe, error) { return s.systemOneProbe(cfg, config.SystemOne) }},
		{config.Chat.Name, "Set model to PROVIDER/NAME, or chat.base_url and chat.model.",
			func() (*probe, error) { return plannerProbe(chat.DecidingModel(cfg, s.client, nil)) }},
		{config.Text.Name, "Set text.base_url and text.model, or a chat model.",
			func() (*probe, error) { return chatProbe(chat.TextModel(cfg, s.client, nil)) }},
		{config.Vision.Name, "Set vision.model, and vision.provider or vision.base_url. Without them, System One looks at pictures.",
			func() (*probe, error) { return s.visionProbe(cfg) }},
	}
	findings := make([]*saccadev1.Finding, len(parts))
	var probing sync.WaitGroup
	for i, part := range parts {
		if only := request.GetPart(); only != "" && only != part.name {
			continue
		}
		switch found, err := part.find(); {
		case err != nil:
			findings[i] = finding.Failed(part.name, err)
		case found == nil:
			findings[i] = finding.NotConfigured(part.name, part.advice)
		default:
			probing.Go(func() { findings[i] = finding.Try(part.name, func() (string, error) { return found.try(ctx) }) })
		}
	}
	probing.Wait()
	return &deciderv1.DoctorResponse{Findings: slices.DeleteFunc(findings, func(f *saccadev1.Finding) bool { return f == nil })}, nil
}

func (p *probe) try(ctx context.Context) (string, error) {
	var meter endpoint.Meter
	// A reply that reached its token limit is an answer all the same.
	if err := p.send(ctx, &meter); err != nil && !errors.Is(err, chat.ErrTruncated) {
		return "", fault.New(fault.Unavailable, "asking %s gave %v", p.host, err)
	}
	return strings.TrimSpace(strings.Join(meter.Models(), ", ") + " at " + p.host), nil
}

func (s *Service) systemOneProbe(cfg config.Config, backend config.Backend) (*probe, error) {
	client, err := systemone.NewClient(cfg, backend, s.client, "")
	if client == nil {
		return nil, err
	}
	return &probe{client.Host(), client.Probe}, err
}

// plannerProbe sends the real schema, for a server that answers a greeting may yet refuse that.
func plannerProbe(client *chat.Client, err error) (*probe, error) {
	return asking(client, planner.Probe()), err
}

func chatProbe(client *chat.Client, err error) (*probe, error) {
	return asking(client, chat.Prompt{}), err
}

// visionProbe sends a picture, for a server that takes text may yet refuse those.
func (s *Service) visionProbe(cfg config.Config) (*probe, error) {
	if cfg.String(config.Vision.API) == systemone.Name {
		if _, err := s.visionBoxes(cfg); err != nil {
			return nil, err
		}
		return s.systemOneProbe(cfg, config.Vision.Backend)
	}
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 64, 64))); err != nil {
		return nil, err
	}
	client, err := chat.New(cfg, config.Vision, s.client, "")
	return asking(client, chat.Prompt{Image: picture.Bytes(), MediaType: "image/png"}), err
}

func asking(client *chat.Client, prompt chat.Prompt) *probe {
	if client == nil {
		return nil
	}
	if prompt.User == "" {
		prompt.System, prompt.User = "Answer with one word.", "Say ready."
	}
	return &probe{client.Host(), func(ctx context.Context, meter *endpoint.Meter) error {
		_, err := client.Ask(ctx, prompt, meter)
		return err
	}}
}
