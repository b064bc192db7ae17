package systemone

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/endpoint"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
)

// Client asks questions of one back end, in its provider's dialect.
type Client struct {
	*endpoint.Endpoint
	// provider and model are as configured, and may be empty.
	provider, model string
}

// NewClient returns nil if the back end is not configured. model, if given, replaces the configured one.
func NewClient(cfg config.Config, backend config.Backend, client *http.Client, model string) (*Client, error) {
	e, err := endpoint.New(cfg, backend, client)
	if err != nil || !e.Configured() {
		return nil, err
	}
	c := &Client{Endpoint: e, model: cmp.Or(model, cfg.String(backend.Model))}
	if backend.Name == config.SystemOne.Name {
		c.provider = cfg.String(config.SystemOne.Provider)
	}
	for _, server := range e.Servers() {
		if strings.EqualFold(server.Base.Hostname(), "api.cloudflare.com") && !strings.Contains(server.Path(), "/accounts/") {
			return nil, fault.New(fault.InvalidArgument, "the Cloudflare address of %s names no account", backend.Name).
				WithHint("Set CLOUDFLARE_ACCOUNT_ID, or give https://api.cloudflare.com/client/v4/accounts/ID.")
		}
	}
	return c, nil
}

// providerAt tells a server's provider. The setting holds for the fallback too only if neither
// address gives its provider away.
func (c *Client) providerAt(server endpoint.Server) string {
	told := providerOf(server)
	if server.Fallback && (told != config.SelfHosted || providerOf(c.Servers()[0]) != config.SelfHosted) {
		return told
	}
	return cmp.Or(c.provider, told)
}

// maxOptions is the most options that every server takes.
func (c *Client) maxOptions() int {
	most := dialects[config.TypeSafe].maxOptions
	for _, server := range c.Servers() {
		most = min(most, dialects[c.providerAt(server)].maxOptions)
	}
	return most
}

// modelAt names the model for a server. Providers spell models differently, so a fallback at another
// provider is asked for its own default.
func (c *Client) modelAt(server endpoint.Server) string {
	provider := c.providerAt(server)
	if c.model != "" && provider == c.providerAt(c.Servers()[0]) {
		return c.model
	}
	return dialects[provider].model
}

// ask sends one request, and returns its answers unchecked.
func (c *Client) ask(ctx context.Context, body request, meter *endpoint.Meter) (_ sheet, err error) {
	ctx, call := c.Begin(ctx, "systemone", c.providerAt(c.Servers()[0]), c.modelAt(c.Servers()[0]), meter)
	defer func() { call.End(err) }()
	var spoken dialect
	raw, err := c.Post(ctx, meter, func(server endpoint.Server) (endpoint.Request, error) {
		spoken, body.Model = dialects[c.providerAt(server)], c.modelAt(server)
		var sent endpoint.Request
		sent.Path, sent.Body = spoken.route(server.Path(), body)
		if len(body.Assets) > 0 {
			sent.Header = http.Header{"Typesafe-Danger-Zone-Images": {"true"}}
		}
		return sent, nil
	})
	if err != nil {
		return sheet{}, err
	}
	got, err := unwrap(raw)
	call.Used(got.Model, got.Usage.InputTokens, got.Usage.OutputTokens)
	return sheet{questions: body.Questions, answers: got.Answers, bare: spoken.bare}, err
}

// Probe asks one tiny question, and checks the answer.
func (c *Client) Probe(ctx context.Context, meter *endpoint.Meter) error {
	const id = "probe"
	got, err := c.ask(ctx, request{State: "The light is on.", Questions: map[string]question{id: yesNo("Is the light on?")}}, meter)
	if err == nil {
		_, err = got.chance(id)
	}
	return err
}

// twice runs an exchange, and once more if its answer was invalid, unless that was tried already.
func twice[T any](exchange func() (T, error)) (T, error) {
	result, err := exchange()
	if !endpoint.WorthAskingAgain(err) {
		return result, err
	}
	if result, err = exchange(); errors.Is(err, endpoint.ErrInvalid) {
		err = fmt.Errorf("%w (asked twice)", err)
	}
	return result, err
}

// tooLong reports whether a server refused a request for its size.
func tooLong(err error) bool {
	failure, ok := errors.AsType[*endpoint.Error](err)
	return ok && (failure.Status == http.StatusRequestEntityTooLarge ||
		failure.Status != http.StatusTooManyRequests && failure.Mentions("max_tokens_exceeded", "too large", "too long", "context length", "context size", "context window"))
}

// tooManyOptions reports whether a server refused a choice for its number of options.
func tooManyOptions(err error) bool {
	failure, ok := errors.AsType[*endpoint.Error](err)
	return ok && (failure.Status == http.StatusBadRequest || failure.Status == http.StatusUnprocessableEntity) &&
		failure.Mentions("choices", "options", "candidates", "criteria") && failure.Mentions("too many", "at most", "26")
}
