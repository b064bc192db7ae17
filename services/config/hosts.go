package config

import (
	"cmp"
	"net"
	"net/url"
	"os"
	"slices"
	"strings"
)

// host is a vendor whose key, or whose server, has a usual variable.
type host struct {
	provider, keyVariable string
	// chat and systemOne are its base URLs for those APIs, where it has them.
	chat, systemOne string
	// addressVariable, if set, names another server for its chat models. The key is then that server's.
	addressVariable string
	// example is one of its chat models, for advice. A host without chat models has none.
	example string
	// inferred hosts serve a model that is named with no server or provider.
	inferred bool
}

const (
	cloudflareRoot    = "https://api.cloudflare.com"
	cloudflareAccount = "CLOUDFLARE_ACCOUNT_ID"
	ollamaPort        = "11434"
)

var hosts = []host{
	{provider: Anthropic, keyVariable: "ANTHROPIC_API_KEY", chat: "https://api.anthropic.com", addressVariable: "ANTHROPIC_BASE_URL", example: "claude-sonnet-5-5"},
	{provider: OpenAI, keyVariable: "OPENAI_API_KEY", chat: "https://api.openai.com/v1", addressVariable: "OPENAI_BASE_URL", example: "gpt-6-luna", inferred: true},
	{provider: Gemini, keyVariable: "GEMINI_API_KEY", chat: "https://generativelanguage.googleapis.com/v1beta/openai", example: "gemini-3.8-flash"},
	{provider: Azure, keyVariable: "AZURE_OPENAI_API_KEY", addressVariable: "AZURE_OPENAI_ENDPOINT", example: "DEPLOYMENT"},
	{provider: DeepSeek, keyVariable: "DEEPSEEK_API_KEY", chat: "https://api.deepseek.com", example: "deepseek-flash", inferred: true},
	{provider: TypeSafe, keyVariable: "TYPESAFE_API_KEY", systemOne: typeSafeRoot, inferred: true},
	{provider: OpenRouter, keyVariable: "OPENROUTER_API_KEY", chat: "https://openrouter.ai/api/v1", systemOne: "https://openrouter.ai/api", example: "openai/gpt-6-luna", inferred: true},
	{provider: Cloudflare, keyVariable: "CLOUDFLARE_API_TOKEN", systemOne: cloudflareRoot, inferred: true},
	{provider: Ollama, chat: "http://127.0.0.1:" + ollamaPort, addressVariable: "OLLAMA_HOST", example: "qwen3"},
}

// hostOf returns a provider's host, or the zero one.
func hostOf(provider string) host {
	if i := slices.IndexFunc(hosts, func(h host) bool { return h.provider == provider }); i >= 0 {
		return hosts[i]
	}
	return host{}
}

func chatProviders() (names []string) {
	for _, h := range hosts {
		if h.example != "" {
			names = append(names, h.provider)
		}
	}
	return names
}

// ChatProviderAt tells a chat provider from the address of its own server; "" for any other address.
func ChatProviderAt(address string) string {
	for _, h := range hosts {
		if SameServer(address, h.chat) {
			return h.provider
		}
	}
	// An address with a deployment in it is one of Azure's dated APIs, whose rules vary.
	if u, err := url.Parse(address); err == nil && strings.HasSuffix(strings.ToLower(u.Hostname()), ".openai.azure.com") && !strings.Contains(u.Path, "/deployments/") {
		return Azure
	}
	return ""
}

// Variables names a provider's usual variables, as far as it has them.
func Variables(provider string) (key, address string) {
	h := hostOf(provider)
	return h.keyVariable, h.addressVariable
}

func variable(name string) string { return strings.TrimSpace(os.Getenv(name)) }

// IsVariable reports whether an environment variable bears on the configuration.
func IsVariable(name string) bool {
	return name == cloudflareAccount ||
		name != "" && slices.ContainsFunc(hosts, func(h host) bool { return name == h.keyVariable || name == h.addressVariable }) ||
		slices.ContainsFunc(Keys, func(key *Key) bool { return slices.Contains(key.Env(), name) })
}

// chatAddress is where the environment puts the host's chat models.
func (h host) chatAddress() string {
	moved := variable(h.addressVariable)
	if h.provider != Ollama || moved == "" || !noScheme(moved) {
		return cmp.Or(moved, h.chat)
	}
	// Ollama's own programs take a bare host, or a bare port.
	name, port, err := net.SplitHostPort(moved)
	if err != nil {
		name, port = strings.Trim(moved, "[]"), ollamaPort
	}
	return "http://" + net.JoinHostPort(cmp.Or(name, "127.0.0.1"), port)
}

// hostKey returns the key in the usual variable of an address's host, if there is one.
func hostKey(address, provider string) (setting, bool) {
	for _, h := range hosts {
		// One gateway may stand in for several providers, and passes on the key that it gets.
		meant := h.provider == cmp.Or(provider, ChatProviderAt(address)) || h.provider == OpenAI && provider == ""
		if variable(h.addressVariable) != "" && !meant {
			continue
		}
		// Where TYPESAFE_BASE_URL names another server, TYPESAFE_API_KEY is that server's key.
		if moved := variable("TYPESAFE_BASE_URL"); h.provider == TypeSafe && moved != "" {
			h.systemOne = moved
		}
		if key := variable(h.keyVariable); key != "" && (SameServer(address, h.chatAddress()) || SameServer(address, h.systemOne)) {
			return setting{key, h.keyVariable}, true
		}
	}
	return setting{}, false
}

// otherVendor reports whether an address is that of a System One provider other than TypeSafe.
func otherVendor(address string) bool {
	return slices.ContainsFunc(hosts, func(h host) bool { return h.provider != TypeSafe && SameServer(address, h.systemOne) })
}

// addAccount completes a Cloudflare address that names no account.
func (c *Config) addAccount(base *Key) {
	address, account := c.String(base), variable(cloudflareAccount)
	if account != "" && SameServer(address, cloudflareRoot) && !strings.Contains(address, "/accounts/") {
		c.put(base, setting{cloudflareRoot + "/client/v4/accounts/" + url.PathEscape(account), c.Origin(base)})
	}
}

// SameServer reports whether two addresses have one scheme, host and port.
func SameServer(a, b string) bool { return serverOf(a) != "" && serverOf(a) == serverOf(b) }

func serverOf(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return ""
	}
	port := cmp.Or(u.Port(), map[string]string{"http": "80", "https": "443"}[u.Scheme])
	return u.Scheme + "://" + strings.ToLower(u.Hostname()) + ":" + port
}
