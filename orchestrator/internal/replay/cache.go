package replay

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

// patience bounds each use of the store, which a run can do without.
const patience = 5 * time.Second

// Cache holds the remembered runs. Writes go on behind the runs' backs, in order, and a read waits for
// those before it.
type Cache struct {
	store *store.Lazy

	mu sync.Mutex
	// written is closed once every write so far has ended.
	written chan struct{}
	// failure is that of a write which no run has been told of yet.
	failure error
}

// New returns a cache. It does not open the store yet.
func New(lazy *store.Lazy) *Cache {
	c := &Cache{store: lazy, written: make(chan struct{})}
	close(c.written)
	return c
}

// Terms is whose cache a run uses, and how many entries that may hold.
type Terms struct {
	Owner string
	Limit int
}

// Find returns the player of a run that starts at an address. It has nothing to play if there is no
// entry, or if the store fails.
func (c *Cache) Find(ctx context.Context, terms Terms, spec *saccadev1.RunSpec, start string) *Player {
	p := &Player{cache: c, terms: terms, in: newInputs(spec, start, time.Now())}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	s, err := c.current(ctx)
	if err == nil {
		c.mu.Lock()
		err, c.failure = c.failure, nil
		c.mu.Unlock()
	}
	if p.problem = err; err != nil {
		return p
	}
	for _, id := range slices.Compact([]string{p.in.theseValues, p.in.anyValues}) {
		entry, err := s.GetEntry(ctx, terms.Owner, id)
		if errors.Is(err, store.ErrNotFound) {
			continue
		}
		if p.problem = err; err != nil {
			break
		}
		// An entry that cannot be read, or may lack a step, is as good as none, and this run will take its place.
		var found script
		if json.Unmarshal(entry.Script, &found) == nil && found.Whole && len(found.Moves) > 0 && !slices.ContainsFunc(found.Moves, func(m move) bool { return len(m.Steps) == 0 }) {
			p.id, p.script = id, found
			break
		}
	}
	return p
}

// current returns the store, once it holds all that has been written.
func (c *Cache) current(ctx context.Context) (store.Store, error) {
	select {
	case <-c.pending():
		return c.store.Get(ctx)
	case <-ctx.Done():
		return nil, fault.New(fault.StorageFailed, "the store is busy").WithHint("See whether another program has it locked.")
	}
}

func (c *Cache) pending() <-chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.written
}

func (c *Cache) write(change func(context.Context, store.Store) error) {
	c.enqueue(func(ctx context.Context) {
		s, err := c.store.Get(ctx)
		if err == nil {
			err = change(ctx, s)
		}
		if err != nil {
			slog.Warn("the replay cache was not written", "error", err)
			c.mu.Lock()
			defer c.mu.Unlock()
			c.failure = err
		}
	})
}

func (c *Cache) enqueue(job func(context.Context)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	earlier, done := c.written, make(chan struct{})
	c.written = done
	go func() {
		defer close(done)
		<-earlier
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		job(ctx)
	}()
}

// Flush waits for the writes in hand.
func (c *Cache) Flush() {
	select {
	case <-c.pending():
	case <-time.After(patience):
	}
}
