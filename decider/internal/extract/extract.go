// Package extract has a text model read data from a page's Markdown, in parts if it is long, and holds
// the answer against a schema and against the page.
package extract

import (
	"context"
	"errors"
	"fmt"

	"github.com/saccade-run/saccade/decider/internal/chat"
	"github.com/saccade-run/saccade/decider/internal/endpoint"
	"github.com/saccade-run/saccade/decider/internal/extract/schema"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

const (
	// A part starts at some 12,000 tokens, and is halved for as long as the model finds it too long.
	largestPart  = 48_000
	smallestPart = 400
	// longestReason keeps a validator's message, which may quote all the data, fit to show.
	longestReason = 600
)

// ErrMisfit marks data that does not fit the schema, though the model was told why and asked again.
var ErrMisfit = errors.New("the data does not fit the schema")

// Page is what to read.
type Page struct{ URL, Title, Markdown string }

// Extractor reads one kind of data.
type Extractor struct {
	Model       *chat.Client
	Instruction string
	// Schema is nil if any JSON will do.
	Schema *schema.Schema
}

// reading is an Extractor at work on a page.
type reading struct {
	Extractor
	page  Page
	meter *endpoint.Meter
}

// Read returns the data, and the strings in it that the page does not hold.
func (e Extractor) Read(ctx context.Context, page Page, meter *endpoint.Meter) (any, []*saccadev1.Unsupported, error) {
	data, err := (&reading{e, page, meter}).read(ctx)
	if err != nil {
		return nil, nil, err
	}
	return data, newEvidence(page.URL, page.Title, page.Markdown).unsupported(data, ""), nil
}

func (r *reading) read(ctx context.Context) (any, error) {
	partial, err := r.Schema.Partial()
	if err != nil {
		return nil, err
	}
	var answers []any
	var merged merger
	parts, size := pager{content: r.page.Markdown}, largestPart
	for {
		next, shape := parts.next(size), partial
		whole := next.first && next.last
		if whole {
			shape = r.Schema
		}
		answer, err := r.ask(ctx, shape, r.showPart(next))
		if (errors.Is(err, chat.ErrTooLong) || errors.Is(err, chat.ErrTruncated)) && len(next.text) > smallestPart {
			size = max(len(next.text)/2, smallestPart)
			continue
		}
		if err != nil || whole {
			return answer, err
		}
		parts.pass(next)
		answers = append(answers, answer)
		merged.add(answer, source{newEvidence(next.text), newEvidence(r.page.URL, r.page.Title, next.heading, next.tableHead)})
		if next.last {
			return r.combine(ctx, answers, merged, partial)
		}
	}
}

// combine asks the model only for what joining cannot settle, such as a total, or the cheapest of all.
func (r *reading) combine(ctx context.Context, answers []any, merged merger, partial *schema.Schema) (any, error) {
	if !merged.misshapen {
		data := merged.data
		if merged.disputed {
			settled, err := r.ask(ctx, partial, showAnswers(answers, withoutLists))
			if err != nil {
				return nil, err
			}
			data = overlay(data, settled)
		}
		for _, candidate := range []any{data, withoutNulls(data)} {
			if r.Schema.Validate(candidate) == nil {
				return candidate, nil
			}
		}
	}
	return r.ask(ctx, r.Schema, showAnswers(answers, func(answer any) any { return answer }))
}

// ask returns an answer that fits shape. One that does not is sent back once, with the reason.
func (r *reading) ask(ctx context.Context, shape *schema.Schema, question string) (any, error) {
	prompt := chat.Prompt{System: system(r.Instruction, shape), User: question, Schema: wire(shape), Described: true}
	for again := false; ; again = true {
		reply, err := r.Model.Ask(ctx, prompt, r.meter)
		if err != nil {
			return nil, err
		}
		data, err := decode(reply, shape)
		switch {
		case err == nil:
			return data, nil
		case again && shape == nil:
			return nil, fmt.Errorf("%w: %s", endpoint.ErrInvalid, brief(err))
		case again:
			return nil, fmt.Errorf("%w: %s", ErrMisfit, brief(err))
		}
		prompt.User += "\n\nYour last answer was refused: " + brief(err) + "\nAnswer again, in full, with JSON alone."
	}
}

// brief keeps both ends of a long reason: where the fault is, and what it is.
func brief(err error) string {
	reason := []rune(err.Error())
	if len(reason) <= longestReason {
		return string(reason)
	}
	return string(reason[:longestReason/2]) + "…" + string(reason[len(reason)-longestReason/2:])
}
