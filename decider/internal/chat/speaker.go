package chat

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/saccade-run/saccade/decider/internal/endpoint"
	"github.com/saccade-run/saccade/services/config"
)

// speaker is a model at a server. Its methods hold what is known of each provider before it is asked.
type speaker struct {
	// provider is empty for a server that is only known to have OpenAI's API.
	provider, host, model string
	// root is the path that the API's routes follow.
	root string
	api  api
}

// roots are the paths of the providers' APIs, for a base URL that has none.
var roots = map[string]string{config.Azure: "/openai/v1", config.Gemini: "/v1beta/openai", config.OpenRouter: "/api/v1"}

func (c *Client) speakerAt(server endpoint.Server) speaker {
	told := config.ChatProviderAt(server.Base.String())
	s := speaker{provider: cmp.Or(c.provider, told), host: server.Base.Host, model: c.model, api: completions{}}
	if server.Fallback {
		s.provider = cmp.Or(told, c.provider)
	}
	// A base URL may have no path, the API's root, or a whole route.
	path := server.Path()
	for _, route := range []string{completionsRoute, responsesRoute, messagesRoute} {
		path = strings.TrimSuffix(path, route)
	}
	s.root = path
	if server.Path() == "" {
		s.root = cmp.Or(roots[s.provider], "/v1")
	}
	switch {
	case s.provider == config.Anthropic:
		s.api, s.root = messages{}, strings.TrimSuffix(path, "/v1")+"/v1"
	case c.wantsResponses && s.provider != config.Gemini:
		s.api = responses{}
	}
	return s
}

// tracedAs is the provider's name by OpenTelemetry's conventions, which otherwise name the API's maker.
func (s speaker) tracedAs() string {
	names := map[string]string{config.Anthropic: "anthropic", config.Azure: "azure.ai.openai", config.Gemini: "gcp.gemini", config.DeepSeek: "deepseek"}
	return cmp.Or(names[s.provider], "openai")
}

// mayCut reports whether the server may drop a part of a long prompt. The vendors refuse one.
func (s speaker) mayCut() bool { return s.provider == "" || s.provider == config.Ollama }

// isClaude holds behind a gateway too, which passes a schema on.
func (s speaker) isClaude() bool {
	return s.provider == config.Anthropic || strings.Contains(strings.ToLower(s.model), "claude")
}

func (s speaker) isOpenAIs() bool {
	return s.provider == config.OpenAI || s.provider == config.Azure || s.provider == config.OpenRouter && strings.HasPrefix(s.model, "openai/")
}

// documented is the dialect to start with.
func (s speaker) documented() (d dialect) {
	d.newCap = s.provider == config.OpenAI || s.provider == config.Azure
	switch {
	case s.isClaude():
		d.marksCache = s.provider == config.OpenRouter
	case s.isOpenAIs():
		// A deployment's name need not tell its model. Guessing wrong costs one refusal, and no money.
		charges, told := chargesForCache(s.model)
		d.breakpoint = charges || !told && s.provider == config.Azure
	case s.provider == config.DeepSeek && s.api == completions{}:
		d.format = asObject
	}
	return d
}

var openAIModel = regexp.MustCompile(`\bgpt-(\d)(?:\.(\d+))?|\bgpt-oss|^o\d`)

// chargesForCache reports whether a model is GPT-5.6 or later, and whether its name tells. Left to themselves,
// those charge for caching the whole prompt, which no later one matches. Earlier ones refuse breakpoints.
func chargesForCache(model string) (charges, told bool) {
	version := openAIModel.FindStringSubmatch(strings.ToLower(model))
	if version == nil {
		return false, false
	}
	major, _ := strconv.Atoi(version[1]) // 0 if there is none
	minor, _ := strconv.Atoi(version[2])
	return major > 5 || major == 5 && minor >= 6, true
}

// fit returns a prompt whose schema the speaker takes, and the dialect with the format that is left. What
// the request's schema then leaves unsaid, the prompt says.
func (s speaker) fit(prompt Prompt, d dialect) (Prompt, dialect) {
	if prompt.Schema == nil {
		d.format = inWords
		return prompt, d
	}
	whole, isObject := prompt.Schema, gjson.GetBytes(prompt.Schema, "type").Str == "object"
	takes, reduced := true, false
	switch {
	case d.format != bySchema:
	case s.isClaude():
		prompt.Schema, takes = claudeLimits.reduce(whole)
		prompt.Strict, reduced = true, true
	case s.provider == config.Gemini:
		prompt.Schema, takes = geminiLimits.reduce(whole)
		reduced = true
	case s.isOpenAIs():
		takes = isObject
	}
	if !takes {
		d.format = asObject
	}
	// JSON mode would force an object on a list.
	if d.format == asObject && (!isObject || s.isClaude()) {
		d.format = inWords
	}
	// Several servers accept a schema on the Responses route and then ignore it.
	unsaid := d.format != bySchema || reduced || s.api == responses{}
	switch {
	case unsaid && !prompt.Described:
		prompt.System = strings.TrimSpace(prompt.System + "\n\nAnswer with nothing but JSON that fits this schema: " + string(whole))
	case d.format == asObject && !strings.Contains(strings.ToLower(prompt.System), "json"): // JSON mode demands the word
		prompt.System = strings.TrimSpace(prompt.System + "\n\nAnswer with nothing but JSON.")
	}
	return prompt, d
}
