package runs

import (
	"cmp"
	"context"

	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/orchestrator/internal/directory"
	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/phase"
)

// place is the session that a run has to itself.
type place struct {
	directory *directory.Directory
	lease     *executorpb.Lease
	// name is known before the session is, and hold is nil until the name is reserved.
	name    string
	session directory.Session
	hold    *directory.Hold
	// private is set for a session that was opened for the run alone, and kept if it should outlast it.
	private, kept bool
	// confinedBy is the run's id, if it has allowed origins.
	confinedBy string
}

func newPlace(dir *directory.Directory, lease *executorpb.Lease, spec *saccadev1.RunSpec) *place {
	return &place{
		directory: dir, lease: lease, confinedBy: confiner(lease.GetRunId(), spec),
		private: spec.GetSession() == "" && spec.GetUrl() != "", kept: spec.GetKeepSession(),
	}
}

// take chooses a run's session and brings it to the start page, and notes both in the run. After an error
// the place has to be abandoned.
func (p *place) take(ctx context.Context, run *saccadev1.Run, request asked) (err error) {
	ctx, end := phase.Times(run.Phases).Start(ctx, "open")
	defer end()
	run.Session = cmp.Or(request.GetSpec().GetSession(), inputs.DefaultSession)
	if p.private {
		run.Session = "run-" + run.GetId()
	}
	if err := p.reserve(ctx, run.GetSession()); err != nil {
		return err
	}
	if request.GetSpec().GetUrl() != "" {
		return p.open(ctx, run, request)
	}
	if run.Url, err = p.join(ctx, request); err != nil {
		return err
	}
	return p.confine(ctx, run, request)
}

func (p *place) reserve(ctx context.Context, name string) (err error) {
	p.name = name
	p.hold, err = p.directory.Reserve(ctx, directory.Claim{Session: name, Run: p.lease.GetRunId(), Disposable: p.private && !p.kept})
	return err
}

// join takes a session that is open, and returns its address.
func (p *place) join(ctx context.Context, request asked) (string, error) {
	spec := request.GetSpec()
	page, err := directory.With(ctx, p.directory, spec.GetSession(), func(session directory.Session) (*executorpb.GetPageResponse, error) {
		p.session = session
		return session.Client.GetPage(ctx, &executorpb.GetPageRequest{SessionId: session.ID, Timeout: spec.GetActionTimeout()})
	})
	if spec.GetSession() == "" && fault.Is(err, fault.SessionNotFound) {
		return "", fault.New(fault.InvalidArgument, "there is no page to work on: no URL was given, and the default session is not open").
			WithHint("Give --url URL, or open a page first with `saccade open URL`.")
	}
	if err == nil {
		err = p.adjust(ctx, request)
	}
	return page.GetUrl(), err
}

// adjust applies a run's options to the open session that it has joined. Of the settings only the
// endpoint and the network's go along, for a choice of browser could start the session anew, without its page.
func (p *place) adjust(ctx context.Context, request asked) error {
	options, endpoint := request.GetSpec().GetSessionOptions(), request.GetSettings().GetValues()[config.CDPEndpoint.Name]
	if options.GetViewport() == nil && !options.GetKeepViewport() && endpoint == "" {
		return nil
	}
	values := networkSettings(request)
	values[config.CDPEndpoint.Name] = endpoint
	var err error
	p.session, _, err = p.directory.Open(ctx, &saccadev1.OpenSessionRequest{
		Session: p.session.Name, Options: options, Timeout: request.GetSpec().GetActionTimeout(),
		Settings: &saccadev1.Settings{Values: values},
	})
	return err
}

// open loads the start page, and notes in the run where it came to rest and what it was kept from.
func (p *place) open(ctx context.Context, run *saccadev1.Run, request asked) error {
	spec := request.GetSpec()
	ctx = directory.WithLease(directory.WithConfinement(ctx, p.confinement(ctx, spec, spec.GetUrl())), p.lease)
	options := &saccadev1.SessionOptions{Ephemeral: p.private}
	proto.Merge(options, spec.GetSessionOptions())
	session, opened, err := p.hold.Open(ctx, &saccadev1.OpenSessionRequest{
		Session: run.GetSession(), Url: spec.GetUrl(), Options: options, Timeout: spec.GetActionTimeout(), Settings: request.GetSettings(),
	})
	p.session = session
	run.Url, run.Blocked = opened.GetReceipt().GetUrl(), opened.GetReceipt().GetBlocked()
	return err
}

// abandon gives up the place of a run that did not start, leaving no session that it opened.
func (p *place) abandon(ctx context.Context) {
	if p.hold == nil {
		return
	}
	p.unconfineNamed(ctx)
	p.hold.Abandon(p.session)
}

// handOver leaves the session as it is, for the run's next holder.
func (p *place) handOver() {
	if p != nil && p.hold != nil {
		p.hold.HandOver()
	}
}

// leave gives up the place of a run that has ended. A failed run's private session stays to be looked at.
func (p *place) leave(ctx context.Context, result *saccadev1.Run) {
	reason := result.GetReason()
	discard := result.GetSuccess() || reason == saccadev1.Reason_REASON_DRY_RUN || reason == saccadev1.Reason_REASON_BROWSER_LOST
	if !discard || p.outlastsRun() { // otherwise the lease goes with the session
		p.session.Release(ctx, p.lease)
	}
	p.unconfine(ctx)
	if discard {
		p.hold.Discard()
	} else {
		p.hold.Release()
	}
}
