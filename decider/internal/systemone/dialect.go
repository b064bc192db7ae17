package systemone

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/endpoint"
	"github.com/saccade-run/saccade/services/config"
)

// dialect is how one provider serves the API.
type dialect struct {
	// model is the one to ask for unless another is configured.
	model      string
	maxOptions int
	// route gives the path and the body, from the path of the base URL.
	route func(base string, body request) (string, any)
	// bare says that a choice may come without probabilities.
	bare bool
}

// letters is the option limit of the servers that label options from A to Z.
const letters = 26

var dialects = map[string]dialect{
	config.TypeSafe:   {model: "jev-latest", maxOptions: 255, route: plainRoute},
	config.OpenRouter: {model: "~typesafe/jev-latest", maxOptions: 255, route: openRouterRoute, bare: true},
	config.Cloudflare: {model: "typesafe/jev", maxOptions: 255, route: cloudflareRoute},
	config.SelfHosted: {model: "jev-latest", maxOptions: letters, route: plainRoute},
}

// providerOf tells a provider from its address. A gateway's path gives away whom it stands in for.
func providerOf(server endpoint.Server) string {
	switch host := strings.ToLower(server.Base.Hostname()); {
	case host == "api.typesafe.ai", strings.HasSuffix(trimRoute(server.Path()), "/typesafe"):
		return config.TypeSafe
	case host == "openrouter.ai", strings.HasSuffix(host, ".openrouter.ai"), strings.HasSuffix(server.Path(), decisionsRoute):
		return config.OpenRouter
	case host == "api.cloudflare.com", strings.Contains(server.Path(), "/client/v4/accounts/"):
		return config.Cloudflare
	}
	return config.SelfHosted
}

// trimRoute accepts a base URL with or without /v1, and the whole address too.
func trimRoute(base string) string {
	return strings.TrimSuffix(strings.TrimSuffix(base, "/v1/systemone"), "/v1")
}

func plainRoute(base string, body request) (string, any) {
	return trimRoute(base) + "/v1/systemone", body
}

const decisionsRoute = "/api/alpha/decisions"

func openRouterRoute(base string, body request) (string, any) {
	if strings.HasSuffix(base, decisionsRoute) {
		return base, body
	}
	return strings.TrimSuffix(trimRoute(base), "/api") + "/api/v1/systemone", body
}

// cloudflareRoute wraps a partner's request. Cloudflare's own models are named in the path, and take it as it is.
func cloudflareRoute(base string, body request) (string, any) {
	account, own, _ := strings.Cut(base, "/ai/run")
	run := strings.TrimSuffix(strings.TrimSuffix(account, "/v1"), "/ai") + "/ai/run"
	model := cmp.Or(strings.TrimPrefix(own, "/"), body.Model)
	if strings.HasPrefix(model, "@") {
		body.Model = path.Base(model)
		return run + "/" + model, body
	}
	body.Model = ""
	return run, struct {
		Model string  `json:"model"`
		Input request `json:"input"`
	}{model, body}
}

// unwrap descends through Cloudflare's envelopes, of which there may be none, one or two.
func unwrap(body []byte) (reply, error) {
	for {
		var layer struct {
			reply
			Result  json.RawMessage `json:"result"`
			State   any             `json:"state"`
			Success *bool           `json:"success"`
		}
		if err := json.Unmarshal(body, &layer); err != nil {
			return reply{}, fmt.Errorf("%w: %w", endpoint.ErrInvalid, err)
		}
		switch {
		case layer.Success != nil && !*layer.Success:
			return reply{}, errors.New("a job that did not succeed; try again later")
		case layer.Answers != nil:
			return layer.reply, nil
		case layer.State != nil && layer.State != "Completed":
			return reply{}, fmt.Errorf("a job in the state %.40q; try again later", fmt.Sprint(layer.State))
		case layer.Result == nil:
			return reply{}, fmt.Errorf("%w: it has no answers", endpoint.ErrInvalid)
		}
		body = layer.Result
	}
}
