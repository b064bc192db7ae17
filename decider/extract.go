package decider

import (
	"context"
	"errors"
	"fmt"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/saccade-run/saccade/decider/internal/chat"
	"github.com/saccade-run/saccade/decider/internal/endpoint"
	"github.com/saccade-run/saccade/decider/internal/extract"
	"github.com/saccade-run/saccade/decider/internal/extract/schema"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

// extractionRequest is what Prepare and Extract are both asked.
type extractionRequest interface {
	GetExtract() *saccadev1.Extraction
	GetOptions() *saccadev1.DeciderOptions
	GetSettings() *saccadev1.Settings
}

// Extract reads data from a page's text with the text model.
func (s *Service) Extract(ctx context.Context, request *deciderv1.ExtractRequest) (*deciderv1.ExtractResponse, error) {
	leave, err := s.load.enter(ctx)
	if err != nil {
		return nil, err
	}
	defer leave()
	extractor, err := s.extractor(request)
	if err != nil {
		return nil, err
	}
	var meter endpoint.Meter
	data, unsupported, err := extractor.Read(ctx, extract.Page{URL: request.GetUrl(), Title: request.GetTitle(), Markdown: request.GetContent()}, &meter)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	response := &deciderv1.ExtractResponse{Unsupported: unsupported, ServerModels: meter.Models(), Usage: meter.Usage()}
	if err != nil {
		response.Result = &deciderv1.ExtractResponse_Stop{Stop: extractionStop(err)}
		return response, nil
	}
	value, err := structpb.NewValue(data)
	response.Result = &deciderv1.ExtractResponse_Data{Data: value}
	return response, err
}

// checkExtraction refuses a run whose extraction could not work, before it has done anything.
func (s *Service) checkExtraction(request *deciderv1.PrepareRequest) error {
	if request.GetExtract() == nil {
		return nil
	}
	_, err := s.extractor(request)
	return err
}

func (s *Service) extractor(request extractionRequest) (extractor extract.Extractor, err error) {
	extractor.Instruction = request.GetExtract().GetInstruction()
	if extractor.Schema, err = schema.Parse(request.GetExtract().GetSchema()); err != nil {
		return extractor, err
	}
	cfg, err := s.source.ForRun(request.GetSettings(), request.GetOptions())
	if err != nil {
		return extractor, err
	}
	if extractor.Model, err = chat.TextModel(cfg, s.client, request.GetOptions()); err == nil && extractor.Model == nil {
		err = fault.New(fault.MissingCredential, "extracting needs a text model, and none is configured").
			WithHint("Add --model PROVIDER/NAME, or set `model`; or set SACCADE_TEXT_BASE_URL and SACCADE_TEXT_MODEL to a server with OpenAI's API. `saccade content` prints a page's text without a model.")
	}
	return extractor, err
}

func extractionStop(err error) *deciderv1.Stop {
	if errors.Is(err, extract.ErrMisfit) {
		return &deciderv1.Stop{
			Reason: saccadev1.Reason_REASON_SCHEMA_VALIDATION_FAILED,
			Detail: fmt.Sprintf("the text model was asked twice, and %v. If the page may lack a value, let the schema allow null there", err),
		}
	}
	return &deciderv1.Stop{Reason: saccadev1.Reason_REASON_TEXT_MODEL_FAILED, Detail: fmt.Sprintf("asking the text model gave %v", err)}
}
