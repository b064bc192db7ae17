package gateway

import (
	"cmp"
	"context"
	"log/slog"
	"net/url"
	"sync"

	"github.com/saccade-run/saccade/gateway/internal/extension"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/httpdoor"
	"github.com/saccade-run/saccade/services/token"
)

// desk is the loopback port on which the daemon serves its own user's console and extension, once asked to.
type desk struct {
	mu   sync.Mutex
	url  *url.URL
	ring *token.Ring
}

// AwaitExtension opens the port that a paired extension knows, if there is one.
func (s *Service) AwaitExtension(ctx context.Context) {
	if s.pairing().Port() == "" {
		return
	}
	if err := s.openDesk(ctx); err != nil {
		slog.WarnContext(ctx, "the extension cannot connect", "error", err)
	}
}

func (s *Service) pairing() extension.Pairing { return extension.Pairing(s.options.Home.Pairing()) }

func (s *Service) openDesk(ctx context.Context) error {
	d := &s.desk
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.url != nil {
		return nil
	}
	var err error
	if d.ring, err = token.Callers(config.Config{}, s.options.Home, true); err != nil {
		return err
	}
	routes, err := s.HTTP(httpdoor.Door{Ring: d.ring})
	if err != nil {
		return err
	}
	routes.Handle("GET /extension/", extension.New(extension.Options{
		Sessions: s.api.Sessions, Runs: s.api.Runs, Pairing: s.pairing(), Settings: s.lent.Load,
	}))
	address, err := s.options.ServeLocally(ctx, "127.0.0.1:"+cmp.Or(s.pairing().Port(), "0"), routes)
	if err != nil { // another program has the port, so the extension has to be paired again
		address, err = s.options.ServeLocally(ctx, "127.0.0.1:0", routes)
	}
	if err == nil {
		d.url, err = url.Parse(address)
	}
	return err
}

func (s *Service) openConsole(ctx context.Context, request *saccadev1.OpenConsoleRequest) (*saccadev1.OpenConsoleResponse, error) {
	if _, err := (config.Source{File: s.options.Home.ConfigFile}).For(request.GetSettings()); err != nil {
		return nil, err
	}
	if err := s.openDesk(ctx); err != nil {
		return nil, err
	}
	s.lent.Store(request.GetSettings())
	response := &saccadev1.OpenConsoleResponse{Url: s.desk.url.String() + "/#token=" + s.desk.ring.First()}
	var err error
	if request.GetUnpair() {
		err = s.pairing().Revoke()
	}
	if request.GetPair() && err == nil {
		response.PairingCode, err = s.pairing().Offer(s.desk.url.Port())
	}
	return response, err
}
