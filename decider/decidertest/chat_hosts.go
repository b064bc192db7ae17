package decidertest

import (
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// ChatProviders lists the providers that NewChatAt knows.
var ChatProviders = []string{"anthropic", "openai", "gemini", "azure", "openrouter", "deepseek", "ollama"}

// chatHost is what one provider documents of its chat API.
type chatHost struct {
	// base is the path of the base URL, and routes what may follow it.
	base   string
	routes []string
	// own lists the fields that it takes besides those of every such server, and lacks those that it does not.
	own, lacks []string
	// check, if set, applies its other rules.
	check func(ChatRequest) error
}

const messagesRoute = "/v1/messages"

var (
	openAIRoutes = []string{"/chat/completions", "/responses"}
	openAICache  = []string{"prompt_cache_options", "prompt_cache_breakpoint"}
	beforeGPT56  = regexp.MustCompile(`^(gpt-4|gpt-5($|-|\.[0-5])|o\d)`)
)

var chatHosts = map[string]chatHost{
	"":          {base: "/v1", routes: openAIRoutes},
	"anthropic": {routes: []string{messagesRoute}},
	"openai":    {base: "/v1", routes: openAIRoutes, own: openAICache, lacks: []string{"max_tokens"}, check: checkOpenAI},
	"azure":     {base: "/openai/v1", routes: openAIRoutes, own: openAICache, lacks: []string{"max_tokens"}, check: checkOpenAI},
	"gemini": {base: "/v1beta/openai", routes: openAIRoutes[:1], check: func(r ChatRequest) error {
		if r.Schema != nil {
			return checkGeminiSchema(r.Schema)
		}
		return nil
	}},
	"openrouter": {base: "/api/v1", routes: openAIRoutes, own: append([]string{"cache_control"}, openAICache...), check: func(r ChatRequest) error {
		if r.Schema != nil && strings.HasPrefix(r.Model, "openai/") {
			return checkOpenAISchema(r.Schema)
		}
		return nil
	}},
	"deepseek": {base: "/v1", routes: openAIRoutes, lacks: []string{"max_completion_tokens"}, check: func(r ChatRequest) error {
		if r.Schema != nil && !r.Responses {
			return errors.New("chat completions take no json_schema")
		}
		return nil
	}},
	// Ollama ignores the newer cap, which is as bad as refusing it.
	"ollama": {base: "/v1", routes: openAIRoutes, lacks: []string{"max_completion_tokens"}},
}

func checkOpenAI(r ChatRequest) error {
	if beforeGPT56.MatchString(r.Model) && (r.Fields["prompt_cache_options"] != nil || len(r.marks) > 0) {
		return fmt.Errorf("%s takes no options for the cache", r.Model)
	}
	if r.Schema != nil {
		return checkOpenAISchema(r.Schema)
	}
	return nil
}

// accept parses a request, and holds it to the rules of the host and of the model.
func (h chatHost) accept(sent *http.Request, body []byte) (ChatRequest, error) {
	if sent.URL.Path == messagesRoute {
		return parseMessages(sent.Header, body)
	}
	r, err := parseChat(sent.Header, body, strings.HasSuffix(sent.URL.Path, "/responses"), h.own)
	for _, field := range h.lacks {
		if r.Fields[field] != nil {
			err = errors.Join(err, fmt.Errorf("%s is not supported", field))
		}
	}
	for _, mark := range r.marks {
		if !slices.Contains(h.own, mark) {
			err = errors.Join(err, fmt.Errorf("unknown field %s", mark))
		}
	}
	if h.check != nil {
		err = errors.Join(err, h.check(r))
	}
	return r, errors.Join(err, checkModel(r))
}

// checkModel applies the rules that go with a model, whoever serves it.
func checkModel(r ChatRequest) error {
	switch claude := strings.Contains(r.Model, "claude"); {
	case claude && r.Format != "" && !r.Strict:
		return errors.New("claude takes a strict schema, or none")
	case r.Schema == nil:
		return nil
	case claude:
		return checkClaudeSchema(r.Schema)
	case r.Strict:
		return checkStrict(r.Schema)
	}
	return nil
}

func (h chatHost) complain(message, param, code string) any {
	if slices.Contains(h.routes, messagesRoute) {
		return fields{"type": "error", "error": fields{"type": "invalid_request_error", "message": message}}
	}
	details := fields{"message": message, "type": "invalid_request_error", "param": nil, "code": code}
	if param != "" {
		details["param"] = param
	}
	return fields{"error": details}
}
