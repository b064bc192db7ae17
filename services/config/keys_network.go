package config

import (
	"strings"

	"github.com/saccade-run/saccade/services/origins"
)

// The settings that say where a browser may go. The executor's own beat a caller's.
var (
	AllowedSchemes = define(Key{Name: "allowed_schemes", Reader: Executor, kind: schemes,
		Help: "schemes that may be opened besides http and https, such as file"})
	AllowedOrigins = define(Key{Name: "allowed_origins", Reader: Executor, kind: originList,
		Help: "the only origins that any session may reach; all if empty"})
	Egress = define(Key{Name: "egress", Default: "auto", Reader: Executor, kind: oneOf("auto", "guarded", "open"),
		Help: "guarded keeps the browser from private addresses; auto does so if other machines can reach the gateway"})
	EgressAllow = define(Key{Name: "egress_allow", Reader: Executor, kind: destinations,
		Help: "the private addresses, ranges and hosts that a guarded browser may reach"})
	AllowEvaluate = define(Key{Name: "allow_evaluate", Default: "false", Reader: Executor, kind: boolean,
		Help: "allow evaluate in a guarded browser"})
)

// NetworkKeys lists them.
var NetworkKeys = []*Key{AllowedSchemes, AllowedOrigins, Egress, EgressAllow, AllowEvaluate}

var (
	schemes = listOf("schemes with commas between them, such as file,data; javascript cannot be one", func(item string) bool {
		item = strings.ToLower(item)
		return origins.IsScheme(item) && item != "javascript"
	})
	originList = listOf("origins with commas between them, such as https://example.com,https://*.example.com", func(item string) bool {
		_, err := origins.Parse([]string{item})
		return err == nil
	})
	destinations = listOf("addresses, ranges or hosts with commas between them, such as 10.1.0.0/16,wiki.corp:443", func(item string) bool {
		_, ok := origins.ParseDestination(item)
		return ok
	})
)

// listOf is a list of at least one item, for a lone comma must not pass for a restriction.
func listOf(wants string, valid func(string) bool) kind {
	return kind{wants: wants, read: func(value string) (string, bool) {
		items := splitList(value)
		for _, item := range items {
			if !valid(item) {
				return "", false
			}
		}
		return strings.Join(items, ","), len(items) > 0
	}}
}
