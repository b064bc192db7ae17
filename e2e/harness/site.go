package harness

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"sync"
	"testing"
)

// Site serves a test's pages on loopback, and records every request.
type Site struct {
	// ServeMux takes further handlers, for what a fixed page cannot do.
	*http.ServeMux

	address  string
	mu       sync.Mutex
	requests []Request
}

// Request is one request that a site received.
type Request struct {
	Method, Path string
	// Form holds the query and the fields of a posted form.
	Form url.Values
}

// Pages holds HTML by its exact path. The doctype and the encoding are added.
type Pages map[string]string

// NewSite serves pages, whatever the method, until the test ends.
func NewSite(t testing.TB, pages Pages) *Site {
	site := &Site{ServeMux: http.NewServeMux()}
	for path, html := range pages {
		if path == "/" {
			path = "/{$}"
		}
		site.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			_, _ = io.WriteString(w, "<!doctype html>"+html)
		})
	}
	server := serveAtNewAddress(http.HandlerFunc(site.record))
	t.Cleanup(func() {
		_ = server.Listener.Close() // first, or the browser sends a request that was cut off again, and Close waits for it
		server.CloseClientConnections()
		server.Close()
	})
	site.address = server.URL
	return site
}

var usedAddresses sync.Map

// serveAtNewAddress avoids the ports of earlier sites, whose runs the shared daemon remembers.
func serveAtNewAddress(handler http.Handler) *httptest.Server {
	for {
		server := httptest.NewServer(handler)
		if _, used := usedAddresses.LoadOrStore(server.URL, true); !used {
			return server
		}
		defer server.Close() // only afterwards, or it could be given again
	}
}

// URL returns the address of a path.
func (s *Site) URL(path string) string { return s.address + path }

// Received returns the requests for a path so far, in order.
func (s *Site) Received(path string) []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.requests), func(r Request) bool { return r.Path != path })
}

// Await waits for the first request to a path.
func (s *Site) Await(t testing.TB, path string) {
	t.Helper()
	Eventually(t, func() error {
		if len(s.Received(path)) == 0 {
			return fmt.Errorf("no request came to %s", path)
		}
		return nil
	})
}

func (s *Site) record(w http.ResponseWriter, r *http.Request) {
	if err := r.ParseForm(); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	s.mu.Lock()
	s.requests = append(s.requests, Request{Method: r.Method, Path: r.URL.Path, Form: r.Form})
	s.mu.Unlock()
	s.ServeHTTP(w, r)
}
