package replay

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

// Forgo keeps the run from being remembered.
func (r *Recall) Forgo(because string) { r.forgone = cmp.Or(r.forgone, because) }

// Success is how a run reached its goal.
type Success struct {
	// Progress is the decider's last.
	Progress *deciderv1.Progress
	// ByCheck says that the check ended it, and no decider found it done.
	ByCheck bool
	// CutShort says that not all the actions of its last decision were delivered, so its plan may claim too much.
	CutShort bool
}

// Succeeded remembers a run, or counts it as a replay.
func (r *Recall) Succeeded(run Success) *saccadev1.CacheUse {
	if r.problem != nil {
		return r.Failed(false)
	}
	if id := r.id; id != "" && run.Progress.GetRemembered() && r.forgone == "" {
		r.cache.store.Write(func(ctx context.Context, s store.Store) error {
			return s.TouchEntry(ctx, r.terms.Owner, id, time.Now())
		})
		return r.use(saccadev1.CacheOutcome_CACHE_OUTCOME_REPLAYED, "")
	}
	entry, err := r.entry(run)
	if err != nil {
		outcome := saccadev1.CacheOutcome_CACHE_OUTCOME_MISSED
		if r.id != "" {
			outcome = saccadev1.CacheOutcome_CACHE_OUTCOME_DROPPED
			r.drop(r.id)
		}
		return r.use(outcome, "the run is not remembered, because "+err.Error())
	}
	outcome := saccadev1.CacheOutcome_CACHE_OUTCOME_REMEMBERED
	if r.id != "" {
		outcome = saccadev1.CacheOutcome_CACHE_OUTCOME_REPAIRED
	}
	replaced := r.unplayable
	if r.id == r.in.theseValues { // one for any values may still serve the others
		replaced = append(replaced, r.id)
	}
	for _, id := range replaced {
		if id != entry.ID {
			r.drop(id)
		}
	}
	entry.Owner, r.id = r.terms.Owner, entry.ID
	r.cache.store.Write(func(ctx context.Context, s store.Store) error { return s.PutEntry(ctx, entry, r.terms.Limit) })
	return r.use(outcome, "")
}

// entry returns what to store of a run, or why nothing is.
func (r *Recall) entry(run Success) (store.Entry, error) {
	switch {
	case r.forgone != "":
		return store.Entry{}, errors.New(r.forgone)
	case len(run.Progress.GetPlan().GetSteps()) == 0:
		return store.Entry{}, errors.New("its decider gave no plan")
	case run.CutShort:
		return store.Entry{}, errors.New("not all of its last actions were made")
	}
	return r.in.record(&deciderv1.Progress{Plan: run.Progress.GetPlan(), Notes: run.Progress.GetNotes(), Partial: run.ByCheck})
}

// Failed settles a run that is not to be remembered. misled says that it went wrong on a page to which the
// remembered plan had led it.
func (r *Recall) Failed(misled bool) *saccadev1.CacheUse {
	switch {
	case r.problem != nil:
		return r.use(saccadev1.CacheOutcome_CACHE_OUTCOME_UNAVAILABLE, fault.From(r.problem).Explanation())
	case r.id == "":
		return r.use(saccadev1.CacheOutcome_CACHE_OUTCOME_MISSED, "")
	case misled:
		r.drop(r.id)
		return r.use(saccadev1.CacheOutcome_CACHE_OUTCOME_DROPPED, "")
	}
	return r.use(saccadev1.CacheOutcome_CACHE_OUTCOME_KEPT, "")
}

func (r *Recall) drop(id string) {
	r.cache.store.Write(func(ctx context.Context, s store.Store) error {
		_, err := s.DeleteEntry(ctx, r.terms.Owner, id)
		return err
	})
}

func (r *Recall) use(outcome saccadev1.CacheOutcome, detail string) *saccadev1.CacheUse {
	return &saccadev1.CacheUse{Outcome: outcome, EntryId: r.id, Detail: detail}
}
