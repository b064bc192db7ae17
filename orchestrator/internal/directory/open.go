package directory

import (
	"cmp"
	"context"
	"strings"

	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
	"github.com/saccade-run/saccade/services/mocks"
	"github.com/saccade-run/saccade/services/secrets"
	"github.com/saccade-run/saccade/services/words"
)

// Open opens a session unless it is open, and loads the request's address in it. If the page does not
// load, a session that this call opened is closed again.
func (d *Directory) Open(ctx context.Context, request *saccadev1.OpenSessionRequest) (Session, *saccadev1.OpenSessionResponse, error) {
	return d.open(ctx, request, nil)
}

// Open is the directory's Open, for the session that is held.
func (h *Hold) Open(ctx context.Context, request *saccadev1.OpenSessionRequest) (Session, *saccadev1.OpenSessionResponse, error) {
	return h.directory.open(ctx, request, h)
}

func (d *Directory) open(ctx context.Context, request *saccadev1.OpenSessionRequest, hold *Hold) (Session, *saccadev1.OpenSessionResponse, error) {
	name, err := Name(request.GetSession())
	if err == nil && request.GetUrl() != "" {
		err = inputs.Address(request.GetUrl())
	}
	if err = cmp.Or(err, mocks.Check(request.GetMocks())); err != nil {
		return Session{}, nil, err
	}
	executor, opened, err := d.openSomewhere(ctx, hold, &executorpb.OpenSessionRequest{
		Name: name, Options: request.GetOptions(), Timeout: request.GetTimeout(),
		Settings: config.Narrow(request.GetSettings(), config.Executor), Confinement: confinementOf(ctx),
	})
	if err != nil {
		return Session{}, nil, err
	}
	session := d.cache.remember(ctx, Session{Executor: executor, Name: name, ID: opened.GetSessionId()})
	session.Created = opened.GetCreated()
	response := &saccadev1.OpenSessionResponse{Session: opened.GetSession()}
	if len(request.GetMocks()) > 0 {
		_, err = session.Client.Mock(ctx, &executorpb.MockRequest{SessionId: session.ID, Mocks: request.GetMocks()})
	}
	if err == nil && request.GetUrl() != "" {
		response.Receipt, err = session.load(ctx, request)
	}
	if err != nil {
		if ours := session.Release(ctx, leaseOf(ctx)); ours && session.Created { // or the run's new holder needs it
			d.closeQuietly(ctx, name)
		}
		return Session{}, nil, err
	}
	if response.Session != nil && response.Receipt != nil {
		response.Session.Url = response.Receipt.GetUrl()
	}
	return session, response, nil
}

// openSomewhere chooses anew when the chosen executor turns out to be full or gone.
func (d *Directory) openSomewhere(ctx context.Context, hold *Hold, request *executorpb.OpenSessionRequest) (Executor, *executorpb.OpenSessionResponse, error) {
	for try := 1; ; try++ {
		at, err := d.place(ctx, request.GetName(), hold != nil && hold.claim.Disposable)
		if err == nil {
			err = hold.follow(ctx, at)
		}
		if err != nil {
			return Executor{}, nil, err
		}
		opened, err := d.openAt(ctx, at, request)
		again := fault.Is(err, fault.ResourceExhausted) || fault.Is(err, fault.Unavailable)
		if !again || d.fleet == nil || try == mostTries {
			return at.Executor, opened, err
		}
	}
}

func (d *Directory) openAt(ctx context.Context, at spot, request *executorpb.OpenSessionRequest) (*executorpb.OpenSessionResponse, error) {
	// A caller that hangs up must not leave a session that nobody knows of, so the answer is awaited.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), inputs.Timeout(request.GetTimeout())+closeTimeout)
	defer cancel()
	name := request.GetName()
	opened, err := at.Client.OpenSession(ctx, request)
	if err != nil {
		return nil, err
	}
	profile := !opened.GetSession().GetEphemeral() && !opened.GetSession().GetAttached()
	if opened.GetCreated() && !d.confirm(ctx, name, at, profile) {
		_, err = at.Client.CloseSession(ctx, &executorpb.CloseSessionRequest{Name: name})
		return nil, cmp.Or[error](err, fault.New(fault.Unavailable, "session %q was being opened on another executor too", name).WithHint("Try again."))
	}
	return opened, nil
}

func (s Session) load(ctx context.Context, request *saccadev1.OpenSessionRequest) (*saccadev1.Receipt, error) {
	navigate := &saccadev1.Navigate{To: &saccadev1.Navigate_Url{Url: request.GetUrl()}, WaitUntil: request.GetWaitUntil()}
	asked := &executorpb.ExecuteRequest{
		SessionId: s.ID, Timeout: request.GetTimeout(), Action: &saccadev1.Action{Kind: &saccadev1.Action_Navigate{Navigate: navigate}},
	}
	if asked.Lease = leaseOf(ctx); asked.Lease != nil {
		// A run starts from the page as it loads, and not from what an earlier one left in it.
		asked.ActionId, asked.Afresh = asked.Lease.GetRunId()+"/start", true
	}
	executed, err := s.Client.Execute(ctx, asked)
	if err != nil {
		return nil, err
	}
	receipt := executed.GetReceipt()
	cause := receipt.GetEffects().GetNavigationError()
	if receipt.GetOutcome() == saccadev1.Outcome_OUTCOME_DELIVERED && !receipt.GetFailed() && cause == "" {
		return receipt, nil
	}
	if blocked := receipt.GetBlocked(); len(blocked) > 0 && blocked[0].GetRule() == receipt.GetRefusal() {
		cause = blocked[0].GetDetail()
	}
	code := fault.NavigationFailed
	if receipt.GetRefusal() == saccadev1.Refusal_REFUSAL_DIALOG_OPEN {
		code = fault.DialogOpen
	}
	return nil, fault.New(code, "%s did not load: %s", secrets.WithoutTokens(request.GetUrl()), cmp.Or(cause, strings.TrimPrefix(receipt.GetDetail(), words.Action(asked.GetAction(), nil)+": "))).
		WithHint("%s", cmp.Or(receipt.GetHint(), "Check the address, and that its server is running."))
}
