package runs

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"runtime/debug"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/saccade-run/saccade/orchestrator/internal/loop"
	"github.com/saccade-run/saccade/orchestrator/internal/runlog"
	"github.com/saccade-run/saccade/orchestrator/internal/store"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	recordpb "github.com/saccade-run/saccade/proto/saccade/orchestrator/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/caller"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/telemetry"
	"github.com/saccade-run/saccade/services/words"
)

const defaultRunTimeout = 5 * time.Minute

// driver is a run for as long as this orchestrator holds its lease. It is the loop's Record.
type driver struct {
	server  *Server
	seat    *seat
	journal *runlog.Journal
	lease   *executorpb.Lease
	run     *saccadev1.Run
	terms   *recordpb.Terms
	key     runlog.Key
	// place is nil while the run has none.
	place *place

	// ctx is the seat's, and from enterTrace on has the run's span.
	ctx  context.Context
	span trace.Span
}

func (s *Server) newDriver(seat *seat, journal *runlog.Journal, run *saccadev1.Run, terms *recordpb.Terms) *driver {
	d := &driver{
		server: s, seat: seat, journal: journal, run: run, terms: terms, ctx: seat.ctx,
		lease: &executorpb.Lease{RunId: run.GetId(), Fence: journal.Fence},
	}
	d.heed()
	go func() {
		select {
		case <-journal.Cancelled():
		case <-journal.Over():
		}
		d.heed()
	}()
	return d
}

// heed stops the run if its journal has learnt that it is another's, or cancelled.
func (d *driver) heed() {
	select {
	case <-d.journal.Over():
		d.seat.stop(loop.ErrLetGo)
	default:
	}
	select {
	case <-d.journal.Cancelled():
		d.seat.stop(context.Canceled)
	default:
	}
}

func traceOf(ctx context.Context) map[string]string {
	headers := propagation.MapCarrier{}
	propagation.TraceContext{}.Inject(ctx, headers)
	return headers
}

// enterTrace gives the run the trace and the standing of its request.
func (d *driver) enterTrace() {
	ctx := caller.WithExposed(d.seat.ctx, d.terms.GetExposed())
	ctx = propagation.TraceContext{}.Extract(ctx, propagation.MapCarrier(d.terms.GetTrace()))
	ctx, d.span = otel.Tracer("saccade").Start(ctx, "run", trace.WithAttributes(attribute.String("saccade.run_id", d.run.GetId())))
	if d.span.SpanContext().HasTraceID() {
		d.run.TraceId = d.span.SpanContext().TraceID().String()
	}
	d.ctx = ctx
}

// deadline is when the time is up of a run that has not waited for a person.
func (d *driver) deadline() time.Time {
	return d.run.GetStartTime().AsTime().Add(cmp.Or(d.terms.GetSpec().GetTimeout().AsDuration(), defaultRunTimeout))
}

// Outlast implements loop.Record. A confinement would otherwise end at the first deadline.
func (d *driver) Outlast(until time.Time) error {
	ctx, cancel := context.WithDeadline(d.ctx, until)
	defer cancel()
	return d.place.prolong(ctx, d.terms)
}

// Lend implements loop.Record.
func (d *driver) Lend(lent bool) error { return d.place.hold.Lend(d.ctx, lent) }

// Note implements loop.Record.
func (d *driver) Note(progress *recordpb.Progress, events ...*saccadev1.RunEvent) {
	progress.Terms = d.terms
	d.journal.Note(d.key, d.place.session.ID, progress, events...)
}

// Commit implements loop.Record.
func (d *driver) Commit() {
	_ = d.journal.Commit() // after a failure the journal is over
	d.heed()
}

// drive pursues the run until it ends or is let go.
func (d *driver) drive(pursuit *loop.Loop) {
	go d.watchBrowser(d.ctx, d.place.session)
	result := pursue(d.ctx, pursuit)
	if errors.Is(context.Cause(d.ctx), loop.ErrLetGo) {
		d.letGo()
		return
	}
	d.finish(result)
}

// pursue keeps a bug in one run from taking the other runs, and the process, with it.
func pursue(ctx context.Context, pursuit *loop.Loop) (result *saccadev1.Run) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.ErrorContext(ctx, "panic", "run", pursuit.Run.GetId(), "cause", cause, "stack", string(debug.Stack()))
			result = pursuit.Run
			result.Reason, result.Detail = saccadev1.Reason_REASON_ACTION_FAILED, "this is a bug in Saccade; the daemon's log has the stack"
		}
	}()
	return pursuit.Pursue(ctx)
}

// letGo leaves the run to its next holder.
func (d *driver) letGo() {
	d.place.handOver()
	if err := d.journal.HandOver(); err != nil && !errors.Is(err, store.ErrFenced) {
		slog.ErrorContext(d.ctx, "a run waits for the store to come back", "run", d.run.GetId(), "error", err)
		return
	}
	slog.InfoContext(d.ctx, "run let go", "run", d.run.GetId())
}

// finish stores the result. The session is left only then, for until then it may be a successor's.
func (d *driver) finish(result *saccadev1.Run) {
	result.State, result.EndTime = saccadev1.RunState_RUN_STATE_FINISHED, cmp.Or(result.GetEndTime(), timestamppb.Now())
	if err := d.journal.Finish(result); err != nil {
		d.letGo()
		return
	}
	telemetry.RunEnded(d.ctx, result)
	if d.span != nil {
		d.span.SetAttributes(attribute.String("saccade.reason", words.Enum(result.GetReason())), attribute.Int("saccade.steps", int(result.GetSteps())))
		if use := result.GetCache(); use != nil {
			d.span.SetAttributes(attribute.String("saccade.cache", words.Enum(use.GetOutcome())))
		}
	}
	if result.GetReason() == saccadev1.Reason_REASON_BROWSER_LOST {
		d.journal.Close() // the watchers need not wait for a silent executor
	}
	if d.place != nil {
		d.place.leave(d.ctx, result)
	}
}

// close ends this orchestrator's dealings with the run. failure is why it could not begin, if so.
func (d *driver) close(failure error) {
	if d.span != nil {
		if failure != nil {
			d.span.SetStatus(codes.Error, string(fault.From(failure).Code))
		}
		d.span.End()
	}
	d.seat.leave()
	d.journal.Close()
}
