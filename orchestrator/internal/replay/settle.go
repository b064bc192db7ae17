package replay

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

// Succeeded remembers a run that reached its goal. end.Page is the page on which a decider found it done;
// nil if the check, or the replay itself, ended the run.
func (p *Player) Succeeded(end Move) *saccadev1.CacheUse {
	served := p.id != "" && !p.lost && (p.decided == 0 || p.strayed == "")
	switch {
	case p.problem != nil || p.replayed+p.decided == 0:
		return p.Failed(false)
	case served && (end.Page == nil || p.decided > 0):
		p.cache.write(func(ctx context.Context, s store.Store) error {
			return s.TouchEntry(ctx, p.terms.Owner, p.id, time.Now())
		})
		return p.use(saccadev1.CacheOutcome_CACHE_OUTCOME_REPLAYED)
	}
	entry, err := p.in.record(p.moves, end)
	if p.forgone != "" {
		entry, err = store.Entry{}, errors.New(p.forgone)
	}
	if p.id != "" && p.id != entry.ID && (err != nil || p.id == p.in.theseValues) {
		p.drop()
	}
	outcome := saccadev1.CacheOutcome_CACHE_OUTCOME_REMEMBERED
	switch {
	case err != nil:
		p.strayed, outcome = "the run is not remembered, because "+err.Error(), saccadev1.CacheOutcome_CACHE_OUTCOME_MISSED
		if p.id != "" {
			outcome = saccadev1.CacheOutcome_CACHE_OUTCOME_DROPPED
		}
		return p.use(outcome)
	case served: // and a decider has now seen its last page
		outcome, entry.Replays = saccadev1.CacheOutcome_CACHE_OUTCOME_REPLAYED, 1
	case p.id != "":
		outcome = saccadev1.CacheOutcome_CACHE_OUTCOME_REPAIRED
	}
	entry.Owner, p.id = p.terms.Owner, entry.ID
	p.cache.write(func(ctx context.Context, s store.Store) error { return s.PutEntry(ctx, entry, p.terms.Limit) })
	return p.use(outcome)
}

// Failed settles a run that is not to be remembered. If it went wrong on the page, an entry that led it
// there is dropped.
func (p *Player) Failed(onPage bool) *saccadev1.CacheUse {
	switch {
	case p.problem != nil:
		p.strayed = fault.From(p.problem).Explanation()
		return p.use(saccadev1.CacheOutcome_CACHE_OUTCOME_UNAVAILABLE)
	case p.id == "":
		return p.use(saccadev1.CacheOutcome_CACHE_OUTCOME_MISSED)
	case onPage && p.replayed > 0:
		p.drop()
		return p.use(saccadev1.CacheOutcome_CACHE_OUTCOME_DROPPED)
	}
	return p.use(saccadev1.CacheOutcome_CACHE_OUTCOME_KEPT)
}

func (p *Player) drop() {
	id := p.id
	p.cache.write(func(ctx context.Context, s store.Store) error {
		_, err := s.DeleteEntry(ctx, p.terms.Owner, id)
		return err
	})
}

func (p *Player) use(outcome saccadev1.CacheOutcome) *saccadev1.CacheUse {
	return &saccadev1.CacheUse{Outcome: outcome, EntryId: p.id, Detail: cmp.Or(p.strayed, p.doubt)}
}
