package directory

import (
	"cmp"
	"context"

	executorpb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/inputs"
)

// Open opens a session unless it is open, and loads the request's address in it. If the page does not
// load, a session that this call opened is closed again.
func (d *Directory) Open(ctx context.Context, request *saccadev1.OpenSessionRequest) (Session, *saccadev1.OpenSessionResponse, error) {
	name, err := Name(request.GetSession())
	if err == nil && request.GetUrl() != "" {
		err = inputs.URL(request.GetUrl())
	}
	if err != nil {
		return Session{}, nil, err
	}
	// A caller that hangs up must not leave a session that nobody knows of, so the answer is awaited.
	opening, cancel := context.WithTimeout(context.WithoutCancel(ctx), inputs.Timeout(request.GetTimeout())+closeTimeout)
	defer cancel()
	opened, err := d.executor.Client.OpenSession(opening, &executorpb.OpenSessionRequest{
		Name: name, Options: request.GetOptions(), Timeout: request.GetTimeout(),
		Settings: config.Narrow(request.GetSettings(), config.Executor),
	})
	if err != nil {
		return Session{}, nil, err
	}
	session := d.remember(name, opened.GetSessionId())
	session.Created = opened.GetCreated()
	response := &saccadev1.OpenSessionResponse{Session: opened.GetSession()}
	if request.GetUrl() == "" {
		return session, response, nil
	}
	if response.Receipt, err = session.load(ctx, request); err != nil {
		if session.Created {
			d.CloseQuietly(name)
		}
		return Session{}, nil, err
	}
	if response.Session != nil {
		response.Session.Url = response.Receipt.GetUrl()
	}
	return session, response, nil
}

func (s Session) load(ctx context.Context, request *saccadev1.OpenSessionRequest) (*saccadev1.Receipt, error) {
	navigate := &saccadev1.Navigate{To: &saccadev1.Navigate_Url{Url: request.GetUrl()}, WaitUntil: request.GetWaitUntil()}
	executed, err := s.Client.Execute(ctx, &executorpb.ExecuteRequest{
		SessionId: s.ID, Timeout: request.GetTimeout(), Action: &saccadev1.Action{Kind: &saccadev1.Action_Navigate{Navigate: navigate}},
	})
	if err != nil {
		return nil, err
	}
	receipt := executed.GetReceipt()
	cause := receipt.GetEffects().GetNavigationError()
	if receipt.GetOutcome() == saccadev1.Outcome_OUTCOME_DELIVERED && !receipt.GetFailed() && cause == "" {
		return receipt, nil
	}
	code := fault.NavigationFailed
	if receipt.GetRefusal() == saccadev1.Refusal_REFUSAL_DIALOG_OPEN {
		code = fault.DialogOpen
	}
	return nil, fault.New(code, "%s did not load: %s", request.GetUrl(), cmp.Or(cause, receipt.GetDetail())).
		WithHint("%s", cmp.Or(receipt.GetHint(), "Check the address, and that its server is running."))
}
