package sqlstore

import (
	"cmp"
	"context"
	"slices"
)

// PutOrder implements store.Runs.
func (s *Store) PutOrder(ctx context.Context, owner, id string, order []byte) error {
	_, err := s.change(ctx, "INSERT INTO run_orders (run, data) SELECT serial, $3 FROM runs WHERE owner = $1 AND id = $2 AND state <> 'finished'", owner, id, order)
	return err
}

// TakeOrders implements store.Runs.
func (s *Store) TakeOrders(ctx context.Context, owner, id string, fence int64) (orders [][]byte, err error) {
	type row struct {
		serial int64
		data   []byte
	}
	rows, err := list(ctx, s, func(scan scanner) (r row, err error) {
		err = scan(&r.serial, &r.data)
		return r, err
	}, "DELETE FROM run_orders WHERE run = (SELECT serial FROM runs WHERE owner = $1 AND id = $2 AND fence = $3) RETURNING serial, data", owner, id, fence)
	slices.SortFunc(rows, func(a, b row) int { return cmp.Compare(a.serial, b.serial) })
	for _, r := range rows {
		orders = append(orders, r.data)
	}
	return orders, err
}
