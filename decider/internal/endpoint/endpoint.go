// Package endpoint carries requests to a model server, whatever its API: keys, extra headers,
// timeouts, retries, the fallback server and warm connections.
package endpoint

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
)

// Endpoint is one back end: a server, and perhaps a second to fall back on.
type Endpoint struct {
	backend    config.Backend
	provider   string
	client     *http.Client
	timeout    time.Duration
	servers    []Server
	configured bool
}

// Server is one of an endpoint's servers.
type Server struct {
	// Base is its base URL.
	Base url.URL
	// Fallback says that it is the second.
	Fallback bool

	key     string
	headers http.Header
	// withheld says why a key that the user has was not given to this server.
	withheld string
}

// Path returns the base URL's path without a final slash.
func (s Server) Path() string { return strings.TrimRight(s.Base.Path, "/") }

// NewClient returns a client that keeps connections open between steps and between runs.
func NewClient() *http.Client {
	return &http.Client{
		Transport: &http.Transport{
			Proxy:               http.ProxyFromEnvironment,
			ForceAttemptHTTP2:   true,
			MaxIdleConnsPerHost: 16,
			IdleConnTimeout:     5 * time.Minute,
			// A ping finds a connection that has died in silence before a step does.
			HTTP2: &http.HTTP2Config{SendPingTimeout: 30 * time.Second, PingTimeout: 5 * time.Second},
		},
	}
}

// New reads a back end's settings. It sends nothing.
func New(cfg config.Config, backend config.Backend, client *http.Client) (*Endpoint, error) {
	// A key goes only to the address that it was configured for, so no redirect is followed.
	staying := *client
	staying.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	e := &Endpoint{backend: backend, provider: cfg.String(backend.Provider), client: &staying, timeout: time.Duration(cfg.Int(backend.Timeout)) * time.Millisecond}
	if cfg.Address(backend) == "" {
		return e, nil
	}
	if problem := cfg.String(backend.KeyFault); problem != "" {
		return nil, fault.New(fault.MissingCredential, "%s", problem).WithHint("%s names a text file that holds the key and nothing else.", backend.APIKeyFile.Name)
	}
	first := Server{key: cfg.String(backend.APIKey), headers: cfg.Headers(backend.Headers), withheld: cfg.String(backend.Withheld)}
	if err := e.add(backend.BaseURL, cfg.Address(backend), first); err != nil {
		return nil, err
	}
	// A default server is a vendor's, which is of no use without a key.
	e.configured = first.key != "" || first.headers.Get("Authorization") != "" || !config.SameServer(cfg.Address(backend), backend.BaseURL.Default)
	if cfg.String(backend.FallbackBaseURL) == "" {
		return e, nil
	}
	// The extra headers may hold a key, so they stay with the first server too.
	return e, e.add(backend.FallbackBaseURL, cfg.String(backend.FallbackBaseURL), Server{Fallback: true, key: cfg.String(backend.FallbackAPIKey)})
}

func (e *Endpoint) add(key *config.Key, address string, server Server) error {
	base, err := url.Parse(address)
	if err != nil || base.Host == "" {
		return fault.New(fault.InvalidArgument, "%s cannot be %q", key.Name, key.Show(address)).WithHint("Give an http or https address.")
	}
	server.Base = *base
	e.servers = append(e.servers, server)
	return nil
}

// Configured reports whether there is a server to ask.
func (e *Endpoint) Configured() bool { return e.configured }

// Servers returns the server and then the fallback, as far as they are set.
func (e *Endpoint) Servers() []Server { return e.servers }

// WithoutFallback returns the endpoint with only its first server.
func (e *Endpoint) WithoutFallback() *Endpoint {
	first := *e
	first.servers = e.servers[:min(1, len(e.servers))]
	return &first
}

// Host names the first server, for messages.
func (e *Endpoint) Host() string {
	if len(e.servers) == 0 {
		return ""
	}
	return e.servers[0].Base.Host
}

// Warm opens a connection to the first server in the background, so that the first step does not wait
// for the handshakes. Its request carries no key.
func (e *Endpoint) Warm(ctx context.Context) {
	if !e.configured {
		return
	}
	root := url.URL{Scheme: e.servers[0].Base.Scheme, Host: e.Host(), Path: "/"}
	go func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
		defer cancel()
		request, err := http.NewRequestWithContext(ctx, http.MethodHead, root.String(), nil)
		if err != nil {
			return
		}
		// A real request will meet any fault again, and report it.
		if response, err := e.client.Do(request); err == nil {
			_ = response.Body.Close()
		}
	}()
}
