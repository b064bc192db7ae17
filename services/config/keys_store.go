package config

import (
	"net/url"
	"strconv"
	"strings"
)

// The operator's settings for the store.
var (
	Database = define(Key{Name: "database", Reader: Operator, Secret: true, kind: postgresURL,
		Help: "the URL of a PostgreSQL database to use as the store; a SQLite file in the home if empty"})
	Retention = define(Key{Name: "retention", Default: "720h", Reader: Operator, kind: period,
		Help: "how long a run is kept after it has ended; 0 for ever"})
)

// An unescaped /, ? or # in a password would make the rest of it a name, which errors show.
var postgresURL = kind{wants: "postgres://USER:PASSWORD@HOST:PORT/NAME, with special characters percent-encoded", read: func(value string) (string, bool) {
	address, err := url.Parse(value)
	if err != nil || address.Opaque != "" || address.Scheme != "postgres" && address.Scheme != "postgresql" {
		return "", false
	}
	return value, !strings.Contains(address.Path+address.RawQuery+address.Fragment, "@")
}}

var period = kind{wants: "a time such as 12h or 30d, or 0 for ever", read: func(value string) (string, bool) {
	if number, ok := strings.CutSuffix(value, "d"); ok {
		days, err := strconv.ParseUint(number, 10, 16)
		return strconv.FormatUint(days*24, 10) + "h", err == nil
	}
	return duration.read(value)
}}
