package runs

import (
	"cmp"
	"context"
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/saccade-run/saccade/orchestrator/internal/loop"
	"github.com/saccade-run/saccade/orchestrator/internal/policy"
	"github.com/saccade-run/saccade/orchestrator/internal/replay"
	"github.com/saccade-run/saccade/orchestrator/internal/runlog"
	"github.com/saccade-run/saccade/orchestrator/internal/sitemap"
	deciderv1 "github.com/saccade-run/saccade/proto/saccade/decider/v1"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/caller"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/phase"
)

// begin brings a run to its start page, and stores that it has begun. After an error it has no place.
func (d *driver) begin(request asked) (*loop.Loop, error) {
	run := d.run
	run.State, run.StartTime, run.Phases = saccadev1.RunState_RUN_STATE_RUNNING, timestamppb.Now(), map[string]float64{}
	d.enterTrace()
	d.place = newPlace(d.server.options.Directory, d.lease, request.GetSpec())
	pursuit, err := d.prepare(request)
	if fault.Is(err, fault.SessionNotFound) && request.GetSpec().GetUrl() != "" { // the run had opened it, and can again
		err = fault.New(fault.Unavailable, "session %q was lost before the run's first step", run.GetSession()).WithHint("Try again.")
	}
	if err == nil {
		d.Note(pursuit.Progress(), &saccadev1.RunEvent{Kind: &saccadev1.RunEvent_Started{Started: proto.CloneOf(run)}})
	}
	// A failed start writes too, to learn whether the session is still ours to close.
	if lost := d.journal.Commit(); lost != nil {
		d.seat.stop(loop.ErrLetGo)
		d.place.handOver()
		d.place = nil
		return nil, cmp.Or(err, lost)
	}
	if err != nil {
		d.place.abandon(d.ctx)
		d.place = nil
	}
	return pursuit, err
}

// prepare does all that can fail for a fault of the caller's, cheapest first.
func (d *driver) prepare(request asked) (*loop.Loop, error) {
	ctx, cancel := context.WithDeadline(d.ctx, d.deadline())
	defer cancel()
	options, run, spec := d.server.options, d.run, request.GetSpec()
	settings, err := options.Config.For(request.GetSettings())
	if err != nil {
		return nil, err
	}
	ready, err := loop.AskDecider(ctx, d.server.lease, options.Decider.Prepare, &deciderv1.PrepareRequest{
		Options: spec.GetDecider(), Settings: config.Narrow(request.GetSettings(), config.Decider), Extract: spec.GetExtract(),
	})
	if err != nil && !fault.Is(err, fault.Unimplemented) {
		return nil, err
	}
	if (spec.GetPlan() != nil || spec.GetLookAround()) && !ready.GetRunsPlans() {
		return nil, fault.New(fault.InvalidArgument, "this server's decider neither carries out plans nor looks around").
			WithHint("Give a goal in plain words, or use a decider whose Prepare answers runs_plans.")
	}
	in, err := d.server.admit(ctx, spec, d.server.lease)
	if err != nil {
		return nil, err
	}
	if err := d.place.take(ctx, run, request); err != nil {
		return nil, err
	}
	session := d.place.session
	run.Goal, d.key, d.terms = policy.Title(in.spec), runlog.NewKey(), proto.CloneOf(d.terms) // a queued run's are its request
	d.terms.Spec, d.terms.Latitude, d.terms.Suspects = in.spec, in.latitude, in.suspects
	d.terms.StartUrl = in.tokens.Hide(cmp.Or(spec.GetUrl(), run.GetUrl()))
	d.terms.Tokens = in.tokens.Found()
	if err := d.declareSecrets(ctx, spec.GetSecrets(), in.found); err != nil {
		return nil, err
	}
	if err := d.stageFiles(ctx, spec.GetFiles()); err != nil {
		return nil, err
	}
	task := d.task(request, settings) // which starts to load the map
	if _, err := session.Client.HoldRun(ctx, &executorpb.HoldRunRequest{SessionId: session.ID, Lease: d.lease, CheckpointKey: d.key[:]}); err != nil {
		return nil, err
	}
	if !spec.GetNoCache() && policy.HasGoal(spec) && ready.GetRunsPlans() {
		finding, done := phase.Times(run.Phases).Start(ctx, "replay")
		terms := replay.Terms{Owner: caller.Owner(ctx), Limit: settings.Int(config.CacheEntries)}
		task.Replay = options.Cache.Find(finding, terms, in.spec, d.terms.GetStartUrl())
		done()
	}
	return loop.New(ctx, task)
}

func (d *driver) task(request asked, settings config.Config) loop.Task {
	spec := d.terms.GetSpec()
	return loop.Task{
		Run: d.run, Spec: spec, Terms: d.terms, Session: d.place.session, Lease: d.lease, Record: d, Outage: d.server.lease,
		Deadline: d.deadline(), Orders: d.journal.Orders(), Site: d.site(),
		Policy: &executorpb.Policy{
			GuardDangerous: !spec.GetAllowDangerous(),
			StayInField:    d.terms.GetLatitude().GetOpenField(),
			DangerousWords: slices.Concat(settings.List(config.DangerousWords), spec.GetDangerousWords()),
		},
		Observer: d.server.options.Observer, Decider: d.server.options.Decider,
		DeciderSettings: config.Narrow(request.GetSettings(), config.Decider),
	}
}

// site goes by the run's first page, wherever its start address has redirected to.
func (d *driver) site() *sitemap.Site {
	first, spec := d.run.GetUrl(), d.terms.GetSpec()
	if history := d.run.GetHistory(); len(history) > 0 {
		first = history[0].GetUrl()
	}
	if spec.GetNoCache() || !policy.HasAim(spec) {
		return sitemap.Unkept(first)
	}
	return d.server.options.Maps.Open(caller.Owner(d.ctx), first)
}
