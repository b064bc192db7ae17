package host

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"
)

// ServeWeb serves HTTP at HOST:PORT, with TLS unless that is nil, and returns the address as a URL. The
// handler does its own guarding.
func (h *Host) ServeWeb(ctx context.Context, address string, secure *tls.Config, handler http.Handler) (string, error) {
	listener, err := h.network.Listen(ctx, address)
	if err != nil {
		return "", err
	}
	// There is no limit on writing, since a run's events take as long as the run.
	server := &http.Server{
		Handler: handler, TLSConfig: secure.Clone(), MaxHeaderBytes: 16 << 10, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute,
		ErrorLog: slog.NewLogLogger(slog.Default().Handler(), slog.LevelDebug),
	}
	url, serve := "http://"+listener.Addr().String(), server.Serve
	if secure != nil {
		url, serve = "https://"+listener.Addr().String(), func(l net.Listener) error { return server.ServeTLS(l, "", "") }
	}
	h.mu.Lock()
	h.webs = append(h.webs, server)
	h.mu.Unlock()
	go func() {
		if err := serve(listener); !errors.Is(err, http.ErrServerClosed) {
			h.fail(fmt.Errorf("%s stopped serving: %w", url, err))
		}
	}()
	slog.InfoContext(ctx, "serving HTTP", "url", url)
	return url, nil
}

// stopWebs gives the requests in hand some time to finish, and then cuts them off.
func (h *Host) stopWebs(patience time.Duration) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, server := range h.webs {
		if server.Shutdown(ctx) != nil {
			_ = server.Close()
		}
	}
}

// ServePlainWeb is ServeWeb without TLS, for a port on loopback.
func (h *Host) ServePlainWeb(ctx context.Context, address string, handler http.Handler) (string, error) {
	return h.ServeWeb(ctx, address, nil, handler)
}
