// Package chat asks a chat model, through chat completions, Responses or Anthropic's Messages. The vendors'
// SDKs encode and decode; package endpoint sends, so their clients, and the variables that those read, go unused.
package chat

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"

	"github.com/saccade-run/saccade/decider/internal/endpoint"
	"github.com/saccade-run/saccade/services/config"
)

var (
	// ErrTruncated is a reply that stopped at a limit on tokens. It is also an endpoint.ErrInvalid.
	ErrTruncated = fmt.Errorf("%w: the reply was cut off at the limit on tokens", endpoint.ErrInvalid)
	// ErrTooLong is a prompt that the server has no room for.
	ErrTooLong = errors.New("the prompt is too long for the model")
)

// Prompt is one question. What is the same from call to call belongs in System, which is what servers are asked to cache.
type Prompt struct {
	System, User string
	// Image is a picture that follows User, and MediaType its type.
	Image     []byte
	MediaType string
	// Schema is the JSON Schema of the answer. Servers may ignore it, so the caller still validates.
	Schema json.RawMessage
	// Strict says that each object of Schema requires all its properties and allows no others.
	Strict bool
	// Described says that System gives the answer's shape, so that a server that takes no schema need not be told it.
	Described bool
	// Abridged says that User is only a selection anyway, so that the loss of a little is not worth another request.
	Abridged bool
}

func (p Prompt) mediaType() string { return cmp.Or(p.MediaType, "image/png") }

func (p Prompt) encodedImage() string { return base64.StdEncoding.EncodeToString(p.Image) }

func (p Prompt) dataURL() string { return "data:" + p.mediaType() + ";base64," + p.encodedImage() }

// Client asks one model.
type Client struct {
	*endpoint.Endpoint
	backend config.ChatBackend
	// provider is as configured, and may be empty.
	provider, model string
	// wantsResponses holds for the servers that have that API.
	wantsResponses bool
	effort         string
	temperature    *float64
	maxTokens      int64
	// cutAt is the count of the last prompt that the server is known to have cut.
	cutAt atomic.Int64
}

// api is one of the wire formats.
type api interface {
	// request is what to send to a server whose API is under root. The prompt has been fitted to the dialect.
	request(c *Client, root string, prompt Prompt, d dialect) endpoint.Request
	decode(c *Client, body []byte) (reply, error)
}

// Model is the name of the model that is asked for.
func (c *Client) Model() string { return c.model }

// Ask returns the model's whole answer, without its thinking or a code fence around it. Errors read well
// after "asking the model gave". meter may be nil.
func (c *Client) Ask(ctx context.Context, prompt Prompt, meter *endpoint.Meter) (_ string, err error) {
	ctx, call := c.Begin(ctx, "chat", c.speakerAt(c.Servers()[0]).tracedAs(), c.model, meter)
	defer func() { call.End(err) }()
	body, from, err := c.post(ctx, prompt, meter)
	if err != nil {
		return "", err
	}
	got, err := from.api.decode(c, body)
	call.Used(got.model, int32(got.read), int32(got.written)) //nolint:gosec // no count is that large, and the meter takes no negative one
	if from.mayCut() && c.wasCut(prompt, int(got.read)) {
		return "", fmt.Errorf("%w: the server read only %d tokens of it; give the model a larger context", ErrTooLong, got.read)
	}
	if errors.Is(err, ErrTruncated) {
		return "", fmt.Errorf("%w; raise %s, or lower %s", err, c.backend.MaxTokens.Name, c.backend.ReasoningEffort.Name)
	}
	if err != nil {
		return "", err
	}
	return got.answer()
}

// post sends the prompt, and again in another dialect for as long as the server names what it objects to.
// It returns a reply's body, and whose it is.
func (c *Client) post(ctx context.Context, prompt Prompt, meter *endpoint.Meter) ([]byte, speaker, error) {
	trying := map[speaker]dialect{}
	for {
		var asked speaker
		var spoken dialect
		body, err := c.Post(ctx, meter, func(server endpoint.Server) (endpoint.Request, error) {
			asked = c.speakerAt(server)
			if _, ok := trying[asked]; !ok {
				trying[asked] = asked.dialect()
			}
			var fitted Prompt
			fitted, spoken = asked.fit(prompt, trying[asked])
			return asked.api.request(c, asked.root, fitted, spoken), nil
		})
		if err == nil {
			asked.remember(trying[asked])
			return body, asked, nil
		}
		failure, ok := errors.AsType[*endpoint.Error](err)
		if !ok {
			return nil, asked, err
		}
		if tooLong(failure) {
			return nil, asked, fmt.Errorf("%w: %w", ErrTooLong, err)
		}
		if trying[asked], ok = trying[asked].adjusted(failure, spoken.format, c.maxTokens > 0); !ok {
			return nil, asked, err
		}
	}
}

func tooLong(failure *endpoint.Error) bool {
	return failure.Status == http.StatusRequestEntityTooLarge || failure.Mentions(
		"context_length", "context length", "context size", "context window", "maximum model length",
		"prompt is too long", "input is too long", "string_above_max_length", "exceeds the maximum number of tokens")
}
