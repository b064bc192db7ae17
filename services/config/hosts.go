package config

import (
	"cmp"
	"net/url"
	"os"
	"slices"
	"strings"
)

// host is a vendor whose key has a usual variable.
type host struct {
	variable string
	// chat and systemOne are its base URLs for those APIs, where it has them.
	chat, systemOne string
	provider        string
}

const (
	cloudflareRoot    = "https://api.cloudflare.com"
	cloudflareAccount = "CLOUDFLARE_ACCOUNT_ID"
	openAIBase        = "OPENAI_BASE_URL"
)

func hosts() []host {
	return []host{
		{variable: "OPENAI_API_KEY", chat: cmp.Or(variable(openAIBase), "https://api.openai.com/v1")},
		{variable: "DEEPSEEK_API_KEY", chat: "https://api.deepseek.com"},
		{variable: "TYPESAFE_API_KEY", systemOne: SystemOne.BaseURL.Default, provider: TypeSafe},
		{variable: "OPENROUTER_API_KEY", chat: "https://openrouter.ai/api/v1", systemOne: "https://openrouter.ai/api", provider: OpenRouter},
		{variable: "CLOUDFLARE_API_TOKEN", systemOne: cloudflareRoot, provider: Cloudflare},
	}
}

func variable(name string) string { return strings.TrimSpace(os.Getenv(name)) }

// IsVariable reports whether an environment variable bears on the configuration.
func IsVariable(name string) bool {
	return name == cloudflareAccount || name == openAIBase ||
		slices.ContainsFunc(hosts(), func(h host) bool { return h.variable == name }) ||
		slices.ContainsFunc(Keys, func(key *Key) bool { return slices.Contains(key.Env(), name) })
}

func (h host) serves(address string) bool {
	return SameServer(address, h.chat) || SameServer(address, h.systemOne)
}

// hostKey returns the key in the usual variable of an address's host, if there is one.
func hostKey(address string) (setting, bool) {
	for _, h := range hosts() {
		// Where TYPESAFE_BASE_URL names another server, TYPESAFE_API_KEY is that server's key.
		if moved := variable("TYPESAFE_BASE_URL"); h.provider == TypeSafe && moved != "" {
			h.systemOne = moved
		}
		if key := variable(h.variable); key != "" && h.serves(address) {
			return setting{key, h.variable}, true
		}
	}
	return setting{}, false
}

// otherVendor reports whether an address is that of a System One provider other than TypeSafe.
func otherVendor(address string) bool {
	return slices.ContainsFunc(hosts(), func(h host) bool { return h.provider != TypeSafe && SameServer(address, h.systemOne) })
}

// address is the server that these settings name for a back end; "" if none.
func (c Config) address(base *Key) string {
	if base == SystemOne.BaseURL && c.Origin(base) == "" {
		for _, h := range hosts() {
			if h.provider != "" && h.provider == c.String(SystemOneProvider) {
				return h.systemOne
			}
		}
	}
	return c.String(base)
}

// inferServers gives a back end that is wanted, but has no address, that of a host whose key is at
// hand. A key that is merely in the environment sends no page anywhere.
func (c *Config) inferServers() {
	if address := c.address(SystemOne.BaseURL); address != c.String(SystemOne.BaseURL) {
		c.put(SystemOne.BaseURL, setting{address, c.Origin(SystemOneProvider)})
	}
	chatNamed := c.String(Chat.BaseURL) != ""
	for _, backend := range []ChatBackend{Chat, Text, Vision} {
		wanted := c.String(backend.Model) != "" || backend == Chat && c.String(DeciderName) == "openai-compatible"
		if wanted && !chatNamed && c.String(backend.BaseURL) == "" && c.String(backend.API) != SystemOne.Name {
			c.inferServer(backend.BaseURL, func(h host) string { return h.chat })
		}
	}
}

func (c *Config) inferServer(base *Key, address func(host) string) {
	for _, h := range hosts() {
		origin := h.variable
		if h.chat == variable(openAIBase) && h.chat != "" {
			origin = openAIBase
		}
		if address(h) != "" && variable(origin) != "" {
			c.put(base, setting{address(h), origin})
			return
		}
	}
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
