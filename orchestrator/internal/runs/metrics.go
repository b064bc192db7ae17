package runs

import (
	"context"

	"github.com/saccade-run/saccade/services/telemetry"
)

// measure offers the number of active runs to scrapes.
func (s *Server) measure() {
	telemetry.Gauge("saccade.runs.active", "Runs that this orchestrator drives.", func(context.Context) (int, error) {
		return s.seats.count(), nil
	})
}
