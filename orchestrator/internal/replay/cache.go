// Package replay remembers the plan of a run that has succeeded, for the next run of its goal to start with.
package replay

import (
	"context"
	"errors"
	"slices"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Source is how a decider spells itself while it follows a remembered plan.
const Source = "replay"

// Cache holds the remembered plans.
type Cache struct{ store *store.Behind }

// New returns a cache. It does not open the store yet.
func New(lazy *store.Lazy) *Cache { return &Cache{store.NewBehind(lazy, "the replay cache")} }

// Flush waits for the writes in hand.
func (c *Cache) Flush() { c.store.Flush() }

// Terms is whose cache a run uses, and how many entries that may hold.
type Terms struct {
	Owner string
	Limit int
}

// Recall is one run's dealings with the cache.
type Recall struct {
	cache *Cache
	terms Terms
	in    inputs
	// id is that of the entry found, and start what it holds. problem is why the store could not be asked.
	id      string
	start   *deciderv1.Progress
	problem error
	// unplayable lists the run's entries that hold no plan, as those of the first release do not.
	unplayable []string
	// forgone says why the run is not to be remembered, if it is not.
	forgone string
}

// Find looks for the entry of a run that starts at an address. If the store fails, there is none.
func (c *Cache) Find(ctx context.Context, terms Terms, spec *saccadev1.RunSpec, start string) *Recall {
	r := &Recall{cache: c, terms: terms, in: newInputs(spec, start)}
	ctx, cancel := context.WithTimeout(ctx, store.Patience)
	defer cancel()
	s, err := c.store.Current(ctx)
	if err == nil {
		err = c.store.TakeFailure()
	}
	if r.problem = err; err != nil {
		return r
	}
	for _, id := range slices.Compact([]string{r.in.theseValues, r.in.anyValues}) {
		entry, err := s.GetEntry(ctx, terms.Owner, id)
		if errors.Is(err, store.ErrNotFound) {
			continue
		}
		if r.problem = err; err != nil {
			break
		}
		if r.start = r.in.open(entry.Script); r.start != nil {
			r.id = id
			break
		}
		r.unplayable = append(r.unplayable, id)
	}
	return r
}

// From returns the recall of the same run, had it started at another address.
func (r *Recall) From(ctx context.Context, spec *saccadev1.RunSpec, start string) *Recall {
	moved := r.cache.Find(ctx, r.terms, spec, start)
	moved.forgone = r.forgone
	return moved
}

// Start returns the progress that the run begins with; nil if nothing is remembered.
func (r *Recall) Start() *deciderv1.Progress { return r.start }
