package gateway

import (
	"net/http"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/propagation"

	"github.com/saccade-run/saccade/gateway/internal/agent"
	"github.com/saccade-run/saccade/gateway/internal/console"
	"github.com/saccade-run/saccade/gateway/internal/rest"
	"github.com/saccade-run/saccade/services/httpdoor"
)

// HTTP returns the gateway's HTTP side, behind a door: the JSON API, its OpenAPI document, MCP and the console.
func (s *Service) HTTP(door httpdoor.Door) (*http.ServeMux, error) {
	self, err := s.options.Network.Dial(s.options.Self)
	if err != nil {
		return nil, err
	}
	api, err := rest.New(self)
	if err != nil {
		return nil, err
	}
	routes := http.NewServeMux()
	routes.Handle("GET /openapi.json", door.GuardPlace(http.HandlerFunc(rest.Document)))
	for _, route := range []string{"GET /{$}", "GET /console.js", "GET /console.css"} {
		routes.Handle(route, door.GuardPlace(console.Files()))
	}
	routes.Handle("/mcp", door.Guard(agent.NewHTTP(s.api)))
	routes.Handle("/", door.Guard(inCallersTrace(api)))
	return routes, nil
}

func inCallersTrace(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next.ServeHTTP(w, r.WithContext(otel.GetTextMapPropagator().Extract(r.Context(), propagation.HeaderCarrier(r.Header))))
	})
}
