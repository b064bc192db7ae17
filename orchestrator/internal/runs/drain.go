package runs

import (
	"context"
	"time"

	"github.com/saccade-run/saccade/orchestrator/internal/loop"
)

// closeTime is how long Close waits for the actions in hand, and then for the queue.
const closeTime = 2 * time.Second

// Drain takes no more runs, and returns when those in hand have ended, or ctx has.
func (s *Server) Drain(ctx context.Context) {
	s.stopTaking()
	select {
	case <-s.seats.empty:
	case <-ctx.Done():
	}
}

// Retire takes no more runs if it has none in hand, and reports whether that is so.
func (s *Server) Retire() bool { return s.seats.closeIfFree() }

func (s *Server) stopTaking() {
	s.seats.close()
	s.queue.Pause()
	s.stopSweeping()
}

// Close gives the runs in hand to the next orchestrator or, if their browsers end with this one, ends them.
func (s *Server) Close(handOver bool) {
	s.stopTaking()
	if handOver {
		s.seats.stopAll(loop.ErrLetGo)
	} else {
		s.seats.stopAll(loop.ErrShutdown)
	}
	select {
	case <-s.seats.empty:
	case <-time.After(closeTime):
	}
	s.log.Close()
	ctx, cancel := context.WithTimeout(context.Background(), closeTime)
	defer cancel()
	s.queue.Stop(ctx)
	s.sweeping.Wait()
}
