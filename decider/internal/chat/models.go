package chat

import (
	"cmp"
	"net/http"

	"github.com/saccade-run/saccade/decider/internal/endpoint"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
)

// DecidingModel returns the client of config.Chat for a run with these options, or nil.
func DecidingModel(cfg config.Config, client *http.Client, options *saccadev1.DeciderOptions) (*Client, error) {
	return onChatServer(cfg, client, options, "")
}

// TextModel returns the client that writes and extracts, or nil. Without a server of its own, the text
// model is on the deciding chat model's server; without a name either, it is that model.
func TextModel(cfg config.Config, client *http.Client, options *saccadev1.DeciderOptions) (*Client, error) {
	if own, err := New(cfg, config.Text, client, ""); own != nil || err != nil {
		return own, err
	}
	return onChatServer(cfg, client, options, cfg.String(config.Text.Model))
}

func onChatServer(cfg config.Config, client *http.Client, options *saccadev1.DeciderOptions, model string) (*Client, error) {
	cfg, err := cfg.WithOptions(options)
	if err != nil {
		return nil, err
	}
	return New(cfg, config.Chat, client, model)
}

// New reads a back end's settings, and returns nil if it has no server. model overrides the configured one.
func New(cfg config.Config, backend config.ChatBackend, client *http.Client, model string) (*Client, error) {
	provider := cfg.String(backend.Provider)
	if _, variable := config.Variables(provider); provider != "" && cfg.Address(backend.Backend) == "" {
		return nil, fault.New(fault.InvalidArgument, "there is no endpoint for %s", provider).
			WithHint("Set %s to your resource's address, such as https://NAME.openai.azure.com; or set %s.", variable, backend.BaseURL.Name)
	}
	server, err := endpoint.New(cfg, backend.Backend, client)
	if err != nil || !server.Configured() {
		return nil, err
	}
	c := &Client{
		Endpoint: server, backend: backend, provider: provider, model: cmp.Or(model, cfg.String(backend.Model)),
		wantsResponses: cfg.String(backend.API) == "responses",
		effort:         cfg.String(backend.ReasoningEffort), maxTokens: int64(cfg.Int(backend.MaxTokens)),
	}
	if cfg.String(backend.Temperature) != "" {
		c.temperature = new(cfg.Float(backend.Temperature))
	}
	if err := c.check(cfg); err != nil {
		return nil, err
	}
	return c, nil
}

// check finds what the first server is sure to refuse.
func (c *Client) check(cfg config.Config) error {
	backend := c.backend
	if c.model == "" {
		return fault.New(fault.InvalidArgument, "no model is named for %s", c.Host()).
			WithHint("Set %s (%s) to the model's name on that server.", backend.Model.Name, backend.Model.Env()[0])
	}
	// A vendor's own server answers nobody without a key. Of any other, only asking can tell.
	vendor := config.ChatProviderAt(cfg.Address(backend.Backend))
	variable, addressVariable := config.Variables(vendor)
	if vendor == config.Azure {
		variable += " and " + addressVariable
	}
	if variable != "" && cfg.String(backend.APIKey) == "" && len(cfg.Headers(backend.Headers)) == 0 {
		problem := "there is no key for " + c.Host()
		if withheld := cfg.String(backend.Withheld); withheld != "" {
			problem += ": " + withheld
		}
		return fault.New(fault.MissingCredential, "%s", problem).
			WithHint("Set %s; or %s (%s), or %s.", variable, backend.APIKey.Name, backend.APIKey.Env()[0], backend.APIKeyFile.Name)
	}
	if c.temperature != nil && c.speakerAt(c.Servers()[0]).provider == config.Anthropic {
		return fault.New(fault.InvalidArgument, "Anthropic's API takes no temperature").WithHint("Unset %s.", backend.Temperature.Name)
	}
	return nil
}
