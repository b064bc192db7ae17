package config

// The decider's settings.
var (
	DeciderName = define(Key{Name: "decider", Default: "auto", Reader: Decider, kind: oneOf("auto", "local", "systemone", "openai-compatible"),
		Help: "who decides; auto asks the configured ones, cheapest first"})
	MinOpConfidence = define(Key{Name: "min_op_confidence", Default: "0.5", Reader: Decider, kind: probability,
		Help: "the least probability of a model's operation"})
	MinTargetConfidence = define(Key{Name: "min_target_confidence", Default: "0.5", Reader: Decider, kind: probability,
		Help: "the least probability of a model's target"})

	// SystemOne and Chat decide. Text writes and extracts, and Vision finds a point in a picture.
	SystemOne = defineBackend("systemone", "the System One", "https://api.typesafe.ai", "", "10000", map[string]string{
		"base_url": "TYPESAFE_BASE_URL", "model": "TYPESAFE_DEFAULT_MODEL", "api_key": "TYPESAFE_API_KEY",
		"api_key_file": "TYPESAFE_API_KEY_FILE", "fallback_base_url": "TYPESAFE_FALLBACK_BASE_URL",
	})
	SystemOneProvider = define(Key{Name: "systemone.provider", Reader: Decider, kind: oneOf(TypeSafe, OpenRouter, Cloudflare, SelfHosted),
		Help: "whose dialect that server speaks; told from its address if empty"})
	SystemOneMaxOptions = define(Key{Name: "systemone.max_options", Reader: Decider, kind: count,
		Help: "the most options that the server takes in one question; the provider's limit if empty"})
	Chat   = defineChatBackend("chat", "the deciding chat", "chat", "responses")
	Text   = defineChatBackend("text", "the text", "chat", "responses")
	Vision = defineChatBackend("vision", "the vision", "chat", "responses", "systemone")
)

// The providers of System One.
const (
	TypeSafe   = "typesafe"
	OpenRouter = "openrouter"
	Cloudflare = "cloudflare"
	SelfHosted = "self-hosted"
)

// Backend is the settings of one model server.
type Backend struct {
	// Name starts the name of each of its keys.
	Name                            string
	BaseURL, Model                  *Key
	APIKey, APIKeyFile, Headers     *Key
	Timeout                         *Key
	FallbackBaseURL, FallbackAPIKey *Key
	// Withheld says why a key that the user has is not for this server.
	Withheld *Key
	// KeyFault says why its key file is of no use.
	KeyFault *Key
}

// ChatBackend is the settings of a server with OpenAI's API.
type ChatBackend struct {
	Backend
	API, Temperature, ReasoningEffort, MaxTokens *Key
}

// defineBackend defines a server's keys. env gives some of them a variable besides their SACCADE_ one.
func defineBackend(name, what, baseURL, model, timeout string, env map[string]string) Backend {
	key := func(suffix string, k Key) *Key {
		k.Name, k.Reader = name+"."+suffix, Decider
		if variable, ok := env[suffix]; ok {
			k.otherEnv = []string{variable}
		}
		return define(k)
	}
	return Backend{
		Name:            name,
		BaseURL:         key("base_url", Key{Default: baseURL, kind: httpURL, Help: "the server of " + what + " model"}),
		Model:           key("model", Key{Default: model, kind: text, Help: what + " model"}),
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
		Backend: defineBackend(name, what, "", "", "120000", nil),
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
