package config

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

const runOptions = "the run's options"

var (
	// systemOneName matches the names that System One's hosts give their models.
	systemOneName = regexp.MustCompile(`^(jev\b|~?typesafe(-ai)?/|@cf/)`)
	// chatFamilies matches the names that tell whose chat model they are.
	chatFamilies = map[string]*regexp.Regexp{
		Anthropic: regexp.MustCompile(`^claude-`),
		OpenAI:    regexp.MustCompile(`^(gpt-|chatgpt-|o\d(-|$))`),
		Gemini:    regexp.MustCompile(`^gemini-`),
		DeepSeek:  regexp.MustCompile(`^deepseek-[^/]*$`),
	}

	modelName = kind{
		wants: "PROVIDER/NAME, such as anthropic/claude-sonnet-5-5; the providers are " + strings.Join(chatProviders(), ", "),
		read: func(value string) (string, bool) {
			_, name, known := cutProvider(value)
			_, plain := oneLine(value)
			return value, plain && (known && name != "" || systemOneName.MatchString(value))
		},
	}
)

// cutProvider splits PROVIDER/NAME, and reports whether that is a provider of chat models.
func cutProvider(model string) (provider, name string, known bool) {
	provider, name, _ = strings.Cut(model, "/")
	provider, name = strings.ToLower(provider), strings.TrimSpace(name)
	if provider == OpenRouter && name != "" && !strings.Contains(name, "/") {
		name = OpenRouter + "/" + name // each of its names has a maker, and its routers have itself
	}
	return provider, name, slices.Contains(chatProviders(), provider)
}

// spellOut gives the value of Model to the settings that it stands for. A server and its keys that were
// set elsewhere, for another provider or for none, are not meant for this one.
func (c *Config) spellOut(model setting) {
	provider, name, known := cutProvider(model.value)
	if !known {
		c.put(SystemOne.Model, model)
		return
	}
	if provider != c.String(Chat.Provider) {
		for _, key := range []*Key{Chat.BaseURL, Chat.APIKey, Chat.APIKeyFile, Chat.Headers, Chat.FallbackBaseURL, Chat.FallbackAPIKey, Chat.Withheld, Chat.KeyFault} {
			if c.Origin(key) != model.origin {
				delete(c.values, key)
			}
		}
	}
	c.put(Chat.Provider, setting{provider, model.origin})
	c.put(Chat.Model, setting{name, model.origin})
}

// ChooseModel gives the model that a run names, if any, to the back end that it is meant for, and returns
// that back end. withServer says that the run goes on to name its server.
func (c *Config) ChooseModel(model, origin string, withServer bool) (Backend, error) {
	model, decider := strings.TrimSpace(model), c.String(DeciderName)
	_, _, hasProvider := cutProvider(cmp.Or(model, c.String(Model)))
	backend := SystemOne
	if decider == chatDecider || hasProvider && decider != SystemOne.Name {
		backend = Chat.Backend
	}
	key := backend.Model
	switch {
	case model == "":
		return backend, nil
	case decider == SystemOne.Name:
	case decider == chatDecider && withServer:
		if c.Origin(Chat.Provider) == c.Origin(Model) {
			delete(c.values, Chat.Provider) // it came with the model that this one replaces
		}
	case decider == chatDecider && (!hasProvider || c.chatServerNamesMakers()):
	case hasProvider:
		key = Model
	case systemOneName.MatchString(model):
	case familyOf(model) == "" && (withServer || !SameServer(c.address(SystemOne), typeSafeRoot)):
	case !withServer && c.String(Chat.Provider) == "" && c.String(Chat.BaseURL)+c.String(Chat.Model) != "":
		backend, key = Chat.Backend, Chat.Model
	default:
		return backend, noProvider(model, origin)
	}
	if err := c.Set(key, model, origin); err != nil {
		return backend, err
	}
	c.put(chosenModel, setting{model, origin})
	return backend, nil
}

// chatServerNamesMakers reports whether the chat server may be a gateway, to which anthropic/NAME is a
// model's whole name.
func (c Config) chatServerNamesMakers() bool {
	if !c.lacksServer(Chat) {
		return c.String(Chat.Provider) == "" || c.Origin(Chat.Provider) != c.Origin(Model)
	}
	h, server, ok := inferred(host.chatAddress)
	return ok && (h.provider == OpenRouter || server.origin == h.addressVariable)
}

func familyOf(model string) string {
	for provider, family := range chatFamilies {
		if family.MatchString(strings.ToLower(model)) {
			return provider
		}
	}
	return ""
}

func noProvider(model, origin string) error {
	const otherwise = "For a server of your own, give --base-url, and --decider openai-compatible or systemone."
	problem := fault.New(fault.InvalidArgument, "%s: the model %.80q names no provider", origin, model)
	if provider := familyOf(model); provider != "" {
		return problem.WithHint("Write %s/%s. %s", provider, model, otherwise)
	}
	if provider, _, ok := strings.Cut(model, "/"); ok {
		problem = fault.New(fault.InvalidArgument, "%s: there is no provider %.80q", origin, provider)
	}
	return problem.WithHint("Give %s. %s", modelName.wants, otherwise)
}

// WithOptions returns the configuration with a run's own decider and model, unless it has them already.
func (c Config) WithOptions(options *saccadev1.DeciderOptions) (Config, error) {
	c.values = maps.Clone(c.values)
	if name := options.GetName(); name != "" {
		if err := c.Set(DeciderName, name, runOptions); err != nil {
			return Config{}, err
		}
	}
	if strings.TrimSpace(options.GetModel()) == c.String(chosenModel) {
		return c, nil
	}
	_, err := c.ChooseModel(options.GetModel(), runOptions, false)
	return c, err
}

// ModelAtHand is a model that a key in the user's environment would pay for.
type ModelAtHand struct{ Variable, Model string }

// ModelsAtHand lists a model of each chat provider whose key was in the environment.
func (c Config) ModelsAtHand() (models []ModelAtHand) {
	for _, provider := range c.List(keyedProviders) {
		if h := hostOf(provider); h.example != "" {
			models = append(models, ModelAtHand{h.keyVariable, h.provider + "/" + h.example})
		}
	}
	return models
}

// noteKeys records whose keys are in the environment, which the decider may not share.
func (c *Config) noteKeys() {
	keyed := slices.DeleteFunc(chatProviders(), func(provider string) bool { return variable(hostOf(provider).keyVariable) == "" })
	if len(keyed) > 0 {
		c.put(keyedProviders, setting{strings.Join(keyed, ","), "the environment"})
	}
}
