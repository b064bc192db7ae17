package runlog

import (
	"context"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/caller"
)

// mostOrders bounds the orders that wait for a run which is busy. Each caller waits for the effect of its own.
const mostOrders = 64

// Order tells a run's holder what a person wants. A holder elsewhere hears of it within a second.
func (l *Log) Order(ctx context.Context, order *saccadev1.SteerRunRequest) error {
	if j := l.journal(ctx, order.GetRunId()); j != nil {
		j.deliver(order)
		return nil
	}
	s, err := l.store.Get(ctx)
	if err != nil {
		return err
	}
	return s.PutOrder(ctx, caller.Owner(ctx), order.GetRunId(), encode(order))
}

// Orders has the orders for the run, in the order of their coming.
func (j *Journal) Orders() <-chan *saccadev1.SteerRunRequest { return j.orders }

func (j *Journal) deliver(order *saccadev1.SteerRunRequest) {
	select {
	case j.orders <- order:
	default:
	}
}

// fetchOrders leaves what it cannot fetch for the next time.
func (j *Journal) fetchOrders() {
	ctx, cancel := context.WithTimeout(context.Background(), j.log.lease/4)
	defer cancel()
	s, err := j.log.store.Get(ctx)
	if err != nil {
		return
	}
	stored, _ := s.TakeOrders(ctx, j.owner, j.id, j.Fence)
	for _, data := range stored {
		if order, err := decode[saccadev1.SteerRunRequest](data); err == nil {
			j.deliver(order)
		}
	}
}
