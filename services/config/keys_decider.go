package config

// The decider's settings.
var (
	DeciderName = define(Key{Name: "decider", Default: "auto", Reader: Decider, kind: oneOf("auto", "local", "systemone", chatDecider),
		Help: "who decides; auto asks the configured ones, cheapest first"})
	// Model stands for chat.provider and chat.model, or for systemone.model.
	Model = define(Key{Name: "model", Reader: Decider, kind: modelName,
		Help: "the model to ask, as PROVIDER/NAME"})
	MinOpConfidence = define(Key{Name: "min_op_confidence", Default: "0.5", Reader: Decider, kind: probability,
		Help: "the least probability of a model's operation"})
	MinTargetConfidence = define(Key{Name: "min_target_confidence", Default: "0.5", Reader: Decider, kind: probability,
		Help: "the least probability of a model's target"})

	// SystemOne and Chat decide. Text writes and extracts, and Vision finds a point in a picture.
	SystemOne = defineBackend("systemone", "the System One", typeSafeRoot, "10000", []string{TypeSafe, OpenRouter, Cloudflare, SelfHosted}, map[string]string{
		"base_url": "TYPESAFE_BASE_URL", "model": "TYPESAFE_DEFAULT_MODEL", "api_key": "TYPESAFE_API_KEY",
		"api_key_file": "TYPESAFE_API_KEY_FILE", "fallback_base_url": "TYPESAFE_FALLBACK_BASE_URL",
	})
	SystemOneMaxOptions = define(Key{Name: "systemone.max_options", Reader: Decider, kind: count,
		Help: "the most options that the server takes in one question; the provider's limit if empty"})
	Chat   = defineChatBackend("chat", "the deciding chat", "chat", "responses")
	Text   = defineChatBackend("text", "the text", "chat", "responses")
	Vision = defineChatBackend("vision", "the vision", "chat", "responses", "systemone")

	// chosenModel is the run's own model, once it has been given to its back end.
	chosenModel = derive("model.chosen")
	// keyedProviders lists the chat providers whose keys are in the environment.
	keyedProviders = derive("model.keyed_providers")
)

const (
	chatDecider  = "openai-compatible"
	typeSafeRoot = "https://api.typesafe.ai"
)

// The providers of chat models, and of System One. OpenRouter is both.
const (
	Anthropic  = "anthropic"
	OpenAI     = "openai"
	Gemini     = "gemini"
	Azure      = "azure"
	DeepSeek   = "deepseek"
	Ollama     = "ollama"
	TypeSafe   = "typesafe"
	OpenRouter = "openrouter"
	Cloudflare = "cloudflare"
	SelfHosted = "self-hosted"
)

// Backend is the settings of one model server.
type Backend struct {
	// Name starts the name of each of its keys.
	Name                            string
	Provider, BaseURL, Model        *Key
	APIKey, APIKeyFile, Headers     *Key
	Timeout                         *Key
	FallbackBaseURL, FallbackAPIKey *Key
	// Withheld says why a key that the user has is not for this server.
	Withheld *Key
	// KeyFault says why its key file is of no use.
	KeyFault *Key
}

// ChatBackend is the settings of a chat model's server.
type ChatBackend struct {
	Backend
	API, Temperature, ReasoningEffort, MaxTokens *Key
}

func backends() []Backend { return []Backend{SystemOne, Chat.Backend, Text.Backend, Vision.Backend} }

// defineBackend defines a server's keys. env gives some of them a variable besides their SACCADE_ one.
func defineBackend(name, what, baseURL, timeout string, providers []string, env map[string]string) Backend {
	key := func(suffix string, k Key) *Key {
		k.Name, k.Reader = name+"."+suffix, Decider
		if variable, ok := env[suffix]; ok {
			k.otherEnv = []string{variable}
		}
		return define(k)
	}
	return Backend{
		Name:            name,
		Provider:        key("provider", Key{kind: oneOf(providers...), Help: "whose server has " + what + " model, or whose dialect it speaks; told from its address if empty"}),
		BaseURL:         key("base_url", Key{Default: baseURL, kind: httpURL, Help: "the server of " + what + " model"}),
		Model:           key("model", Key{kind: text, Help: what + " model"}),
		APIKey:          key("api_key", Key{Secret: true, kind: text, Help: "the key for that server"}),
		APIKeyFile:      key("api_key_file", Key{kind: path, Help: "a file that holds that key"}),
		Headers:         key("headers", Key{Secret: true, kind: headerList, Help: "more headers for that server, each as Name: value"}),
		Timeout:         key("timeout", Key{Default: timeout, kind: count, Help: "the most milliseconds for one request to that server"}),
		FallbackBaseURL: key("fallback_base_url", Key{kind: httpURL, Help: "a server to ask when that one fails"}),
		FallbackAPIKey:  key("fallback_api_key", Key{Secret: true, kind: text, Help: "the key for the fallback server"}),
		Withheld:        derive(name + ".withheld"),
		KeyFault:        derive(name + ".key_fault"),
	}
}

func defineChatBackend(name, what string, apis ...string) ChatBackend {
	return ChatBackend{
		Backend: defineBackend(name, what, "", "120000", chatProviders(), nil),
		API: define(Key{Name: name + ".api", Default: apis[0], Reader: Decider, kind: oneOf(apis...),
			Help: "which of the server's APIs to use"}),
		Temperature: define(Key{Name: name + ".temperature", Reader: Decider, kind: number,
			Help: "the sampling temperature; not sent if empty"}),
		ReasoningEffort: define(Key{Name: name + ".reasoning_effort", Reader: Decider, kind: text,
			Help: "the reasoning effort, as the server spells it; not sent if empty"}),
		MaxTokens: define(Key{Name: name + ".max_tokens", Reader: Decider, kind: count,
			Help: "the most tokens of one reply; not sent if empty"}),
	}
}
