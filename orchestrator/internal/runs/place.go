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
	session   directory.Session
	hold      *directory.Hold
	// private is set for a session that was opened for the run alone, and kept if it should outlast it.
	private, kept bool
	// confinedBy is the run's id, if it has allowed origins.
	confinedBy string
}

// takePlace chooses a run's session and brings it to the start page, and notes both in the run.
func takePlace(ctx context.Context, dir *directory.Directory, run *saccadev1.Run, request startRequest) (*place, error) {
	ctx, end := phase.Times(run.Phases).Start(ctx, "open")
	defer end()
	spec := request.GetSpec()
	p := &place{directory: dir, private: spec.GetSession() == "" && spec.GetUrl() != "", kept: spec.GetKeepSession()}
	run.Session = cmp.Or(spec.GetSession(), inputs.DefaultSession)
	if p.private {
		run.Session = "run-" + run.GetId()
	}
	p.confinedBy = confiner(run.GetId(), spec)
	var err error
	if p.hold, err = dir.Reserve(ctx, directory.Claim{Session: run.GetSession(), Run: run.GetId(), Disposable: p.private && !p.kept}); err != nil {
		return nil, err
	}
	if spec.GetUrl() == "" {
		if run.Url, err = p.join(ctx, request); err == nil {
			err = p.confine(ctx, run, request)
		}
	} else {
		err = p.open(ctx, run, request)
	}
	if err != nil {
		p.unconfineNamed(ctx, run.GetSession())
		p.hold.Discard()
		return nil, err
	}
	return p, nil
}

// join takes a session that is open, and returns its address.
func (p *place) join(ctx context.Context, request startRequest) (string, error) {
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
func (p *place) adjust(ctx context.Context, request startRequest) error {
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
func (p *place) open(ctx context.Context, run *saccadev1.Run, request startRequest) error {
	spec := request.GetSpec()
	ctx = directory.WithConfinement(ctx, p.confinement(ctx, spec, spec.GetUrl()))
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
func (p *place) abandon() {
	p.unconfine()
	p.hold.Abandon(p.session)
}

// leave gives up the place of a run that has ended. A failed run's private session stays to be looked at.
func (p *place) leave(result *saccadev1.Run) {
	p.unconfine()
	reason := result.GetReason()
	if result.GetSuccess() || reason == saccadev1.Reason_REASON_DRY_RUN || reason == saccadev1.Reason_REASON_BROWSER_LOST {
		p.hold.Discard()
	} else {
		p.hold.Release()
	}
}
