// Package chat asks a model on any server with OpenAI's API, through chat completions or Responses.
package chat

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/saccade-run/saccade/decider/internal/endpoint"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
)

var (
	// ErrTruncated is a reply that stopped at a limit on tokens. It is also an endpoint.ErrInvalid.
	ErrTruncated = fmt.Errorf("%w: the reply was cut off at the limit on tokens", endpoint.ErrInvalid)
	// ErrTooLong is a prompt that the server has no room for.
	ErrTooLong = errors.New("the prompt is too long for the model")
)

// keyedHosts answer nobody without a key. Of any other server, only asking can tell.
var keyedHosts = []string{"api.openai.com", "openrouter.ai", "api.deepseek.com"}

// Prompt is one question. What is the same from call to call should come first, for servers cache by prefix.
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
}

// Client asks one model.
type Client struct {
	*endpoint.Endpoint
	backend     config.ChatBackend
	api         api
	model       string
	effort      string
	temperature *float64
	maxTokens   int
	// cutAt is the count of the last prompt that the server is known to have cut.
	cutAt atomic.Int64
}

// api is one of the two wire formats.
type api interface {
	route() string
	encode(*Client, Prompt, dialect) any
	decode(body []byte) (reply, error)
}

// New reads a back end's settings, and returns nil if it has no server. model overrides the configured one.
func New(cfg config.Config, backend config.ChatBackend, client *http.Client, model string) (*Client, error) {
	server, err := endpoint.New(cfg, backend.Backend, client)
	if err != nil || !server.Configured() {
		return nil, err
	}
	c := &Client{
		Endpoint: server, backend: backend, api: completions{}, model: cmp.Or(model, cfg.String(backend.Model)),
		effort: cfg.String(backend.ReasoningEffort), maxTokens: cfg.Int(backend.MaxTokens),
	}
	if c.model == "" {
		return nil, fault.New(fault.InvalidArgument, "%s is set, but no model is named for %s", backend.BaseURL.Name, server.Host()).
			WithHint("Set %s (%s) to the model's name on that server.", backend.Model.Name, backend.Model.Env()[0])
	}
	if slices.Contains(keyedHosts, server.Host()) && cfg.String(backend.APIKey) == "" && len(cfg.Headers(backend.Headers)) == 0 {
		return nil, fault.New(fault.MissingCredential, "there is no key for %s", server.Host()).
			WithHint("Set %s (%s), or %s.", backend.APIKey.Name, backend.APIKey.Env()[0], backend.APIKeyFile.Name)
	}
	if cfg.String(backend.API) == "responses" {
		c.api = responses{}
	}
	if cfg.String(backend.Temperature) != "" {
		c.temperature = new(cfg.Float(backend.Temperature))
	}
	return c, nil
}

// DecidingModel returns the client of config.Chat, or nil. The options' model is meant for it only if no
// System One model comes before it.
func DecidingModel(cfg config.Config, client *http.Client, options *saccadev1.DeciderOptions) (*Client, error) {
	before, err := endpoint.New(cfg, config.SystemOne, client)
	if err != nil {
		return nil, err
	}
	if before.Configured() && cmp.Or(options.GetName(), cfg.String(config.DeciderName)) != "openai-compatible" {
		return New(cfg, config.Chat, client, "")
	}
	return New(cfg, config.Chat, client, options.GetModel())
}

// TextModel returns the client that writes and extracts, or nil. Without a server of its own, the text
// model is on the deciding chat model's server; without a name either, it is that model.
func TextModel(cfg config.Config, client *http.Client, options *saccadev1.DeciderOptions) (*Client, error) {
	model := cfg.String(config.Text.Model)
	if own, err := New(cfg, config.Text, client, model); own != nil || err != nil {
		return own, err
	}
	if model == "" {
		return DecidingModel(cfg, client, options)
	}
	return New(cfg, config.Chat, client, model)
}

// Model is the name of the model that is asked for.
func (c *Client) Model() string { return c.model }

// Ask returns the model's whole answer, without its thinking or a code fence around it. Errors read well
// after "asking the model gave". meter may be nil.
func (c *Client) Ask(ctx context.Context, prompt Prompt, meter *endpoint.Meter) (_ string, err error) {
	ctx, call := c.Begin(ctx, "chat", "openai", c.model, meter) // the convention names the API's maker, whoever serves it
	defer func() { call.End(err) }()
	body, err := c.post(ctx, prompt, meter)
	if err != nil {
		return "", err
	}
	got, err := c.api.decode(body)
	call.Used(got.model, got.read, got.written)
	if c.wasCut(prompt, int(got.read)) {
		return "", fmt.Errorf("%w: the server read only %d tokens of it; give the model a larger context", ErrTooLong, got.read)
	}
	if err == nil && c.api == (responses{}) && c.maxTokens > 0 && int(got.written) >= c.maxTokens {
		err = ErrTruncated // some servers call every response complete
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
func (c *Client) post(ctx context.Context, prompt Prompt, meter *endpoint.Meter) ([]byte, error) {
	trying := map[speaker]dialect{}
	for {
		var asked speaker
		body, err := c.Post(ctx, meter, func(server endpoint.Server) (endpoint.Request, error) {
			path := c.path(server)
			asked = speaker{server.Base.Host + path, c.model}
			if _, ok := trying[asked]; !ok {
				trying[asked] = asked.dialect()
			}
			spoken := trying[asked].suited(prompt)
			return endpoint.Request{Path: path, Body: c.api.encode(c, spoken.explain(prompt), spoken)}, nil
		})
		if err == nil {
			asked.remember(trying[asked])
			return body, nil
		}
		failure, ok := errors.AsType[*endpoint.Error](err)
		if !ok {
			return nil, err
		}
		if tooLong(failure) {
			return nil, fmt.Errorf("%w: %w", ErrTooLong, err)
		}
		if trying[asked], ok = trying[asked].adjusted(failure, prompt, c.maxTokens > 0); !ok {
			return nil, err
		}
	}
}

// path accepts a base URL with no path, with the API's root, or with a whole route.
func (c *Client) path(server endpoint.Server) string {
	if server.Path() == "" {
		return "/v1" + c.api.route()
	}
	return strings.TrimSuffix(strings.TrimSuffix(server.Path(), completions{}.route()), responses{}.route()) + c.api.route()
}

func tooLong(failure *endpoint.Error) bool {
	return failure.Status == http.StatusRequestEntityTooLarge || failure.Mentions(
		"context_length", "context length", "context size", "context window", "maximum model length",
		"prompt is too long", "input is too long", "string_above_max_length")
}
