package config

import "cmp"

// address is the server that these settings name for a back end, by its address or its provider; "" if none.
func (c Config) address(backend Backend) string {
	h := hostOf(c.String(backend.Provider))
	switch {
	case c.Origin(backend.BaseURL) != "":
	case backend == SystemOne && h.systemOne != "":
		return h.systemOne
	case backend != SystemOne:
		return h.chatAddress()
	}
	return c.String(backend.BaseURL)
}

// inferServers gives a back end that is wanted, but has no address, that of its provider, or else of a
// host whose key is at hand. A key that is merely in the environment sends no page anywhere.
func (c *Config) inferServers() {
	if provider, ok := c.values[Chat.Provider]; ok && c.lacksServer(Vision) && c.String(Vision.Model) != "" {
		c.put(Vision.Provider, provider)
		if address, moved := c.values[Chat.BaseURL]; moved {
			c.put(Vision.BaseURL, address)
		}
	}
	for _, backend := range backends() {
		if address := c.address(backend); address != c.String(backend.BaseURL) {
			c.put(backend.BaseURL, setting{address, c.Origin(backend.Provider)})
		}
	}
	if !c.lacksServer(Chat) {
		return
	}
	for _, backend := range []ChatBackend{Chat, Text, Vision} {
		wanted := c.String(backend.Model) != "" || backend == Chat && c.String(DeciderName) == chatDecider
		if _, server, ok := inferred(host.chatAddress); ok && wanted && c.lacksServer(backend) {
			c.put(backend.BaseURL, server)
		}
	}
}

// Address is a back end's base URL. Settings that name only a chat provider mean its own server,
// wherever this process's environment would put it.
func (c Config) Address(backend Backend) string {
	return cmp.Or(c.String(backend.BaseURL), hostOf(c.String(backend.Provider)).chat)
}

// lacksServer reports whether a back end for a chat model has neither an address nor a provider.
func (c Config) lacksServer(backend ChatBackend) bool {
	return c.String(backend.BaseURL)+c.String(backend.Provider) == "" && c.String(backend.API) != SystemOne.Name
}

// inferred finds the first host that has an address, and one of its variables set.
func inferred(address func(host) string) (host, setting, bool) {
	for _, h := range hosts {
		origin := h.keyVariable
		if variable(h.addressVariable) != "" {
			origin = h.addressVariable
		}
		if h.inferred && address(h) != "" && variable(origin) != "" {
			return h, setting{address(h), origin}, true
		}
	}
	return host{}, setting{}, false
}
