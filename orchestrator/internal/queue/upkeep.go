package queue

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/saccade-run/saccade/orchestrator/internal/store"
)

const (
	// upkeepQueue has workers of its own, so that its jobs do not wait behind runs.
	upkeepQueue  = "upkeep"
	requeueEvery = 5 * time.Second
	// claimTime is how long a run may be on its way into the queue, or from the queue to its claim.
	claimTime = 3 * time.Second
	batch     = 500
)

// upkeep is the periodic jobs. One orchestrator, which River elects, schedules them for all.
type upkeep struct {
	store     store.Store
	retention time.Duration
}

type (
	requeueJob struct{}
	pruneJob   struct{}
)

func (requeueJob) Kind() string { return "requeue" }
func (pruneJob) Kind() string   { return "prune" }

func (u upkeep) schedule(workers *river.Workers) []*river.PeriodicJob {
	river.AddWorker(workers, river.WorkFunc(u.requeue))
	river.AddWorker(workers, river.WorkFunc(u.prune))
	jobs := []*river.PeriodicJob{every(requeueEvery, requeueJob{})}
	if u.retention > 0 {
		jobs = append(jobs, every(min(max(u.retention, time.Second), time.Hour), pruneJob{}))
	}
	return jobs
}

func every(interval time.Duration, job river.JobArgs) *river.PeriodicJob {
	return river.NewPeriodicJob(river.PeriodicInterval(interval), func() (river.JobArgs, *river.InsertOpts) {
		return job, &river.InsertOpts{Queue: upkeepQueue, MaxAttempts: 1}
	}, &river.PeriodicJobOpts{RunOnStart: true})
}

// prune deletes in batches, between which runs get their turn at the store.
func (u upkeep) prune(ctx context.Context, _ *river.Job[pruneJob]) (err error) {
	if u.retention == 0 { // an orchestrator with another setting scheduled it
		return nil
	}
	for n := batch; n == batch; {
		if n, err = u.store.PruneRuns(ctx, u.retention, batch); err != nil {
			return err
		}
	}
	return u.store.PrunePlacements(ctx, max(u.retention, 24*time.Hour)) // a session may still be in use
}

// requeue gives a job to each queued run without one: its orchestrator died before it added the job or
// after it took it, or put the run back.
func (u upkeep) requeue(ctx context.Context, _ *river.Job[requeueJob]) error {
	runs, err := u.store.UnheldRuns(ctx, claimTime, batch)
	if err != nil {
		return err
	}
	jobless := map[runJob]bool{}
	for _, run := range runs {
		if run.State == store.Queued {
			jobless[runJob{run.Owner, run.ID}] = true
		}
	}
	client := river.ClientFromContext[*sql.Tx](ctx)
	if err := strikeOff(ctx, client, jobless); err != nil {
		return err
	}
	for _, run := range runs {
		if job := (runJob{run.Owner, run.ID}); jobless[job] {
			if _, err := client.Insert(ctx, job, &river.InsertOpts{Priority: overdue}); err != nil {
				return err
			}
		}
	}
	return nil
}

// strikeOff removes the runs that have a job which is waiting, or has only just been taken.
func strikeOff(ctx context.Context, client *river.Client[*sql.Tx], runs map[runJob]bool) error {
	page := river.NewJobListParams().Kinds(runJob{}.Kind()).First(batch).
		States(rivertype.JobStateAvailable, rivertype.JobStateScheduled, rivertype.JobStateRunning)
	for more := true; more && len(runs) > 0; {
		listed, err := client.JobList(ctx, page)
		if err != nil {
			return err
		}
		for _, job := range listed.Jobs {
			var run runJob
			if err := json.Unmarshal(job.EncodedArgs, &run); err != nil {
				return err
			}
			if job.State != rivertype.JobStateRunning || time.Since(*job.AttemptedAt) < claimTime {
				delete(runs, run)
			}
		}
		page, more = page.After(listed.LastCursor), len(listed.Jobs) == batch
	}
	return nil
}
