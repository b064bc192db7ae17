package config

import "strconv"

// SystemRoots is the value of TLSCA that stands for the system's own certificates.
const SystemRoots = "system"

// How the client proves who it is, and how it and the services know a server.
var (
	Token = define(Key{Name: "token", Reader: Client, Secret: true, kind: text,
		Help: "the token for a server at HOST:PORT"})
	TokenFile = define(Key{Name: "token_file", Reader: Client, kind: path,
		Help: "a file that holds that token"})
	TLSCA = define(Key{Name: "tls_ca", Reader: Client, kind: pathIf(func(value string) bool { return value != SystemRoots }),
		Help: "dial with TLS, trusting the certificates in this file, or the system's if it is `system`"})
	TLSServerName = define(Key{Name: "tls_server_name", Reader: Client, kind: text,
		Help: "the name that a server's certificate must have; the host dialled if empty"})
)

// What guards the TCP listeners of saccaded.
var (
	TokensFile = define(Key{Name: "tokens_file", Reader: Operator, kind: path,
		Help: "the gateway's callers: a name and a token on each line"})
	ServiceToken = define(Key{Name: "service_token", Reader: Operator, Secret: true, kind: text,
		Help: "the token that the services give each other"})
	ServiceTokenFile = define(Key{Name: "service_token_file", Reader: Operator, kind: path,
		Help: "a file that holds that token"})
	TLSCert = define(Key{Name: "tls_cert", Reader: Operator, kind: path,
		Help: "serve with TLS, with the certificate chain in this PEM file"})
	TLSKey = define(Key{Name: "tls_key", Reader: Operator, kind: path,
		Help: "the PEM file with that certificate's private key"})
	HTTPHosts = define(Key{Name: "http_hosts", Reader: Operator, kind: list,
		Help: "the names by which HTTP listeners are reached, besides localhost and their own IP address"})
	RateLimit = define(Key{Name: "rate_limit", Default: "100", Reader: Operator, kind: rate,
		Help: "the most calls a second for one token; 0 for no limit"})
)

var rate = kind{wants: "a whole number, or 0 for no limit", bare: true, read: func(value string) (string, bool) {
	n, err := strconv.ParseInt(value, 10, 32)
	return strconv.FormatInt(n, 10), err == nil && n >= 0
}}

// Stronger returns whichever of a secret's key and its file's key was set with more force: by a flag,
// in the environment or in the file. On a tie it is the secret's. It is nil if neither is set.
func (c Config) Stronger(secret, file *Key) *Key {
	layers := []map[*Key]setting{c.values, c.fromEnvironment, c.fromFile, nil}
	for i, layer := range layers[:len(layers)-1] {
		for _, key := range []*Key{secret, file} {
			if s, ok := layer[key]; ok && s != layers[i+1][key] {
				return key
			}
		}
	}
	return nil
}
