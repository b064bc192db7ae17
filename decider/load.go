package decider

import (
	"context"
	"sync/atomic"

	"github.com/saccade-run/saccade/services/fault"
)

// waitingPerPlace is how many calls may wait for each one that is worked on.
const waitingPerPlace = 4

// load bounds the calls in hand, each of which holds a page and a request to a model.
type load struct {
	places chan struct{}
	inHand atomic.Int64
}

// enter waits for a place, in order of arrival. The function that it returns gives the place back.
func (l *load) enter(ctx context.Context) (func(), error) {
	most := int64(cap(l.places)) * (1 + waitingPerPlace)
	if l.inHand.Add(1) > most {
		l.inHand.Add(-1)
		return nil, fault.New(fault.ResourceExhausted, "the decider is full: it has %d calls in hand", most).
			WithHint("Try again later. More replicas, or the setting max_decisions, raise the limit.")
	}
	select {
	case l.places <- struct{}{}:
		return func() {
			l.inHand.Add(-1)
			<-l.places
		}, nil
	case <-ctx.Done():
		l.inHand.Add(-1)
		return nil, ctx.Err()
	}
}
