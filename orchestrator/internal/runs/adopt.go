package runs

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/saccade-run/saccade/orchestrator/internal/directory"
	"github.com/saccade-run/saccade/orchestrator/internal/loop"
	"github.com/saccade-run/saccade/orchestrator/internal/runlog"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	recordpb "github.com/saccade-run/saccade/proto/saccade/orchestrator/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/caller"
	"github.com/saccade-run/saccade/services/fault"
)

// sweep carries on the runs whose lease has lapsed. Every orchestrator looks for itself: a periodic job
// would wait for the election of a leader, who may be the one that died.
func (s *Server) sweep(ctx context.Context) {
	beat := time.NewTicker(min(s.lease/4, time.Second))
	defer beat.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-beat.C:
		}
		lapsed, _ := s.log.Lapsed(ctx) // the queue reports a store that is away
		for _, run := range lapsed {
			// Such a run has a browser already, and is not to wait behind new ones.
			if seat, err := s.seats.takeExtra(caller.WithOwner(ctx, run.Owner)); err == nil {
				go s.adoptQuietly(seat, run.ID)
			}
		}
	}
}

func (s *Server) adoptQuietly(seat *seat, id string) {
	if err := s.adopt(seat, id); err != nil {
		slog.InfoContext(seat.ctx, "a run waits for another try", "run", id, "error", err)
	}
}

// adopt claims a run that has no holder, and drives it to its end. After an error it still has none.
func (s *Server) adopt(seat *seat, id string) error {
	defer seat.leave()
	claimed, err := s.log.Claim(seat.ctx, id)
	if claimed == nil {
		return err
	}
	d := s.newDriver(seat, claimed.Journal, claimed.Run, claimed.Terms)
	defer d.close(nil)
	switch {
	case claimed.Checkpoint != nil:
		return d.resume(claimed.Checkpoint)
	case claimed.Terms == nil: // its caller was never told of it
		return claimed.Delete()
	case errors.Is(context.Cause(seat.ctx), context.Canceled):
		d.run.Reason, d.run.Detail = saccadev1.Reason_REASON_CANCELLED, "the run was cancelled before it began"
		d.finish(d.run)
		return nil
	}
	return d.startQueued()
}

// resume carries a run on from its checkpoint. One that is cancelled or out of time is resumed too, to
// learn what became of its last action.
func (d *driver) resume(checkpoint *recordpb.Checkpoint) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(d.ctx), mostSilences*d.server.lease/2)
	defer cancel()
	session, progress, err := d.rejoin(ctx, checkpoint)
	if err == nil {
		d.terms, d.run = progress.GetTerms(), progress.GetRun()
		d.place = newPlace(d.server.options.Directory, d.lease, d.terms.GetSpec())
		d.place.session = session
		err = d.place.reserve(ctx, session.Name)
	}
	switch {
	case progress == nil && err != nil && !fault.Is(err, fault.PermissionDenied) && !fault.Is(err, fault.StorageFailed):
		d.finish(loop.Abandon(d.run, checkpoint.GetInFlight(), err))
		return nil
	case err != nil: // the lease is left to lapse, which paces the tries
		return err
	}
	settings, err := d.server.options.Config.For(d.terms.GetSettings())
	if err != nil {
		d.place.handOver()
		return err
	}
	d.run.Resumes++
	d.enterTrace()
	pursuit := loop.Resume(d.task(d.terms, settings), progress)
	slog.InfoContext(d.ctx, "run resumed", "run", d.run.GetId(), "steps", d.run.GetSteps())
	d.Note(pursuit.Progress(), &saccadev1.RunEvent{Kind: &saccadev1.RunEvent_Resumed{Resumed: pursuit.Standing()}})
	d.drive(pursuit)
	return nil
}

// rejoin finds the run's session, bars the last holder from it, and opens the checkpoint with the key that it kept.
func (d *driver) rejoin(ctx context.Context, checkpoint *recordpb.Checkpoint) (session directory.Session, progress *recordpb.Progress, err error) {
	var held *executorpb.HoldRunResponse
	for {
		held, err = directory.With(ctx, d.server.options.Directory, d.run.GetSession(), func(found directory.Session) (*executorpb.HoldRunResponse, error) {
			session = found
			session.ID = checkpoint.GetSessionId() // a later opening of the name will not do
			return session.Client.HoldRun(ctx, &executorpb.HoldRunRequest{SessionId: session.ID, Lease: d.lease})
		})
		if !fault.Is(err, fault.Unavailable) {
			break
		}
		select {
		case <-ctx.Done():
			return session, nil, err
		case <-time.After(d.server.lease / 10):
		}
	}
	if err != nil {
		return session, nil, err
	}
	if len(held.GetCheckpointKey()) != len(d.key) {
		return session, nil, fault.New(fault.SessionNotFound, "it no longer knows the run")
	}
	d.key = runlog.Key(held.GetCheckpointKey())
	progress, err = d.key.Open(checkpoint)
	return session, progress, err
}
