package config

import (
	"cmp"
	"net/url"
	"strings"
)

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
